// The block is bound whole, and shown to stages that no shader here has.
struct Frame
{
    float time;
    Texture2D noise;
}

[rust::visibility(all)] ParameterBlock<Frame> frame;

[shader("fragment")]
float4 shade() : SV_Target
{
    return frame.time;
}
