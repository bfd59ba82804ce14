// What the checker cannot know is held to the same ranges once it is known.
extern static const int width = 0;
[SpecializationConstant] const int slot = 1;
[vk::binding(slot)] RWStructuredBuffer<int> numbers; //~ error 40012

[shader("compute")] [numthreads(width, 1, 1)] //~ error 31102
void main() { numbers[0] = 1; }
