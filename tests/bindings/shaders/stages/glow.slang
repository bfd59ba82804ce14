// Leaves the shadow map alone.
import lamp;

ParameterBlock<Lamp> lamp;

[shader("fragment")]
float4 shade() : SV_Target
{
    return float4(lamp.color, 1);
}
