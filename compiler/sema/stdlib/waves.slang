// Operations across the invocations of a wave or a quad.

[__effects] [__on("spirv", "+GroupNonUniform builtin.SubgroupSize")] [__on("hlsl", "WaveGetLaneCount")]
[__on("glsl", "+GL_KHR_shader_subgroup_basic builtin.gl_SubgroupSize")]
[__on("wgsl", "+subgroups builtin.subgroup_size")] [__on("metal", "builtin.threads_per_simdgroup")]
[__on("cpp", "builtin.wave_size")]
uint WaveGetLaneCount();

[__effects] [__on("spirv", "+GroupNonUniform builtin.SubgroupLocalInvocationId")]
[__on("hlsl", "WaveGetLaneIndex")] [__on("glsl", "+GL_KHR_shader_subgroup_basic builtin.gl_SubgroupInvocationID")]
[__on("wgsl", "+subgroups builtin.subgroup_invocation_id")] [__on("metal", "builtin.thread_index_in_simdgroup")]
[__on("cpp", "lane.index()")]
uint WaveGetLaneIndex();

[__effects] [__stages("compute mesh amplification")] [__on("spirv", "+GroupNonUniform builtin.NumSubgroups")]
[__on("glsl", "+GL_KHR_shader_subgroup_basic builtin.gl_NumSubgroups")]
[__on("wgsl", "+subgroups builtin.num_subgroups")] [__on("metal", "builtin.simdgroups_per_threadgroup")]
[__on("cpp", "builtin.lane.wave_count")]
uint WaveGetNumWaves()
{
    let size = uint3(WorkgroupSize());
    return (size.x * size.y * size.z + WaveGetLaneCount() - 1) / WaveGetLaneCount();
}

[__effects] [__stages("compute mesh amplification")] [__on("spirv", "+GroupNonUniform builtin.SubgroupId")]
[__on("glsl", "+GL_KHR_shader_subgroup_basic builtin.gl_SubgroupID")] [__on("wgsl", "+subgroups builtin.subgroup_id")]
[__on("metal", "builtin.simdgroup_index_in_threadgroup")]
uint WaveGetWaveIndex() { return __indexInGroup() / WaveGetLaneCount(); }

[__effects] [__on("hlsl", "builtin.SV_GroupIndex")] [__on("cpp", "builtin.lane.group_index")]
uint __indexInGroup();

[__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformElect #3")] [__on("hlsl", "WaveIsFirstLane")]
[__on("glsl", "+GL_KHR_shader_subgroup_basic subgroupElect")] [__on("metal", "simd_is_first")]
[__on("cpp", "+@meet lane.index() == lane.first()")]
bool WaveIsFirstLane() { return WaveGetLaneIndex() == WaveReadLaneFirst(WaveGetLaneIndex()); }

[__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformAll #3 $0")] [__on("hlsl", "WaveActiveAllTrue")]
[__on("glsl", "+GL_KHR_shader_subgroup_vote subgroupAll")] [__on("wgsl", "+subgroups subgroupAll")]
[__on("metal", "simd_all")]
[__on("cpp", "+@meet lane.matching($0, false).x == 0u")]
bool WaveActiveAllTrue(bool condition);

[__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformAny #3 $0")] [__on("hlsl", "WaveActiveAnyTrue")]
[__on("glsl", "+GL_KHR_shader_subgroup_vote subgroupAny")] [__on("wgsl", "+subgroups subgroupAny")]
[__on("metal", "simd_any")]
[__on("cpp", "+@meet lane.matching($0, true).x != 0u")]
bool WaveActiveAnyTrue(bool condition);

[__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformBallot #3 $0")] [__on("hlsl", "WaveActiveBallot")]
[__on("glsl", "+GL_KHR_shader_subgroup_ballot subgroupBallot")] [__on("wgsl", "+subgroups subgroupBallot")]
[__on("metal", "uint4(as_type<uint2>(ulong(simd_ballot($0))), 0u, 0u)")]
[__on("cpp", "+@meet lane.matching($0, true)")]
uint4 WaveActiveBallot(bool condition);

bool WaveActiveAllEqual<T : __BuiltinType>(T value) { return WaveActiveAllTrue(value == WaveReadLaneFirst(value)); }

bool WaveActiveAllEqual<T : __BuiltinType, let N : int>(vector<T, N> value)
{
    return WaveActiveAllTrue(all(value == WaveReadLaneFirst(value)));
}

bool WaveActiveAllEqual<T : __BuiltinType, let N : int, let M : int>(matrix<T, N, M> value)
{
    return WaveActiveAllTrue(all(value == WaveReadLaneFirst(value)));
}

uint _WaveCountBits(uint4 mask) { return dot(countbits(mask), uint4(1)); }

[__effects] [__on("hlsl", "WaveActiveCountBits")]
uint WaveActiveCountBits(bool condition) { return _WaveCountBits(WaveActiveBallot(condition)); }

[__effects] [__on("hlsl", "WavePrefixCountBits")]
uint WavePrefixCountBits(bool condition) { return _WaveCountBits(WaveActiveBallot(condition) & WaveGetLaneLtMask()); }

uint4 WaveGetActiveMulti() { return WaveActiveBallot(true); }
uint4 WaveGetConvergedMulti() { return WaveActiveBallot(true); }

// The mask of the lanes before this one.
uint4 __lanesBelow(uint lane)
{
    let count = uint4(clamp(int(lane) - int4(0, 32, 64, 96), 0, 32));
    return select(count == 32u, uint4(0xffffffffu), (uint4(1) << (count & 31u)) - 1u);
}

[__effects] [__on("spirv", "+GroupNonUniformBallot builtin.SubgroupEqMask")]
[__on("glsl", "+GL_KHR_shader_subgroup_ballot builtin.gl_SubgroupEqMask")]
uint4 WaveGetLaneEqMask() { return __lanesBelow(WaveGetLaneIndex() + 1) ^ __lanesBelow(WaveGetLaneIndex()); }

[__effects] [__on("spirv", "+GroupNonUniformBallot builtin.SubgroupLtMask")]
[__on("glsl", "+GL_KHR_shader_subgroup_ballot builtin.gl_SubgroupLtMask")]
uint4 WaveGetLaneLtMask() { return __lanesBelow(WaveGetLaneIndex()); }

[__effects] [__on("spirv", "+GroupNonUniformBallot builtin.SubgroupLeMask")]
[__on("glsl", "+GL_KHR_shader_subgroup_ballot builtin.gl_SubgroupLeMask")]
uint4 WaveGetLaneLeMask() { return __lanesBelow(WaveGetLaneIndex() + 1); }

[__effects] [__on("spirv", "+GroupNonUniformBallot builtin.SubgroupGtMask")]
[__on("glsl", "+GL_KHR_shader_subgroup_ballot builtin.gl_SubgroupGtMask")]
uint4 WaveGetLaneGtMask() { return __lanesBelow(WaveGetLaneCount()) ^ __lanesBelow(WaveGetLaneIndex() + 1); }

[__effects] [__on("spirv", "+GroupNonUniformBallot builtin.SubgroupGeMask")]
[__on("glsl", "+GL_KHR_shader_subgroup_ballot builtin.gl_SubgroupGeMask")]
uint4 WaveGetLaneGeMask() { return __lanesBelow(WaveGetLaneCount()) ^ __lanesBelow(WaveGetLaneIndex()); }

[__elementwise] [__effects]
[__role("wave")] [__on("spirv", "OpGroupNonUniformFAdd|OpGroupNonUniformIAdd|OpGroupNonUniformIAdd #3 Reduce $0")]
[__on("hlsl", "WaveActiveSum")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupAdd")]
[__on("wgsl", "+subgroups subgroupAdd")] [__on("metal", "simd_sum")]
[__on("cpp scalar", "+@meet lane.fold<Sum>($0, ~0u)")]
T WaveActiveSum<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFAdd|OpGroupNonUniformIAdd|OpGroupNonUniformIAdd #3 ExclusiveScan $0")]
[__on("hlsl", "WavePrefixSum")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveAdd")]
[__on("wgsl", "+subgroups subgroupExclusiveAdd")] [__on("metal", "simd_prefix_exclusive_sum")]
[__on("cpp scalar", "+@meet lane.fold<Sum>($0, lane.below())")]
T WavePrefixSum<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__role("wave")] [__on("spirv", "OpGroupNonUniformFMul|OpGroupNonUniformIMul|OpGroupNonUniformIMul #3 Reduce $0")]
[__on("hlsl", "WaveActiveProduct")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupMul")]
[__on("wgsl", "+subgroups subgroupMul")] [__on("metal", "simd_product")]
[__on("cpp scalar", "+@meet lane.fold<Product>($0, ~0u)")]
T WaveActiveProduct<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMul|OpGroupNonUniformIMul|OpGroupNonUniformIMul #3 ExclusiveScan $0")]
[__on("hlsl", "WavePrefixProduct")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveMul")]
[__on("wgsl", "+subgroups subgroupExclusiveMul")] [__on("metal", "simd_prefix_exclusive_product")]
[__on("cpp scalar", "+@meet lane.fold<Product>($0, lane.below())")]
T WavePrefixProduct<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__role("wave")] [__on("spirv", "OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin #3 Reduce $0")]
[__on("hlsl", "WaveActiveMin")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupMin")]
[__on("wgsl", "+subgroups subgroupMin")] [__on("metal", "simd_min")]
[__on("cpp scalar", "+@meet lane.fold<Min>($0, ~0u)")]
T WaveActiveMin<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin #3 ExclusiveScan $0")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveMin")]
[__on("cpp scalar", "+@meet lane.fold<Min>($0, lane.below())")]
T WavePrefixMin<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__role("wave")] [__on("spirv", "OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax #3 Reduce $0")]
[__on("hlsl", "WaveActiveMax")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupMax")]
[__on("wgsl", "+subgroups subgroupMax")] [__on("metal", "simd_max")]
[__on("cpp scalar", "+@meet lane.fold<Max>($0, ~0u)")]
T WaveActiveMax<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__role("wave")]
[__on("spirv", "OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax #3 ExclusiveScan $0")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveMax")]
[__on("cpp scalar", "+@meet lane.fold<Max>($0, lane.below())")]
T WavePrefixMax<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformBitwiseAnd #3 Reduce $0", "signed unsigned")]
[__on("hlsl", "$TR(WaveActiveBitAnd($U0))", "int uint int64_t uint64_t")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupAnd")]
[__on("wgsl", "+subgroups subgroupAnd", "signed unsigned")] [__on("metal", "simd_and", "signed unsigned")]
[__on("cpp scalar", "+@meet lane.fold<BitAnd>($0, ~0u)", "signed unsigned")]
T WaveActiveBitAnd<T : __BuiltinLogicalType>(T value) { return __cast<T>(WaveActiveBitAnd(__cast<uint>(value))); }

[__elementwise] [__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformLogicalAnd #3 ExclusiveScan $0", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseAnd #3 ExclusiveScan $0")]
[__on("hlsl", "WaveMultiPrefixBitAnd($0, WaveActiveBallot(true))")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveAnd")]
[__on("cpp scalar", "+@meet lane.fold<BitAnd>($0, lane.below())")]
T WavePrefixBitAnd<T : __BuiltinLogicalType>(T value);

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformBitwiseOr #3 Reduce $0", "signed unsigned")]
[__on("hlsl", "$TR(WaveActiveBitOr($U0))", "int uint int64_t uint64_t")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupOr")]
[__on("wgsl", "+subgroups subgroupOr", "signed unsigned")] [__on("metal", "simd_or", "signed unsigned")]
[__on("cpp scalar", "+@meet lane.fold<BitOr>($0, ~0u)", "signed unsigned")]
T WaveActiveBitOr<T : __BuiltinLogicalType>(T value) { return __cast<T>(WaveActiveBitOr(__cast<uint>(value))); }

[__elementwise] [__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformLogicalOr #3 ExclusiveScan $0", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseOr #3 ExclusiveScan $0")]
[__on("hlsl", "WaveMultiPrefixBitOr($0, WaveActiveBallot(true))")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveOr")]
[__on("cpp scalar", "+@meet lane.fold<BitOr>($0, lane.below())")]
T WavePrefixBitOr<T : __BuiltinLogicalType>(T value);

[__elementwise] [__effects] [__role("wave")]
[__on("spirv", "OpGroupNonUniformBitwiseXor #3 Reduce $0", "signed unsigned")]
[__on("hlsl", "$TR(WaveActiveBitXor($U0))", "int uint int64_t uint64_t")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupXor")]
[__on("wgsl", "+subgroups subgroupXor", "signed unsigned")] [__on("metal", "simd_xor", "signed unsigned")]
[__on("cpp scalar", "+@meet lane.fold<BitXor>($0, ~0u)", "signed unsigned")]
T WaveActiveBitXor<T : __BuiltinLogicalType>(T value) { return __cast<T>(WaveActiveBitXor(__cast<uint>(value))); }

[__elementwise] [__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformLogicalXor #3 ExclusiveScan $0", "bool")]
[__on("spirv", "OpGroupNonUniformBitwiseXor #3 ExclusiveScan $0")]
[__on("hlsl", "WaveMultiPrefixBitXor($0, WaveActiveBallot(true))")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveXor")]
[__on("cpp scalar", "+@meet lane.fold<BitXor>($0, lane.below())")]
T WavePrefixBitXor<T : __BuiltinLogicalType>(T value);

// The bodies below carry a `bool` as a number, for the targets that move only numbers between lanes.
[__elementwise] [__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformBroadcastFirst #3 $0")]
[__on("hlsl", "WaveReadLaneFirst")] [__on("glsl", "+GL_KHR_shader_subgroup_ballot subgroupBroadcastFirst")]
[__on("wgsl", "+subgroups subgroupBroadcastFirst", "float signed unsigned")]
[__on("metal", "simd_broadcast_first", "float signed unsigned")]
[__on("cpp", "+@meet lane.read($0, lane.first())")]
T WaveReadLaneFirst<T : __BuiltinType>(T value) { return __cast<T>(WaveReadLaneFirst(__cast<uint>(value))); }

[__elementwise] [__effects] [__role("wave")] [__on("spirv scalar", "OpGroupNonUniformShuffle #3 $0 $1")]
[__on("hlsl scalar", "WaveReadLaneAt")] [__on("glsl scalar", "+GL_KHR_shader_subgroup_shuffle subgroupShuffle")]
[__on("wgsl scalar", "+subgroups subgroupShuffle", "float signed unsigned")]
[__on("metal scalar", "simd_shuffle($0, ushort($1))", "float signed unsigned")]
[__on("cpp scalar", "+@meet lane.read($0, $1)")]
T WaveReadLaneAt<T : __BuiltinType>(T value, uint lane) { return __cast<T>(WaveReadLaneAt(__cast<uint>(value), lane)); }

[__elementwise] [__effects] [__role("wave")] [__on("spirv scalar", "OpGroupNonUniformQuadBroadcast #3 $0 $1")]
[__on("hlsl scalar", "QuadReadLaneAt")]
[__on("glsl scalar", "+GL_KHR_shader_subgroup_quad subgroupQuadBroadcast")]
[__on("metal scalar", "quad_shuffle($0, ushort($1))", "float signed unsigned")]
[__on("cpp scalar", "+@meet lane.read($0, (lane.index() & ~3u) + $1)")]
T QuadReadLaneAt<T : __BuiltinType>(T value, uint lane)
{
    // WGSL's own takes only a constant lane.
    return WaveReadLaneAt(value, (WaveGetLaneIndex() & ~3u) + lane);
}

[__elementwise] [__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformQuadSwap #3 $0 #0")]
[__on("hlsl", "QuadReadAcrossX")] [__on("glsl", "+GL_KHR_shader_subgroup_quad subgroupQuadSwapHorizontal")]
[__on("wgsl", "+subgroups quadSwapX", "float signed unsigned")]
[__on("metal", "quad_shuffle_xor($0, ushort(1))", "float signed unsigned")]
[__on("cpp", "+@meet lane.read($0, lane.index() ^ 1u)")]
T QuadReadAcrossX<T : __BuiltinType>(T value) { return __cast<T>(QuadReadAcrossX(__cast<uint>(value))); }

[__elementwise] [__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformQuadSwap #3 $0 #1")]
[__on("hlsl", "QuadReadAcrossY")] [__on("glsl", "+GL_KHR_shader_subgroup_quad subgroupQuadSwapVertical")]
[__on("wgsl", "+subgroups quadSwapY", "float signed unsigned")]
[__on("metal", "quad_shuffle_xor($0, ushort(2))", "float signed unsigned")]
[__on("cpp", "+@meet lane.read($0, lane.index() ^ 2u)")]
T QuadReadAcrossY<T : __BuiltinType>(T value) { return __cast<T>(QuadReadAcrossY(__cast<uint>(value))); }

[__elementwise] [__effects] [__role("wave")] [__on("spirv", "OpGroupNonUniformQuadSwap #3 $0 #2")]
[__on("hlsl", "QuadReadAcrossDiagonal")] [__on("glsl", "+GL_KHR_shader_subgroup_quad subgroupQuadSwapDiagonal")]
[__on("wgsl", "+subgroups quadSwapDiagonal", "float signed unsigned")]
[__on("metal", "quad_shuffle_xor($0, ushort(3))", "float signed unsigned")]
[__on("cpp", "+@meet lane.read($0, lane.index() ^ 3u)")]
T QuadReadAcrossDiagonal<T : __BuiltinType>(T value) { return __cast<T>(QuadReadAcrossDiagonal(__cast<uint>(value))); }

[__elementwise] T WaveShuffle<T : __BuiltinType>(T value, uint lane) { return WaveReadLaneAt(value, lane); }
[__elementwise] T WaveBroadcastLaneAt<T : __BuiltinType>(T value, uint lane) { return WaveReadLaneAt(value, lane); }

[__elementwise]
T WaveRotate<T : __BuiltinType>(T value, uint delta) { return WaveClusteredRotate(value, delta, WaveGetLaneCount()); }

[__elementwise]
T WaveClusteredRotate<T : __BuiltinType>(T value, uint delta, uint clusterSize)
{
    let lane = WaveGetLaneIndex();
    return WaveReadLaneAt(value, (lane & ~(clusterSize - 1)) | ((lane + delta) & (clusterSize - 1)));
}

bool QuadAny(bool condition)
{
    let pair = condition | QuadReadAcrossX(condition);
    return pair | QuadReadAcrossY(pair);
}

bool QuadAll(bool condition) { return !QuadAny(!condition); }
