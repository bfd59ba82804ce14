// Each specialization constant has an id of its own, which the target can declare.
[vk::constant_id(3)] const int rows = 1;
[vk::constant_id(3)] const float gain = 2; //~ error 98450
[vk::constant_id(3000)] const int columns = 1; //~ error 98451 glsl
[vk::constant_id(70000)] const int layers = 1; //~ error 98451 glsl wgsl metal
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = rows * gain * columns * layers; }
