//! The command line, the build script, and the compiler's own limits and faults.

catalogue! {
    CANNOT_OPEN_FILE = 1:
        "A source file or an imported module cannot be found or read.";
    CANNOT_WRITE_FILE = 4:
        "An output cannot be written.";
    UNKNOWN_TARGET = 13:
        "An output's target is missing from the command line, or is not one that the compiler has.";
    UNKNOWN_PROFILE = 14:
        "The name after `-profile` is not a profile.";
    UNKNOWN_STAGE_OPTION = 15:
        "The name after `-stage` is not a stage.";
    UNKNOWN_OPTION = 17:
        "The command line has an option that the compiler does not know.";
    MISSING_ARGUMENT = 21:
        "The command line lacks an input file, or something that an option needs.";
    INVALID_ARGUMENT = 62:
        "An option on the command line is given a value that it does not take.";
    LIMIT_EXCEEDED = 39997:
        "The program is larger or deeper than one of the compiler's limits, which the message names.";
    NOT_SUPPORTED = 99001:
        "The program uses a part of Slang that this compiler does not have.";
    BUILD = 99100:
        "The build script's settings cannot be followed, or no Rust can be generated for something in a shader.";
    INTERNAL_ERROR = 99999:
        "The compiler broke one of its own rules. The fault is not the shader's.";
}
