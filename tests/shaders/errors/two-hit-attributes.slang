//@ targets spirv glsl
struct Ball { float3 normal; }
struct Sheet { float2 uv; }

[shader("intersection")]
void main()
{
    ReportHit(1, 0, Ball(float3(1)));
    ReportHit(2, 1, Sheet(float2(1))); //~ error 55205
}
