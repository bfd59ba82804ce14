//@ targets hlsl
[shader("fragment")]
float4 main(float distances[3] : SV_ClipDistance) : SV_Target //~ error 55205
{
    return distances[2];
}
