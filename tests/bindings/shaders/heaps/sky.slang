// Its handles are of another type than those of `ground.slang`. Its array lies beside a uniform buffer.
struct Sky
{
    DescriptorHandle<Texture2D> stars;
}

ConstantBuffer<Sky> sky;
Texture2D clouds[2];
RWStructuredBuffer<float> seen;

[shader("compute")] [numthreads(1, 1, 1)] [rust::count(4)]
void look()
{
    seen[1] = sky.stars.Load(0).r + 10 * clouds[1].Load(0).r;
}
