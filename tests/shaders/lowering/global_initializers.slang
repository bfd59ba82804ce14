// A global is initialised after those that it reads, whatever their order in the file.
//@ input seeds: i32 3
//@ expect results: i32 7 6
StructuredBuffer<int> seeds;
RWStructuredBuffer<int> results;
static int later = afterDoubling();
static int doubled = 2 * seeds[0];

int afterDoubling() { return doubled + 1; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = later;
    results[1] = doubled;
}
