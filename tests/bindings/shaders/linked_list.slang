struct Node
{
    float3 weights;
    bool counts;
    Node* next;
}

[SpecializationConstant] const float start = 0;
[SpecializationConstant] const int lanes = 1;

RWStructuredBuffer<float> total;

[shader("compute")] [numthreads(lanes, 1, 1)]
void sum(uniform Node* first, uint lane : SV_GroupIndex)
{
    total[lane] = start;
    var node = first;
    for (int i = 0; i < 3; i++, node = node.next)
        total[lane] += node.counts ? node.weights[lane] : 0;
}
