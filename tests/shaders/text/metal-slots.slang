// Metal has no register spaces. In the portable layout the second of two equal registers moves on.
//@ input first: f32 1
//@ input second: f32 2
//@ expect results: f32 3
//@ targets metal
StructuredBuffer<float> first : register(t0, space0);
StructuredBuffer<float> second : register(t0, space1);
RWStructuredBuffer<float> results : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = first[0] + second[0]; }
