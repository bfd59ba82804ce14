//! Finds and opens files.

use std::path::{Path, PathBuf};

use slang_base::lists::*;
use slang_base::{Diagnostic, FileId, Span, Symbol, decode_source, limits};

use super::directive::{directive_at, end_of_branch};
use super::{OpenFile, Preprocessor};
use crate::lexer::lex;
use crate::token::{Kind, Token};
use crate::{codes, tidy_path};

impl Preprocessor<'_> {
    pub(super) fn open(&mut self, path: PathBuf, canonical: Option<PathBuf>, span: Span) -> Option<FileId> {
        let text = match self.files.read(&path) {
            Ok(bytes) => decode_source(bytes),
            Err(error) => {
                self.diagnostics.error(
                    codes::CANNOT_OPEN_FILE,
                    span,
                    format!("cannot read `{}`: {error}", path.display()),
                );
                return None;
            }
        };
        let file = self.sources.add(path.to_string_lossy().into_owned(), text);
        let tokens = lex(self.sources.text(file), Some(self.sources.start(file)), Some(&mut self.docs));
        if let Some(guard) = include_guard(&tokens) {
            self.guards.insert(canonical.clone().unwrap_or_else(|| self.files.canonical(&path)), guard);
        }
        if canonical.is_some() {
            self.sources.mark_included(file);
            self.count_tokens(tokens.len());
        }
        self.open_files.push(OpenFile { path, canonical, tokens, at: 0, conditionals: Vec::new() });
        self.resume_warnings();
        Some(file)
    }

    pub(super) fn include(&mut self, line: &[Token], directive: Span) {
        let expanded;
        let line = if line.first().is_some_and(|token| token.is(Kind::Ident)) {
            expanded = self.expand_all(line);
            &expanded
        } else {
            line
        };
        let (name, span, is_quoted) = match line {
            [quoted, rest @ ..] if quoted.is(Kind::String) => {
                self.expect_line_end(rest, "include");
                (quoted.spelling().trim_matches('"').to_owned(), quoted.span, true)
            }
            [open, name @ .., close] if open.is(Kind::Lt) && close.is(Kind::Gt) => {
                (self.text_of(name), open.span.to(close.span), false)
            }
            _ => return self.diagnostics.error(codes::EXPECTED_IN_DIRECTIVE, directive, "`#include` needs a \"path\""),
        };
        let Some(path) = self.find(&name, span, is_quoted) else { return };
        self.sources.trail.files.push((span, path.clone()));
        let canonical = self.files.canonical(&path);
        let is_guarded = self.guards.get(&canonical).is_some_and(|&guard| self.macros.contains(guard));
        if is_guarded || self.included_once.contains(&canonical) {
            return;
        }
        let first = &mut self.open_files[0];
        first.canonical.get_or_insert_with(|| self.files.canonical(&first.path));
        if self.open_files.iter().any(|file| file.canonical.as_ref() == Some(&canonical)) {
            return self.diagnostics.error(codes::CYCLIC_INCLUDE, span, format!("`{name}` includes itself"));
        }
        if self.open_files.len() > limits::INCLUDE_DEPTH {
            return self.give_up(format!("includes are nested deeper than the limit of {}", limits::INCLUDE_DEPTH));
        }
        self.includes += 1;
        if self.includes > limits::INCLUDES {
            return self.give_up(format!("more files are included than the limit of {}", limits::INCLUDES));
        }
        self.open(path, Some(canonical), span);
    }

    fn find(&mut self, name: &str, span: Span, is_quoted: bool) -> Option<PathBuf> {
        let relative = name.replace("\\\\", "/").replace('\\', "/");
        let beside = self.file().path.parent().unwrap_or(Path::new("")).to_owned();
        let mut folders: Vec<&Path> = self.options.include_dirs.iter().mapped(PathBuf::as_path);
        folders.insert(if is_quoted { 0 } else { folders.len() }, &beside);
        if let Some(path) = folders.iter().map(|folder| folder.join(&relative)).find(|path| self.files.exists(path)) {
            // The tidy name is better in messages, but a link before a `..` makes it another file.
            let tidy = tidy_path(&path);
            let is_same = tidy == path || self.files.canonical(&tidy) == self.files.canonical(&path);
            return Some(if is_same { tidy } else { path });
        }
        let shown = |folder: &&Path| {
            format!("`{}`", if folder.as_os_str().is_empty() { Path::new(".") } else { folder }.display())
        };
        let searched = folders.iter().mapped(shown).join(", ");
        let error = Diagnostic::error(codes::INCLUDE_NOT_FOUND, span, format!("cannot find the file `{name}`"));
        self.diagnostics.push(error.with_note(Span::NONE, format!("searched {searched}")));
        None
    }

    pub(super) fn mark_included_once(&mut self) {
        let files = self.files;
        let file = self.file();
        let canonical = file.canonical.clone().unwrap_or_else(|| files.canonical(&file.path));
        self.included_once.insert(canonical);
    }
}

/// `NAME`, if the tokens are one `#ifndef NAME` with no `#else`.
fn include_guard(tokens: &[Token]) -> Option<Symbol> {
    if directive_at(tokens, 0) != Some("ifndef") {
        return None;
    }
    let end = end_of_branch(tokens, 2);
    tokens[2].text.filter(|_| directive_at(tokens, end) == Some("endif") && end + 3 == tokens.len())
}
