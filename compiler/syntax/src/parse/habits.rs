//! Recognises the syntax of other languages where it has led to an error, and says how Slang writes it.

use super::Parser;
use crate::token::{Kind, Token};

/// How far back the start of the statement or declaration is looked for.
const REACH: usize = 32;

impl Parser<'_> {
    /// For an error at the current token.
    pub(super) fn advice(&self) -> Option<&'static str> {
        let is_boundary = |token: &&Token| matches!(token.kind, Kind::Semicolon | Kind::LBrace | Kind::RBrace);
        let length = self.tokens[..self.at].iter().rev().take(REACH).take_while(|token| !is_boundary(token)).count();
        let word = |index: usize| self.token_at(self.at - length + index).spelling();
        let is_after_name = length > 0 && self.tokens[self.at - 1].is(Kind::Ident);
        Some(match (word(0), word(1)) {
            _ if self.is(Kind::At) => {
                "attributes stand in brackets, as in `[shader(\"compute\")] [numthreads(8, 1, 1)]`"
            }
            ("fn", _) => "a function is written `float twice(float x)`, or `func twice(x: float) -> float`",
            ("let", "mut") => "`var` declares a variable that can change",
            ("if" | "while" | "switch", second) if second != "(" => "the condition stands in parentheses",
            ("for", second) if second != "(" => "a loop is written `for (int i = 0; i < count; i++)`",
            ("unsigned", _) => "the unsigned integer is `uint`",
            ("template", "<") => "a generic is written `T same<T>(T value)`",
            (_, "(") if self.in_struct && length == 1 => "a constructor is written `__init(…)`",
            _ if self.is(Kind::LBrace) && is_after_name && self.surroundings.is_some() => {
                "a struct is made with `Point(1, 2)`, or with `{ 1, 2 }` where its type is known"
            }
            _ => return None,
        })
    }
}
