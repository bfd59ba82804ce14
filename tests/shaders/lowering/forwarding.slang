// What is known of a variable survives only the control flow that cannot change it.
//@ input flags: i32 1 0
//@ expect results: i32 2 6 15 5 103 8
StructuredBuffer<int> flags;
RWStructuredBuffer<int> results;

[ForceInline] int firstSet(int fallback)
{
    for (int i = 0; i < 2; i++)
    {
        if (flags[i] != 0)
            return i + 5;
    }
    return fallback;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int a = 1;
    if (flags[0] != 0)
        a = 2;
    results[0] = a;

    int b = 1;
    switch (flags[0])
    {
    case 1: b += 2;
    case 2: b *= 2; break;
    default: b = 0;
    }
    results[1] = b;

    int2 c = int2(1, 2);
    do c.y += 13; while (flags[1] != 0);
    results[2] = c.y;
    results[3] = firstSet(9);

    int d = 100;
    [ForceUnroll] for (int i = 0; i < 5; i++)
    {
        if (i == flags[1])
            continue;
        if (i == flags[0] + 2)
            break;
        d += i;
    }
    results[4] = d;

    int e[2] = { 7, 7 };
    e[flags[0]]++;
    results[5] = e[1];
}
