//! Statements, errors that are thrown, and the flow of control.

catalogue! {
    STRAY_EXIT = 30003:
        "A `break`, `continue` or `return` has nothing that it may leave.";
    RETURN_WITHOUT_VALUE = 30006:
        "A `return` has no value, in a function that gives one.";
    NEEDLESS_TRY = 30091:
        "`try` is before something that cannot throw.";
    UNCAUGHT = 30093:
        "An error is neither caught nor declared with `throws`.";
    MISSING_TRY = 30094:
        "A call that can throw lacks `try`.";
    WRONG_ERROR_TYPE = 30095:
        "A call can throw another type than the function around it declares.";
    THROW_IN_DEFER = 30114:
        "An error can leave a `defer`.";
    THROWN_TYPE = 30116:
        "`throw` is given another type than the function declares.";
    WRONG_COUNTER = 30507:
        "A `for` loop declares and tests one variable, but steps another.";
    COUNTER_RUNS_AWAY = 30511:
        "A `for` loop steps its counter away from the limit.";
    DUPLICATE_CASE = 30605:
        "A `switch` has two cases for one value.";
    CANNOT_UNROLL = 40020:
        "A loop must be unrolled, but is not known to end soon enough.";
    UNREACHABLE = 41000:
        "A statement follows a `return`, `break` or `continue`.";
    MISSING_RETURN = 41009:
        "A function that gives a value can reach its end.";
    MAY_NOT_RETURN = 41010:
        "A function that gives a value may reach its end, which only some targets allow.";
    UNINITIALIZED = 41016:
        "A variable is read before it is given a value.";
    OUTPUT_NOT_WRITTEN = 41018:
        "A function can return without giving an `out` parameter a value.";
    RECURSION = 55201:
        "A function calls itself, or a value is made from itself, directly or through others.";
}
