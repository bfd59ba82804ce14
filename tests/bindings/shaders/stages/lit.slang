// Compares against the shadow map.
import lamp;

ParameterBlock<Lamp> lamp;

[shader("fragment")]
float4 shade() : SV_Target
{
    return lamp.shadow.SampleCmpLevelZero(lamp.nearer, 0.5, 0.5);
}
