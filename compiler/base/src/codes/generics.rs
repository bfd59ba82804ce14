//! Generic parameters, constraints and packs.

catalogue! {
    EXPECTED_PACK = 30103:
        "Something that is not a pack or a tuple stands where one must.";
    EACH_OUTSIDE_EXPAND = 30104:
        "`each` is not within an `expand`.";
    EXPAND_WITHOUT_EACH = 30105:
        "An `expand` has no `each` within it.";
    UNEXPANDED_PACK = 30106:
        "A pack is used as if it were a single type.";
    FORWARD_REFERENCE = 30122:
        "A default or a constraint names a generic parameter that comes after it.";
    INVALID_CONSTRAINT = 30402:
        "A constraint asks for something that cannot be asked.";
    MISSING_GENERIC_ARGUMENTS = 30408:
        "A generic type is named without its arguments.";
    EMPTY_PACK = 30414:
        "An element is taken from a pack that may have none.";
    NOT_INFERRED = 30439:
        "Nothing in a call determines one of the function's generic arguments.";
    UNMET_CONSTRAINT = 30440:
        "The generic arguments of a call do not meet the function's constraints.";
    WRONG_GENERIC_ARGUMENTS = 30441:
        "Generic arguments are too many, too few or of the wrong kind.";
    PARAMETER_AFTER_PACK = 30522:
        "A generic parameter that is not a pack follows one that is.";
    INVALID_VALUE_PARAMETER = 30624:
        "A generic value parameter is not an integer, a `bool` or an enum.";
    UNTYPED_VALUE_PARAMETER = 30625:
        "A generic value parameter has no type.";
    UNUSED_SPECIALIZATION = 38025:
        "`-specialize` is given more arguments than there are generic parameters.";
    DOES_NOT_CONFORM = 38029:
        "A type that is named as a generic argument or a conformance does not conform to the interface.";
    UNBOUND_GLOBAL_GENERIC = 38207:
        "A global `type_param` is used, but is given no type.";
    NOT_GENERIC = 98200:
        "Generic arguments are given to something that takes none.";
}
