// A value that is printed inside a later expression must not pass a write on its way there.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ expect results: i32 1 10 3 5
RWStructuredBuffer<int> results;
static int counter = 0;

int next() { return ++counter; }
int bump() { results[1] += 5; return results[1]; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = counter + next();
    int before = results[1] + bump() + bump() - 15;
    results[2] = next() * 0 + next() + before;
    results[3] = select(results[2] > 100, next(), counter + 1);
}
