//! Modules, names and visibility.

catalogue! {
    UNDEFINED_NAME = 30015:
        "Nothing in scope has this name.";
    NO_SUCH_MEMBER = 30027:
        "A type or a namespace has no member of this name.";
    EXPECTED_TYPE = 30060:
        "Something else stands where a type must.";
    EXPECTED_NAMESPACE = 30061:
        "`using` names something that is not a namespace.";
    NOT_STATIC = 30100:
        "A member that belongs to a value is used without one.";
    NOT_ALLOWED_HERE = 30102:
        "A kind of declaration stands where it cannot.";
    NO_THIS = 30120:
        "`this` or `This` is used where there is none.";
    REDECLARATION = 30200:
        "A name is declared twice in one scope.";
    REDEFINITION = 30201:
        "A function has two bodies for the same parameters.";
    REDECLARED_RESULT = 30202:
        "Two declarations of a function differ only in their result.";
    WRONG_MODULE_IMPLEMENTED = 30506:
        "A file implements another module than the one that includes it.";
    MIXED_LANGUAGE_VERSIONS = 30508:
        "A file has another `#language` than the rest of its module.";
    NOT_VISIBLE = 30600:
        "A declaration is `private` or `internal`, and is used from outside.";
    MORE_VISIBLE_THAN_PARENT = 30601:
        "A member is more visible than the type that has it.";
    MISPLACED_PRIVATE = 30603:
        "Something that is not a member is `private`.";
    LESS_VISIBLE_TYPE = 30604:
        "A declaration mentions a type that is less visible than itself.";
    RECURSIVE_IMPORT = 38200:
        "A module imports itself, directly or through others.";
    UNRESOLVED_SYMBOL = 45001:
        "Something is declared and used, but no linked module defines it.";
    MISSING_IMPLEMENTING = 98100:
        "A file that `__include` names does not start with `implementing`.";
    AMBIGUOUS = 98101:
        "A name or a call fits several declarations equally well.";
    CYCLIC_REFERENCE = 98102:
        "The meaning of a declaration depends on itself.";
}
