//@ expect result: i32 11 3 6 15 1 9
static int state = 1;
static int calls = 0;

int jump() { state = 10; return 1; }
int counted<T : IInteger>(T value) { calls++; return value.toInt(); }

int sum<each T : IInteger>(expand each T values)
{
    int total = 0;
    expand total += (each values).toInt();
    return total;
}

int framed<each T : IInteger>(expand each T values) { return sum(1, expand (each values) + (each values), 2); }

RWStructuredBuffer<int> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    // The right side runs before the left is read.
    state += jump();
    result[0] = state;

    let three = makeTuple(1, 2u, 3);
    result[2] = sum(expand counted(each three));
    result[1] = calls;

    result[3] = framed(1, 2u, 3);
    result[4] = framed() - 2;
    result[5] = framed(3);
}
