// Wave operations among some of the lanes.

// Lanes that reach an operation together. As in slangc, only the arithmetic ones keep lanes with other masks apart.
typealias WaveMask = uint;

WaveMask WaveGetActiveMask() { return WaveActiveBallot(true).x; }
WaveMask WaveGetConvergedMask() { return WaveActiveBallot(true).x; }
WaveMask WaveMaskBallot(WaveMask mask, bool condition) { return WaveActiveBallot(condition).x; }
bool WaveMaskIsFirstLane(WaveMask mask) { return WaveIsFirstLane(); }
bool WaveMaskAllTrue(WaveMask mask, bool condition) { return WaveActiveAllTrue(condition); }
bool WaveMaskAnyTrue(WaveMask mask, bool condition) { return WaveActiveAnyTrue(condition); }
uint WaveMaskCountBits(WaveMask mask, bool condition) { return WaveActiveCountBits(condition); }
uint WaveMaskPrefixCountBits(WaveMask mask, bool condition) { return WavePrefixCountBits(condition); }
WaveMask WaveMaskMatch<T : __BuiltinType>(WaveMask mask, T value) { return WaveMatch(value).x; }
WaveMask WaveMaskMatch<T : __BuiltinType, let N : int>(WaveMask mask, vector<T, N> value) { return WaveMatch(value).x; }
bool WaveMaskAllEqual<T : __BuiltinType>(WaveMask mask, T value) { return WaveActiveAllEqual(value); }
bool WaveMaskAllEqual<T : __BuiltinType, let N : int>(WaveMask mask, vector<T, N> value)
{
    return WaveActiveAllEqual(value);
}
void AllMemoryBarrierWithWaveMaskSync(WaveMask mask) { AllMemoryBarrierWithWaveSync(); }
void GroupMemoryBarrierWithWaveMaskSync(WaveMask mask) { GroupMemoryBarrierWithWaveSync(); }

[__elementwise] T WaveMaskReadLaneFirst<T : __BuiltinType>(WaveMask mask, T value) { return WaveReadLaneFirst(value); }
[__elementwise]
T WaveMaskReadLaneAt<T : __BuiltinType>(WaveMask mask, T value, uint lane) { return WaveReadLaneAt(value, lane); }
[__elementwise]
T WaveMaskShuffle<T : __BuiltinType>(WaveMask mask, T value, uint lane) { return WaveReadLaneAt(value, lane); }
[__elementwise]
T WaveMaskBroadcastLaneAt<T : __BuiltinType>(WaveMask mask, T value, uint lane) { return WaveReadLaneAt(value, lane); }

// The lanes of each mask take their turn, so this needs no extension.
[ForceInline] T __maskByMask<T, F : IFunc<T, T>>(WaveMask mask, T value, F fold)
{
    for (bool isDone = false; !isDone;)
    {
        isDone = WaveReadLaneFirst(mask) == mask;
        if (isDone)
            value = fold(value);
    }
    return value;
}

[__elementwise] T WaveMaskSum<T : __BuiltinArithmeticType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WaveActiveSum(x));
}
[__elementwise] T WaveMaskPrefixSum<T : __BuiltinArithmeticType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WavePrefixSum(x));
}
[__elementwise] T WaveMaskProduct<T : __BuiltinArithmeticType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WaveActiveProduct(x));
}
[__elementwise] T WaveMaskPrefixProduct<T : __BuiltinArithmeticType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WavePrefixProduct(x));
}
[__elementwise] T WaveMaskMin<T : __BuiltinArithmeticType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WaveActiveMin(x));
}
[__elementwise] T WaveMaskPrefixMin<T : __BuiltinArithmeticType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WavePrefixMin(x));
}
[__elementwise] T WaveMaskMax<T : __BuiltinArithmeticType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WaveActiveMax(x));
}
[__elementwise] T WaveMaskPrefixMax<T : __BuiltinArithmeticType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WavePrefixMax(x));
}
[__elementwise] T WaveMaskBitAnd<T : __BuiltinLogicalType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WaveActiveBitAnd(x));
}
[__elementwise] T WaveMaskPrefixBitAnd<T : __BuiltinLogicalType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WavePrefixBitAnd(x));
}
[__elementwise] T WaveMaskBitOr<T : __BuiltinLogicalType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WaveActiveBitOr(x));
}
[__elementwise] T WaveMaskPrefixBitOr<T : __BuiltinLogicalType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WavePrefixBitOr(x));
}
[__elementwise] T WaveMaskBitXor<T : __BuiltinLogicalType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WaveActiveBitXor(x));
}
[__elementwise] T WaveMaskPrefixBitXor<T : __BuiltinLogicalType>(WaveMask mask, T value)
{
    return __maskByMask(mask, value, (T x) => WavePrefixBitXor(x));
}

[__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformPartitionNV")] [__on("hlsl", "WaveMatch")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionNV")]
[__on("cpp", "+@meet lane.matching($0, $0)")]
uint4 WaveMatch<T : __BuiltinType>(T value) { return __matchByValue(vector<T, 1>(value)); }

[__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformPartitionNV")] [__on("hlsl", "WaveMatch")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionNV")]
[__on("cpp", "+@meet lane.matching($0, $0)")]
uint4 WaveMatch<T : __BuiltinType, let N : int>(vector<T, N> value) { return __matchByValue(value); }

uint4 WaveMatch<T : __BuiltinType, let R : int, let C : int>(matrix<T, R, C> value)
{
    uint4 lanes = WaveMatch(value[0]);
    [ForceUnroll] for (int row = 1; row < R; row++)
        lanes &= WaveMatch(value[row]);
    return lanes;
}

// The lanes of each value take their turn. The first always leaves, since a NaN equals nothing.
uint4 __matchByValue<T : __BuiltinType, let N : int>(vector<T, N> value)
{
    uint4 lanes = 0;
    for (bool isDone = false; !isDone;)
    {
        isDone = all(WaveReadLaneFirst(value) == value) | WaveIsFirstLane();
        lanes = WaveActiveBallot(isDone);
    }
    return lanes;
}

uint WaveMultiPrefixCountBits(bool condition, uint4 mask)
{
    return _WaveCountBits(WaveActiveBallot(condition) & mask & WaveGetLaneLtMask());
}

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFAdd|OpGroupNonUniformIAdd|OpGroupNonUniformIAdd #3 PartitionedReduceNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedAddNV")]
[__on("cpp scalar", "+@meet lane.fold<Sum>($0, $1.x)")]
T WaveMultiSum<T : __BuiltinArithmeticType>(T value, uint4 mask);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFAdd|OpGroupNonUniformIAdd|OpGroupNonUniformIAdd #3 PartitionedInclusiveScanNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedInclusiveAddNV")]
[__on("cpp scalar", "+@meet lane.fold<Sum>($0, $1.x & (lane.below() * 2u + 1u))")]
T WaveMultiPrefixInclusiveSum<T : __BuiltinArithmeticType>(T value, uint4 mask)
{
    return WaveMultiPrefixExclusiveSum(value, mask) + value;
}

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFAdd|OpGroupNonUniformIAdd|OpGroupNonUniformIAdd #3 PartitionedExclusiveScanNV $0 $1")]
[__on("hlsl", "WaveMultiPrefixSum")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedExclusiveAddNV")]
[__on("cpp scalar", "+@meet lane.fold<Sum>($0, $1.x & lane.below())")]
T WaveMultiPrefixExclusiveSum<T : __BuiltinArithmeticType>(T value, uint4 mask);

[__elementwise]
T WaveMultiPrefixSum<T : __BuiltinArithmeticType>(T value, uint4 mask)
{
    return WaveMultiPrefixExclusiveSum(value, mask);
}

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMul|OpGroupNonUniformIMul|OpGroupNonUniformIMul #3 PartitionedReduceNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedMulNV")]
[__on("cpp scalar", "+@meet lane.fold<Product>($0, $1.x)")]
T WaveMultiProduct<T : __BuiltinArithmeticType>(T value, uint4 mask);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMul|OpGroupNonUniformIMul|OpGroupNonUniformIMul #3 PartitionedInclusiveScanNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedInclusiveMulNV")]
[__on("cpp scalar", "+@meet lane.fold<Product>($0, $1.x & (lane.below() * 2u + 1u))")]
T WaveMultiPrefixInclusiveProduct<T : __BuiltinArithmeticType>(T value, uint4 mask)
{
    return WaveMultiPrefixExclusiveProduct(value, mask) * value;
}

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMul|OpGroupNonUniformIMul|OpGroupNonUniformIMul #3 PartitionedExclusiveScanNV $0 $1")]
[__on("hlsl", "WaveMultiPrefixProduct")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedExclusiveMulNV")]
[__on("cpp scalar", "+@meet lane.fold<Product>($0, $1.x & lane.below())")]
T WaveMultiPrefixExclusiveProduct<T : __BuiltinArithmeticType>(T value, uint4 mask);

[__elementwise]
T WaveMultiPrefixProduct<T : __BuiltinArithmeticType>(T value, uint4 mask)
{
    return WaveMultiPrefixExclusiveProduct(value, mask);
}

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin #3 PartitionedReduceNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedMinNV")]
[__on("cpp scalar", "+@meet lane.fold<Min>($0, $1.x)")]
T WaveMultiMin<T : __BuiltinArithmeticType>(T value, uint4 mask);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin #3 PartitionedInclusiveScanNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedInclusiveMinNV")]
[__on("cpp scalar", "+@meet lane.fold<Min>($0, $1.x & (lane.below() * 2u + 1u))")]
T WaveMultiPrefixInclusiveMin<T : __BuiltinArithmeticType>(T value, uint4 mask);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin #3 PartitionedExclusiveScanNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedExclusiveMinNV")]
[__on("cpp scalar", "+@meet lane.fold<Min>($0, $1.x & lane.below())")]
T WaveMultiPrefixExclusiveMin<T : __BuiltinArithmeticType>(T value, uint4 mask);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax #3 PartitionedReduceNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedMaxNV")]
[__on("cpp scalar", "+@meet lane.fold<Max>($0, $1.x)")]
T WaveMultiMax<T : __BuiltinArithmeticType>(T value, uint4 mask);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax #3 PartitionedInclusiveScanNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedInclusiveMaxNV")]
[__on("cpp scalar", "+@meet lane.fold<Max>($0, $1.x & (lane.below() * 2u + 1u))")]
T WaveMultiPrefixInclusiveMax<T : __BuiltinArithmeticType>(T value, uint4 mask);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax #3 PartitionedExclusiveScanNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedExclusiveMaxNV")]
[__on("cpp scalar", "+@meet lane.fold<Max>($0, $1.x & lane.below())")]
T WaveMultiPrefixExclusiveMax<T : __BuiltinArithmeticType>(T value, uint4 mask);

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformLogicalAnd #3 PartitionedReduceNV $0 $1", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseAnd #3 PartitionedReduceNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedAndNV")]
[__on("cpp scalar", "+@meet lane.fold<BitAnd>($0, $1.x)")]
T WaveMultiBitAnd<T : __BuiltinLogicalType>(T value, uint4 mask);

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformLogicalAnd #3 PartitionedInclusiveScanNV $0 $1", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseAnd #3 PartitionedInclusiveScanNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedInclusiveAndNV")]
[__on("cpp scalar", "+@meet lane.fold<BitAnd>($0, $1.x & (lane.below() * 2u + 1u))")]
T WaveMultiPrefixInclusiveBitAnd<T : __BuiltinLogicalType>(T value, uint4 mask)
{
    return WaveMultiPrefixExclusiveBitAnd(value, mask) & value;
}

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformLogicalAnd #3 PartitionedExclusiveScanNV $0 $1", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseAnd #3 PartitionedExclusiveScanNV $0 $1")]
[__on("hlsl", "WaveMultiPrefixBitAnd")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedExclusiveAndNV")]
[__on("cpp scalar", "+@meet lane.fold<BitAnd>($0, $1.x & lane.below())")]
T WaveMultiPrefixExclusiveBitAnd<T : __BuiltinLogicalType>(T value, uint4 mask);

[__elementwise]
T WaveMultiPrefixBitAnd<T : __BuiltinLogicalType>(T value, uint4 mask)
{
    return WaveMultiPrefixExclusiveBitAnd(value, mask);
}

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformLogicalOr #3 PartitionedReduceNV $0 $1", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseOr #3 PartitionedReduceNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedOrNV")]
[__on("cpp scalar", "+@meet lane.fold<BitOr>($0, $1.x)")]
T WaveMultiBitOr<T : __BuiltinLogicalType>(T value, uint4 mask);

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformLogicalOr #3 PartitionedInclusiveScanNV $0 $1", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseOr #3 PartitionedInclusiveScanNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedInclusiveOrNV")]
[__on("cpp scalar", "+@meet lane.fold<BitOr>($0, $1.x & (lane.below() * 2u + 1u))")]
T WaveMultiPrefixInclusiveBitOr<T : __BuiltinLogicalType>(T value, uint4 mask)
{
    return WaveMultiPrefixExclusiveBitOr(value, mask) | value;
}

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformLogicalOr #3 PartitionedExclusiveScanNV $0 $1", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseOr #3 PartitionedExclusiveScanNV $0 $1")]
[__on("hlsl", "WaveMultiPrefixBitOr")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedExclusiveOrNV")]
[__on("cpp scalar", "+@meet lane.fold<BitOr>($0, $1.x & lane.below())")]
T WaveMultiPrefixExclusiveBitOr<T : __BuiltinLogicalType>(T value, uint4 mask);

[__elementwise]
T WaveMultiPrefixBitOr<T : __BuiltinLogicalType>(T value, uint4 mask)
{
    return WaveMultiPrefixExclusiveBitOr(value, mask);
}

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformLogicalXor #3 PartitionedReduceNV $0 $1", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseXor #3 PartitionedReduceNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedXorNV")]
[__on("cpp scalar", "+@meet lane.fold<BitXor>($0, $1.x)")]
T WaveMultiBitXor<T : __BuiltinLogicalType>(T value, uint4 mask);

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformLogicalXor #3 PartitionedInclusiveScanNV $0 $1", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseXor #3 PartitionedInclusiveScanNV $0 $1")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedInclusiveXorNV")]
[__on("cpp scalar", "+@meet lane.fold<BitXor>($0, $1.x & (lane.below() * 2u + 1u))")]
T WaveMultiPrefixInclusiveBitXor<T : __BuiltinLogicalType>(T value, uint4 mask)
{
    return WaveMultiPrefixExclusiveBitXor(value, mask) ^ value;
}

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformLogicalXor #3 PartitionedExclusiveScanNV $0 $1", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseXor #3 PartitionedExclusiveScanNV $0 $1")]
[__on("hlsl", "WaveMultiPrefixBitXor")]
[__on("glsl", "+GL_NV_shader_subgroup_partitioned subgroupPartitionedExclusiveXorNV")]
[__on("cpp scalar", "+@meet lane.fold<BitXor>($0, $1.x & lane.below())")]
T WaveMultiPrefixExclusiveBitXor<T : __BuiltinLogicalType>(T value, uint4 mask);

[__elementwise]
T WaveMultiPrefixBitXor<T : __BuiltinLogicalType>(T value, uint4 mask)
{
    return WaveMultiPrefixExclusiveBitXor(value, mask);
}
