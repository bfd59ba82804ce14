// An append buffer in an argument buffer is two addresses, and has the length of the first.
//@ targets metal spirv
struct Block { AppendStructuredBuffer<int> found; }
ParameterBlock<Block> block;

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    uint count, stride;
    block.found.GetDimensions(count, stride);
    block.found.Append(count);
}
