struct Corner { float4 position : SV_Position; }

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint index : SV_GroupIndex, out vertices Corner corners[3], out indices uint3 triangles[1])
{
    SetMeshOutputCounts(3, 3); //~ error 55205
    corners[index].position = index;
    triangles[0] = uint3(0, 1, 2);
}
