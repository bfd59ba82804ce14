//@ targets spirv glsl
globallycoherent RWTexture2D<float4> layers;

void blend(uint2 pixel, float4 color)
{
    beginInvocationInterlock();
    layers[pixel] = layers[pixel] * (1 - color.a) + color;
    endInvocationInterlock();
}

[shader("fragment")]
void main(float4 position : SV_Position, float4 color : COLOR) { blend(uint2(position.xy), color); }
