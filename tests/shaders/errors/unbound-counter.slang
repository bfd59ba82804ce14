//@ targets spirv wgsl glsl metal
RWStructuredBuffer<int> items;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    items[items.IncrementCounter()] = 1; //~ error 55205
}
