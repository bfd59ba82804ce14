// Resources go through locals, parameters, `out` parameters, results and constant buffers, inside structs.
//@ input inputs.first.numbers: i32 1 2
//@ input inputs.second.numbers: i32 10 20
//@ input inputs: i32 0 0 0 0 1
//@ expect results: i32 1 20 2 21
struct Empty {}

struct View
{
    Empty nothing;
    StructuredBuffer<int> numbers;
    int offset;
    int get() { return numbers[offset]; }
    [mutating] void advance() { offset++; }
}

struct Inputs
{
    View first;
    View second;
}

ConstantBuffer<Inputs> inputs;
RWStructuredBuffer<int> results;
struct Memory { static View remembered; }

View secondOf(Inputs all) { return all.second; }
void firstOf(Inputs all, out View view) { view = all.first; }
int recall() { return Memory.remembered.get(); }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    View view;
    firstOf(inputs, view);
    results[0] = view.get();
    results[1] = secondOf(inputs).get();
    for (int i = 0; i < inputs.second.offset; i++)
        view.advance();
    results[2] = view.get();
    Memory.remembered = inputs.second;
    results[3] = recall() + 1;
}
