struct Inner
{
    float2 pair;
    int count;
}

struct Padded
{
    float3 position;
    float3x3 rotation;
    bool visible;
    float weights[2];
    Inner inner;
    float2x4 wide;
}

ConstantBuffer<Padded> constants;
StructuredBuffer<Padded> items;
RWStructuredBuffer<float> found;

void list(Padded value, inout int at)
{
    for (int i = 0; i < 3; i++)
        found[at++] = value.position[i];
    for (int i = 0; i < 9; i++)
        found[at++] = value.rotation[i / 3][i % 3];
    found[at++] = value.visible ? 13 : 0;
    found[at++] = value.weights[0];
    found[at++] = value.weights[1];
    found[at++] = value.inner.pair.x;
    found[at++] = value.inner.pair.y;
    found[at++] = value.inner.count;
    for (int i = 0; i < 8; i++)
        found[at++] = value.wide[i / 4][i % 4];
}

[shader("compute")] [numthreads(1, 1, 1)]
void copy()
{
    int at = 0;
    list(constants, at);
    list(items[1], at);
}
