//# UNSIZED_IN_CONSTANT_BUFFER
RWStructuredBuffer<float> results;
cbuffer Filter { float weights[]; }
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = weights[0]; }

//# WRONG_REGISTER_CLASS
Texture2D albedo : register(s0);

//# RESOURCE_IN_BUFFER
StructuredBuffer<Texture2D> textures;

//# OVERLAPPING_BINDINGS
[vk::binding(0)] StructuredBuffer<float> inputs;
[vk::binding(0)] RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = inputs[0]; }

//# BLOCK_NEEDS_BINDING_ZERO
struct Material { Texture2D albedo; }
[vk::binding(2, 1)] ParameterBlock<Material> material;
[shader("compute")] [numthreads(1, 1, 1)]
void main() {}

//# REGISTER_WITHOUT_BINDING
RWStructuredBuffer<float> results : register(u3);
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = 1; }

//# BAD_OFFSET
struct Particle { [vk::offset(2)] float mass; }
RWStructuredBuffer<Particle> particles;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { particles[0].mass = 1; }

//# UNRESOLVED_RESOURCE
RWStructuredBuffer<float> results;
Texture2D<float> day[];
Texture2D<float> night[];
float read(Texture2D<float> all[], uint id) { return all[id][int2(0)]; }
[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) { results[0] = read(id > 0 ? day : night, id); }

//# NO_NULL_RESOURCE
RWStructuredBuffer<float> results;
float count<T>(Optional<T> it) { return it.hasValue ? 1 : 0; }
float countNone<T>(T like) { return count<T>(none); }
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = countNone(results); }

//# UNSET_RESOURCE
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { Texture2D<float> heights; results[0] = heights[int2(0)]; }

//# SHARED_CONSTANT_ID -target spirv
[vk::constant_id(1)] const int width = 1;
[vk::constant_id(1)] const int height = 2;
RWStructuredBuffer<int> area;
[shader("compute")] [numthreads(1, 1, 1)] void main() { area[0] = width * height; }

//# NUMBER_PAST_LIMIT -target wgsl
[vk::constant_id(70000)] const int width = 1;
RWStructuredBuffer<int> area;
[shader("compute")] [numthreads(1, 1, 1)] void main() { area[0] = width; }

//# INVALID_TEXEL
[vk::input_attachment_index(0)] SubpassInput<float2x2> shears;
[shader("fragment")] float2 main() : SV_Target { return shears.SubpassLoad()[0]; }
