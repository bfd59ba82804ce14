// GLSL's names for types and functions. Only a module with `import glsl;` or `#version` sees them.

namespace __glsl
{
    typealias vec2 = float2; typealias vec3 = float3; typealias vec4 = float4;
    typealias dvec2 = double2; typealias dvec3 = double3; typealias dvec4 = double4;
    typealias ivec2 = int2; typealias ivec3 = int3; typealias ivec4 = int4;
    typealias uvec2 = uint2; typealias uvec3 = uint3; typealias uvec4 = uint4;
    typealias bvec2 = bool2; typealias bvec3 = bool3; typealias bvec4 = bool4;
    typealias f16vec2 = half2; typealias f16vec3 = half3; typealias f16vec4 = half4;
    typealias f32vec2 = float2; typealias f32vec3 = float3; typealias f32vec4 = float4;
    typealias f64vec2 = double2; typealias f64vec3 = double3; typealias f64vec4 = double4;
    typealias i8vec2 = int8_t2; typealias i8vec3 = int8_t3; typealias i8vec4 = int8_t4;
    typealias i16vec2 = int16_t2; typealias i16vec3 = int16_t3; typealias i16vec4 = int16_t4;
    typealias i32vec2 = int2; typealias i32vec3 = int3; typealias i32vec4 = int4;
    typealias i64vec2 = int64_t2; typealias i64vec3 = int64_t3; typealias i64vec4 = int64_t4;
    typealias u8vec2 = uint8_t2; typealias u8vec3 = uint8_t3; typealias u8vec4 = uint8_t4;
    typealias u16vec2 = uint16_t2; typealias u16vec3 = uint16_t3; typealias u16vec4 = uint16_t4;
    typealias u32vec2 = uint2; typealias u32vec3 = uint3; typealias u32vec4 = uint4;
    typealias u64vec2 = uint64_t2; typealias u64vec3 = uint64_t3; typealias u64vec4 = uint64_t4;

    // A column of GLSL's is a row here, so `m[i]` and the order of a constructor's arguments agree.
    typealias mat2 = float2x2; typealias mat3 = float3x3; typealias mat4 = float4x4;
    typealias mat2x2 = float2x2; typealias mat2x3 = float2x3; typealias mat2x4 = float2x4;
    typealias mat3x2 = float3x2; typealias mat3x3 = float3x3; typealias mat3x4 = float3x4;
    typealias mat4x2 = float4x2; typealias mat4x3 = float4x3; typealias mat4x4 = float4x4;
    typealias dmat2 = double2x2; typealias dmat3 = double3x3; typealias dmat4 = double4x4;
    typealias dmat2x2 = double2x2; typealias dmat2x3 = double2x3; typealias dmat2x4 = double2x4;
    typealias dmat3x2 = double3x2; typealias dmat3x3 = double3x3; typealias dmat3x4 = double3x4;
    typealias dmat4x2 = double4x2; typealias dmat4x3 = double4x3; typealias dmat4x4 = double4x4;
    typealias f16mat2 = half2x2; typealias f16mat3 = half3x3; typealias f16mat4 = half4x4;
    typealias f16mat2x2 = half2x2; typealias f16mat2x3 = half2x3; typealias f16mat2x4 = half2x4;
    typealias f16mat3x2 = half3x2; typealias f16mat3x3 = half3x3; typealias f16mat3x4 = half3x4;
    typealias f16mat4x2 = half4x2; typealias f16mat4x3 = half4x3; typealias f16mat4x4 = half4x4;

    typealias sampler = SamplerState;
    typealias samplerShadow = SamplerComparisonState;
    typealias accelerationStructureEXT = RaytracingAccelerationStructure;
    typealias sampler1D = Sampler1D<float4>;
    typealias isampler1D = Sampler1D<int4>; typealias usampler1D = Sampler1D<uint4>;
    typealias sampler2D = Sampler2D<float4>;
    typealias isampler2D = Sampler2D<int4>; typealias usampler2D = Sampler2D<uint4>;
    typealias sampler3D = Sampler3D<float4>;
    typealias isampler3D = Sampler3D<int4>; typealias usampler3D = Sampler3D<uint4>;
    typealias samplerCube = SamplerCube<float4>;
    typealias isamplerCube = SamplerCube<int4>; typealias usamplerCube = SamplerCube<uint4>;
    typealias sampler2DArray = Sampler2DArray<float4>;
    typealias isampler2DArray = Sampler2DArray<int4>; typealias usampler2DArray = Sampler2DArray<uint4>;
    typealias samplerCubeArray = SamplerCubeArray<float4>;
    typealias isamplerCubeArray = SamplerCubeArray<int4>; typealias usamplerCubeArray = SamplerCubeArray<uint4>;
    typealias image1D = RWTexture1D<float4>;
    typealias iimage1D = RWTexture1D<int4>; typealias uimage1D = RWTexture1D<uint4>;
    typealias image2D = RWTexture2D<float4>;
    typealias iimage2D = RWTexture2D<int4>; typealias uimage2D = RWTexture2D<uint4>;
    typealias image3D = RWTexture3D<float4>;
    typealias iimage3D = RWTexture3D<int4>; typealias uimage3D = RWTexture3D<uint4>;
    typealias image2DArray = RWTexture2DArray<float4>;
    typealias iimage2DArray = RWTexture2DArray<int4>; typealias uimage2DArray = RWTexture2DArray<uint4>;

    // With rows for columns, a product takes its operands the other way round.
    [Differentiable]
    vector<T, R> operator*<T : __BuiltinFloatingPointType, let C : int, let R : int>(matrix<T, C, R> m, vector<T, C> v)
    {
        return mul(v, m);
    }
    [Differentiable]
    vector<T, C> operator*<T : __BuiltinFloatingPointType, let C : int, let R : int>(vector<T, R> v, matrix<T, C, R> m)
    {
        return mul(m, v);
    }
    [Differentiable]
    matrix<T, C, R> operator*<T : __BuiltinFloatingPointType, let K : int, let R : int, let C : int>(
        matrix<T, K, R> a, matrix<T, C, K> b)
    {
        return mul(b, a);
    }
    bool operator==<T : __BuiltinType, let N : int>(vector<T, N> a, vector<T, N> b) { return all(a == b); }
    bool operator!=<T : __BuiltinType, let N : int>(vector<T, N> a, vector<T, N> b) { return any(a != b); }
    bool operator==<T : __BuiltinType, let C : int, let R : int>(matrix<T, C, R> a, matrix<T, C, R> b)
    {
        return all(a == b);
    }
    bool operator!=<T : __BuiltinType, let C : int, let R : int>(matrix<T, C, R> a, matrix<T, C, R> b)
    {
        return any(a != b);
    }

    [__elementwise] bool lessThan<T : __BuiltinArithmeticType>(T a, T b) { return a < b; }
    [__elementwise] bool lessThanEqual<T : __BuiltinArithmeticType>(T a, T b) { return a <= b; }
    [__elementwise] bool greaterThan<T : __BuiltinArithmeticType>(T a, T b) { return a > b; }
    [__elementwise] bool greaterThanEqual<T : __BuiltinArithmeticType>(T a, T b) { return a >= b; }
    [__elementwise] bool equal<T : __BuiltinType>(T a, T b) { return a == b; }
    [__elementwise] bool notEqual<T : __BuiltinType>(T a, T b) { return a != b; }
    [__elementwise] bool not(bool x) { return !x; }

    [__elementwise] [Differentiable] T mix<T : __BuiltinFloatingPointType>(T a, T b, T t) { return lerp(a, b, t); }
    [__elementwise] [Differentiable] T mix<T : __BuiltinType>(T a, T b, bool second) { return select(second, b, a); }
    [__elementwise] [Differentiable] T mod<T : __BuiltinFloatingPointType>(T x, T y) { return x - y * floor(x / y); }
    [__elementwise] [Differentiable] T atan<T : __BuiltinFloatingPointType>(T y, T x) { return atan2(y, x); }
    [__elementwise] [Differentiable] T inversesqrt<T : __BuiltinFloatingPointType>(T x) { return rsqrt(x); }
    [__elementwise] [Differentiable] T roundEven<T : __BuiltinFloatingPointType>(T x) { return rint(x); }

    [__elementwise] T dFdx<T : __BuiltinFloatingPointType>(T x) { return ddx(x); }
    [__elementwise] T dFdy<T : __BuiltinFloatingPointType>(T x) { return ddy(x); }
    [__elementwise] T dFdxFine<T : __BuiltinFloatingPointType>(T x) { return ddx_fine(x); }
    [__elementwise] T dFdyFine<T : __BuiltinFloatingPointType>(T x) { return ddy_fine(x); }
    [__elementwise] T dFdxCoarse<T : __BuiltinFloatingPointType>(T x) { return ddx_coarse(x); }
    [__elementwise] T dFdyCoarse<T : __BuiltinFloatingPointType>(T x) { return ddy_coarse(x); }
    [__elementwise] T fwidthFine<T : __BuiltinFloatingPointType>(T x) { return fwidth_fine(x); }
    [__elementwise] T fwidthCoarse<T : __BuiltinFloatingPointType>(T x) { return fwidth_coarse(x); }

    [__elementwise] int floatBitsToInt(float x) { return asint(x); }
    [__elementwise] uint floatBitsToUint(float x) { return asuint(x); }
    [__elementwise] float intBitsToFloat(int x) { return asfloat(x); }
    [__elementwise] float uintBitsToFloat(uint x) { return asfloat(x); }
    [__elementwise] int bitCount<T : __BuiltinIntegerType>(T x) { return int(countbits(x)); }
    [__elementwise] int findLSB<T : __BuiltinIntegerType>(T x) { return int(firstbitlow(x)); }
    [__elementwise] int findMSB<T : __BuiltinIntegerType>(T x) { return int(firstbithigh(x)); }
    [__elementwise] T bitfieldReverse<T : __BuiltinIntegerType>(T x) { return reversebits(x); }
    [__elementwise]
    uint uaddCarry(uint a, uint b, out uint carry)
    {
        carry = uint(a + b < a);
        return a + b;
    }
    [__elementwise]
    uint usubBorrow(uint a, uint b, out uint borrow)
    {
        borrow = uint(a < b);
        return a - b;
    }

    float2 unpackHalf2x16(uint packed) { return unpackHalf2x16ToFloat(packed); }
    float2 unpackUnorm2x16(uint packed) { return unpackUnorm2x16ToFloat(packed); }
    float2 unpackSnorm2x16(uint packed) { return unpackSnorm2x16ToFloat(packed); }
    float4 unpackUnorm4x8(uint packed) { return unpackUnorm4x8ToFloat(packed); }
    float4 unpackSnorm4x8(uint packed) { return unpackSnorm4x8ToFloat(packed); }

    [__elementwise] [Differentiable] T matrixCompMult<T : __BuiltinFloatingPointType>(T a, T b) { return a * b; }

    matrix<T, C, R> outerProduct<T : __BuiltinFloatingPointType, let C : int, let R : int>(
        vector<T, R> column, vector<T, C> row)
    {
        matrix<T, C, R> product;
        [ForceUnroll]
        for (int i = 0; i < C; i++)
            product[i] = column * row[i];
        return product;
    }

    // By Cramer's rule: a cofactor is the determinant with one row replaced by a unit vector.
    matrix<T, N, N> inverse<T : __BuiltinFloatingPointType, let N : int>(matrix<T, N, N> m)
    {
        matrix<T, N, N> adjugate;
        [ForceUnroll]
        for (int i = 0; i < N * N; i++)
        {
            var replaced = m;
            replaced[i / N] = T(0);
            replaced[i / N][i % N] = T(1);
            adjugate[i % N][i / N] = determinant(replaced);
        }
        return adjugate * (T(1) / determinant(m));
    }

    typealias __Sampled<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int> =
        _Texture<T, S, isArray, 0, 0, 0, 0, 1, format>;
    typealias __Image<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int> =
        _Texture<T, S, isArray, 0, 0, 1, 0, 0, format>;

    T texture<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int>(
        __Sampled<T, S, isArray, format> source, vector<float, S.dimensions + isArray> at)
    {
        return source.Sample(at);
    }

    T texture<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int>(
        __Sampled<T, S, isArray, format> source, vector<float, S.dimensions + isArray> at, float bias)
    {
        return source.SampleBias(at, bias);
    }

    T textureLod<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int>(
        __Sampled<T, S, isArray, format> source, vector<float, S.dimensions + isArray> at, float level)
    {
        return source.SampleLevel(at, level);
    }

    T textureGrad<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int>(
        __Sampled<T, S, isArray, format> source, vector<float, S.dimensions + isArray> at,
        vector<float, S.dimensions> gradientX, vector<float, S.dimensions> gradientY)
    {
        return source.SampleGrad(at, gradientX, gradientY);
    }

    T texelFetch<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int>(
        __Sampled<T, S, isArray, format> source, vector<int, S.dimensions + isArray> at, int level)
    {
        return source.__load(at, level);
    }

    vector<int, S.planeDimensions + isArray>
    textureSize<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int>(
        __Sampled<T, S, isArray, format> source, int level)
    {
        return source.__size(level);
    }

    T imageLoad<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int>(
        __Image<T, S, isArray, format> image, vector<int, S.dimensions + isArray> at)
    {
        return image[at];
    }

    void imageStore<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int>(
        __Image<T, S, isArray, format> image, vector<int, S.dimensions + isArray> at, T value)
    {
        image[at] = value;
    }

    vector<int, S.planeDimensions + isArray>
    imageSize<T : ITexelElement, S : __ITextureShape, let isArray : int, let format : int>(
        __Image<T, S, isArray, format> image)
    {
        return image.__size();
    }

    void barrier() { GroupMemoryBarrierWithGroupSync(); }
    void memoryBarrier() { AllMemoryBarrier(); }
    void memoryBarrierShared() { GroupMemoryBarrier(); }
    void groupMemoryBarrier() { AllMemoryBarrier(); }
    void memoryBarrierBuffer() { DeviceMemoryBarrier(); }
    void memoryBarrierImage() { DeviceMemoryBarrier(); }

    [__op("atomic_add")] T atomicAdd<T : __BuiltinArithmeticType>(__ref T place, T value);
    [__op("atomic_min")] T atomicMin<T : __BuiltinArithmeticType>(__ref T place, T value);
    [__op("atomic_max")] T atomicMax<T : __BuiltinArithmeticType>(__ref T place, T value);
    [__op("atomic_and")] T atomicAnd<T : __BuiltinIntegerType>(__ref T place, T value);
    [__op("atomic_or")] T atomicOr<T : __BuiltinIntegerType>(__ref T place, T value);
    [__op("atomic_xor")] T atomicXor<T : __BuiltinIntegerType>(__ref T place, T value);
    [__op("atomic_exchange")] T atomicExchange<T : __BuiltinArithmeticType>(__ref T place, T value);
    [__op("atomic_compare_exchange")] T atomicCompSwap<T : __BuiltinIntegerType>(__ref T place, T compare, T value);

    bool subgroupElect() { return WaveIsFirstLane(); }
    bool subgroupAll(bool value) { return WaveActiveAllTrue(value); }
    bool subgroupAny(bool value) { return WaveActiveAnyTrue(value); }
    uint4 subgroupBallot(bool value) { return WaveActiveBallot(value); }
    [__elementwise] T subgroupAdd<T : __BuiltinArithmeticType>(T value) { return WaveActiveSum(value); }
    [__elementwise] T subgroupMul<T : __BuiltinArithmeticType>(T value) { return WaveActiveProduct(value); }
    [__elementwise] T subgroupMin<T : __BuiltinArithmeticType>(T value) { return WaveActiveMin(value); }
    [__elementwise] T subgroupMax<T : __BuiltinArithmeticType>(T value) { return WaveActiveMax(value); }
    [__elementwise] T subgroupExclusiveAdd<T : __BuiltinArithmeticType>(T value) { return WavePrefixSum(value); }
    [__elementwise] T subgroupBroadcastFirst<T : __BuiltinType>(T value) { return WaveReadLaneFirst(value); }
    [__elementwise] T subgroupShuffle<T : __BuiltinType>(T value, uint lane) { return WaveShuffle(value, lane); }

    [__op("non_uniform")] T nonuniformEXT<T>(T index);
}
