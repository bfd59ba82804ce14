// On the CPU a specialization constant is a variable, whose arithmetic must not be undefined, and whose name is free.
//@ targets cpp
//@ constant count: 3
//@ constant first: 2147483647
//@ expect results: i32 -2147483648 -1 6 3
[vk::constant_id(0)] const int count = 1;
[vk::constant_id(1)] const int first = 0;
static const int wrapped = first + 1;
static const int divided = first / (count - 3);
RWStructuredBuffer<int> results;

int sum(int values[count])
{
    int total = 0;
    for (int i = 0; i < count; i++)
        total += values[i];
    return total;
}

[shader("compute")] [numthreads(count, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    int values[count];
    for (int i = 0; i < count; i++)
        values[i] = i + 1;
    results[0] = wrapped;
    results[1] = divided;
    results[2] = sum(values);
    results[3] = id + 1;
}
