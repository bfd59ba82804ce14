// An order reaches the matrices that a declaration's type names, and no others.
//@ expect boxed: f32 1 2 3 4  1 3 2 4
//@ expect nested: f32 1 3 2 4
//@ expect chosen: f32 1 2 3 4
namespace Formats { typedef row_major float2x2 Rows; }
struct Box<T> { T given; float2x2 own; };
struct Inner { float2x2 own; };
struct Outer { row_major Inner inner; };
struct Chosen<let order : int> { matrix<float, 2, 2, order> value; };

RWStructuredBuffer<Box<Formats::Rows>> boxed;
RWStructuredBuffer<Outer> nested;
RWStructuredBuffer<Chosen<1>> chosen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let value = float2x2(1, 2, 3, 4);
    boxed[0].given = value;
    boxed[0].own = value;
    nested[0].inner.own = value;
    chosen[0].value = value;
}
