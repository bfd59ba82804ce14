// Operations across the invocations of a wave or a quad.

[__effects] [__on("spirv", "+GroupNonUniform builtin.SubgroupSize")] [__on("hlsl cpp", "WaveGetLaneCount")]
[__on("glsl", "+GL_KHR_shader_subgroup_basic builtin.gl_SubgroupSize")]
[__on("wgsl", "+subgroups builtin.subgroup_size")] [__on("metal", "builtin.threads_per_simdgroup")]
uint WaveGetLaneCount();

[__effects] [__on("spirv", "+GroupNonUniform builtin.SubgroupLocalInvocationId")]
[__on("hlsl cpp", "WaveGetLaneIndex")] [__on("glsl", "+GL_KHR_shader_subgroup_basic builtin.gl_SubgroupInvocationID")]
[__on("wgsl", "+subgroups builtin.subgroup_invocation_id")] [__on("metal", "builtin.thread_index_in_simdgroup")]
uint WaveGetLaneIndex();

[__effects] [__on("spirv", "+GroupNonUniform builtin.NumSubgroups")]
[__on("glsl", "+GL_KHR_shader_subgroup_basic builtin.gl_NumSubgroups")]
[__on("wgsl", "+subgroups builtin.num_subgroups")] [__on("metal", "builtin.simdgroups_per_threadgroup")]
uint WaveGetNumWaves()
{
    let size = uint3(WorkgroupSize());
    return (size.x * size.y * size.z + WaveGetLaneCount() - 1) / WaveGetLaneCount();
}

[__effects] [__on("spirv", "+GroupNonUniform builtin.SubgroupId")]
[__on("hlsl cpp", "builtin.SV_GroupIndex / WaveGetLaneCount()")]
[__on("glsl", "+GL_KHR_shader_subgroup_basic builtin.gl_SubgroupID")] [__on("wgsl", "+subgroups builtin.subgroup_id")]
[__on("metal", "builtin.simdgroup_index_in_threadgroup")]
uint WaveGetWaveIndex();

[__effects] [__on("spirv", "OpGroupNonUniformElect #3")] [__on("hlsl cpp", "WaveIsFirstLane")]
[__on("glsl", "+GL_KHR_shader_subgroup_basic subgroupElect")] [__on("metal", "simd_is_first")]
bool WaveIsFirstLane() { return WaveGetLaneIndex() == WaveReadLaneFirst(WaveGetLaneIndex()); }

[__effects] [__on("spirv", "OpGroupNonUniformAll #3 $0")] [__on("hlsl cpp", "WaveActiveAllTrue")]
[__on("glsl", "+GL_KHR_shader_subgroup_vote subgroupAll")] [__on("wgsl", "+subgroups subgroupAll")]
[__on("metal", "simd_all")]
bool WaveActiveAllTrue(bool condition);

[__effects] [__on("spirv", "OpGroupNonUniformAny #3 $0")] [__on("hlsl cpp", "WaveActiveAnyTrue")]
[__on("glsl", "+GL_KHR_shader_subgroup_vote subgroupAny")] [__on("wgsl", "+subgroups subgroupAny")]
[__on("metal", "simd_any")]
bool WaveActiveAnyTrue(bool condition);

[__effects] [__on("spirv", "OpGroupNonUniformBallot #3 $0")] [__on("hlsl cpp", "WaveActiveBallot")]
[__on("glsl", "+GL_KHR_shader_subgroup_ballot subgroupBallot")] [__on("wgsl", "+subgroups subgroupBallot")]
[__on("metal", "uint4(as_type<uint2>(ulong(simd_ballot($0))), 0u, 0u)")]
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
[__on("spirv", "OpGroupNonUniformFAdd|OpGroupNonUniformIAdd|OpGroupNonUniformIAdd #3 Reduce $0")]
[__on("hlsl cpp", "WaveActiveSum")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupAdd")]
[__on("wgsl", "+subgroups subgroupAdd")] [__on("metal", "simd_sum")]
T WaveActiveSum<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__on("spirv", "OpGroupNonUniformFAdd|OpGroupNonUniformIAdd|OpGroupNonUniformIAdd #3 ExclusiveScan $0")]
[__on("hlsl cpp", "WavePrefixSum")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveAdd")]
[__on("wgsl", "+subgroups subgroupExclusiveAdd")] [__on("metal", "simd_prefix_exclusive_sum")]
T WavePrefixSum<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__on("spirv", "OpGroupNonUniformFMul|OpGroupNonUniformIMul|OpGroupNonUniformIMul #3 Reduce $0")]
[__on("hlsl cpp", "WaveActiveProduct")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupMul")]
[__on("wgsl", "+subgroups subgroupMul")] [__on("metal", "simd_product")]
T WaveActiveProduct<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__on("spirv", "OpGroupNonUniformFMul|OpGroupNonUniformIMul|OpGroupNonUniformIMul #3 ExclusiveScan $0")]
[__on("hlsl cpp", "WavePrefixProduct")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveMul")]
[__on("wgsl", "+subgroups subgroupExclusiveMul")] [__on("metal", "simd_prefix_exclusive_product")]
T WavePrefixProduct<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__on("spirv", "OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin #3 Reduce $0")]
[__on("hlsl cpp", "WaveActiveMin")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupMin")]
[__on("wgsl", "+subgroups subgroupMin")] [__on("metal", "simd_min")]
T WaveActiveMin<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__on("spirv", "OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin #3 ExclusiveScan $0")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveMin")]
T WavePrefixMin<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__on("spirv", "OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax #3 Reduce $0")]
[__on("hlsl cpp", "WaveActiveMax")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupMax")]
[__on("wgsl", "+subgroups subgroupMax")] [__on("metal", "simd_max")]
T WaveActiveMax<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects]
[__on("spirv", "OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax #3 ExclusiveScan $0")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveMax")]
T WavePrefixMax<T : __BuiltinArithmeticType>(T value);

[__elementwise] [__effects] [__on("spirv", "OpGroupNonUniformBitwiseAnd #3 Reduce $0")]
[__on("hlsl cpp", "$TR(WaveActiveBitAnd($U0))")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupAnd")]
[__on("wgsl", "+subgroups subgroupAnd")] [__on("metal", "simd_and")]
T WaveActiveBitAnd<T : __BuiltinIntegerType>(T value);

[__elementwise] [__effects] [__on("spirv", "OpGroupNonUniformBitwiseAnd #3 ExclusiveScan $0")]
[__on("hlsl cpp", "WaveMultiPrefixBitAnd($0, WaveActiveBallot(true))")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveAnd")]
T WavePrefixBitAnd<T : __BuiltinIntegerType>(T value);

[__elementwise] [__effects] [__on("spirv", "OpGroupNonUniformBitwiseOr #3 Reduce $0")]
[__on("hlsl cpp", "$TR(WaveActiveBitOr($U0))")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupOr")]
[__on("wgsl", "+subgroups subgroupOr")] [__on("metal", "simd_or")]
T WaveActiveBitOr<T : __BuiltinIntegerType>(T value);

[__elementwise] [__effects] [__on("spirv", "OpGroupNonUniformBitwiseOr #3 ExclusiveScan $0")]
[__on("hlsl cpp", "WaveMultiPrefixBitOr($0, WaveActiveBallot(true))")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveOr")]
T WavePrefixBitOr<T : __BuiltinIntegerType>(T value);

[__elementwise] [__effects] [__on("spirv", "OpGroupNonUniformBitwiseXor #3 Reduce $0")]
[__on("hlsl cpp", "$TR(WaveActiveBitXor($U0))")] [__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupXor")]
[__on("wgsl", "+subgroups subgroupXor")] [__on("metal", "simd_xor")]
T WaveActiveBitXor<T : __BuiltinIntegerType>(T value);

[__elementwise] [__effects] [__on("spirv", "OpGroupNonUniformBitwiseXor #3 ExclusiveScan $0")]
[__on("hlsl cpp", "WaveMultiPrefixBitXor($0, WaveActiveBallot(true))")]
[__on("glsl", "+GL_KHR_shader_subgroup_arithmetic subgroupExclusiveXor")]
T WavePrefixBitXor<T : __BuiltinIntegerType>(T value);

// The bodies below carry a `bool` as a number, for the targets that move only numbers between lanes.
[__elementwise] [__effects] [__on("spirv", "OpGroupNonUniformBroadcastFirst #3 $0")]
[__on("hlsl cpp", "WaveReadLaneFirst")] [__on("glsl", "+GL_KHR_shader_subgroup_ballot subgroupBroadcastFirst")]
[__on("wgsl", "+subgroups subgroupBroadcastFirst", "float signed unsigned")]
[__on("metal", "simd_broadcast_first", "float signed unsigned")]
T WaveReadLaneFirst<T : __BuiltinType>(T value) { return __cast<T>(WaveReadLaneFirst(__cast<uint>(value))); }

[__elementwise] [__effects] [__on("spirv scalar", "OpGroupNonUniformShuffle #3 $0 $1")]
[__on("hlsl cpp scalar", "WaveReadLaneAt")] [__on("glsl scalar", "+GL_KHR_shader_subgroup_shuffle subgroupShuffle")]
[__on("wgsl scalar", "+subgroups subgroupShuffle", "float signed unsigned")]
[__on("metal scalar", "simd_shuffle($0, ushort($1))", "float signed unsigned")]
T WaveReadLaneAt<T : __BuiltinType>(T value, uint lane) { return __cast<T>(WaveReadLaneAt(__cast<uint>(value), lane)); }

[__elementwise] [__effects] [__on("spirv scalar", "OpGroupNonUniformQuadBroadcast #3 $0 $1")]
[__on("hlsl cpp scalar", "QuadReadLaneAt")]
[__on("glsl scalar", "+GL_KHR_shader_subgroup_quad subgroupQuadBroadcast")]
[__on("wgsl scalar", "+subgroups quadBroadcast", "float signed unsigned")]
[__on("metal scalar", "quad_shuffle($0, ushort($1))", "float signed unsigned")]
T QuadReadLaneAt<T : __BuiltinType>(T value, uint lane) { return __cast<T>(QuadReadLaneAt(__cast<uint>(value), lane)); }

[__elementwise] [__effects] [__on("spirv", "OpGroupNonUniformQuadSwap #3 $0 #0")]
[__on("hlsl cpp", "QuadReadAcrossX")] [__on("glsl", "+GL_KHR_shader_subgroup_quad subgroupQuadSwapHorizontal")]
[__on("wgsl", "+subgroups quadSwapX", "float signed unsigned")]
[__on("metal", "quad_shuffle_xor($0, ushort(1))", "float signed unsigned")]
T QuadReadAcrossX<T : __BuiltinType>(T value) { return __cast<T>(QuadReadAcrossX(__cast<uint>(value))); }

[__elementwise] [__effects] [__on("spirv", "OpGroupNonUniformQuadSwap #3 $0 #1")]
[__on("hlsl cpp", "QuadReadAcrossY")] [__on("glsl", "+GL_KHR_shader_subgroup_quad subgroupQuadSwapVertical")]
[__on("wgsl", "+subgroups quadSwapY", "float signed unsigned")]
[__on("metal", "quad_shuffle_xor($0, ushort(2))", "float signed unsigned")]
T QuadReadAcrossY<T : __BuiltinType>(T value) { return __cast<T>(QuadReadAcrossY(__cast<uint>(value))); }

[__elementwise] [__effects] [__on("spirv", "OpGroupNonUniformQuadSwap #3 $0 #2")]
[__on("hlsl cpp", "QuadReadAcrossDiagonal")] [__on("glsl", "+GL_KHR_shader_subgroup_quad subgroupQuadSwapDiagonal")]
[__on("wgsl", "+subgroups quadSwapDiagonal", "float signed unsigned")]
[__on("metal", "quad_shuffle_xor($0, ushort(3))", "float signed unsigned")]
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
