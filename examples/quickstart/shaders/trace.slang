// Draws the globe with one ray to a pixel, which the CPU can do too.
import scene;

ParameterBlock<Scene> scene;
RWTexture2D<float4> picture;

[shader("compute")]
[numthreads(8, 8, 1)]
void trace(uint3 pixel : SV_DispatchThreadID)
{
    float2 size;
    picture.GetDimensions(size.x, size.y);
    let screen = ((float2(pixel.xy) + 0.5) / size * 2 - 1) * float2(1, -1);
    let far = mul(scene.inverseViewProjection, float4(screen, 1, 1));
    let ray = normalize(far.xyz / far.w - scene.eye);

    let nearest = scene.eye - ray * dot(scene.eye, ray);
    var color = float4(0, 0, 0, 1);
    if (length(nearest) < 1)
    {
        let hit = nearest - ray * sqrt(1 - dot(nearest, nearest));
        color = scene.shade(hit, float2(frac(atan2(hit.z, hit.x) / (2 * float.getPi())), acos(hit.y) / float.getPi()));
    }
    picture[pixel.xy] = color;
}
