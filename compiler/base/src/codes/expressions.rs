//! Expressions, calls and conversions.

catalogue! {
    DIVISION_BY_ZERO = 30002:
        "An integer is divided by a constant zero.";
    NOT_ASSIGNABLE = 30011:
        "Something that cannot change is assigned to.";
    NOT_INDEXABLE = 30013:
        "A value is indexed in a way that its type does not allow.";
    TYPE_MISMATCH = 30019:
        "A value does not have the type that is needed, and does not convert to it.";
    INDEX_OUT_OF_BOUNDS = 30029:
        "A constant index is past the end of an array, a vector or a matrix.";
    ARGUMENT_NOT_WRITABLE = 30047:
        "Something that cannot change is given for an `out` or `inout` parameter.";
    QUALIFIER_DROPPED = 30048:
        "An argument is `readonly`, `writeonly`, `globallycoherent` or `volatile`, and its parameter is not.";
    IMMUTABLE_RECEIVER = 30050:
        "A `[mutating]` method is called on something that cannot change.";
    UNUSED_COMPARISON = 30058:
        "A comparison is a whole statement, and so has no effect.";
    RESULT_DISCARDED = 30059:
        "The result of a `[NoDiscard]` function is not used.";
    MUTATING_A_COPY = 30067:
        "A `[mutating]` method is called on an `in` parameter, and changes only the copy.";
    LOSSY_CONVERSION = 30081:
        "An implicit conversion may lose information.";
    INVALID_SIZEOF = 30099:
        "`sizeof`, `alignof` or `countof` is asked about something that has no such measure.";
    NOT_A_POINTER = 30101:
        "`*` or `->` is applied to something that is not a pointer.";
    LAMBDA_RESULTS_DIFFER = 30111:
        "A lambda returns values of different types.";
    UNCOPYABLE_CAPTURE = 30112:
        "A lambda uses a variable that cannot be copied.";
    TOO_MANY_INITIALIZERS = 30500:
        "An initialiser list has more values than its type has room for.";
    NO_INIT_LIST = 30513:
        "A type cannot be made from an initialiser list.";
    INVALID_ADDRESS = 31160:
        "A pointer is made to something that no pointer can reach.";
    NOT_CALLABLE = 33070:
        "Something that is not a function is used as one.";
    NON_INTEGER_SPECIALIZATION = 38041:
        "A length or a generic argument depends on a specialization constant that is not an integer.";
    NO_OVERLOAD = 39999:
        "No function, constructor or operator of this name takes these arguments.";
    NOT_CONSTANT = 40012:
        "A value that must be known at compile time is not.";
    UNSUPPORTED_PLACE = 40017:
        "A property, a subscript or a swizzle is used in a way that its accessors cannot serve.";
    VALUE_OF_NONE = 41027: "The value is taken of an `Optional` that is always `none`.";
    BIT_CAST_SIZE = 41202:
        "`bit_cast` is between types of different sizes.";
    BAD_ALIGNMENT = 41301:
        "An alignment is not a power of two.";
    STATIC_ASSERTION = 41400:
        "The condition of a `static_assert` is false.";
    UNSHARED_ATOMIC = 41403:
        "An atomic operation is on memory that no other thread can see.";
    CANNOT_FORMAT = 55211:
        "A formatted message is given a value that is neither a scalar nor a vector.";
}
