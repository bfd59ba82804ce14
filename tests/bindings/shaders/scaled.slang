#ifndef OFFSET
#define OFFSET 0
#endif

extern static const int FACTOR = 1;

RWStructuredBuffer<int> numbers;

[shader("compute")] [numthreads(1, 1, 1)]
void scale()
{
    numbers[0] = numbers[0] * FACTOR + OFFSET;
}
