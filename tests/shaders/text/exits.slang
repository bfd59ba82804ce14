//@ targets spirv wgsl glsl hlsl metal cpp
//@ input choices: i32 0 1 2 3 9
//@ expect results: i32 1111 1110 1000 10000 1100  21 9 12
StructuredBuffer<int> choices;
RWStructuredBuffer<int> results;

int fall(int choice)
{
    int sum = 0;
    switch (choice)
    {
    case 0: sum += 1;
    case 1: sum += 10;
    default: sum += 100;
    case 2: sum += 1000; break;
    case 3: sum += 10000;
    }
    return sum;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    for (int i = 0; i < 5; i++)
        results[i] = fall(choices[i]);

    outer: for (int i = 0; i < choices[4]; i++)
    {
        for (int j = 0; j < choices[4]; j++)
        {
            switch (j)
            {
            case 1: if (i == 2) { results[5] = i * 10 + j; break outer; } continue;
            }
        }
    }

    int turns = 0;
    do
    {
        if (++turns % 2 == 0)
            continue;
        results[6] = turns;
    } while (turns < choices[4] || turns < 0);

    for (int i = 0, j = choices[3]; i < 6; i++, j = j > 0 ? fall(i) / 10000 : 1)
    {
        if (i == 3)
            continue;
        results[7] += i;
    }
}
