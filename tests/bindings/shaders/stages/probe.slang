// Reads the shadow map as colour, which no layout for comparing it allows.
import lamp;

ParameterBlock<Lamp> lamp;

[shader("fragment")]
float4 shade() : SV_Target
{
    return lamp.shadow.Load(0);
}
