// Integer and bool matrices have every operator, and both orders in buffers.
//@ input data: i32 1 2 3 0 4 5 6 0 1 4 2 5 3 6 0 0
//@ expect data: i32 1 2 3 _ 4 5 6 _ 1 -1 2 -2 9 -3
//@ expect results: i32 14 32 32 77 12 1 0 -5 6 15 3
struct Data
{
    row_major int2x3 rows;
    column_major int2x3 columns;
}

RWStructuredBuffer<Data> data;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    let a = data[0].rows;
    let b = data[0].columns;
    let product = mul(a, transpose(b));
    results[0] = product[0][0];
    results[1] = product[0][1];
    results[2] = product[1][0];
    results[3] = product[1][1];
    results[4] = (a << 1)[1][2];
    results[5] = all(a == b);
    results[6] = any(!(a > 0) | (b > 6));
    results[7] = (-abs(-a))[id + 1][1];
    results[8] = mul(a, int3(1)).x;
    results[9] = mul(b, int3(1)).y;
    results[10] = int(float2x3(a)[0][2]);
    data[0].columns[id + 1] = -a[0];
    data[0].columns[0][id + 2] = 9;
}
