//! The lexer, preprocessor and parser. Part of slang-compiler, with no stable API.
//!
//! A file is parsed in two steps. [`parse_file`] reads its declarations and steps over function bodies;
//! [`parse_body`] reads a body once it is known which names are generics and types.

pub mod ast;
mod files;
mod lexer;
mod literal;
mod parse;
mod preprocess;
mod token;
mod word;

use slang_base::codes;

use std::path::{Path, PathBuf};

pub use files::{DiskFiles, FileSystem, tidy_path};
pub use parse::{Surroundings, library_items, parse_body, parse_library, parse_library_at, parse_type};
pub use preprocess::Predefined;
use slang_base::{Diagnostics, SourceMap};
pub use token::{Kind, Token};
pub use word::keywords;

#[derive(Clone, Debug, Default)]
pub struct PreprocessOptions {
    pub include_dirs: Vec<PathBuf>,
    /// Names and their replacement text.
    pub defines: Vec<(String, String)>,
    /// Applies to files with no `#language` directive.
    pub language_version: ast::LanguageVersion,
}

/// Preprocesses and parses a file. Gives `None`, having reported why, only if the file cannot be read.
pub fn parse_file(
    path: &Path,
    options: &PreprocessOptions,
    predefined: &mut Predefined,
    files: &dyn FileSystem,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Option<ast::SourceFile> {
    let output = preprocess::run(path, options, predefined, files, sources, diagnostics)?;
    Some(parse::file(output, options.language_version, diagnostics))
}

/// The text that the parser would see, as `-E` prints it.
pub fn preprocess_to_text(
    path: &Path,
    options: &PreprocessOptions,
    files: &dyn FileSystem,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Option<String> {
    let output = preprocess::run(path, options, &mut Predefined::default(), files, sources, diagnostics)?;
    Some(preprocess::print(&output.tokens))
}

/// The tokens of a text as it is written, directives and all, with spans that count from `start`. The last is `End`.
pub fn tokens(text: &str, start: u32) -> Vec<Token> {
    lexer::lex(text, Some(start), None)
}
