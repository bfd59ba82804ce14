// The instructions behind `linalg.CoopMat`. Memory is given as the element where a matrix starts, and a stride counts
// such elements.

[__effects] [__role("cooperative_memory")] [__on("spirv", "OpCooperativeMatrixLoadKHR $0 $2 $1 read:0")]
M __loadedMatrix<M, E>(__ref E first, uint stride, constexpr int layout)
{
    __target_switch
    {
    case wgsl:
        return layout == 0 ? __loadedRows<M>(first, stride) : __loadedColumns<M>(first, stride);
    default:
        M result;
        __loadMatrix(result, first, stride, layout);
        return result;
    }
}

[__effects] [__role("cooperative_memory")] [__on("glsl", "coopMatLoad")]
[__on("metal", "simdgroup_load($0, $1, $2, ulong2(0), $3 != 0)")]
void __loadMatrix<M, E>(out M result, __ref E first, uint stride, constexpr int layout);

[__effects] [__role("cooperative_memory")] [__on("wgsl", "coopLoadT<$TR>(&$0, $1)")]
M __loadedRows<M, E>(__ref E first, uint stride);

[__effects] [__role("cooperative_memory")] [__on("wgsl", "coopLoad<$TR>(&$0, $1)")]
M __loadedColumns<M, E>(__ref E first, uint stride);

[__effects] [__role("cooperative_memory")] [__on("spirv", "OpCooperativeMatrixStoreKHR $1 $0 $3 $2 write:1")]
[__on("glsl", "coopMatStore")] [__on("metal", "simdgroup_store($0, $1, $2, ulong2(0), $3 != 0)")]
void __storeMatrix<M, E>(M matrix, __ref E first, uint stride, constexpr int layout)
{
    if (layout == 0)
        __storeRows(matrix, first, stride);
    else
        __storeColumns(matrix, first, stride);
}

[__effects] [__role("cooperative_memory")] [__on("wgsl", "coopStoreT($0, &$1, $2)")]
void __storeRows<M, E>(M matrix, __ref E first, uint stride);

[__effects] [__role("cooperative_memory")] [__on("wgsl", "coopStore($0, &$1, $2)")]
void __storeColumns<M, E>(M matrix, __ref E first, uint stride);

[__effects] [__on("spirv", "OpCooperativeMatrixLoadKHR $0 $2 $1 coherent_read:0")]
M __loadedCoherentMatrix<M, E>(__ref E first, uint stride, constexpr int layout);

[__effects] [__on("spirv", "OpCooperativeMatrixStoreKHR $1 $0 $3 $2 coherent_write:1")]
void __storeCoherentMatrix<M, E>(M matrix, __ref E first, uint stride, constexpr int layout);

[__effects] [__on("spirv", "OpCooperativeMatrixLengthKHR type:0")] [__on("glsl", "uint($0.length())")]
uint __matrixLength<M>(M matrix);

// `operands` say which integers are signed, and whether the sums saturate.
[__effects] [__on("spirv", "OpCooperativeMatrixMulAddKHR $0 $1 $2 literal:3")]
[__on("glsl", "$TR(coopMatMulAdd($0, $1, $2, $3 & 16))")]
R __matrixProduct<R, A, B, C>(A a, B b, C c, constexpr int operands, constexpr bool saturates)
{
    static_assert(!saturates, "this target has no saturating product of cooperative matrices");
    return __converted<R>(__plainMatrixProduct<C>(a, b, c));
}

[__effects] [__on("wgsl", "coopMultiplyAdd")]
C __plainMatrixProduct<C, A, B>(A a, B b, C c)
{
    C result;
    __multiplyMatrices(result, a, b, c);
    return result;
}

[__effects] [__on("metal", "simdgroup_multiply_accumulate")]
void __multiplyMatrices<A, B, C>(out C result, A a, B b, C c);

[__effects] [__on("spirv", "+CooperativeMatrixConversionsNV OpCooperativeMatrixTransposeNV")]
R __transposedMatrix<R, M>(M matrix);

// A call on these stands for the function itself, which an instruction calls back with arguments of its own.
[__effects] [__role("callback_argument")] [__on("spirv", "OpUndef")] T __given<T>();
[__effects] [__role("callback_argument")] [__on("spirv", "OpUndef")] T __givenFrom<T, M>(M matrix);

[__effects] [__on("spirv", "OpCooperativeMatrixPerElementOpNV $0 callback:1")]
M __mappedMatrix<M, T>(M matrix, T callback);

[noinline] T __mapped<T, F : IFunc<T, uint, uint, T>>(uint row, uint column, T value, F map)
{
    return map(row, column, value);
}

[noinline] T __mapped<T, U, F : IFunc<T, uint, uint, T, U>>(uint row, uint column, T first, U second, F map)
{
    return map(row, column, first, second);
}

[noinline] T __mapped<T, U, V, F : IFunc<T, uint, uint, T, U, V>>(uint row, uint column, T first, U second, V third,
    F map)
{
    return map(row, column, first, second, third);
}

[noinline] T __mapped<T, U, V, W, F : IFunc<T, uint, uint, T, U, V, W>>(uint row, uint column, T first, U second,
    V third, W fourth, F map)
{
    return map(row, column, first, second, third, fourth);
}

[ForceInline] F __stateless<F>()
{
    static_assert(sizeof(F) == 0, "a function that reduces or decodes a matrix cannot capture anything");
    return reinterpret<F>(0u);
}

[noinline] T __combined<T, F : IFunc<T, T, T>>(T left, T right) { return __stateless<F>()(left, right); }

[__effects] [__on("spirv", "OpCooperativeMatrixReduceNV $0 literal:1 callback:2")]
R __reducedMatrix<R, M, T>(M matrix, constexpr int directions, T callback);

[noinline] T __decodedBlock<T, U, let Dim : uint, F : IFunc<T, U*, uint[Dim], uint[Dim]>>(U* block, uint blockAt[Dim],
    uint within[Dim])
{
    return __stateless<F>()(block, blockAt, within);
}

[__effects] [__role("cooperative_memory")] [__on("spirv", "OpCooperativeMatrixLoadTensorNV $0 $1 $2 read:0 0")]
M __loadedTensor<M, E, Layout>(__ref E first, M outside, Layout layout);

[__effects] [__role("cooperative_memory")]
[__on("spirv", "OpCooperativeMatrixLoadTensorNV $0 $1 $2 read:0 1 $3")]
M __loadedTensor<M, E, Layout, View>(__ref E first, M outside, Layout layout, View view);

[__effects] [__role("cooperative_memory")]
[__on("spirv", "+CooperativeMatrixBlockLoadsNV OpCooperativeMatrixLoadTensorNV $0 $1 $2 read:0 2 callback:3")]
M __decodedTensor<M, E, Layout, T>(__ref E first, M outside, Layout layout, T callback);

[__effects] [__role("cooperative_memory")]
[__on("spirv", "+CooperativeMatrixBlockLoadsNV OpCooperativeMatrixLoadTensorNV $0 $1 $2 read:0 3 $3 callback:4")]
M __decodedTensor<M, E, Layout, View, T>(__ref E first, M outside, Layout layout, View view, T callback);

[__effects] [__role("cooperative_memory")] [__on("spirv", "OpCooperativeMatrixStoreTensorNV $1 $0 $2 write:1 0")]
void __storeTensor<M, E, Layout>(M matrix, __ref E first, Layout layout);

[__effects] [__role("cooperative_memory")] [__on("spirv", "OpCooperativeMatrixStoreTensorNV $1 $0 $2 write:1 1 $3")]
void __storeTensor<M, E, Layout, View>(M matrix, __ref E first, Layout layout, View view);

// Where a matrix starts in a buffer of bytes. Its rows start on whole words, since every target asks for more than that.
Ref<uint> __wordOf<T, B : __IByteBuffer>(B buffer, uint element) { return __item<uint>(buffer, __words<T>(element)); }

uint __words<T>(uint elements) { return sizeof(T) < 4 ? elements / (4 / sizeof(T)) : elements * (sizeof(T) / 4); }
