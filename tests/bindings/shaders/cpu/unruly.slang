// Shaders that must not harm the program that calls them.

enum Suit { Hearts = 1, Spades = 2 }

struct Hand
{
    Suit suits[2];
}

struct Scale
{
    uint factor;
}

RWStructuredBuffer<uint> numbers;
[vk::push_constant] ConstantBuffer<Scale> scale;

/// Takes 16 MB of stack.
uint tabulate(uint index)
{
    uint table[4000000];
    for (uint i = 0; i < 4000000; i++)
        table[i] = i * scale.factor;
    return table[index];
}

[shader("compute")] [numthreads(1, 1, 1)]
void lookUp(uint id : SV_GroupID)
{
    numbers[id] = tabulate(numbers[id]);
}

export __extern_cpp uint lookUpOne(uint index)
{
    return tabulate(index);
}

/// Never ends for an even number.
export __extern_cpp void countToOne(uint from)
{
    while (from != 1)
        from += 2;
}

/// Each group changes an index while the others check and use it.
[shader("compute")] [numthreads(1, 1, 1)]
void race(uint id : SV_GroupID)
{
    for (uint i = 0; i < 200000; i++)
    {
        numbers[0] = (i + id) % 2 == 0 ? 1 : 0x7fffffff;
        let index = numbers[0];
        if (index < 2)
            numbers[index] = 7;
    }
}

export __extern_cpp Hand deal(int second)
{
    return { { Suit.Spades, Suit(second) } };
}
