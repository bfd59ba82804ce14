// A `bool` is one byte in C's layout, which is a feature even if none is read.
struct Flags { uint count; bool isSet; }
RWStructuredBuffer<Flags, CDataLayout> flags;
[shader("compute")] [numthreads(1, 1, 1)] void read() { flags[0].count++; }
