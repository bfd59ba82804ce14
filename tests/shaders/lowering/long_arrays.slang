// Long arrays are converted by loops: from a byte-address buffer, and between the orders of integer matrices.
//@ input bytes: i32 0 1 2 3 4 5 6 7 8 9 0*10
//@ expect bytes: i32 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 90
//@ input stored: i32 0*32 1 2 3 4 0*36
//@ expect stored: i32 0*32 1 2 3 4 0*32 1 2 30 4
struct Numbers
{
    int values[10];
}

struct Matrices
{
    column_major int2x2 all[9];
}

RWByteAddressBuffer bytes;
RWStructuredBuffer<Matrices> stored;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    var numbers = bytes.Load<Numbers>(id);
    numbers.values[id + 9] *= 10;
    bytes.Store(40, numbers);

    var matrices = stored[0];
    matrices.all[id + 8][0][1] *= 10;
    stored[1] = matrices;
}
