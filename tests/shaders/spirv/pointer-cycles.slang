// A struct that leads back to itself is declared in order, whichever pointer to it is met first.
//@ targets spirv
struct Node { Node** children; int value; }
struct Pair { Ptr<Pair[2]> halves; int value; }
struct Row { Ptr<Ptr<Row>[2]> sides; int value; }
struct Roots { Node** nodes; Ptr<Pair[2]> pairs; Ptr<Ptr<Row>[2]> rows; }
[vk::push_constant] Roots roots;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    results[0] = roots.nodes[1]->children[2]->value;
    results[1] = (*(*roots.pairs)[1].halves)[0].value;
    results[2] = (*(*roots.rows)[1]->sides)[0]->value;
}
