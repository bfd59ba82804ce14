// HLSL's own functions would do these in `float`, or refuse them.
//@ targets spirv wgsl glsl hlsl
//@ input numbers: f64 4294967296.5 -4294967297.5
//@ expect results: u32 1 1 1 1 1 1 1
StructuredBuffer<double> numbers;
RWStructuredBuffer<uint> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let x = double2(numbers[0], numbers[1]);
    results[0] = all(floor(x) == double2(4294967296.0l, -4294967298.0l));
    results[1] = all(ceil(x) == double2(4294967297.0l, -4294967297.0l));
    results[2] = all(trunc(x) == double2(4294967296.0l, -4294967297.0l));
    results[3] = all(rint(x) == double2(4294967296.0l, -4294967298.0l));
    results[4] = all(frac(x) == 0.5l);
    results[5] = dot(x, double2(1)) == -1.0l;
    results[6] = lerp(x.x, x.y, 0.5l) == -0.5l;
}
