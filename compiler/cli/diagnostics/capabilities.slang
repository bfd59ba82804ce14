//# BAD_ASSEMBLY
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { float x = results[0]; results[1] = spirv_asm { result:$$float = OpFAdd $x $x $x }; }

//# ASSEMBLY
void twice(float x) { spirv_asm { OpFAdd %float result $x $x }; }

//# DUPLICATE_ASSEMBLY_ID
void twice(float x) { spirv_asm { %sum:$$float = OpFAdd $x $x; %sum:$$float = OpFAdd $x $x }; }

//# UNDEFINED_ASSEMBLY_ID
float twice(float x) { return spirv_asm { result:$$float = OpFAdd $x %other }; }

//# STAGE_IN_TARGET_SWITCH
void clip() { __target_switch { case fragment: discard; } }

//# CONFLICTING_CAPABILITIES
[require(hlsl)] void forDirect3d() {}
[require(spirv)] void forVulkan() {}
void both() { forDirect3d(); forVulkan(); }

//# UNDECLARED_CAPABILITY
[require(sm_6_6)] void recent() {}
[require(sm_6_0)] void older() { recent(); }

//# UNKNOWN_CAPABILITY
[require(direct3d)] void draw() {}

//# UNAVAILABLE
groupshared float total;
[shader("fragment")] float4 main() : SV_Target { return total; }

//# UNSUPPORTED_TARGET
[require(hlsl)] void forDirect3d() {}
[require(spirv)] void forVulkan() { forDirect3d(); }

//# IMPOSSIBLE_CAPABILITY
[require(hlsl, spirv)] void draw() {}

//# NEEDS_MORE_THAN_BASE
[require(sm_5_0)] interface IFilter {}
[require(sm_6_0)] struct WaveFilter : IFilter {}

//# UNSUPPORTED_STAGE
[require(vertex)] void clip() { discard; }

//# FEWER_PLACES_THAN_BASE
[require(hlsl)] [require(spirv)] interface IFilter {}
[require(hlsl)] struct Blur : IFilter {}

//# NO_TARGET_CASE
RWStructuredBuffer<float> results;
float flip(float y) { __target_switch { case hlsl: return -y; } }
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = flip(1); }

//# BEYOND_PROFILE -target spirv -profile spirv_1_0 -restrictive-capability-check -o example.spv
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = WaveActiveSum(results[1]); }

//# UNSUPPORTED -target wgsl -o example.wgsl
RasterizerOrderedTexture2D<float> layers;
[shader("fragment")] void main(float4 position : SV_Position) { layers[uint2(position.xy)] += 1; }

//# IGNORED_BY_TARGET -target wgsl -o example.wgsl
[shader("vertex")]
float4 main(out uint rate : SV_ShadingRate) : SV_Position { rate = 5; return 0; }
