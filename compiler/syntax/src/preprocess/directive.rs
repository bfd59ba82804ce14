//! Obeys each `#` directive, and skips the branches of a conditional that are not taken.

use slang_base::lists::*;
use slang_base::{Span, Symbol};

use super::Preprocessor;
use crate::ast::{ExprKind, LanguageVersion};
use crate::token::{Kind, Token};
use crate::{codes, literal};

pub(super) struct Conditional {
    opened: Span,
    /// Whether one of its branches has been taken.
    taken: bool,
    seen_else: bool,
}

/// The name of the directive that starts at `tokens[at]`, if one does.
#[inline(always)]
pub(super) fn directive_at(tokens: &[Token], at: usize) -> Option<&'static str> {
    let is_directive = tokens[at].is(Kind::Hash) && tokens[at].has(Token::STARTS_LINE);
    if is_directive && !tokens[at + 1].has(Token::STARTS_LINE) { Some(tokens[at + 1].spelling()) } else { None }
}

/// The index of the next `#elif`, `#else` or `#endif` of the conditional that is open at `at`, or that of the end.
pub(super) fn end_of_branch(tokens: &[Token], mut at: usize) -> usize {
    let mut depth = 0;
    while !tokens[at].is(Kind::End) {
        match directive_at(tokens, at) {
            None => {}
            Some("if" | "ifdef" | "ifndef") => depth += 1,
            Some("elif" | "else" | "endif") if depth == 0 => break,
            Some("endif") => depth -= 1,
            Some(_) => {}
        }
        at += 1;
    }
    at
}

impl Preprocessor<'_> {
    /// Obeys the directive whose `#` has just been read.
    pub(super) fn directive(&mut self) {
        let file = self.file();
        let length = file.tokens[file.at..].iter().take_while(|token| !token.has(Token::STARTS_LINE)).count();
        let tokens = file.tokens[file.at..file.at + length].to_vec();
        file.at += length;
        let [name, line @ ..] = tokens.as_slice() else { return };
        let (span, spelling) = (name.span, name.spelling());
        match spelling {
            "if" | "ifdef" | "ifndef" => {
                let taken = match spelling {
                    "if" => self.condition(line, span),
                    _ => self
                        .sole_name(line, span, spelling)
                        .is_some_and(|name| self.macros.contains(name) == (spelling == "ifdef")),
                };
                self.file().conditionals.push(Conditional { opened: span, taken, seen_else: false });
                self.skip_branch_unless(taken);
            }
            "elif" | "else" | "endif" => self.continue_conditional(spelling, line, span),
            "define" => self.define(line, span),
            "undef" => {
                if let Some(name) = self.sole_name(line, span, spelling) {
                    self.macros.remove(name);
                }
            }
            "include" => self.include(line, span),
            "pragma" => self.pragma(line, span),
            "line" => self.line(line, span),
            "language" | "lang" => self.language(line, span),
            "error" => self.diagnostics.error(codes::USER_ERROR, span, format!("#error: {}", self.text_of(line))),
            "warning" => {
                self.diagnostics.warning(codes::USER_WARNING, span, format!("#warning: {}", self.text_of(line)))
            }
            // Headers shared with GLSL carry these, and they change nothing in Slang.
            "extension" => {}
            "version" => self.glsl_version(line, span),
            _ => self.diagnostics.error(codes::UNKNOWN_DIRECTIVE, span, format!("unknown directive `#{spelling}`")),
        }
    }

    fn glsl_version(&mut self, line: &[Token], span: Span) {
        if !line.first().is_some_and(|number| number.is(Kind::Number)) {
            self.diagnostics.error(codes::EXPECTED_IN_DIRECTIVE, span, "`#version` needs a number");
        }
        self.has_glsl_version = true;
        let opens_block = |tokens: &[Token]| {
            matches!(tokens[0].spelling(), "uniform" | "buffer" | "in" | "out")
                && tokens[1].is(Kind::Ident)
                && tokens[2].is(Kind::LBrace)
        };
        if self.file().tokens.windows(3).any(opens_block) {
            self.reject_glsl(span);
        }
    }

    fn reject_glsl(&mut self, span: Span) {
        let message = "whole GLSL programs are not supported, only GLSL's names for types and functions";
        self.diagnostics.error(codes::NOT_SUPPORTED, span, message);
        self.gave_up = true;
    }

    fn continue_conditional(&mut self, directive: &str, line: &[Token], span: Span) {
        let Some(mut open) = self.file().conditionals.pop() else {
            return self.diagnostics.error(codes::DIRECTIVE_WITHOUT_IF, span, format!("`#{directive}` without `#if`"));
        };
        if directive != "elif" {
            self.expect_line_end(line, directive);
        }
        if directive == "endif" {
            return;
        }
        if open.seen_else {
            self.diagnostics.error(codes::DIRECTIVE_AFTER_ELSE, span, format!("`#{directive}` after `#else`"));
        }
        open.seen_else = directive == "else";
        let take = !open.taken && (open.seen_else || line.is_empty() || self.condition(line, span));
        open.taken |= take;
        self.file().conditionals.push(open);
        self.skip_branch_unless(take);
    }

    fn skip_branch_unless(&mut self, taken: bool) {
        if !taken {
            let file = self.file();
            file.at = end_of_branch(&file.tokens, file.at);
        }
    }

    pub(super) fn report_open_conditionals(&mut self) {
        for open in std::mem::take(&mut self.file().conditionals) {
            let end = self.file().tokens.last().map_or(open.opened, |end| end.span);
            let error = slang_base::Diagnostic::error(
                codes::UNCLOSED_CONDITIONAL,
                end,
                "the file ends where an `#endif` is due",
            );
            self.diagnostics.push(error.with_note(open.opened, "this conditional is still open"));
        }
    }

    fn line(&mut self, line: &[Token], span: Span) {
        let tokens = self.expand_all(line);
        let number = match tokens.first() {
            None => None,
            Some(token) if token.spelling() == "default" => None,
            Some(token) => match literal::number(token.spelling()) {
                Ok(ExprKind::Int { value, .. }) if token.is(Kind::Number) => Some(value as u32),
                _ => return self.diagnostics.error(codes::EXPECTED_IN_DIRECTIVE, span, "`#line` needs a number"),
            },
        };
        if let Some(name) = tokens.get(1).filter(|name| !name.is(Kind::String) && !name.is(Kind::Number)) {
            let message = "the file's name in `#line` needs quotes";
            return self.diagnostics.error(codes::EXPECTED_IN_DIRECTIVE, name.span, message);
        }
        let name = tokens.get(1).map(|name| name.spelling().trim_matches('"').replace("\\\\", "\\"));
        self.sources.renumber_after(line.last().map_or(span, |last| last.span), number, name);
    }

    fn language(&mut self, line: &[Token], span: Span) {
        let version = match line {
            [language, rest @ ..] if language.spelling().eq_ignore_ascii_case("slang") => rest.first(),
            [language, ..] if language.spelling().eq_ignore_ascii_case("glsl") => return self.reject_glsl(span),
            [language, _, ..] => {
                let message = format!("unknown language {}", language.describe());
                return self.diagnostics.error(codes::UNKNOWN_LANGUAGE, language.span, message);
            }
            _ => line.first(),
        };
        self.language_version = version.and_then(|version| LanguageVersion::from_name(version.spelling()));
        if self.language_version.is_none() {
            let span = version.map_or(span, |version| version.span);
            self.diagnostics.error(
                codes::UNKNOWN_LANGUAGE_VERSION,
                span,
                "expected `legacy`, `2025`, `2026` or `latest`",
            );
        }
    }

    /// The source text of a run of tokens on one line.
    pub(super) fn text_of(&self, line: &[Token]) -> String {
        match (line.first(), line.last()) {
            (Some(first), Some(last)) => self.sources.snippet(first.span.to(last.span)).to_owned(),
            _ => String::new(),
        }
    }

    pub(super) fn expect_name(&mut self, line: &[Token], span: Span, directive: &str) -> Option<Symbol> {
        let name = line.first().filter(|token| token.is(Kind::Ident)).map(Token::symbol);
        if name.is_none() {
            self.diagnostics.error(codes::EXPECTED_IN_DIRECTIVE, span, format!("`#{directive}` needs a name"));
        }
        name
    }

    fn sole_name(&mut self, line: &[Token], span: Span, directive: &str) -> Option<Symbol> {
        let name = self.expect_name(line, span, directive)?;
        self.expect_line_end(&line[1..], directive);
        Some(name)
    }

    pub(super) fn expect_line_end(&mut self, rest: &[Token], directive: &str) {
        if let Some(extra) = rest.first() {
            let message = format!("expected the line to end after `#{directive}`, found {}", extra.describe());
            self.diagnostics.error(codes::TOKENS_AFTER_DIRECTIVE, extra.span, message);
        }
    }
}
