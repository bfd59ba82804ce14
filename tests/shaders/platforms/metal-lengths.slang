// A buffer's length, whether it has an index, is in an array or an argument buffer, or has a header.
//@ targets metal
//@ input plain: i32 1 2 3
//@ input pairs[0]: i32 1 2 3 4
//@ input pairs[1]: i32 1 2 3 4 5 6 7 8 9 10
//@ input bytes: i32 1 2 3 4 5 6 7
//@ input block.first: i32 1
//@ input block.second: i32 1 2 3 4 5 6
//@ input block.third: i32 1 2
//@ input any[0]: i32 1 2 3 4 5 6 7 8
//@ input any[1]: i32 1 2 3 4 5 6 7 8 9
//@ expect results: i32 3 5 28 1 6 2 9 8
struct Block { StructuredBuffer<int> first; StructuredBuffer<int> second; StructuredBuffer<int> third; }
StructuredBuffer<int> plain;
StructuredBuffer<int2> pairs[2];
ByteAddressBuffer bytes;
ParameterBlock<Block> block;
StructuredBuffer<int> any[];
RWStructuredBuffer<int> results;

[noinline] uint count(StructuredBuffer<int> buffer) { return buffer.getCount(); }

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    results[0] = count(plain);
    results[1] = pairs[plain[0]].getCount();
    uint size;
    bytes.GetDimensions(size);
    results[2] = size;
    results[3] = count(block.first);
    results[4] = count(block.second);
    results[5] = block.third.getCount();
    results[6] = count(any[plain[0]]);
    results[7] = results.getCount();
}
