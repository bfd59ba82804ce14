//! Tokens and grammar.

catalogue! {
    ILLEGAL_CHARACTER = 10000:
        "The source has a character that is part of no token.";
    OCTAL_LITERAL = 10002:
        "A number starts with 0, which makes it octal.";
    INVALID_DIGIT = 10003:
        "A number has a digit that its base lacks.";
    UNTERMINATED_LITERAL = 10005:
        "A string or a character has no closing quote.";
    INVALID_ESCAPE = 10007:
        "A string or a character has an escape sequence that does not exist.";
    INTEGER_TOO_LARGE = 10012:
        "An integer does not fit in 64 bits.";
    UNEXPECTED_TOKEN = 20001:
        "The grammar does not allow this token here.";
    INVALID_OPERATOR = 20008: "An operator that cannot be overloaded is declared.";
    CONST_TYPE = 20018: "`const` is part of a type, though only a variable can be constant.";
    CONST_POINTER = 20017:
        "`const` before `T*` could mean the pointer or what it points to.";
    UNINTENDED_EMPTY_STATEMENT = 20101:
        "A `;` is the whole body of an `if` or a loop.";
    DEFAULT_IN_EXTENSION = 20104:
        "A generic parameter of an extension has a default.";
    ASSIGNMENT_AS_CONDITION = 30057:
        "A condition is an assignment.";
    SUBSCRIPT_WITHOUT_TYPE = 30901:
        "A subscript does not say what type it gives.";
    MALFORMED_REGISTER = 39007:
        "What is in `register(…)` or `packoffset(…)` is not a register, a space or an offset.";
    CASE_OUTSIDE_SWITCH = 98001:
        "A `case` or `default` is not directly within a `switch`.";
    IDLE_MODIFIER = 98003:
        "A modifier has no effect where it stands, as before a statement that declares nothing.";
    INVALID_SUFFIX = 98002:
        "A number ends in letters that name no type.";
}
