// 1,536 `else if`s: more than SPIR-V lets blocks nest, and more than glslang's parser has room for.
//@ targets spirv glsl
//@ input given: i32 1500 7
//@ expect results: i32 1507
StructuredBuffer<int> given;
RWStructuredBuffer<int> results;

#define ARM(N) if (wanted == N) found = N + bonus; else
#define ARM4(N) ARM(N) ARM(N + 1) ARM(N + 2) ARM(N + 3)
#define ARM16(N) ARM4(N) ARM4(N + 4) ARM4(N + 8) ARM4(N + 12)
#define ARM64(N) ARM16(N) ARM16(N + 16) ARM16(N + 32) ARM16(N + 48)
#define ARM256(N) ARM64(N) ARM64(N + 64) ARM64(N + 128) ARM64(N + 192)

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int wanted = given[0];
    int bonus = given[1];
    int found;
    ARM256(0) ARM256(256) ARM256(512) ARM256(768) ARM256(1024) ARM256(1280) found = -1;
    results[0] = found;
}
