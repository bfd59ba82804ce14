// Integer and bool matrices of both orders, changed in place in a buffer and indexed at run time.
//@ input items: u32 1 0 0 1  i32 1 2 3 4 5 6  0 0  1 2 3 0 4 5 6 0
//@ expect items: u32 0 1 1 0  i32 2 4 6 8 10 12  _ _  1 2 3 _ 4 50 6 _
//@ expect results: i32 3 1 22 64 -3
struct Item
{
    bool2x2 flags;
    column_major int2x3 byColumn;
    row_major int2x3 byRow;

    [mutating] void change(int index)
    {
        flags = !flags;
        byColumn = byColumn << 1;
        byRow[index][index] *= 10;
    }
}

RWStructuredBuffer<Item> items;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    int2x2 product = mul(items[0].byRow, transpose(items[0].byColumn));
    results[0] = items[0].byColumn[id.x][id.x + 1];
    results[1] = int(any(items[0].flags) && !all(items[0].flags));
    results[2] = product[0][0];
    results[3] = product[1][1];
    results[4] = clamp(-items[0].byRow, -3, 0)[1].z;
    items[0].change(id.x + 1);
}
