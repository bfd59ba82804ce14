//@ targets spirv wgsl glsl
RWStructuredBuffer<int> numbers;

int pick(int choice) //~ error 41009
{
    switch (choice) { case 0: return 1; }
}

int sure<let known : bool>() { if (known) return 1; }
int share<let parts : int>(int total) { return parts == 0 ? 0 : total / parts; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    numbers[0] = pick(numbers[1]) + sure<true>() + share<0>(numbers[1]);
    numbers[1] %= 0; //~ error 30002
}
