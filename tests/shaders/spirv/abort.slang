//@ targets spirv
[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    if (id.x > 100)
        abort("%u is out of range: %d %f", id.x, id.y > 0, float2(id.yz));
    if (id.y > 100)
        abort("no values");
}
