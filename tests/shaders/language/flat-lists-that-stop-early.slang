// A scalar fills a whole vector only if every item in the list is a whole member.
//@ expect seen: i32 3 5 12 7 0 8 9 10 13 0
struct Brush { int3 colour; int stops[2]; int size = 12; }
struct Stroke { Brush brush; int length; }

RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Brush full = { 1, 2, 3, 4, 5 };
    Brush partial = { 6, 7 };
    Brush grey = { 8 };
    Brush braced = { 9, { 10 } };
    Stroke nested = { 11, 13 };
    seen[0] = full.colour.z;
    seen[1] = full.stops[1];
    seen[2] = full.size;
    seen[3] = partial.colour.y;
    seen[4] = partial.stops[0];
    seen[5] = grey.colour.z;
    seen[6] = braced.colour.z;
    seen[7] = braced.stops[0];
    seen[8] = nested.brush.colour.y;
    seen[9] = nested.length;
}
