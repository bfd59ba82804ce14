//@ input values: f32 2 3 4 0
//@ expect values: f32 2 3 4 10
//@ contains spirv: NoContraction
//@ contains glsl hlsl: precise float tmp =
//@ contains metal: #pragma METAL fp contract(off)
RWStructuredBuffer<float> values;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    precise float sum = values[0] * values[1] + values[2];
    values[3] = sum;
}
