// A kernel moves the sparks, which are then drawn as points.

struct Spark
{
    float2 position;
    float2 velocity;
}

struct Look
{
    float4 tint;
    Texture2D glow;
    SamplerState smooth;
}

[vk::constant_id(0)] const bool FALLS = false;
RWStructuredBuffer<Spark> sparks;
ParameterBlock<Look> look;

[shader("compute")] [numthreads(64, 1, 1)]
void advance(uint index : SV_DispatchThreadID, uniform float seconds)
{
    if (index >= sparks.getCount()) return;
    if (FALLS) sparks[index].velocity.y -= seconds;
    sparks[index].position += sparks[index].velocity * seconds;
}

struct Point
{
    float4 position : SV_Position;
    float size : SV_PointSize;
}

[shader("vertex")]
Point place(Spark spark) { return { float4(spark.position, 0, 1), 8 }; }

[shader("fragment")]
float4 paint(float2 within : SV_PointCoord) : SV_Target { return look.tint * look.glow.Sample(look.smooth, within); }
