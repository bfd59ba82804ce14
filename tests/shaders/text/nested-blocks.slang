// A constant buffer inside a block, and a block inside a uniform struct: passed, copied, and assigned field by field.
//@ input outer: f32 2
//@ input outer.inner: f32 3
//@ input outer.inner.items: f32 5 7
//@ input holder.block: f32 11
//@ input holder.block.items: f32 13
//@ input holder.direct: f32 17
//@ input $globals: f32 19
//@ expect results: f32 42 15 143 17 19 39 55
struct Scaled
{
    float scale;
    StructuredBuffer<float> items;
    float get(int index) { return scale * items[index]; }
}

struct Outer
{
    float scale;
    ConstantBuffer<Scaled> inner;
    float get() { return scale * inner.get(1); }
}

struct Holder
{
    float number;
    StructuredBuffer<float> direct;
    ParameterBlock<Scaled> block;
}

ParameterBlock<Outer> outer;
uniform Holder holder;
RWStructuredBuffer<float> results;

float fromBuffer(ConstantBuffer<Scaled> buffer) { return buffer.get(0); }

float fromBlock(ParameterBlock<Scaled> block)
{
    Scaled copy = block;
    return copy.get(0);
}

void mix(out Scaled mixed, Scaled other)
{
    mixed.scale = other.scale;
    mixed.items = outer.inner.items;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Holder copy = holder;
    Scaled mixed;
    mix(mixed, holder.block);
    results[0] = outer.get();
    results[1] = fromBuffer(outer.inner);
    results[2] = fromBlock(holder.block);
    results[3] = copy.direct[0];
    results[4] = copy.number;
    results[5] = Scaled(outer.inner.scale, copy.block.items).get(0);
    results[6] = mixed.get(0);
}
