//@ targets spirv wgsl glsl hlsl cpp
//@ input x: f64 3
//@ expect y: f64 8 0.14112 0.0523599
StructuredBuffer<double> x;
RWStructuredBuffer<double> y;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    y[0] = exp2(x[0]);
    y[1] = sin(double2(x[0])).y;
    y[2] = radians(x[0]);
}
