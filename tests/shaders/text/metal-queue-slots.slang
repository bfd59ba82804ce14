// As with slangc, an append buffer takes three indices: its items, its counter, and one to spare.
//@ targets metal
//@ contains metal: queue_counter [[buffer(1)]]
//@ contains metal: after [[buffer(3)]]
AppendStructuredBuffer<uint> queue;
RWStructuredBuffer<uint> after;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { queue.Append(after[0]); }
