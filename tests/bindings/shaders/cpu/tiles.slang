enum Order { Forwards, Backwards }

[SpecializationConstant] const uint size = 2;
[SpecializationConstant] const Order order = Order.Forwards;
[SpecializationConstant] const bool negate = false;

RWStructuredBuffer<int> numbers;
groupshared int tile[size];

[shader("compute")] [numthreads(size, 1, 1)]
void arrange(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex)
{
    tile[lane] = negate ? -numbers[id] : numbers[id];
    GroupMemoryBarrierWithGroupSync();
    numbers[id] = tile[order == Order.Backwards ? size - 1 - lane : lane];
}
