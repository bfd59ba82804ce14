// A method of a struct in an argument buffer takes `this` as a pointer to constant memory, and copies nothing.
//@ input scene: f32 0*4 2 0*3 3
//@ input scene.first.values: f32 10 20
//@ input scene.others[1].values: f32 100 200
//@ input scene.inner: f32 5
//@ input scene.inner.values: f32 1000 2000
//@ expect results: f32 0 600 10000 300
//@ targets metal
//@ contains metal: float Layer_weigh(constant Layer* this_, int i)
//@ lacks metal: Layer_1
struct Layer
{
    float weight;
    StructuredBuffer<float> values;
    [noinline] float weigh(int i) { return weight * values[i]; }
}

struct Scene
{
    Layer first;
    Layer others[2];
    ParameterBlock<Layer> inner;
}

ParameterBlock<Scene> scene;
RWStructuredBuffer<float> results;

float passOn(__constref Layer layer) { return layer.weigh(0); }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    results[0] = scene.first.weigh(1);
    results[1] = scene.others[id.x + 1].weigh(1);
    results[2] = scene.inner.weigh(1);
    results[3] = passOn(scene.others[1]);
}
