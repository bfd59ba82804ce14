//! Evaluates the condition of `#if` and `#elif`.

use slang_base::{Code, Diagnostic, Diagnostics, Span, Symbol, limits};

use super::Preprocessor;
use crate::ast::{BinaryOp, ExprKind};
use crate::token::{Infix, Kind, Token};
use crate::word::Word;
use crate::{codes, literal};

type Outcome<T> = Result<T, Box<Diagnostic>>;

fn fail<T>(code: Code, span: Span, message: impl Into<String>) -> Outcome<T> {
    Err(Box::new(Diagnostic::error(code, span, message)))
}

impl Preprocessor<'_> {
    /// A condition with an error in it is false.
    pub(super) fn condition(&mut self, line: &[Token], directive: Span) -> bool {
        let outcome = self.reading(line, |this| this.expand_condition(directive)).and_then(|tokens| {
            let mut evaluator = Evaluator { tokens: &tokens, at: 0, depth: 0, diagnostics: self.diagnostics };
            let value = evaluator.expression(Infix::SELECT, true)?;
            let end = evaluator.at;
            self.expect_line_end(&tokens[end..tokens.len() - 1], "if");
            Ok(value != 0)
        });
        outcome.unwrap_or_else(|error| {
            self.diagnostics.push(*error);
            false
        })
    }

    /// Expands macros, and replaces `defined` and `__has_feature` by their values.
    fn expand_condition(&mut self, directive: Span) -> Outcome<Vec<Token>> {
        let mut tokens = Vec::new();
        loop {
            let mut token = self.next_expanded();
            if token.is(Kind::End) {
                tokens.push(Token::new(Kind::End, None, directive));
                return Ok(tokens);
            }
            if let test @ ("defined" | "__has_feature") = token.spelling() {
                let first = self.next_raw();
                let name = if first.is(Kind::LParen) { self.next_raw() } else { first };
                if !name.is(Kind::Ident) || (first.is(Kind::LParen) && !self.next_raw().is(Kind::RParen)) {
                    return fail(codes::EXPECTED_IN_DEFINED, token.span, format!("expected `{test}(NAME)`"));
                }
                let holds = match test {
                    "defined" => self.macros.contains(name.symbol()),
                    _ => name.spelling() == "hlsl_vk_buffer_pointer",
                };
                token = Token::new(Kind::Number, Some(Symbol::new(if holds { "1" } else { "0" })), token.span);
            }
            tokens.push(token);
        }
    }
}

struct Evaluator<'a> {
    tokens: &'a [Token],
    at: usize,
    depth: u32,
    diagnostics: &'a mut Diagnostics,
}

impl Evaluator<'_> {
    /// `live` is false within an operand that short-circuiting leaves out, where nothing need be defined.
    fn expression(&mut self, loosest: u8, live: bool) -> Outcome<i64> {
        let mut left = self.operand(live)?;
        loop {
            let token = self.tokens[self.at];
            if token.is(Kind::Question) && loosest <= Infix::SELECT {
                self.at += 1;
                let then = self.nested(Infix::SELECT, live && left != 0)?;
                self.expect(Kind::Colon)?;
                let otherwise = self.nested(Infix::SELECT, live && left == 0)?;
                return Ok(if left != 0 { then } else { otherwise });
            }
            let infix = Infix::at(self.tokens, self.at).filter(|infix| infix.precedence >= loosest);
            let Some(Infix { op: Some(op), precedence, tokens }) = infix else { return Ok(left) };
            self.at += tokens;
            let is_decided = (op == BinaryOp::And && left == 0) || (op == BinaryOp::Or && left != 0);
            let right = self.nested(precedence + 1, live && !is_decided)?;
            left = match apply(op, left, right) {
                None if live => return fail(codes::DIVISION_BY_ZERO_IN_CONDITION, token.span, "division by zero"),
                value => value.unwrap_or(0),
            };
        }
    }

    fn nested(&mut self, loosest: u8, live: bool) -> Outcome<i64> {
        if self.depth == limits::NESTING_DEPTH {
            let message = format!("the condition is nested deeper than the limit of {}", limits::NESTING_DEPTH);
            return fail(codes::LIMIT_EXCEEDED, self.tokens[self.at].span, message);
        }
        self.depth += 1;
        let value = self.expression(loosest, live);
        self.depth -= 1;
        value
    }

    fn operand(&mut self, live: bool) -> Outcome<i64> {
        let token = self.tokens[self.at];
        self.at += usize::from(!token.is(Kind::End));
        Ok(match token.kind {
            Kind::Plus => self.nested(u8::MAX, live)?,
            Kind::Minus => self.nested(u8::MAX, live)?.wrapping_neg(),
            Kind::Tilde => !self.nested(u8::MAX, live)?,
            Kind::Bang => i64::from(self.nested(u8::MAX, live)? == 0),
            Kind::LParen => {
                let value = self.nested(Infix::SELECT, live)?;
                self.expect(Kind::RParen)?;
                value
            }
            Kind::Number => match literal::number(token.spelling()) {
                Ok(ExprKind::Int { value, .. }) => value as i64,
                Ok(_) => return fail(codes::EXPECTED_IN_CONDITION, token.span, "a condition takes only integers"),
                Err((code, message)) => return fail(code, token.span, message),
            },
            Kind::Ident => {
                if live && !token.is_word(Word::False) {
                    let message = format!("{} is not a macro, so it counts as 0", token.describe());
                    self.diagnostics.warning(codes::UNDEFINED_IN_CONDITION, token.span, message);
                }
                0
            }
            _ => return fail(codes::EXPECTED_IN_CONDITION, token.span, "expected a value in the condition"),
        })
    }

    fn expect(&mut self, kind: Kind) -> Outcome<()> {
        let token = self.tokens[self.at];
        if !token.is(kind) {
            return fail(
                codes::EXPECTED_IN_CONDITION,
                token.span,
                format!("expected `{}` in the condition", kind.spelling()),
            );
        }
        self.at += 1;
        Ok(())
    }
}

fn apply(op: BinaryOp, left: i64, right: i64) -> Option<i64> {
    Some(match op {
        BinaryOp::Div | BinaryOp::Rem if right == 0 => return None,
        BinaryOp::Add => left.wrapping_add(right),
        BinaryOp::Sub => left.wrapping_sub(right),
        BinaryOp::Mul => left.wrapping_mul(right),
        BinaryOp::Div => left.wrapping_div(right),
        BinaryOp::Rem => left.wrapping_rem(right),
        BinaryOp::Shl => left.wrapping_shl(right as u32),
        BinaryOp::Shr => left.wrapping_shr(right as u32),
        BinaryOp::BitAnd => left & right,
        BinaryOp::BitOr => left | right,
        BinaryOp::BitXor => left ^ right,
        BinaryOp::And => i64::from(left != 0 && right != 0),
        BinaryOp::Or => i64::from(left != 0 || right != 0),
        BinaryOp::Eq => i64::from(left == right),
        BinaryOp::Ne => i64::from(left != right),
        BinaryOp::Lt => i64::from(left < right),
        BinaryOp::Le => i64::from(left <= right),
        BinaryOp::Gt => i64::from(left > right),
        BinaryOp::Ge => i64::from(left >= right),
    })
}
