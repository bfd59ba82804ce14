// Products of cooperative vectors with matrices in memory, and the sums that train those matrices.

enum CoopVecMatrixLayout { RowMajor, ColumnMajor, InferencingOptimal, TrainingOptimal }

enum CoopVecComponentType
{
    FloatE4M3, FloatE5M2, Float16, Float32, Float64,
    SignedInt8, SignedInt16, SignedInt32, SignedInt64, SignedInt8Packed,
    UnsignedInt8, UnsignedInt16, UnsignedInt32, UnsignedInt64, UnsignedInt8Packed,
}

typealias __Component = CoopVecComponentType;

// The number that SPIR-V and GLSL give the type.
int __componentCode(constexpr __Component type)
{
    static const int codes[] =
        { 1000491002, 1000491003, 0, 1, 2, 3, 4, 5, 6, 1000491000, 7, 8, 9, 10, 1000491001 };
    return codes[int(type)];
}

// SPIR-V's operands that say which integers are signed: the input's, and the result's.
int __signs<Input, Result>() { return (__isSignedInt<Input>() ? 2 : 0) | (__isSignedInt<Result>() ? 8 : 0); }

[__effects] [__role("cooperative_memory")]
[__on("spirv", "OpCooperativeVectorMatrixMulNV $0 $1 $2 $3 $4 $5 $6 $7 $8 $9 literal:10")]
R __product<R, V, A>(V input, constexpr int inputType, __ref A matrix, uint offset, constexpr int matrixType,
    constexpr int rows, constexpr int columns, constexpr int layout, constexpr bool transpose, uint stride,
    constexpr int signs)
{
    R result;
    __multiply(result, input, inputType, matrix, offset, matrixType, rows, columns, layout, transpose, stride);
    return result;
}

[__effects] [__role("cooperative_memory")] [__on("glsl", "coopVecMatMulNV")]
void __multiply<R, V, A>(out R result, V input, constexpr int inputType, __ref A matrix, uint offset,
    constexpr int matrixType, constexpr uint rows, constexpr uint columns, constexpr int layout,
    constexpr bool transpose, uint stride);

[__effects] [__role("cooperative_memory")]
[__on("spirv", "OpCooperativeVectorMatrixMulAddNV $0 $1 $2 $3 $4 $5 $6 $7 $8 $9 $10 $11 $12 literal:13")]
R __biasedProduct<R, V, A, B>(V input, constexpr int inputType, __ref A matrix, uint offset, constexpr int matrixType,
    __ref B bias, uint biasOffset, constexpr int biasType, constexpr int rows, constexpr int columns,
    constexpr int layout, constexpr bool transpose, uint stride, constexpr int signs)
{
    R result;
    __multiplyAdd(result, input, inputType, matrix, offset, matrixType, bias, biasOffset, biasType, rows, columns,
        layout, transpose, stride);
    return result;
}

[__effects] [__role("cooperative_memory")] [__on("glsl", "coopVecMatMulAddNV")]
void __multiplyAdd<R, V, A, B>(out R result, V input, constexpr int inputType, __ref A matrix, uint offset,
    constexpr int matrixType, __ref B bias, uint biasOffset, constexpr int biasType, constexpr uint rows,
    constexpr uint columns, constexpr int layout, constexpr bool transpose, uint stride);

[__effects] [__role("cooperative_memory")] [__on("glsl", "coopVecOuterProductAccumulateNV")]
[__on("spirv", "OpCooperativeVectorOuterProductAccumulateNV $2 $3 $0 $1 $5 $6 $4")]
void __addOuterProduct<U, V, A>(U a, V b, __ref A matrix, uint offset, uint stride, constexpr int layout,
    constexpr int matrixType);

[__effects] [__role("cooperative_memory")] [__on("glsl", "coopVecReduceSumAccumulateNV")]
[__on("spirv", "OpCooperativeVectorReduceSumAccumulateNV $1 $2 $0")]
void __addVector<V, A>(V value, __ref A array, uint offset);

uint __componentSize(constexpr __Component type)
{
    static const uint sizes[] = { 1, 1, 2, 4, 8, 1, 2, 4, 8, 1, 1, 2, 4, 8, 1 };
    return sizes[int(type)];
}

bool __isSigned(constexpr __Component type)
{
    return type >= __Component.SignedInt8 & type <= __Component.SignedInt8Packed;
}

// An integer, or a float of fewer than 32 bits, from the low bits of a word. `S` is `float` or `int`.
S __decoded<S : __BuiltinArithmeticType>(uint bits, constexpr __Component type)
{
    let unused = 32 - 8 * __componentSize(type);
    if (type == __Component.FloatE4M3)
        return S(__widenedByte(bits, 4, 3, false));
    if (type == __Component.FloatE5M2)
        return S(__widenedByte(bits, 5, 2, true));
    if (type == __Component.Float16)
        return S(f16tof32(bits));
    return __isSigned(type) ? S(int(bits << unused) >> unused) : S(bits << unused >> unused);
}

[ForceInline]
S __component<S : __BuiltinArithmeticType, B : __ICoopMemory>(B memory, uint offset, constexpr __Component type)
{
    static_assert(type != __Component.Float64 & type != __Component.SignedInt64 & type != __Component.UnsignedInt64,
        "for this target, a matrix or a bias has components of at most 32 bits");
    if (type == __Component.Float32)
        return S(memory.__read<float>(offset));
    return __decoded<S>(memory.__read<uint>(offset & ~3u) >> (offset % 4 * 8), type);
}

// An element of the input, as its interpretation makes it: unpacked, or rounded and saturated.
[ForceInline]
S __interpreted<S : __BuiltinArithmeticType, U : __BuiltinArithmeticType, let K : int>(CoopVec<U, K> input, int index,
    constexpr __Component type)
{
    if (type == __Component.SignedInt8Packed | type == __Component.UnsignedInt8Packed)
        return __decoded<S>(uint(input[index / 4]) >> (index % 4 * 8), type);
    let value = float(input[index]);
    if (type == __Component.FloatE4M3)
        return __decoded<S>(__narrowed(clamp(value, -448, 448), 4, 3, false), type);
    if (type == __Component.FloatE5M2)
        return __decoded<S>(__narrowed(clamp(value, -57344, 57344), 5, 2, true), type);
    if (type == __Component.Float16 && U is float)
        return __decoded<S>(__narrowed(value, 5, 10, true), type);
    if (type == __Component.SignedInt8)
        return S(round(clamp(value, -128, 127)));
    if (type == __Component.UnsignedInt8)
        return S(round(clamp(value, 0, 255)));
    return S(input[index]);
}

// Where a target has no cooperative vectors, an optimal layout is rows without gaps.
uint __componentOffset(uint row, uint column, uint columns, constexpr CoopVecMatrixLayout layout, uint stride, uint size)
{
    if (layout == CoopVecMatrixLayout.ColumnMajor)
        return column * stride + row * size;
    return row * (layout == CoopVecMatrixLayout.RowMajor ? stride : columns * size) + column * size;
}

// The sums are kept as `S`.
[ForceInline]
CoopVec<T, M> __plainProduct<S : __BuiltinArithmeticType, T : __BuiltinArithmeticType, let M : int,
    U : __BuiltinArithmeticType, let K : int, A : __ICoopMemory, B : __ICoopMemory>(CoopVec<U, K> input,
    constexpr __Component inputType, int columns, A matrix, uint offset, constexpr __Component matrixType,
    constexpr bool hasBias, B bias, uint biasOffset, constexpr __Component biasType,
    constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride)
{
    let size = __componentSize(matrixType);
    CoopVec<T, M> result;
    for (int row = 0; row < M; row++)
    {
        S sum = hasBias ? __component<S>(bias, biasOffset + row * __componentSize(biasType), biasType) : S(0);
        for (int column = 0; column < columns; column++)
        {
            let place = transpose ? __componentOffset(column, row, M, layout, stride, size)
                                  : __componentOffset(row, column, columns, layout, stride, size);
            sum += __component<S>(matrix, offset + place, matrixType) * __interpreted<S>(input, column, inputType);
        }
        result[row] = T(sum);
    }
    return result;
}

[ForceInline]
CoopVec<T, M> __anyProduct<T : __BuiltinArithmeticType, let M : int, U : __BuiltinArithmeticType, let K : int,
    A : __ICoopMemory, B : __ICoopMemory>(CoopVec<U, K> input, constexpr __Component inputType, constexpr int columns,
    A matrix, uint offset, constexpr __Component matrixType, constexpr bool hasBias, B bias, uint biasOffset,
    constexpr __Component biasType, constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride)
{
    let isPacked = inputType == __Component.SignedInt8Packed | inputType == __Component.UnsignedInt8Packed;
    static_assert(select(isPacked, (columns + 3) / 4, columns) == K,
        "the input has an element for each column of the matrix, or for each four if it is packed");
    __target_switch
    {
    case spirv:
    case glsl:
        if (hasBias)
            return __biasedProduct<CoopVec<T, M>>(input, __componentCode(inputType), matrix.__items(), offset,
                __componentCode(matrixType), bias.__items(), biasOffset, __componentCode(biasType), M, columns,
                int(layout), transpose, stride, __signs<U, T>());
        return __product<CoopVec<T, M>>(input, __componentCode(inputType), matrix.__items(), offset,
            __componentCode(matrixType), M, columns, int(layout), transpose, stride, __signs<U, T>());
    default:
        if (T is __BuiltinFloatingPointType)
            return __plainProduct<float, T, M>(input, inputType, columns, matrix, offset, matrixType, hasBias, bias,
                biasOffset, biasType, layout, transpose, stride);
        return __plainProduct<int, T, M>(input, inputType, columns, matrix, offset, matrixType, hasBias, bias,
            biasOffset, biasType, layout, transpose, stride);
    }
}

[ForceInline]
CoopVec<T, M> coopVecMatMul<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType,
    A : __ICoopMemory>(CoopVec<U, K> input, constexpr __Component inputType, A matrix, int offset,
    constexpr __Component matrixType, constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride)
{
    return __anyProduct<T, M>(input, inputType, K, matrix, offset, matrixType, false, matrix, offset, matrixType,
        layout, transpose, stride);
}

[ForceInline]
CoopVec<T, M> coopVecMatMul<T : __BuiltinArithmeticType, let M : int, let K : int,
    U : __BuiltinArithmeticType>(CoopVec<U, K> input, constexpr __Component inputType, void* matrix,
    constexpr __Component matrixType, constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride)
{
    return __anyProduct<T, M>(input, inputType, K, __CoopAddress(uint64_t(matrix)), 0, matrixType, false,
        __CoopAddress(uint64_t(matrix)), 0, matrixType, layout, transpose, stride);
}

[ForceInline]
CoopVec<T, M> coopVecMatMulPacked<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType,
    A : __ICoopMemory>(CoopVec<U, K> input, constexpr __Component inputType, constexpr int columns, A matrix,
    int offset, constexpr __Component matrixType, constexpr CoopVecMatrixLayout layout, constexpr bool transpose,
    uint stride)
{
    return __anyProduct<T, M>(input, inputType, columns, matrix, offset, matrixType, false, matrix, offset, matrixType,
        layout, transpose, stride);
}

[ForceInline]
CoopVec<T, M> coopVecMatMulPacked<T : __BuiltinArithmeticType, let M : int, let K : int,
    U : __BuiltinArithmeticType>(CoopVec<U, K> input, constexpr __Component inputType, constexpr int columns,
    void* matrix, constexpr __Component matrixType, constexpr CoopVecMatrixLayout layout, constexpr bool transpose,
    uint stride)
{
    return __anyProduct<T, M>(input, inputType, columns, __CoopAddress(uint64_t(matrix)), 0, matrixType, false,
        __CoopAddress(uint64_t(matrix)), 0, matrixType, layout, transpose, stride);
}

[ForceInline]
CoopVec<T, M> coopVecMatMulAdd<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType,
    A : __ICoopMemory, B : __ICoopMemory>(CoopVec<U, K> input, constexpr __Component inputType, A matrix, int offset,
    constexpr __Component matrixType, B bias, int biasOffset, constexpr __Component biasType,
    constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride)
{
    return __anyProduct<T, M>(input, inputType, K, matrix, offset, matrixType, true, bias, biasOffset, biasType, layout,
        transpose, stride);
}

[ForceInline]
CoopVec<T, M> coopVecMatMulAdd<T : __BuiltinArithmeticType, let M : int, let K : int,
    U : __BuiltinArithmeticType>(CoopVec<U, K> input, constexpr __Component inputType, void* matrix,
    constexpr __Component matrixType, void* bias, constexpr __Component biasType, constexpr CoopVecMatrixLayout layout,
    constexpr bool transpose, uint stride)
{
    return __anyProduct<T, M>(input, inputType, K, __CoopAddress(uint64_t(matrix)), 0, matrixType, true,
        __CoopAddress(uint64_t(bias)), 0, biasType, layout, transpose, stride);
}

[ForceInline]
CoopVec<T, M> coopVecMatMulAddPacked<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType,
    A : __ICoopMemory, B : __ICoopMemory>(CoopVec<U, K> input, constexpr __Component inputType, constexpr int columns,
    A matrix, int offset, constexpr __Component matrixType, B bias, int biasOffset, constexpr __Component biasType,
    constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride)
{
    return __anyProduct<T, M>(input, inputType, columns, matrix, offset, matrixType, true, bias, biasOffset, biasType,
        layout, transpose, stride);
}

[ForceInline]
CoopVec<T, M> coopVecMatMulAddPacked<T : __BuiltinArithmeticType, let M : int, let K : int,
    U : __BuiltinArithmeticType>(CoopVec<U, K> input, constexpr __Component inputType, constexpr int columns,
    void* matrix, constexpr __Component matrixType, void* bias, constexpr __Component biasType,
    constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride)
{
    return __anyProduct<T, M>(input, inputType, columns, __CoopAddress(uint64_t(matrix)), 0, matrixType, true,
        __CoopAddress(uint64_t(bias)), 0, biasType, layout, transpose, stride);
}

extension<T : __BuiltinArithmeticType, let M : int> CoopVec<T, M>
{
    [ForceInline] [mutating]
    void matMulAccum<U : __BuiltinArithmeticType, let K : int, A : __ICoopMemory>(CoopVec<U, K> input,
        constexpr __Component inputType, A matrix, int offset, constexpr __Component matrixType,
        constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride)
    {
        this = this + __anyProduct<T, M>(input, inputType, K, matrix, offset, matrixType, false, matrix, offset,
            matrixType, layout, transpose, stride);
    }

    [ForceInline] [mutating]
    void matMulAccumPacked<U : __BuiltinArithmeticType, let K : int, A : __ICoopMemory>(CoopVec<U, K> input,
        constexpr __Component inputType, constexpr int columns, A matrix, int offset, constexpr __Component matrixType,
        constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride)
    {
        this = this + __anyProduct<T, M>(input, inputType, columns, matrix, offset, matrixType, false, matrix, offset,
            matrixType, layout, transpose, stride);
    }

    [ForceInline] [mutating]
    void matMulAddAccum<U : __BuiltinArithmeticType, let K : int, A : __ICoopMemory, B : __ICoopMemory>(CoopVec<U,
        K> input, constexpr __Component inputType, A matrix, int offset, constexpr __Component matrixType, B bias,
        int biasOffset, constexpr __Component biasType, constexpr CoopVecMatrixLayout layout, constexpr bool transpose,
        uint stride)
    {
        this = this + __anyProduct<T, M>(input, inputType, K, matrix, offset, matrixType, true, bias, biasOffset,
            biasType, layout, transpose, stride);
    }

    [ForceInline] [mutating]
    void matMulAddAccumPacked<U : __BuiltinArithmeticType, let K : int, A : __ICoopMemory, B : __ICoopMemory>(CoopVec<U,
        K> input, constexpr __Component inputType, constexpr int columns, A matrix, int offset,
        constexpr __Component matrixType, B bias, int biasOffset, constexpr __Component biasType,
        constexpr CoopVecMatrixLayout layout, constexpr bool transpose, uint stride)
    {
        this = this + __anyProduct<T, M>(input, inputType, columns, matrix, offset, matrixType, true, bias, biasOffset,
            biasType, layout, transpose, stride);
    }
}

[ForceInline]
void coopVecOuterProductAccumulate<T : __BuiltinArithmeticType, let M : int, let N : int, A : __IRWCoopMemory>(
    CoopVec<T, M> a, CoopVec<T, N> b, A matrix, int offset, uint stride, constexpr CoopVecMatrixLayout layout,
    constexpr __Component matrixType)
{
    __target_switch
    {
    case spirv:
    case glsl:
        __addOuterProduct(a, b, matrix.__items(), offset, stride, int(layout), __componentCode(matrixType));
    default:
        static_assert(matrixType == __Component.Float16 | matrixType == __Component.Float32,
            "an outer product is added to a matrix of `Float16` or `Float32`");
        for (int row = 0; row < M; row++)
            for (int column = 0; column < N; column++)
            {
                let place = offset + __componentOffset(row, column, N, layout, stride, __componentSize(matrixType));
                let product = float(a[row]) * float(b[column]);
                if (matrixType == __Component.Float16)
                    matrix.__accumulate(place, half(product));
                else
                    matrix.__accumulate(place, product);
            }
    }
}

[ForceInline]
void coopVecOuterProductAccumulate<T : __BuiltinArithmeticType, let M : int, let N : int>(CoopVec<T, M> a,
    CoopVec<T, N> b, void* matrix, uint stride, constexpr CoopVecMatrixLayout layout, constexpr __Component matrixType)
{
    coopVecOuterProductAccumulate(a, b, __CoopAddress(uint64_t(matrix)), 0, stride, layout, matrixType);
}

[ForceInline]
void coopVecOuterProductAccumulate<T : __BuiltinArithmeticType, let M : int, let N : int, U, let Count : int>(
    CoopVec<T, M> a, CoopVec<T, N> b, __ref U matrix[Count], int offset, uint stride,
    constexpr CoopVecMatrixLayout layout, constexpr __Component matrixType)
{
    __addOuterProduct(a, b, matrix, offset, stride, int(layout), __componentCode(matrixType));
}

[ForceInline]
void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int, A : __IRWCoopMemory>(CoopVec<T, N> v,
    A buffer, int offset)
{
    __target_switch
    {
    case spirv:
    case glsl:
        __addVector(v, buffer.__items(), offset);
    default:
        for (int i = 0; i < N; i++)
            buffer.__accumulate(offset + i * sizeof(T), v[i]);
    }
}

[ForceInline]
void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> v, void* buffer)
{
    coopVecReduceSumAccumulate(v, __CoopAddress(uint64_t(buffer)), 0);
}

[ForceInline]
void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int, U, let Count : int>(CoopVec<T, N> v,
    __ref U buffer[Count], int offset)
{
    __addVector(v, buffer, offset);
}
