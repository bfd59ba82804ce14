// Matrices that the invocations of a wave or a workgroup hold between them, and the tensors that they are cut from.

[sealed] interface __ITensorView {}

namespace linalg
{
    enum CoopMatMatrixUse { MatrixA, MatrixB, MatrixAccumulator }
    enum CoopMatMatrixLayout { RowMajor, ColumnMajor }
    enum CoopMatClampMode { Undefined, Constant, ClampToEdge, Repeat, RepeatMirrored }

    [__type("tensor_layout")]
    struct TensorLayout<let Dim : uint, let Clamp : CoopMatClampMode = CoopMatClampMode.Undefined>
    {
        [__op("zero")] __init();
        [__on("spirv", "OpTensorLayoutSetClampValueNV")] This ClampValue(int value);
        This ClampValue(CoopMatClampMode value) { return ClampValue(int(value)); }
        This Dimension<each D>(expand each D sizes) { return __setSizes(__each<Dim>(expand each sizes)); }
        This Stride<each D>(expand each D strides) { return __setStrides(__each<Dim>(expand each strides)); }
        This BlockSize<each D>(expand each D sizes) { return __setBlockSizes(__each<Dim>(expand each sizes)); }
        // An offset and a span for each dimension.
        This Slice<each D>(expand each D ranges) { return __slice(__each<2 * Dim>(expand each ranges)); }
        [__on("spirv", "OpTensorLayoutSetDimensionNV $0 each:1")] This __setSizes(uint sizes[Dim]);
        [__on("spirv", "OpTensorLayoutSetStrideNV $0 each:1")] This __setStrides(uint strides[Dim]);
        [__on("spirv", "OpTensorLayoutSetBlockSizeNV $0 each:1")] This __setBlockSizes(uint sizes[Dim]);
        [__on("spirv", "OpTensorLayoutSliceNV $0 each:1")] This __slice(uint ranges[2 * Dim]);
    }

    [__type("tensor_view")]
    struct TensorView<let Dim : uint, let HasDimensions : bool, let p0 : uint = 255, let p1 : uint = 255,
        let p2 : uint = 255, let p3 : uint = 255, let p4 : uint = 255> : __ITensorView
    {
        [__op("zero")] __init();
        [__on("spirv", "OpTensorViewSetClipNV")] This Clip(uint row, uint rows, uint column, uint columns);
        This Dimension<each D>(expand each D sizes) { return __setSizes(__each<Dim>(expand each sizes)); }
        This Stride<each D>(expand each D strides) { return __setStrides(__each<Dim>(expand each strides)); }
        [__on("spirv", "OpTensorViewSetDimensionNV $0 each:1")] This __setSizes(uint sizes[Dim]);
        [__on("spirv", "OpTensorViewSetStrideNV $0 each:1")] This __setStrides(uint strides[Dim]);
    }

    [ForceInline] uint[Count] __each<let Count : uint, each D>(expand each D values)
    {
        static_assert(countof(D) == Count, "the number of arguments does not fit the tensor's dimensions");
        return __assembled<uint[Count]>(makeTuple(expand __arithmetic_cast<uint>(each values)));
    }

    [__type("cooperative_matrix")]
    struct CoopMat<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse>
        : IRWArray<T>, IArithmetic
    {
        [__op("zero")] __init();
        [__op("splat")] __init(T value);
        [OverloadRank(-1)] __init(int value) { this = __filled(T(value)); }
        __init<U : ICoopElement, let Use : CoopMatMatrixUse>(CoopMat<U, S, M, N, Use> other)
        {
            this = __converted<This>(other);
        }
        [__op("splat")] static This __filled(T value);
        [mutating] void fill(T value) { this = __filled(value); }
        [mutating] void clear() { this = This(); }
        [mutating] void copyFrom<U : ICoopElement, let Use : CoopMatMatrixUse>(CoopMat<U, S, M, N, Use> other)
        {
            this = This(other);
        }
        CoopMat<T, S, M, N, Use> convertUse<let Use : CoopMatMatrixUse>() { return CoopMat<T, S, M, N, Use>(this); }

        // The elements that this invocation holds, in an order that is the driver's.
        __subscript(int index) -> T { [__op("element")] ref; }
        static uint GetLength() { return __matrixLength(This()); }
        int getCount() { return GetLength(); }
        static int GetRowCount() { return M; }
        static int GetColumnCount() { return N; }

        [__op("add")] This add(This other);
        [__op("subtract")] This sub(This other);
        [__op("multiply")] This mul(This other);
        [__op("divide")] This div(This other);
        [__op("negate")] This neg();
        This mod(This other)
        {
            for (int i = 0; i < getCount(); i++)
                other[i] = __remainderOf(this[i], other[i]);
            return other;
        }

        bool equals(This other) { return __order(other) == 0; }
        bool lessThan(This other) { return __order(other) == -1; }
        bool lessThanOrEquals(This other) { return __order(other) <= 0; }
        int __order(This other)
        {
            for (int i = 0; i < getCount(); i++)
                if (!__isEqual(this[i], other[i]))
                    return __isLess(this[i], other[i]) ? -1 : 1;
            return 0;
        }
        [__op("remainder")] static T __remainderOf(T a, T b);
        [__op("equal")] static bool __isEqual(T a, T b);
        [__op("less")] static bool __isLess(T a, T b);

        CoopMat<T, S, N, M, CoopMatMatrixUse.MatrixB> Transpose()
        {
            static_assert(R == CoopMatMatrixUse.MatrixAccumulator, "only an accumulator can be transposed");
            return __transposedMatrix<CoopMat<T, S, N, M, CoopMatMatrixUse.MatrixB>>(this);
        }

        [ForceInline] This MapElement<F : IFunc<T, uint, uint, T>>(F map)
        {
            static_assert(T is __BuiltinArithmeticType, "convert the matrix to an arithmetic type to map its elements");
            return __mappedMatrix(this, __mapped(__given<uint>(), __given<uint>(), __given<T>(), map));
        }

        typealias __Sums<let Rows : int, let Columns : int> =
            CoopMat<T, S, Rows, Columns, CoopMatMatrixUse.MatrixAccumulator>;
        [ForceInline] __Sums<Rows, Columns> __reduce<let Rows : int, let Columns : int, F : IFunc<T, T, T>>(
            constexpr int directions, F combine)
        {
            static_assert(R == CoopMatMatrixUse.MatrixAccumulator && T is __BuiltinArithmeticType,
                "only an accumulator of an arithmetic type can be reduced");
            return __reducedMatrix<__Sums<Rows, Columns>>(this, directions, __combined<T, F>(__given<T>(), __given<T>()));
        }
        __Sums<M, Columns> ReduceRow<let Columns : int, F : IFunc<T, T, T>>(F combine)
        {
            return __reduce<M, Columns>(1, combine);
        }
        __Sums<Rows, N> ReduceColumn<let Rows : int, F : IFunc<T, T, T>>(F combine)
        {
            return __reduce<Rows, N>(2, combine);
        }
        __Sums<Rows, Columns> ReduceRowAndColumn<let Rows : int, let Columns : int, F : IFunc<T, T, T>>(F combine)
        {
            return __reduce<Rows, Columns>(3, combine);
        }
        __Sums<M / 2, N / 2> Reduce2x2<F : IFunc<T, T, T>>(F combine) { return __reduce<M / 2, N / 2>(4, combine); }

        [ForceInline] static This Load<let layout : CoopMatMatrixLayout, B : __IByteBuffer>(B buffer, uint element,
            uint stride)
        {
            return __loadedMatrix<This>(__wordOf<T>(buffer, element), __words<T>(stride), int(layout));
        }
        [ForceInline] static This Load<let layout : CoopMatMatrixLayout, L : IBufferDataLayout>(StructuredBuffer<T,
            L> buffer, uint element, uint stride)
        {
            return __loadedMatrix<This>(__item<T>(buffer, element), stride, int(layout));
        }
        [ForceInline] static This Load<let layout : CoopMatMatrixLayout, L : IBufferDataLayout>(RWStructuredBuffer<T,
            L> buffer, uint element, uint stride)
        {
            return __loadedMatrix<This>(__item<T>(buffer, element), stride, int(layout));
        }
        [ForceInline] static This Load<let layout : CoopMatMatrixLayout>(T* pointer, uint element, uint stride)
        {
            return __loadedMatrix<This>(pointer[element], stride, int(layout));
        }
        [ForceInline] static This Load<let layout : CoopMatMatrixLayout, U, let Count : int>(__ref U data[Count],
            uint element, uint stride)
        {
            return __loadedMatrix<This>(data[element], stride, int(layout));
        }
        [ForceInline] static This Load<let layout : CoopMatMatrixLayout, U>(Ptr<U, Access.ReadWrite,
            AddressSpace.GroupShared> data, uint stride)
        {
            return __loadedMatrix<This>(*data, stride, int(layout));
        }

        [ForceInline] void Store<let layout : CoopMatMatrixLayout, B : __IRWByteBuffer>(B buffer, uint element,
            uint stride)
        {
            __storeMatrix(this, __wordOf<T>(buffer, element), __words<T>(stride), int(layout));
        }
        [ForceInline] void Store<let layout : CoopMatMatrixLayout, L : IBufferDataLayout>(RWStructuredBuffer<T,
            L> buffer, uint element, uint stride)
        {
            __storeMatrix(this, __item<T>(buffer, element), stride, int(layout));
        }
        [ForceInline] void Store<let layout : CoopMatMatrixLayout>(T* pointer, uint element, uint stride)
        {
            __storeMatrix(this, pointer[element], stride, int(layout));
        }
        [ForceInline] void Store<let layout : CoopMatMatrixLayout, U, let Count : int>(__ref U data[Count],
            uint element, uint stride)
        {
            __storeMatrix(this, data[element], stride, int(layout));
        }
        [ForceInline] void Store<let layout : CoopMatMatrixLayout, U>(Ptr<U, Access.ReadWrite,
            AddressSpace.GroupShared> data, uint stride)
        {
            __storeMatrix(this, *data, stride, int(layout));
        }

        // Each reaches the whole device, which serves any scope.
        [ForceInline] static This LoadCoherent<let layout : CoopMatMatrixLayout>(T* pointer, uint element, uint stride,
            MemoryScope scope)
        {
            return __loadedCoherentMatrix<This>(pointer[element], stride, int(layout));
        }
        [ForceInline] void StoreCoherent<let layout : CoopMatMatrixLayout>(T* pointer, uint element, uint stride,
            MemoryScope scope)
        {
            __storeCoherentMatrix(this, pointer[element], stride, int(layout));
        }

        [ForceInline] static T __decoder<U, let Dim : uint, F : IFunc<T, U*, uint[Dim], uint[Dim]>>()
        {
            return __decodedBlock<T, U, Dim, F>(__given<U*>(), __given<uint[Dim]>(), __given<uint[Dim]>());
        }
        [ForceInline] static This Load<let Dim : uint, let Clamp : CoopMatClampMode, B : __IByteBuffer>(B buffer,
            uint element, TensorLayout<Dim, Clamp> layout)
        {
            return __loadedTensor(__wordOf<T>(buffer, element), This(0), layout);
        }
        [ForceInline] static This Load<U, let Dim : uint, let Clamp : CoopMatClampMode, B : __IByteBuffer, F : IFunc<T,
            U*, uint[Dim], uint[Dim]>>(B buffer, uint element, TensorLayout<Dim, Clamp> layout, F decode)
        {
            return __decodedTensor(__wordOf<T>(buffer, element), This(0), layout, __decoder<U, Dim, F>());
        }
        [ForceInline] static This Load<let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView,
            B : __IByteBuffer>(B buffer, uint element, TensorLayout<Dim, Clamp> layout, V view)
        {
            return __loadedTensor(__wordOf<T>(buffer, element), This(0), layout, view);
        }
        [ForceInline] static This Load<U, let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView,
            B : __IByteBuffer, F : IFunc<T, U*, uint[Dim], uint[Dim]>>(B buffer, uint element, TensorLayout<Dim,
            Clamp> layout, V view, F decode)
        {
            return __decodedTensor(__wordOf<T>(buffer, element), This(0), layout, view, __decoder<U, Dim, F>());
        }
        [ForceInline] static This Load<let Dim : uint, let Clamp : CoopMatClampMode,
            L : IBufferDataLayout>(StructuredBuffer<T, L> buffer, uint element, TensorLayout<Dim, Clamp> layout)
        {
            return __loadedTensor(__item<T>(buffer, element), This(0), layout);
        }
        [ForceInline] static This Load<U, let Dim : uint, let Clamp : CoopMatClampMode, L : IBufferDataLayout,
            F : IFunc<T, U*, uint[Dim], uint[Dim]>>(StructuredBuffer<T, L> buffer, uint element, TensorLayout<Dim,
            Clamp> layout, F decode)
        {
            return __decodedTensor(__item<T>(buffer, element), This(0), layout, __decoder<U, Dim, F>());
        }
        [ForceInline] static This Load<let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView,
            L : IBufferDataLayout>(StructuredBuffer<T, L> buffer, uint element, TensorLayout<Dim, Clamp> layout, V view)
        {
            return __loadedTensor(__item<T>(buffer, element), This(0), layout, view);
        }
        [ForceInline] static This Load<U, let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView,
            L : IBufferDataLayout, F : IFunc<T, U*, uint[Dim], uint[Dim]>>(StructuredBuffer<T, L> buffer, uint element,
            TensorLayout<Dim, Clamp> layout, V view, F decode)
        {
            return __decodedTensor(__item<T>(buffer, element), This(0), layout, view, __decoder<U, Dim, F>());
        }
        [ForceInline] static This Load<let Dim : uint, let Clamp : CoopMatClampMode,
            L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<Dim, Clamp> layout)
        {
            return __loadedTensor(__item<T>(buffer, element), This(0), layout);
        }
        [ForceInline] static This Load<U, let Dim : uint, let Clamp : CoopMatClampMode, L : IBufferDataLayout,
            F : IFunc<T, U*, uint[Dim], uint[Dim]>>(RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<Dim,
            Clamp> layout, F decode)
        {
            return __decodedTensor(__item<T>(buffer, element), This(0), layout, __decoder<U, Dim, F>());
        }
        [ForceInline] static This Load<let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView,
            L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<Dim, Clamp> layout,
            V view)
        {
            return __loadedTensor(__item<T>(buffer, element), This(0), layout, view);
        }
        [ForceInline] static This Load<U, let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView,
            L : IBufferDataLayout, F : IFunc<T, U*, uint[Dim], uint[Dim]>>(RWStructuredBuffer<T, L> buffer,
            uint element, TensorLayout<Dim, Clamp> layout, V view, F decode)
        {
            return __decodedTensor(__item<T>(buffer, element), This(0), layout, view, __decoder<U, Dim, F>());
        }
        [ForceInline] static This Load<let Dim : uint, let Clamp : CoopMatClampMode, P>(P* pointer, This outside,
            TensorLayout<Dim, Clamp> layout)
        {
            return __loadedTensor(*pointer, outside, layout);
        }
        [ForceInline] static This Load<U, let Dim : uint, let Clamp : CoopMatClampMode, P, F : IFunc<T, U*, uint[Dim],
            uint[Dim]>>(P* pointer, This outside, TensorLayout<Dim, Clamp> layout, F decode)
        {
            return __decodedTensor(*pointer, outside, layout, __decoder<U, Dim, F>());
        }
        [ForceInline] static This Load<let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView, P>(P* pointer,
            This outside, TensorLayout<Dim, Clamp> layout, V view)
        {
            return __loadedTensor(*pointer, outside, layout, view);
        }
        [ForceInline] static This Load<U, let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView, P,
            F : IFunc<T, U*, uint[Dim], uint[Dim]>>(P* pointer, This outside, TensorLayout<Dim, Clamp> layout, V view,
            F decode)
        {
            return __decodedTensor(*pointer, outside, layout, view, __decoder<U, Dim, F>());
        }

        [ForceInline] void Store<let Dim : uint, let Clamp : CoopMatClampMode, B : __IRWByteBuffer>(B buffer,
            uint element, TensorLayout<Dim, Clamp> layout)
        {
            __storeTensor(this, __wordOf<T>(buffer, element), layout);
        }
        [ForceInline] void Store<let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView,
            B : __IRWByteBuffer>(B buffer, uint element, TensorLayout<Dim, Clamp> layout, V view)
        {
            __storeTensor(this, __wordOf<T>(buffer, element), layout, view);
        }
        [ForceInline] void Store<let Dim : uint, let Clamp : CoopMatClampMode,
            L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<Dim, Clamp> layout)
        {
            __storeTensor(this, __item<T>(buffer, element), layout);
        }
        [ForceInline] void Store<let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView,
            L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<Dim, Clamp> layout,
            V view)
        {
            __storeTensor(this, __item<T>(buffer, element), layout, view);
        }
        [ForceInline] void Store<let Dim : uint, let Clamp : CoopMatClampMode, P>(P* pointer, TensorLayout<Dim,
            Clamp> layout)
        {
            __storeTensor(this, *pointer, layout);
        }
        [ForceInline] void Store<let Dim : uint, let Clamp : CoopMatClampMode, V : __ITensorView, P>(P* pointer,
            TensorLayout<Dim, Clamp> layout, V view)
        {
            __storeTensor(this, *pointer, layout, view);
        }
    }

    [ForceInline] CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int,
        let R : CoopMatMatrixUse, let layout : CoopMatMatrixLayout, B : __IByteBuffer>(B buffer, uint element,
        uint stride)
    {
        return CoopMat<T, S, M, N, R>.Load<layout>(buffer, element, stride);
    }

    [ForceInline] CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int,
        let R : CoopMatMatrixUse, let layout : CoopMatMatrixLayout, L : IBufferDataLayout>(StructuredBuffer<T,
        L> buffer, uint element, uint stride)
    {
        return CoopMat<T, S, M, N, R>.Load<layout>(buffer, element, stride);
    }

    [ForceInline] CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int,
        let R : CoopMatMatrixUse, let layout : CoopMatMatrixLayout, L : IBufferDataLayout>(RWStructuredBuffer<T,
        L> buffer, uint element, uint stride)
    {
        return CoopMat<T, S, M, N, R>.Load<layout>(buffer, element, stride);
    }

    [ForceInline] CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int,
        let R : CoopMatMatrixUse, let layout : CoopMatMatrixLayout>(T* pointer, uint element, uint stride)
    {
        return CoopMat<T, S, M, N, R>.Load<layout>(pointer, element, stride);
    }

    [ForceInline] CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int,
        let R : CoopMatMatrixUse, let layout : CoopMatMatrixLayout, let Count : int>(__ref T data[Count], uint element,
        uint stride)
    {
        return CoopMat<T, S, M, N, R>.Load<layout>(data, element, stride);
    }

    [ForceInline] CoopMat<T, S, M, N, R> coopMatLoadCoherent<T : ICoopElement, let S : MemoryScope, let M : int,
        let N : int, let R : CoopMatMatrixUse, let layout : CoopMatMatrixLayout>(T* pointer, uint element, uint stride,
        MemoryScope scope)
    {
        return CoopMat<T, S, M, N, R>.LoadCoherent<layout>(pointer, element, stride, scope);
    }

    CoopMat<T, S, M, N, CoopMatMatrixUse.MatrixAccumulator> coopMatMulAdd<T : ICoopElement, let saturates : bool,
        U : ICoopElement, V : ICoopElement, W : ICoopElement, let S : MemoryScope, let M : int, let K : int,
        let N : int>(CoopMat<U, S, M, K, CoopMatMatrixUse.MatrixA> a, CoopMat<V, S, K, N, CoopMatMatrixUse.MatrixB> b,
        CoopMat<W, S, M, N, CoopMatMatrixUse.MatrixAccumulator> c)
    {
        static_assert(!saturates || T is __BuiltinIntegerType, "only a product of integers can saturate");
        return __matrixProduct<CoopMat<T, S, M, N, CoopMatMatrixUse.MatrixAccumulator>>(a, b, c,
            int(__isSignedInt<U>()) | int(__isSignedInt<V>()) << 1 | int(__isSignedInt<W>()) << 2
                | int(__isSignedInt<T>()) << 3 | int(saturates) << 4, saturates);
    }
}

linalg.CoopMat<T, S, M, N, R> operator*<T : ICoopElement, let S : MemoryScope, let M : int, let N : int,
    let R : linalg.CoopMatMatrixUse>(linalg.CoopMat<T, S, M, N, R> matrix, T factor)
{
    return matrix.mul(linalg.CoopMat<T, S, M, N, R>.__filled(factor));
}

linalg.CoopMat<T, S, M, N, R> operator*<T : ICoopElement, let S : MemoryScope, let M : int, let N : int,
    let R : linalg.CoopMatMatrixUse>(T factor, linalg.CoopMat<T, S, M, N, R> matrix)
{
    return matrix * factor;
}

extension<T : __BuiltinArithmeticType, U : __BuiltinArithmeticType, let S : MemoryScope, let M : int, let N : int,
    let R : linalg.CoopMatMatrixUse>
Tuple<linalg.CoopMat<T, S, M, N, R>, linalg.CoopMat<U, S, M, N, R>>
{
    [ForceInline] linalg.CoopMat<T, S, M, N, R> MapElement<F : IFunc<T, uint, uint, T, U>>(F map)
    {
        return __mappedMatrix(this._0, __mapped(__given<uint>(), __given<uint>(), __given<T>(), __givenFrom<U>(this._1),
            map));
    }
}

extension<T : __BuiltinArithmeticType, U : __BuiltinArithmeticType, V : __BuiltinArithmeticType, let S : MemoryScope,
    let M : int, let N : int, let R : linalg.CoopMatMatrixUse>
Tuple<linalg.CoopMat<T, S, M, N, R>, linalg.CoopMat<U, S, M, N, R>, linalg.CoopMat<V, S, M, N, R>>
{
    [ForceInline] linalg.CoopMat<T, S, M, N, R> MapElement<F : IFunc<T, uint, uint, T, U, V>>(F map)
    {
        return __mappedMatrix(this._0, __mapped(__given<uint>(), __given<uint>(), __given<T>(), __givenFrom<U>(this._1),
            __givenFrom<V>(this._2), map));
    }
}

extension<T : __BuiltinArithmeticType, U : __BuiltinArithmeticType, V : __BuiltinArithmeticType,
    W : __BuiltinArithmeticType, let S : MemoryScope, let M : int, let N : int, let R : linalg.CoopMatMatrixUse>
Tuple<linalg.CoopMat<T, S, M, N, R>, linalg.CoopMat<U, S, M, N, R>, linalg.CoopMat<V, S, M, N, R>, linalg.CoopMat<W, S,
    M, N, R>>
{
    [ForceInline] linalg.CoopMat<T, S, M, N, R> MapElement<F : IFunc<T, uint, uint, T, U, V, W>>(F map)
    {
        return __mappedMatrix(this._0, __mapped(__given<uint>(), __given<uint>(), __given<T>(), __givenFrom<U>(this._1),
            __givenFrom<V>(this._2), __givenFrom<W>(this._3), map));
    }
}
