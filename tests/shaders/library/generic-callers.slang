// The library takes what its documented constraints allow.
//@ input counts: i32 5
//@ expect counts: i32 17 1 0 12 3 1
RWStructuredBuffer<int> counts;

void addSquare<T : IArithmeticAtomicable>(__ref T place, T value) { InterlockedAdd(place, +value * value + value); }
T everywhere<T : __BuiltinLogicalType>(T value) { return WaveActiveBitAnd(value); }
T scaled<T : __BuiltinFloatingPointType, E : __BuiltinIntegerType>(T x, E exponent) { return ldexp(x, exponent); }
T same<T : IArithmetic>(T value) { return +value; }
bool isLargest<T : IRangedValue & IComparable>(T value) { return value == T.maxValue; }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    addSquare(counts[0], 3);
    counts[1] = int(everywhere(index == 0));
    counts[2] = everywhere(int(index));
    counts[3] = int(scaled(3.0, index + 2u));
    counts[4] = same(3);
    counts[5] = int(isLargest(index == 0));
}
