//! Variables, parameters, structs and their modifiers.

catalogue! {
    VOID_VARIABLE = 30009:
        "A variable, a parameter or what a buffer holds is `void`.";
    INVALID_ARRAY_SIZE = 30025:
        "The length of an array is negative.";
    INVALID_ARRAY_ELEMENT = 30028:
        "An array's elements have a type that no array can hold.";
    REFERENCE_FIELD = 30030:
        "A field is a reference.";
    UNSIZED_NOT_LAST = 30070:
        "A field with no length is not the last of its struct.";
    UNSIZED_LOCAL = 30071:
        "A local array has no length.";
    UNSIZED_PARAMETER = 30072: "A parameter is a struct that ends in an array with no length.";
    STATIC_RESOURCE = 30076:
        "A resource is in a kind of global variable that can hold only data.";
    COHERENT_POINTER = 30078:
        "A pointer is `globallycoherent`.";
    MISSING_TYPE = 30620:
        "A variable or a parameter has no type, and nothing to infer one from.";
    REQUIREMENT_WITH_VALUE = 30623:
        "A variable that cannot have an initial value has one.";
    OUTPUT_WITH_DEFAULT = 30700:
        "An `out` or `inout` parameter has a default.";
    DEFAULT_NOT_LAST = 30704:
        "A parameter with no default follows one that has a default.";
    INVALID_BASE = 30811:
        "A type inherits from something that it cannot.";
    SEALED = 30830:
        "A type inherits from a `[sealed]` type or interface of another module.";
    IMPLICITLY_SEALED = 30831:
        "A struct inherits from one of another module that is not `[open]`.";
    OPTIONAL_RESOURCE = 30902:
        "An `Optional` holds a resource.";
    SETTER_TYPE = 31109:
        "A setter's parameter has another type than its property.";
    MODIFIER_NOT_ALLOWED = 31201:
        "A modifier is on a declaration that cannot have it.";
    DUPLICATE_MODIFIER = 31202:
        "A modifier or an attribute repeats or contradicts another on the same declaration.";
    INVALID_SPECIALIZATION_CONSTANT = 31218:
        "A specialization constant is `static`, or is not a scalar.";
    CONSTANT_NEEDS_STATIC = 31224:
        "A constant that is bound by linking is not `static const`.";
    CONSTANT_WITHOUT_VALUE = 31225:
        "A `static const` has no value.";
    CONSTANT_NOT_CONSTANT = 31226:
        "The value of a global `static const` is not known at compile time.";
    BIT_FIELD_TOO_WIDE = 31300:
        "A bit field has more bits than its type.";
    BIT_FIELD_NOT_INTEGER = 31301:
        "A bit field is not an integer.";
    INVALID_ELEMENT = 38203:
        "The elements of a vector or a matrix are not scalars.";
    INVALID_SHAPE = 38206:
        "A vector, a matrix or an array has a size or an element that none can have.";
    ORDER_OF_NON_MATRIX = 39026: "`row_major` or `column_major` is part of a type that is no matrix.";
    CLASS = 39031:
        "A `class` is used, though a shader has no heap.";
    RECURSIVE_TYPE = 41001:
        "A type contains itself.";
}
