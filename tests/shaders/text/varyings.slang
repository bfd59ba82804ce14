// Nested structs, `out` parameters, matrices, arrays, integers and missing semantics.
//@ contains wgsl: @location(6) @interpolate(flat)
//@ contains metal: [[user(location6), flat]]
//@ contains glsl: layout(location = 6) flat in
//@ contains hlsl: LOCATION6
struct Surface { float3x3 frame; float2 coordinates[2]; }
struct Between { float4 position : SV_Position; Surface surface; noperspective float depth; uint material; }

[shader("vertex")]
void shade(float3 place, row_major float3x3 frame, uint index : SV_VertexID, out Between between)
{
    between = { float4(place, 1), { frame, { place.xy, place.yz } }, place.z, index };
}

[shader("fragment")]
float4 paint(Between between, bool isFront : SV_IsFrontFace, out float depth : SV_Depth) : SV_Target
{
    depth = between.depth;
    if (!isFront)
        return 0;
    return float4(between.surface.frame[between.material], between.surface.coordinates[1].x);
}
