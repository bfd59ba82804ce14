//@ targets spirv wgsl glsl metal cpp
//@ input source: i32 7 8
//@ input source.counter: i32 2
//@ expect sink: i32 8 7 0
//@ expect sink.counter: i32 3
ConsumeStructuredBuffer<int> source;
AppendStructuredBuffer<int> sink;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    for (int i = 0; i < 3; i++)
        sink.Append(source.Consume());
}
