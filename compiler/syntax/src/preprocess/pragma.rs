//! `#pragma once` and `#pragma warning`.
//!
//! Most warnings are found long after preprocessing, so each change of state is recorded in the sink as a rule over a
//! range of the source: from the pragma to the end of its file, and again whenever another file is entered or resumed.

use slang_base::lists::*;
use slang_base::{Severity, Span};

use super::Preprocessor;
use crate::codes;
use crate::token::{Kind, Token};

/// Each warning that a pragma has named, and its severity; `None` if it is disabled.
type State = Vec<(u32, Option<Severity>)>;

#[derive(Default)]
pub(super) struct Warnings {
    state: State,
    pushed: Vec<(Span, State)>,
}

impl Preprocessor<'_> {
    pub(super) fn pragma(&mut self, line: &[Token], directive: Span) {
        match line.first().filter(|name| name.is(Kind::Ident)).map(Token::spelling) {
            Some("once") => {
                self.expect_line_end(&line[1..], "pragma once");
                self.mark_included_once();
            }
            Some("warning") => {
                let operands = self.expand_all(&line[1..]);
                if !matches!(&operands[..], [open, .., close] if open.is(Kind::LParen) && close.is(Kind::RParen)) {
                    let message = "`#pragma warning` needs its orders in parentheses, as in `(disable: 30081)`";
                    return self.diagnostics.error(codes::EXPECTED_IN_DIRECTIVE, line[0].span, message);
                }
                let inner =
                    operands.iter().filter(|token| !matches!(token.kind, Kind::LParen | Kind::RParen | Kind::Colon));
                for clause in inner.copied().into_vec().split(|token| token.is(Kind::Semicolon)) {
                    self.warning_clause(clause);
                }
            }
            Some(name) => {
                let message = format!("the unknown `#pragma {name}` is ignored");
                self.diagnostics.warning(codes::UNKNOWN_PRAGMA, line[0].span, message);
            }
            None => self.diagnostics.error(codes::EXPECTED_IN_DIRECTIVE, directive, "`#pragma` needs a name"),
        }
    }

    fn warning_clause(&mut self, clause: &[Token]) {
        let [specifier, numbers @ ..] = clause else { return };
        let takes_numbers = matches!(specifier.spelling(), "suppress" | "disable" | "default" | "once" | "error");
        if takes_numbers && (numbers.is_empty() || numbers.iter().any(|number| number.is(Kind::Ident))) {
            let message = format!("{} needs the numbers of warnings", specifier.describe());
            return self.diagnostics.error(codes::EXPECTED_IN_DIRECTIVE, specifier.span, message);
        }
        let numbers = numbers.iter().filter_map(|number| number.spelling().parse().ok());
        let severity = match specifier.spelling() {
            "push" => return self.warnings.pushed.push((specifier.span, self.warnings.state.clone())),
            "pop" => return self.pop_warnings(specifier.span),
            "suppress" => {
                let file = self.file();
                let next_line = &file.tokens[file.at..];
                let length = next_line[1..].iter().take_while(|token| !token.has(Token::STARTS_LINE)).count();
                let range = next_line[0].span.to(next_line[length].span);
                return numbers.for_each(|code| self.diagnostics.set_warning_severity(code, range, None));
            }
            "disable" => None,
            "default" | "once" => Some(Severity::Warning),
            "error" => Some(Severity::Error),
            _ => {
                let message = format!("unknown `#pragma warning` specifier {}", specifier.describe());
                return self.diagnostics.warning(codes::UNKNOWN_WARNING_SPECIFIER, specifier.span, message);
            }
        };
        for code in numbers {
            self.warnings.state.retain(|&(other, _)| other != code);
            self.warnings.state.push((code, severity));
        }
        self.resume_warnings();
    }

    fn pop_warnings(&mut self, span: Span) {
        let Some((_, saved)) = self.warnings.pushed.pop() else {
            return self.diagnostics.warning(codes::WARNING_POP_WITHOUT_PUSH, span, "`pop` without `push`");
        };
        for (code, severity) in &mut self.warnings.state {
            *severity = saved.iter().find(|(other, _)| other == code).map_or(Some(Severity::Warning), |old| old.1);
        }
        self.resume_warnings();
    }

    /// Applies the present state to the rest of the present file.
    pub(super) fn resume_warnings(&mut self) {
        let file = self.file();
        let rest = file.tokens[file.at].span.to(file.tokens[file.tokens.len() - 1].span);
        for &(code, severity) in &self.warnings.state {
            self.diagnostics.set_warning_severity(code, rest, severity);
        }
    }

    pub(super) fn finish_warnings(&mut self) {
        for &(span, _) in &self.warnings.pushed {
            self.diagnostics.warning(codes::WARNING_PUSH_WITHOUT_POP, span, "`push` without `pop`");
        }
    }
}
