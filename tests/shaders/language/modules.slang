// A module of two files, a namespace, and a link-time constant.
//@ expect results: i32 42
import lib.palette;
using colour;
export static const int levels = 2;

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    results[0] = bright();
}
