/// How the water moves.
struct Wave
{
    float3 origin;
    bool isCalm;
    float2x2 shear;
    Edge edge;
}
enum Edge { Absorb, Reflect }

struct Surface
{
    Wave wave;
    Texture2D<float4> foam;
    SamplerState smooth;
}

[vk::constant_id(0)] const uint octaves = 3;
ParameterBlock<Surface> surface;
RWStructuredBuffer<float> heights;

[shader("compute")] [numthreads(8, 8, 1)]
void spread(uint3 id : SV_DispatchThreadID, uniform float seconds)
{
    heights[id.x] = surface.wave.origin.y * seconds * octaves;
}

[shader("vertex")]
float4 place(float3 position : POSITION) : SV_Position { return float4(position + surface.wave.origin, 1); }

[shader("fragment")]
float4 paint(float4 at : SV_Position) : SV_Target { return surface.foam.Sample(surface.smooth, at.xy); }
