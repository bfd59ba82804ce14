// On Metal a block stays whole, with its buffers and inner blocks inside it.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input scene: f32 1 2 3 4
//@ input scene.values: f32 10 20
//@ input scene.inner: f32 5 0 0 0 6
//@ input scene.inner.more: f32 100
//@ expect scene.sums: f32 131 131
//@ contains metal: constant Inner* inner;
struct Inner { float weights[2]; StructuredBuffer<float> more; }
struct Scene
{
    float3 offset;
    StructuredBuffer<float> values;
    float scale;
    RWStructuredBuffer<float> sums;
    ParameterBlock<Inner> inner;
    float total() { return offset.x + values[1] + scale + inner.weights[1] + inner.more[0]; }
}
ParameterBlock<Scene> scene;

float totalOf(ParameterBlock<Scene> block) { return block.total(); }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    scene.sums[0] = totalOf(scene);
    Scene copy = scene;
    copy.sums[1] = copy.total();
}
