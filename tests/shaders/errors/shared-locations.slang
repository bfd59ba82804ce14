// No two inputs, and no two outputs, have one location.
//@ targets spirv wgsl metal
struct Wide
{
    [vk::location(0)] double4 far;
    [vk::location(1)] float near; //~ error 98350
}
struct Painted
{
    [vk::location(2)] float4 layers[2] : SV_Target0;
    [vk::location(3)] float4 glow : SV_Target2; //~ error 98350
}
struct Partly
{
    float4 position : SV_Position;
    [vk::location(1)] float2 uv;
    float shade; //~ error 39023
}

[shader("vertex")] float4 wide(Wide input) : SV_Position { return float(input.far.x) + input.near; }
[shader("fragment")] Painted painted() { return {}; }
[shader("vertex")] Partly partly() { return {}; }
