// An integer matrix in a byte-address buffer is stored by columns, as a float matrix is. A long array takes a loop.
//@ input bytes: i32 1 2 3 4 5 6 7 8 9 10 11 12
//@ expect results: i32 3 2 12
//@ contains hlsl: for (
ByteAddressBuffer bytes;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    let matrix = bytes.Load<int2x2>(0);
    results[0] = matrix[0][1];
    results[1] = matrix[1][0];
    results[2] = bytes.Load<int[12]>(0)[11 + id.x];
}
