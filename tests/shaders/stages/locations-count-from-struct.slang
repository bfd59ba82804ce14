// A field's location counts from where its struct starts, so no two structs meet.
//@ targets spirv wgsl glsl metal
//@ contains glsl: layout(location = 1) in vec4 first_late
//@ contains glsl: layout(location = 2) in vec4 second_early
//@ contains glsl: layout(location = 3) in vec4 second_late
//@ contains glsl: layout(location = 8) in vec4 placed_early
//@ contains glsl: layout(location = 4) in vec4 plain
struct Both { [vk::location(1)] float4 late; [vk::location(0)] float4 early; }

[shader("vertex")]
float4 main(Both first, Both second, [vk::location(8)] Both placed, float4 plain : PLAIN) : SV_Position
{
    return first.late * first.early + second.late * second.early + placed.late * placed.early + plain;
}
