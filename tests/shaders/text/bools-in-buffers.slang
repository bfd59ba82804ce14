// glslang miscompiles these copies if the buffer's fields are declared as `bool`.
//@ input flags: u32 1 0  0 0
//@ expect flags: u32 1 0  1 1
struct Flag { bool isSet; }
struct Flags { Flag first; bool isSeen; }
RWStructuredBuffer<Flags> flags;
static Flags kept;

[noinline] Flags seen(Flags given) { return { given.first, true }; }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    kept = flags[lane];
    flags[lane + 1] = seen(kept);
    switch (lane)
    {
    case 1:
        flags[0].isSeen = true;
    case 2:
    }
}
