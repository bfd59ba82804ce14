//! Attributes and their arguments.

catalogue! {
    UNKNOWN_ATTRIBUTE = 31000:
        "An attribute is neither built in nor declared, and has no effect.";
    ATTRIBUTE_ARGUMENT_COUNT = 31001:
        "An attribute has too many or too few arguments.";
    MISPLACED_ATTRIBUTE = 31002:
        "An attribute is on something that it does not apply to.";
    UNKNOWN_STAGE = 31100:
        "A name that should be a stage's is not.";
    UNKNOWN_IMAGE_FORMAT = 31101:
        "A name that should be an image format's is not.";
    INVALID_ATTRIBUTE = 31102:
        "An attribute's argument is not among the values that it can have.";
    INVALID_COM = 31124:
        "A `[COM]` interface has no GUID, or is inherited by a struct.";
    DEPRECATED = 31200:
        "A declaration that is marked `[deprecated]` is used.";
    REMOVED = 31207:
        "Something that this version of the language no longer has is used.";
    EXPECTED_STRING = 33071:
        "An attribute needs a string, and has something else.";
}
