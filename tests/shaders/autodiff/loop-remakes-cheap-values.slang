// What a loop reads from constant memory is read again on the way back, not kept for each turn; unless it asks to be.
//@ input table: f32 1 2 3 4 5 6 7 8
//@ expect results: f32 384 384
//@ lacks wgsl: array<Line
//@ contains wgsl: array<Kept
struct Line : IDifferentiable { float offset; float slope; }
struct Kept : IDifferentiable { float offset; float slope; }
StructuredBuffer<float> table;
RWStructuredBuffer<float> results;

[noinline] Line lineAt(uint index) { return { table[2 * index], table[2 * index + 1] }; }
[noinline] [PreferCheckpoint] Kept keptAt(uint index) { return { table[2 * index], table[2 * index + 1] }; }

[Differentiable]
float remade(float x)
{
    for (uint index = 0; index < 4; index++)
    {
        let line = no_diff lineAt(index);
        x = line.offset + line.slope * x;
    }
    return x;
}

[Differentiable]
float kept(float x)
{
    for (uint index = 0; index < 4; index++)
    {
        let line = no_diff keptAt(index);
        x = line.offset + line.slope * x;
    }
    return x;
}

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    var first = diffPair(table[0]);
    var second = first;
    bwd_diff(remade)(first, 1);
    bwd_diff(kept)(second, 1);
    results[0] = first.d;
    results[1] = second.d;
}
