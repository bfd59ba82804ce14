//! Directives and macros.

catalogue! {
    UNCLOSED_CONDITIONAL = 15000:
        "An `#if` has no `#endif`.";
    DIRECTIVE_WITHOUT_IF = 15001:
        "An `#elif`, `#else` or `#endif` has no `#if` before it.";
    DIRECTIVE_AFTER_ELSE = 15002:
        "An `#elif` or `#else` follows the `#else` of its `#if`.";
    UNKNOWN_DIRECTIVE = 15101:
        "The word after `#` is not a directive.";
    EXPECTED_IN_DIRECTIVE = 15102:
        "A directive lacks the name, path or number that it needs.";
    TOKENS_AFTER_DIRECTIVE = 15103:
        "A directive's line goes on after its end.";
    EXPECTED_IN_CONDITION = 15200:
        "The condition of an `#if` is not an integer expression.";
    DIVISION_BY_ZERO_IN_CONDITION = 15202:
        "The condition of an `#if` divides by zero.";
    EXPECTED_IN_DEFINED = 15203:
        "`defined` is not followed by a macro's name.";
    UNDEFINED_IN_CONDITION = 15205:
        "The condition of an `#if` has a name that is no macro, and so counts as 0.";
    UNKNOWN_LANGUAGE_VERSION = 15207:
        "`#language` names a version of Slang that does not exist.";
    UNKNOWN_LANGUAGE = 15208:
        "`#language` names another language than Slang.";
    INCLUDE_NOT_FOUND = 15300:
        "The file that an `#include` names is in none of the search paths.";
    CYCLIC_INCLUDE = 15302:
        "A file includes itself, directly or through others.";
    MACRO_REDEFINED = 15400:
        "A macro is defined again, differently.";
    EXPECTED_IN_MACRO_PARAMETERS = 15403:
        "A macro's parameters are not a list of names.";
    MISPLACED_PASTE = 15405:
        "`##` is at the start or the end of a macro.";
    STRAY_HASH = 15407:
        "`#` in a macro is not followed by one of its parameters.";
    DUPLICATE_MACRO_PARAMETER = 15408:
        "Two parameters of a macro have one name.";
    WRONG_MACRO_ARGUMENT_COUNT = 15501:
        "A macro is given more or fewer arguments than it has parameters.";
    UNCLOSED_MACRO_ARGUMENTS = 15502:
        "The arguments of a macro have no closing parenthesis.";
    UNKNOWN_PRAGMA = 15601:
        "A `#pragma` is not one that the compiler knows, and is ignored.";
    WARNING_POP_WITHOUT_PUSH = 15611:
        "`#pragma warning(pop)` has no `push` before it.";
    WARNING_PUSH_WITHOUT_POP = 15612:
        "`#pragma warning(push)` has no `pop` after it.";
    UNKNOWN_WARNING_SPECIFIER = 15613:
        "`#pragma warning` is told to do something that it does not know.";
    USER_ERROR = 15900:
        "The preprocessor reached an `#error`.";
    USER_WARNING = 15901:
        "The preprocessor reached a `#warning`.";
}
