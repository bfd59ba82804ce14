ConstantBuffer<float> level;
Texture2D unused;

struct Between
{
    float4 clip : SV_Position;
    float red;
}

[shader("vertex")]
Between main(uint id : SV_VertexID)
{
    return { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), level };
}
