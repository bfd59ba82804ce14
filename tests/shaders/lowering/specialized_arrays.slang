// Arrays sized by a specialization constant are initialised, copied, chosen between, passed and returned.
//@ targets spirv glsl
//@ constant count: 5
//@ expect results: i32 0 10 14 7 0
[vk::constant_id(0)] const int count = 2;
RWStructuredBuffer<int> results;
static int shared[count] = {};

struct Row
{
    int cells[count];
    int tag;
}

int sum(int cells[count])
{
    int total = 0;
    for (int i = 0; i < count; i++)
        total += cells[i];
    return total;
}

Row counting()
{
    Row row = {};
    for (int i = 0; i < count; i++)
        row.cells[i] = i;
    row.tag = 7;
    return row;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    int zeros[count] = {};
    Row row = counting();
    int copy[count] = row.cells;
    copy[id.x] = 4;
    results[0] = sum(zeros);
    results[1] = sum(row.cells);
    results[2] = sum(id.x == 0 ? copy : zeros);
    results[3] = row.tag;
    results[4] = sum(shared);
}
