//! The intermediate representation and its layout rules. Part of slang-compiler, with no stable API.
