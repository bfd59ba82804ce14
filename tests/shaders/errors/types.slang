// Every independent error is reported, and none causes another.
struct Light { float3 colour; }
float brightness(Light light)
{
    float2 flat = light.colour; //~ error 30019
    let hue = light.color; //~ error 30027
    let more = hue + missing; //~ error 30015
    light.colour.xx = 1; //~ error 30011
    int whole = 1.5; //~ warning 30081
    return dot(light, more);
}
