// That the file has a fragment shader too gives a compute shader no derivatives in WGSL.
//@ targets wgsl
RWStructuredBuffer<float> slopes;

[shader("fragment")]
float4 shade(float x) : SV_Target { return ddx(x); }

[shader("compute")] [numthreads(2, 2, 1)]
void measure(uint2 id : SV_DispatchThreadID)
{
    slopes[id.x] = ddy(float(id.y)); //~ error 55205
}
