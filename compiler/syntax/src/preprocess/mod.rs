//! The preprocessor: from a path to the tokens of that file and all that it includes.
//!
//! A token keeps the span where it was written, so an error within a macro points into the macro's definition.

mod condition;
mod directive;
mod include;
mod macros;
mod pragma;

use std::path::{Path, PathBuf};

use slang_base::{Diagnostics, FileId, Map, Set, SourceMap, Span, Symbol, limits};

use crate::ast::LanguageVersion;
use crate::lexer::Docs;
use crate::token::{Kind, Token};
use crate::{FileSystem, PreprocessOptions, codes};

pub struct Output {
    pub file: FileId,
    /// Ends with `End`.
    pub tokens: Vec<Token>,
    pub docs: Docs,
    pub language_version: Option<LanguageVersion>,
    pub has_glsl_version: bool,
}

/// The macros that each file starts with, once one file has been read. It is good for the same options and sources.
#[derive(Default)]
pub struct Predefined(Option<macros::Table>);

pub fn run(
    path: &Path,
    options: &PreprocessOptions,
    predefined: &mut Predefined,
    files: &dyn FileSystem,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Option<Output> {
    let mut preprocessor = Preprocessor {
        options,
        files,
        sources,
        diagnostics,
        open_files: Vec::new(),
        expansions: Vec::new(),
        macros: macros::Table::default(),
        included_once: Set::default(),
        guards: Map::default(),
        warnings: pragma::Warnings::default(),
        docs: Docs::default(),
        language_version: None,
        has_glsl_version: false,
        position: Span::NONE,
        produced: 0,
        includes: 0,
        depth: 0,
        gave_up: false,
    };
    let file = preprocessor.open(path.to_owned(), None, Span::NONE)?;
    match &predefined.0 {
        Some(macros) => preprocessor.macros.clone_from(macros),
        None => {
            preprocessor.predefine();
            predefined.0 = Some(preprocessor.macros.clone());
        }
    }
    let mut tokens = preprocessor.all_tokens();
    // They last as long as the module's bodies.
    tokens.shrink_to_fit();
    preprocessor.abandon_expansions(0);
    preprocessor.finish_warnings();
    let Preprocessor { docs, language_version, has_glsl_version, .. } = preprocessor;
    Some(Output { file, tokens, docs, language_version, has_glsl_version })
}

/// Tokens as text that lexes to the same tokens.
pub fn print(tokens: &[Token]) -> String {
    let mut text = String::new();
    for pair in tokens.windows(2) {
        text.push_str(pair[0].spelling());
        if pair[1].has(Token::STARTS_LINE) {
            text.push('\n');
        } else if !pair[0].has(Token::GLUED) {
            text.push(' ');
        }
    }
    text
}

struct Preprocessor<'a> {
    options: &'a PreprocessOptions,
    files: &'a dyn FileSystem,
    sources: &'a mut SourceMap,
    diagnostics: &'a mut Diagnostics,
    /// The file being read, after those that include it. Never empty.
    open_files: Vec<OpenFile>,
    /// Macro expansions being read, which come before anything more from the file.
    expansions: Vec<macros::Expansion>,
    macros: macros::Table,
    included_once: Set<PathBuf>,
    /// For files wholly within an `#ifndef`, its macro: while that is defined they need not be read again.
    guards: Map<PathBuf, Symbol>,
    warnings: pragma::Warnings,
    docs: Docs,
    language_version: Option<LanguageVersion>,
    has_glsl_version: bool,
    /// The last token taken from a file, which `__LINE__` and `__FILE__` describe.
    position: Span,
    produced: usize,
    includes: usize,
    depth: u32,
    gave_up: bool,
}

struct OpenFile {
    path: PathBuf,
    /// Worked out when first needed, as most files include nothing.
    canonical: Option<PathBuf>,
    tokens: Vec<Token>,
    at: usize,
    conditionals: Vec<directive::Conditional>,
}

impl Preprocessor<'_> {
    fn file(&mut self) -> &mut OpenFile {
        self.open_files.last_mut().expect("the first file stays open")
    }

    fn all_tokens(&mut self) -> Vec<Token> {
        let mut output = Vec::new();
        loop {
            if self.expansions.is_empty() {
                self.copy_plain_tokens(&mut output);
            }
            let token = self.next_expanded();
            if self.gave_up {
                // Parsing a part of the file would only add false errors.
                return vec![Token::new(Kind::End, None, self.position)];
            }
            output.push(token);
            if token.is(Kind::End) {
                return output;
            }
        }
    }

    /// The fast path: copies all up to the next directive or possible macro.
    fn copy_plain_tokens(&mut self, output: &mut Vec<Token>) {
        let Some(file) = self.open_files.last_mut() else { return };
        let tokens = file.tokens.as_slice();
        let mut end = file.at;
        loop {
            match tokens[end] {
                Token { kind: Kind::Hash | Kind::End, .. } => break,
                Token { kind: Kind::Ident, text: Some(name), .. } if self.macros.may_hold(name) => break,
                _ => end += 1,
            }
        }
        // A file with no directive or macro needs no copy.
        if output.is_empty() && end + 1 == tokens.len() {
            let rest = vec![tokens[end]];
            *output = std::mem::replace(&mut file.tokens, rest);
            output.truncate(end);
            output.drain(..std::mem::take(&mut file.at));
            return;
        }
        if output.is_empty() {
            output.reserve(tokens.len());
        }
        output.extend_from_slice(&tokens[file.at..end]);
        file.at = end;
    }

    /// The next token, with directives obeyed but macros not expanded.
    fn next_raw(&mut self) -> Token {
        loop {
            if self.gave_up {
                return Token::new(Kind::End, None, self.position);
            }
            if let Some(token) = self.next_from_expansion() {
                return token;
            }
            let file = self.file();
            let token = file.tokens.as_slice()[file.at];
            if token.is(Kind::End) {
                self.report_open_conditionals();
                if self.open_files.len() == 1 {
                    return token;
                }
                self.open_files.pop();
                self.resume_warnings();
                continue;
            }
            file.at += 1;
            self.position = token.span;
            if !token.is(Kind::Hash) || !token.has(Token::STARTS_LINE) {
                return token;
            }
            self.directive();
        }
    }

    fn count_tokens(&mut self, count: usize) {
        self.produced += count;
        if self.produced > limits::EXPANDED_TOKENS {
            self.give_up(format!(
                "macros and includes produce more than the limit of {} tokens",
                limits::EXPANDED_TOKENS
            ));
        }
    }

    fn give_up(&mut self, limit: String) {
        if !std::mem::replace(&mut self.gave_up, true) {
            self.diagnostics.error(codes::LIMIT_EXCEEDED, self.position, limit);
        }
    }
}
