// Moves a mesh along its normals, and leaves the rest to `StandardMaterial`.
import bevy;

struct Lifted { float height; }
[MaterialExtension] ParameterBlock<Lifted> lifted;

[shader("vertex")]
VertexOutput vertex(Vertex vertex, uint index : SV_VertexID) {
    // The mesh has four vertices, wherever in Bevy's buffers it lies.
    vertex.position += vertex.normal * (index < 4 ? lifted.height : 0);
    return to_world(vertex);
}
