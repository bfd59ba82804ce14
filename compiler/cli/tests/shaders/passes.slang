//# uniforms -target spirv
uniform float gain;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = gain; }

//# entry-points -target spirv
[shader("vertex")] float4 main(float4 corner : CORNER) : SV_Position { return corner; }

//# workgroup-size -target spirv
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = WorkgroupSize().x; }

//# simplify -target spirv
[ForceInline] float twice(float x) { return 2 * x; }
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { float sum = 0; [ForceUnroll] for (int i = 1; i < 3; i++) sum += twice(results[i]); results[0] = sum; }

//# empty-arrays -target spirv
static float nothing[0];
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = nothing[int(results[1])]; }

//# texture-operands -target spirv
SamplerCube<float> sky;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = sky.SampleLevel(float3(1), 0, int2(0)); }

//# ray-data -target spirv
struct Note { float depth; }
[shader("raygeneration")] void main() { Note note = { 1 }; CallShader(0, note); }

//# holders-of-ray-objects -target spirv
struct Probe { RayQuery<0> query; }
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { Probe probe; probe.query.Proceed(); results[0] = probe.query.CommittedRayT(); }

//# ray-objects -target spirv
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { RayQuery<0> first; var second = first; results[0] = second.Proceed(); }

//# kept-rays -target wgsl
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { RayDesc ray = { float3(0), 0, float3(1), 9 }; RayQuery<0> query; query.TraceRayInline(scene, 0, 255, ray); results[0] = query.RayTMin(); }

//# heaps -target spirv
uniform StructuredBuffer<float>.Handle table;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = table[0]; }

//# split-resources -target spirv
struct Curve { StructuredBuffer<float> points; int count; }
ParameterBlock<Curve> curve;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = curve.points[curve.count]; }

//# specialize -target spirv
[noinline] void raise(inout float level) { level += 1; }
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { raise(results[3]); }

//# counters-and-samplers -target wgsl
Sampler2D<float> heights;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = heights.SampleLevel(float2(0), 0); }

//# interlock -target spirv
RasterizerOrderedStructuredBuffer<uint> hits;
[shader("fragment")] void main() { hits[0] += 1; }

//# resource-arrays -target spirv
StructuredBuffer<float> tables[2][3];
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main(uint row : SV_GroupIndex) { results[0] = tables[row][1][0]; }

//# non-uniform -target spirv
StructuredBuffer<float> tables[3];
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) { results[0] = tables[NonUniformResourceIndex(lane) + 1][0]; }

//# task-payload -target spirv
struct Order { uint count; }
[shader("amplification")] [numthreads(1, 1, 1)]
void main() { Order order = { 2 }; DispatchMesh(1, 1, 1, order); }

//# split-varyings -target spirv
struct Corner { float4 position; float scale; }
[shader("vertex")] float4 main(Corner corner) : SV_Position { return corner.position * corner.scale; }

//# input-references -target spirv
[shader("fragment")] float4 main(float4 tint : TINT) : SV_Target { return EvaluateAttributeAtSample(tint, 1); }

//# byte-buffers -target spirv
ByteAddressBuffer bytes;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = bytes.Load<float2>(8).y; }

//# matrices -target spirv
StructuredBuffer<int2x2> grids;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = (grids[0] + grids[1])[1].x; }

//# exits -target spirv
[ForceInline] float first() { for (;;) { if (results[1] > 0) return 1; results[1] += 1; } }
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = first(); }

//# vector-parts -target spirv
RWStructuredBuffer<float4> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = float4(results[1].xyz, 1); }

//# refused-initializers -target wgsl
static float share = 1.0 / 0.0;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = share--; }

//# wide-constants -target wgsl
[SpecializationConstant] const uint seed = 1;
RWStructuredBuffer<uint64_t> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = uint64_t(seed) << 32; }

//# refused-constants -target wgsl
[SpecializationConstant] const float parts = 0;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { if (parts != 0) results[0] = 12 / parts; }

//# inline-stage-operations -target wgsl
struct Order { uint count; }
groupshared Order order;
void launch() { DispatchMesh(1, 1, 1, order); }
[shader("amplification")] [numthreads(1, 1, 1)]
void main() { launch(); }

//# uniform-arrays -target wgsl
struct Light { float power; }
ConstantBuffer<Light> lights[2];
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = lights[1].power; }

//# mesh-outputs -target wgsl
struct Corner { float4 position : SV_Position; float weights[2]; }
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Corner corners[1], out indices uint3 faces[1]) { SetMeshOutputCounts(0, 1); corners[0].weights = { 1, 2 }; }

//# compute-outputs -target metal
[shader("compute")] [numthreads(1, 1, 1)]
void main(out float level : LEVEL) { level = 1; }

//# missing-outputs -target wgsl
[shader("vertex")] float4 main(out float size : SV_PointSize) : SV_Position { size = 1; return 0; }

//# barriers -target wgsl
RWStructuredBuffer<Atomic<int>> count;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { count[0].add(1, MemoryOrder.Release); }

//# basic-operations -target wgsl
StructuredBuffer<float2x2> shears;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = (-shears[0])[1].x; }

//# storage -target wgsl
StructuredBuffer<bool> flags;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = flags[0]; }

//# idioms -target wgsl
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = results[1] > 0 && results[2] > 0; }

//# specialized-initializers -target glsl
[SpecializationConstant] const int taps = 2;
static float weights[taps] = {};
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = weights[int(results[1])]; }

//# tessellation-factors -target hlsl
struct Factors { float4 outer : SV_TessFactor; float2 inner : SV_InsideTessFactor; }
[shader("domain")] [domain("tri")] float4 main(Factors factors) : SV_Position { return factors.outer; }

//# uniform-constants -target hlsl
[SpecializationConstant] const int taps = 2;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = taps; }

//# single-dispatch -target hlsl
struct Order { uint count; }
groupshared Order order;
[shader("amplification")] [numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) { if (group > 0) DispatchMesh(1, 1, 1, order); else DispatchMesh(2, 1, 1, order); }

//# payload-copies -target hlsl
struct Order { uint counts[2]; }
[shader("amplification")] [numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) { Order order = { { group, 2 } }; DispatchMesh(1, 1, 1, order); }

//# unrolling -target hlsl
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { [unroll] while (results[0] > 1) results[0] /= 2; }

//# block-references -target metal
struct Curve { StructuredBuffer<float> points; int count; }
struct Scene { Curve curve; }
ParameterBlock<Scene> scene;
float start(Curve curve) { return curve.points[curve.count]; }
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = start(scene.curve); }

//# meet-after-each-turn -target cpp
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { while (results[0] < 9) results[0] = WaveActiveSum(results[0]); }

//# derivatives -target wgsl
Texture2D<float4> heights;
SamplerState smooth;
[shader("vertex")] float4 main(float2 at : TEXCOORD) : SV_Position { return heights.Sample(smooth, at); }

//# precise -target wgsl
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { precise float exact = results[0] * results[1] + results[2]; results[0] = exact; }

//# nesting -target wgsl
#define TIMES10(X) X X X X X X X X X X
RWStructuredBuffer<bool> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { bool go = results[0]; if (results[1]) TIMES10(TIMES10(if (go))) results[2] = true; }

//# first-values -target hlsl
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { float level; if (results[1] > 0) level = 1; results[0] = level; }

//# buffer-lists -target hlsl
struct Lamp { float power; bool isOn; }
RWStructuredBuffer<Lamp> lamps;
static Lamp brightest;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { if (lamps[0].isOn) brightest = lamps[1]; lamps[2] = brightest; }

//# buffer-lengths -target metal -entry main
RWStructuredBuffer<uint2> items;
[numthreads(1, 1, 1)] void main() { items[0].x = items.getCount(); }

//# matrix-inputs -target hlsl -portable-layout -entry main -stage vertex
struct Instance { float2x2 turn; }
float4 main(Instance instance) : SV_Position { return instance.turn[0].xyxy; }

//# static-aggregates -target hlsl -entry main
static uint counts[2] = { 1, 2 };
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { counts[data[0]] = 3; data[1] = counts[0]; }

//# builtin-parameters -target wgsl -entry main
RWStructuredBuffer<uint> data;
[noinline] uint groups() { return WorkgroupCount().x; }
[numthreads(1, 1, 1)] void main() { data[0] = groups(); }

//# uniformity -target wgsl -entry main
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { if (data[0] > 0) DeviceMemoryBarrier(); }
