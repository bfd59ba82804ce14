//@ input numbers: f32 1 2 4
//@ expect result: f32 7 3 4
struct Counter
{
    private int spent;
    int start;
    private int bonus = 3;
    int extra() { return bonus + spent; }
};

StructuredBuffer<float> numbers;
RWStructuredBuffer<float> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Counter counter = { 7 };
    result[0] = counter.start;
    result[1] = counter.extra();
    result[2] = __getStructuredBufferElementPtr(numbers, 1)[1];
}
