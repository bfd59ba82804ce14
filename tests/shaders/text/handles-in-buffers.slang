// Elsewhere a handle on Metal is the resource's own bytes: sixteen for a combined texture.
//@ targets metal
//@ layout native
//@ contains metal: Combined<texture2d<float>> image;
struct Node
{
    StructuredBuffer<Node>.Handle next;
    Sampler2D.Handle image;
}

StructuredBuffer<Node> nodes;

[shader("fragment")]
float4 main() : SV_Target { return nodes[0].next[1].image.Sample(float2(0)); }
