// HLSL appends and consumes by value, so an item that the layout pads is converted on its way.
//@ contains hlsl: Stored_float3
AppendStructuredBuffer<float3> produced;
ConsumeStructuredBuffer<float3> consumed;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { produced.Append(2 * consumed.Consume()); }
