//! Lowers checked code to concrete IR. Part of slang-compiler, with no stable API.
