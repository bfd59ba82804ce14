// A rasterizer-ordered resource needs no call to keep its order.
//@ contains spirv: PixelInterlockOrderedEXT
//@ contains spirv: OpEndInvocationInterlockEXT
//@ contains glsl: pixel_interlock_ordered
//@ contains metal: raster_order_group
[format("r32f")] RasterizerOrderedTexture2D<float> depths; //~ error 55205 wgsl

[noinline] void deepen(uint2 pixel) { depths[pixel] += 1; }

[shader("fragment")]
float4 main(float4 position : SV_Position) : SV_Target
{
    let shade = sin(position);
    if (position.z > 0.5)
        return shade;
    deepen(uint2(position.xy));
    return 0;
}
