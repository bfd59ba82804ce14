[shader("fragment")]
float4 main(
    uint vertex : SV_VertexID, //~ error 30702
    float depth : SV_Depth) : SV_Target //~ error 30702
{
    return vertex + depth;
}
