// Questions about types, and casts, that slangc's library uses itself and generic code has picked up.

[ForceInline] bool __type_equals<T, U>() { return T is U; }
[ForceInline] bool __type_equals<T, U>(T first, U second) { return T is U; }
[ForceInline] bool __isBool<T>() { return T is bool; }
[ForceInline] bool __isHalf<T>() { return T is half; }
[ForceInline] bool __isFloat<T>() { return T is __BuiltinFloatingPointType; }
[ForceInline] bool __isInt<T>() { return T is __BuiltinIntegerType; }
[ForceInline] bool __isSignedInt<T>() { return __isInt<T>() && T is __BuiltinSignedArithmeticType; }
[ForceInline] bool __isUnsignedInt<T>() { return __isInt<T>() && !__isSignedInt<T>(); }

[ForceInline] int __sizeOf<T>() { return sizeof(T); }
[ForceInline] int __sizeOf<T>(T value) { return sizeof(T); }
[ForceInline] int __alignOf<T>() { return alignof(T); }
[ForceInline] int __alignOf<T>(T value) { return alignof(T); }
[ForceInline] int __naturalAlignmentOf<T>() { return alignof(T); }
[ForceInline] int __naturalStrideOf<T>() { return (sizeof(T) + alignof(T) - 1) / alignof(T) * alignof(T); }

[ForceInline] T __default<T>() { return {}; }

[__op("convert")] R __slang_noop_cast<R, T>(T value);
[__op("convert")] R __arithmetic_cast<R, T>(T value);
[__op("convert")] [__elementwise] R __int_cast<R : __BuiltinArithmeticType, T : __BuiltinArithmeticType>(T value);
[__op("convert")] [__elementwise] R __real_cast<R : __BuiltinArithmeticType, T : __BuiltinArithmeticType>(T value);
[__op("convert")] [Differentiable] R floatCast<R : __BuiltinFloatingPointType, T : __BuiltinArithmeticType>(T value);

// Cuts the vector short, or pads it with zeros.
[Differentiable]
vector<T, N> __vectorReshape<let N : int, T : __BuiltinType, let M : int>(vector<T, M> source)
{
    vector<T, N> result = {};
    [ForceUnroll] for (int i = 0; i < min(N, M); i++)
        result[i] = source[i];
    return result;
}
