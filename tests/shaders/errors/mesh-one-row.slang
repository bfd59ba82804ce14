//@ targets hlsl
struct Corner { float4 position : SV_Position; float2x2 frame : FRAME; }

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint index : SV_GroupIndex, out vertices Corner corners[3], out indices uint3 triangles[1])
{
    SetMeshOutputCounts(3, 1);
    corners[index].frame[0] = 1; //~ error 55205
}
