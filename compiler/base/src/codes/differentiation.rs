//! Automatic differentiation.

catalogue! {
    VECTOR_CONDITION = 30055:
        "`?:` has a vector for its condition, in a differentiable function.";
    UNMAPPED_FIELD = 30121:
        "A differentiable field has no counterpart in its type's `Differential`.";
    NOT_DIFFERENTIABLE = 30310:
        "A derivative is asked of something that has none.";
    TWO_KINDS_OF_DIFFERENTIAL = 30311:
        "A type is both `IDifferentiable` and `IDifferentiablePtrType`.";
    UNBOUNDED_LOOP = 30510:
        "A loop that is differentiated backward has no known bound.";
    SECOND_DERIVATIVE = 31146:
        "A function is given two custom derivatives of one kind.";
    DERIVATIVE_MISMATCH = 31149:
        "A custom derivative does not have the signature that its function calls for.";
    DERIVATIVE_OF_REQUIREMENT = 31152:
        "An interface's requirement is, or is given, a custom derivative.";
    SUBSTITUTE_NOT_DIFFERENTIABLE = 31158:
        "A primal substitute is not differentiable itself.";
    MISPLACED_NO_DIFF = 38031:
        "`no_diff` is before something that is neither a call nor a subscript.";
    NO_DIFF_OUTSIDE = 38033:
        "`no_diff` is in a function that is not differentiable.";
    DIFFERENTIABLE_REFERENCE = 38034:
        "A differentiable parameter is passed by reference.";
    WITNESS_NOT_DIFFERENTIABLE = 38110:
        "A requirement is differentiable, but the method that meets it is not.";
    DERIVATIVE_LOST_IN_CALL = 41022:
        "A derivative reaches a function that has none.";
    DERIVATIVE_LOST_IN_STORE = 41031:
        "A derivative is stored where it cannot be kept.";
}
