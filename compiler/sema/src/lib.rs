//! Name resolution, type checking and the standard library. Part of slang-compiler, with no stable API.
