//! The lexer, preprocessor and parser. Part of slang-compiler, with no stable API.

pub mod ast;
mod token;
