//@ targets spirv wgsl glsl hlsl cpp
//@ input numbers: f64 7.5 -7.5 2 4000000001.25
//@ expect result: f64 1.5 -1.5 1.25 1.25 1.5
StructuredBuffer<double> numbers;
RWStructuredBuffer<double> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    double2 both = double2(numbers[0], numbers[1]) % numbers[2];
    result[0] = both.x;
    result[1] = both.y;
    result[2] = numbers[3] % numbers[2];
    result[3] = fmod(numbers[3], numbers[2]);
    result[4] = (double2x2(numbers[0]) % double2x2(numbers[2]))[1][0];
}
