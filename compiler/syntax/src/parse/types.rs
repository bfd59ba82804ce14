//! Types where only a type can stand, and the look-ahead that tells a declaration or cast from an expression.

use slang_base::Span;
use slang_base::lists::*;

use super::Parser;
use crate::ast::{BinaryOp, Expr, ExprKind, KeywordOp};
use crate::token::{Kind, Token};
use crate::word::Word;

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> Expr {
        let mut ty = self.single_type();
        while self.is(Kind::Amp) {
            let span = self.bump().span;
            ty = Expr { kind: ExprKind::Binary(BinaryOp::BitAnd, Box::new(ty), Box::new(self.single_type())), span };
            self.lengthen();
        }
        ty
    }

    pub(super) fn type_list(&mut self) -> Vec<Expr> {
        let mut types = vec![self.ty()];
        while self.eat(Kind::Comma) {
            types.push(self.ty());
        }
        types
    }

    /// A type that is not a conjunction.
    pub(super) fn single_type(&mut self) -> Expr {
        let outer_chain = self.descend();
        let atom = self.type_atom();
        let ty = self.type_suffixes(atom);
        self.ascend(outer_chain);
        ty
    }

    pub(super) fn type_suffixes(&mut self, mut ty: Expr) -> Expr {
        loop {
            let mut span = ty.span;
            let kind = match self.token().kind {
                Kind::Lt => ExprKind::Generic(Box::new(ty), self.generic_arguments()),
                Kind::Dot | Kind::Scope => {
                    self.at += 1;
                    let name = self.name();
                    span = name.span;
                    ExprKind::Member(Box::new(ty), name)
                }
                Kind::LBracket => ExprKind::Index(Box::new(ty), self.indices()),
                Kind::Star => {
                    self.at += 1;
                    ExprKind::Pointer(Box::new(ty))
                }
                _ => return ty,
            };
            ty = Expr { kind, span };
            self.lengthen();
        }
    }

    fn type_atom(&mut self) -> Expr {
        let token = self.token();
        let before_name = self.peek(1).is(Kind::Ident);
        let before_parenthesis = self.peek(1).is(Kind::LParen);
        let kind = match token.word {
            _ if !token.is(Kind::Ident) => {
                if token.is(Kind::Scope) {
                    return self.primary();
                }
                self.expected("a type");
                ExprKind::Error
            }
            Word::ThisType => return self.primary(),
            Word::FuncType | Word::CountOf | Word::SizeOf | Word::AlignOf if before_parenthesis => {
                return self.primary();
            }
            Word::Each | Word::Expand if before_name || before_parenthesis => {
                self.at += 1;
                let op = if token.is_word(Word::Each) { KeywordOp::Each } else { KeywordOp::Expand };
                let operand = if before_parenthesis { self.primary() } else { self.single_type() };
                ExprKind::Keyword(op, vec![operand])
            }
            _ if before_parenthesis && is_type_operator(token) => {
                let callee = self.primary();
                self.at += 1;
                ExprKind::Call(Box::new(callee), self.list(Kind::RParen, Self::generic_argument))
            }
            Word::Plain => ExprKind::Name(self.bump().symbol()),
            _ => match self.modifier() {
                Some(modifier) => ExprKind::Modified(modifier, Box::new(self.single_type())),
                None => ExprKind::Name(self.bump().symbol()),
            },
        };
        Expr { kind, span: token.span }
    }

    /// `functype(A, out B) -> R`, after the keyword.
    pub(super) fn function_type(&mut self) -> ExprKind {
        self.at += 1;
        let params = self.list(Kind::RParen, Self::ty);
        self.expect(Kind::Arrow);
        ExprKind::FuncType { params, result: Box::new(self.ty()) }
    }

    /// Wraps `ty` in the `[2][3]` that follow a declared name.
    pub(super) fn array_declarators(&mut self, mut ty: Expr) -> Expr {
        let mut dimensions: Vec<(Span, Vec<Expr>)> = Vec::new();
        while self.is(Kind::LBracket) {
            dimensions.push((self.token().span, self.indices()));
            self.lengthen();
        }
        while let Some((span, length)) = dimensions.pop() {
            ty = Expr { kind: ExprKind::Index(Box::new(ty), length), span };
        }
        ty
    }

    /// If the tokens from `at` have the shape of a type, the index just past them.
    pub(super) fn after_type(&self, mut at: usize) -> Option<usize> {
        at += self.token_at(at).is(Kind::Scope) as usize;
        let first = self.token_at(at);
        if !first.is(Kind::Ident) {
            return None;
        }
        at += 1;
        if self.token_at(at).is(Kind::LParen) && is_type_operator(first) {
            at = self.after_group(at)?;
        }
        loop {
            at = match self.token_at(at).kind {
                Kind::Dot | Kind::Scope | Kind::Amp if self.token_at(at + 1).is(Kind::Ident) => at + 2,
                Kind::Lt => self.after_angles(at)?,
                Kind::LBracket => self.after_group(at)?,
                Kind::Star => at + 1,
                _ => return Some(at),
            };
        }
    }

    /// Whether the tokens in this range, which have the shape of a type, are known to be one.
    pub(super) fn names_a_type(&mut self, start: usize, end: usize) -> bool {
        let (first, tail) = (&self.tokens[start], &self.tokens[start + 1..end]);
        if !first.is(Kind::Ident) || self.locals.contains(&first.symbol()) {
            return false;
        }
        if is_numeric_type_name(first.spelling()) || (tail.is_empty() && self.type_names.contains(&first.symbol())) {
            return true;
        }
        let member = |pair: &[Token]| match pair {
            [Token { kind: Kind::Dot | Kind::Scope, .. }, name] => Some(name.symbol()),
            _ => None,
        };
        let rest = tail.chunks(2).try_mapped(member);
        rest.zip(self.surroundings.as_mut()).is_some_and(|(rest, around)| around.is_type(first.symbol(), &rest))
    }

    fn after_angles(&self, mut at: usize) -> Option<usize> {
        let mut depth = 0;
        loop {
            match self.token_at(at).kind {
                Kind::Lt => depth += 1,
                Kind::Gt if depth == 1 => return Some(at + 1),
                Kind::Gt => depth -= 1,
                Kind::LParen | Kind::LBracket => at = self.after_group(at)? - 1,
                Kind::Semicolon | Kind::LBrace | Kind::RBrace | Kind::RParen | Kind::RBracket | Kind::End => {
                    return None;
                }
                _ => {}
            }
            at += 1;
        }
    }

    /// Whether a variable or function is declared from `at` on, in the form `Type name`.
    pub(super) fn declares_at(&self, at: usize) -> bool {
        let Some(end) = self.after_type(at) else { return false };
        let name = self.token_at(end);
        if !name.is(Kind::Ident) {
            return false;
        }
        let next = self.token_at(end + 1).kind;
        let ends_name = matches!(next, Kind::Semicolon | Kind::Eq | Kind::Comma | Kind::LBracket | Kind::RParen);
        if matches!(name.word, Word::Is | Word::As) {
            return ends_name;
        }
        // `a * b` and `a < b > c` are expressions if `a` is a variable.
        let could_be_operator = matches!(self.tokens[end - 1].kind, Kind::Star | Kind::Gt);
        !could_be_operator || (ends_name && !self.locals.contains(&self.tokens[at].symbol()))
    }
}

/// Whether `name(..)` is a type, as `__first(Pack)` is.
fn is_type_operator(name: &Token) -> bool {
    name.spelling().starts_with("__") && name.is_word(Word::Plain)
}

/// Whether `name` is a scalar, vector or matrix type such as `uint`, `half3` or `float4x4`.
fn is_numeric_type_name(name: &str) -> bool {
    let scalar = match name.as_bytes() {
        [scalar @ .., b'1'..=b'4', b'x', b'1'..=b'4'] | [scalar @ .., b'1'..=b'4'] | scalar => scalar,
    };
    let sized = scalar.strip_suffix(b"_t").map(|sized| sized.strip_prefix(b"u").unwrap_or(sized));
    matches!(scalar, b"bool" | b"int" | b"uint" | b"half" | b"float" | b"double")
        || matches!(
            sized,
            Some(b"int8" | b"int16" | b"int32" | b"int64" | b"intptr" | b"float16" | b"float32" | b"float64")
        )
}
