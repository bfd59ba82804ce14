//@ targets wgsl hlsl metal
RWStructuredBuffer<float> values;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    values[0] = float(double(values[1]) / 3); //~ error 55205 metal
    values[1] = uint8_t(values[2]); //~ error 55205 wgsl hlsl
}
