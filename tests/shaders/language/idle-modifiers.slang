//@ expect results: i32 1
inout RWStructuredBuffer<int> results; //~ warning 98003

public [shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    switch (id)
    {
    case 1: break;
    static case 0: results[0] = 1; //~ warning 98003
    }
}
