// Flips the picture from left to right. It has no data.
import bevy;

struct Mirrored {}
[FullscreenMaterial] ParameterBlock<Mirrored> mirrored;

[shader("fragment")]
float4 fragment(float4 position : SV_Position) : SV_Target {
    return screen.Load(int2(screen.size.x - position.x, position.y));
}
