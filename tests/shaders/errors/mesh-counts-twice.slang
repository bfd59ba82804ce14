//@ targets hlsl
struct Corner { float4 position : SV_Position; }

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint3 group : SV_GroupID, out vertices Corner corners[6], out indices uint3 triangles[2])
{
    if (group.x == 0)
        SetMeshOutputCounts(3, 1);
    else
        SetMeshOutputCounts(6, 2); //~ error 55205
}
