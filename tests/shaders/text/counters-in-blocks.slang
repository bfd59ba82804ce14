// In an argument buffer, an append buffer's counter follows it.
//@ targets spirv wgsl glsl metal
//@ input block.bytes: u32 1 2 3 4
//@ expect block.bytes: u32 1 9 3 4
//@ expect block.list: u32 5 6
//@ expect block.list.counter: u32 2
struct Block
{
    AppendStructuredBuffer<uint> list;
    RWByteAddressBuffer bytes;
}

ParameterBlock<Block> block;

void add(AppendStructuredBuffer<uint> list, uint item) { list.Append(item); }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Block copy = block;
    block.bytes.InterlockedAdd(4, 7);
    block.list.Append(5);
    add(copy.list, 6);
}
