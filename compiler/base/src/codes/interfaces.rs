//! Interfaces, extensions and interface-typed values.

catalogue! {
    CONCRETE_FOR_INTERFACE_OUTPUT = 30077:
        "A variable of a concrete type is given for an interface-typed `out` or `inout` parameter.";
    TEST_FOR_INTERFACE = 30301:
        "`is` or `as` tests for an interface rather than a concrete type.";
    INVALID_REQUIREMENT = 30303:
        "An interface has a member of a kind that cannot be required.";
    UNRELATED_TYPES = 30304:
        "`is` or `as` tests for a type that the value can never have.";
    OVERRIDE_IN_INTERFACE = 30312:
        "A requirement is marked `override`.";
    CONFLICTING_TYPES = 30442:
        "Two interface-typed arguments must hold the same type, and may not.";
    DEFAULT_EXISTENTIAL = 30524:
        "An interface-typed value is asked for its default, and has none.";
    DEFAULT_CONSTRUCTOR_IN_EXTENSION = 30851:
        "An extension declares a constructor that takes nothing.";
    INVALID_EXTENSION = 30852:
        "An extension is of something that cannot be extended.";
    MISSING_OVERRIDE = 30853:
        "A method replaces an interface's default without `override`.";
    OVERRIDES_NOTHING = 30854:
        "A method is marked `override`, but replaces no default.";
    UNUSED_EXTENSION_PARAMETER = 30855:
        "Nothing in the extended type determines a generic parameter of an extension.";
    INVALID_DYN = 33072:
        "A `dyn` interface, or a type that conforms to one, has something that dynamic dispatch cannot serve.";
    SPECIALIZED_WITH_INTERFACE = 33180:
        "A generic that needs a concrete type is given an interface.";
    MISSING_REQUIREMENT = 38100:
        "A type lacks something that its interface requires.";
    REQUIREMENT_MISMATCH = 38105:
        "A member has the name of a requirement, but does not match it.";
    RECURSIVE_EXISTENTIAL = 41003:
        "A type holds a value of an interface that it is itself put in.";
    CANNOT_PACK = 41014:
        "A type that is not plain data of a fixed size is used as bytes.";
    DOES_NOT_FIT = 41019:
        "A type is larger than its interface's `[anyValueSize]`.";
    BIT_CAST_TO_EXISTENTIAL = 41204:
        "`bit_cast` makes an interface-typed value.";
    NO_CONFORMANCES = 50100:
        "A value of an interface is used, but no type is ever put in one.";
    UNINITIALIZED_INTERFACE = 50101:
        "A method is called on an interface-typed variable that may hold nothing.";
    SPECIALIZE_ONLY = 52008:
        "A `[Specialize]` interface is used where its concrete type is not known.";
    REF_IN_DISPATCH = 52010:
        "A call through an interface takes an interface-typed value by reference.";
}
