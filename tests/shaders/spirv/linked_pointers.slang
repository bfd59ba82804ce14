// Structs that point to each other, to matrices, and to an array without a length.
//@ targets spirv
//@ contains spirv: OpTypeForwardPointer
struct Node
{
    Node* next;
    Leaf* leaf;
    float3x3* transforms;
}

struct Leaf
{
    Node owner;
    bool isLive;
    float weights[];
}

static Node* last = nullptr;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uniform Node* first, uniform float* total)
{
    for (var node = first; node != nullptr; node = node->next)
    {
        if (node->leaf->isLive)
            *total += node->leaf->weights[2] * node->transforms[1][2].x;
        last = &node->leaf->owner;
    }
    last->next = nullptr;
}
