//! Expressions, by precedence climbing.

use slang_base::Symbol;
use slang_base::lists::*;

use super::Parser;
use crate::ast::{Expr, ExprKind, IntSuffix, KeywordOp, LanguageVersion, Name, Stmt, StmtKind, UnaryOp};
use crate::token::{Infix, Kind, Token};
use crate::word::Word;
use crate::{codes, literal};

/// Whether the token can start an operand and cannot continue an expression.
fn only_starts_operand(token: &Token) -> bool {
    match token.kind {
        Kind::Ident => !matches!(token.word, Word::Is | Word::As),
        kind => matches!(kind, Kind::Number | Kind::String | Kind::Char | Kind::Bang | Kind::Tilde),
    }
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Expr {
        let mut left = self.assignment();
        while self.is(Kind::Comma) {
            let span = self.bump().span;
            left = Expr { kind: ExprKind::Comma(Box::new(left), Box::new(self.assignment())), span };
            self.lengthen();
        }
        left
    }

    /// An expression with no top-level comma.
    pub(super) fn assignment(&mut self) -> Expr {
        self.operation(Infix::ASSIGNMENT)
    }

    pub(super) fn conditional(&mut self) -> Expr {
        self.operation(Infix::SELECT)
    }

    /// `a, b)`
    pub(super) fn arguments(&mut self) -> Vec<Expr> {
        self.list(Kind::RParen, Self::assignment)
    }

    /// `[a, b]`
    pub(super) fn indices(&mut self) -> Vec<Expr> {
        self.at += 1;
        self.list(Kind::RBracket, Self::assignment)
    }

    pub(super) fn parenthesized<T>(&mut self, inner: fn(&mut Self) -> T) -> T {
        self.expect(Kind::LParen);
        let outer = std::mem::replace(&mut self.in_angles, false);
        let result = inner(self);
        self.in_angles = outer;
        self.expect(Kind::RParen);
        result
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    fn operation(&mut self, loosest: u8) -> Expr {
        let outer_chain = self.descend();
        let mut left = self.unary();
        while !self.lost {
            let token = self.token();
            let kind = match token.kind {
                Kind::Semicolon | Kind::Comma | Kind::RParen | Kind::End => break,
                Kind::Gt if self.in_angles && !self.at_shift_in_angles() => break,
                Kind::Question if loosest <= Infix::SELECT => {
                    self.at += 1;
                    let then = Box::new(self.expression());
                    self.expect(Kind::Colon);
                    let otherwise = if self.in_angles { self.conditional() } else { self.assignment() };
                    ExprKind::Select(Box::new(left), then, Box::new(otherwise))
                }
                Kind::Ident if loosest <= Infix::RELATION && matches!(token.word, Word::Is | Word::As) => {
                    self.at += 1;
                    let (value, ty) = (Box::new(left), Box::new(self.ty()));
                    if token.is_word(Word::Is) { ExprKind::Is { value, ty } } else { ExprKind::As { value, ty } }
                }
                _ => match Infix::at(self.tokens, self.at) {
                    Some(Infix { op, precedence, tokens }) if precedence >= loosest => {
                        self.at = if self.at + tokens < self.end { self.at + tokens } else { self.end };
                        match op {
                            Some(op) if precedence > Infix::ASSIGNMENT => {
                                ExprKind::Binary(op, Box::new(left), Box::new(self.operation(precedence + 1)))
                            }
                            _ => ExprKind::Assign(op, Box::new(left), Box::new(self.assignment())),
                        }
                    }
                    _ => break,
                },
            };
            left = Expr { kind, span: token.span };
            self.lengthen();
        }
        self.ascend(outer_chain);
        left
    }

    /// Within generic arguments `N >> 1` is a shift, as no number can follow a type.
    fn at_shift_in_angles(&self) -> bool {
        !self.speculating
            && self.token().has(Token::GLUED)
            && self.peek(1).is(Kind::Gt)
            && self.peek(2).is(Kind::Number)
    }

    pub(super) fn unary(&mut self) -> Expr {
        let token = self.token();
        let op = match token.kind {
            Kind::Plus => UnaryOp::Plus,
            Kind::Minus => UnaryOp::Neg,
            Kind::Bang => UnaryOp::Not,
            Kind::Tilde => UnaryOp::BitNot,
            Kind::PlusPlus => UnaryOp::PreInc,
            Kind::MinusMinus => UnaryOp::PreDec,
            Kind::Star => UnaryOp::Deref,
            Kind::Amp => UnaryOp::AddressOf,
            Kind::LParen if self.at_cast() => {
                let ty = Box::new(self.parenthesized(Self::ty));
                return Expr { kind: ExprKind::Cast { ty, value: Box::new(self.operand()) }, span: token.span };
            }
            Kind::Ident if self.at_prefix_keyword() => return self.prefix_keyword(),
            _ => return self.postfix(),
        };
        self.at += 1;
        Expr { kind: ExprKind::Unary(op, Box::new(self.operand())), span: token.span }
    }

    fn operand(&mut self) -> Expr {
        self.operation(u8::MAX)
    }

    #[inline(always)]
    pub(super) fn at_prefix_keyword(&self) -> bool {
        matches!(self.token().word, Word::Try | Word::NoDiff | Word::Each | Word::Expand | Word::New)
            && (only_starts_operand(self.peek(1)) || matches!(self.peek(1).kind, Kind::LParen | Kind::Scope))
    }

    fn prefix_keyword(&mut self) -> Expr {
        let token = self.bump();
        let kind = match token.word {
            Word::Try => ExprKind::Keyword(KeywordOp::Try, vec![self.operand()]),
            Word::NoDiff => ExprKind::Keyword(KeywordOp::NoDiff, vec![self.operand()]),
            Word::Each => ExprKind::Keyword(KeywordOp::Each, vec![self.operand()]),
            Word::Expand if self.in_angles => ExprKind::Keyword(KeywordOp::Expand, vec![self.conditional()]),
            Word::Expand => ExprKind::Keyword(KeywordOp::Expand, vec![self.assignment()]),
            _ => {
                let ty = Box::new(self.single_type());
                ExprKind::New(ty, if self.eat(Kind::LParen) { self.arguments() } else { Vec::new() })
            }
        };
        Expr { kind, span: token.span }
    }

    /// At `(`: whether a type in parentheses and an operand follow. Only the meaning of `a` can tell in `(a) - b`.
    fn at_cast(&mut self) -> bool {
        let mut start = self.at + 1;
        while matches!(
            self.token_at(start).word,
            Word::Const | Word::Unorm | Word::Snorm | Word::RowMajor | Word::ColumnMajor
        ) {
            start += 1;
        }
        let Some(end) = self.after_type(start) else { return false };
        if !self.token_at(end).is(Kind::RParen) {
            return false;
        }
        let (first, next) = (&self.tokens[start], self.token_at(end + 1));
        match next.kind {
            Kind::LBrace => true,
            Kind::LParen | Kind::Plus | Kind::Minus | Kind::Star | Kind::Amp | Kind::PlusPlus | Kind::MinusMinus => {
                let is_step = matches!(next.kind, Kind::PlusPlus | Kind::MinusMinus);
                match self.tokens[end - 1].kind {
                    Kind::Star => true,
                    Kind::Ident if next.is(Kind::LParen) && self.buffer.version >= LanguageVersion::V2026 => {
                        !self.locals.contains(&first.symbol())
                    }
                    Kind::Gt => !next.is(Kind::LParen) || matches!(first.spelling(), "vector" | "matrix"),
                    _ => (is_step && self.token_at(end + 2).is(Kind::Ident)) || self.names_a_type(start, end),
                }
            }
            _ => only_starts_operand(next),
        }
    }

    pub(super) fn postfix(&mut self) -> Expr {
        let mut base = self.primary();
        while !self.lost {
            let token = self.token();
            let mut span = token.span;
            let kind = match token.kind {
                Kind::LParen => {
                    self.at += 1;
                    ExprKind::Call(Box::new(base), self.arguments())
                }
                Kind::LBracket => ExprKind::Index(Box::new(base), self.indices()),
                Kind::Dot | Kind::Scope | Kind::Arrow => {
                    self.at += 1;
                    if token.is(Kind::Arrow) {
                        base = Expr { kind: ExprKind::Unary(UnaryOp::Deref, Box::new(base)), span };
                    }
                    let name = self.name_or_operator();
                    span = name.span;
                    ExprKind::Member(Box::new(base), name)
                }
                Kind::PlusPlus | Kind::MinusMinus => {
                    self.at += 1;
                    ExprKind::Unary(
                        if token.is(Kind::PlusPlus) { UnaryOp::PostInc } else { UnaryOp::PostDec },
                        Box::new(base),
                    )
                }
                Kind::Lt => {
                    let Some(arguments) = self.try_generic_arguments(&base) else { break };
                    span = base.span;
                    ExprKind::Generic(Box::new(base), arguments)
                }
                Kind::Star if self.at_pointer_suffix() => {
                    self.at += 1;
                    ExprKind::Pointer(Box::new(base))
                }
                _ => break,
            };
            base = Expr { kind, span };
            self.lengthen();
        }
        base
    }

    /// Whether this `*` has no right operand, as in `sizeof(int*)`.
    fn at_pointer_suffix(&self) -> bool {
        let mut ahead = 1;
        while self.peek(ahead).is(Kind::Star) && ahead < 16 {
            ahead += 1;
        }
        matches!(self.peek(ahead).kind, Kind::RParen | Kind::Comma | Kind::Gt | Kind::LBracket)
    }

    /// A name, or `operator+`, whose name is `+`.
    pub(super) fn name_or_operator(&mut self) -> Name {
        let span = self.token().span;
        let Some(length) = self.operator_length() else { return self.name() };
        self.at += 1;
        let spelling: String = (0..length).mapped(|_| self.bump().spelling()).concat();
        Name { symbol: Symbol::new(&spelling), span }
    }

    /// At `operator`, how many tokens after it spell one.
    pub(super) fn operator_length(&self) -> Option<usize> {
        if !self.token().is_word(Word::Operator) {
            return None;
        }
        match (self.peek(1).kind, self.peek(2).kind) {
            (Kind::LParen, Kind::RParen) | (Kind::LBracket, Kind::RBracket) | (Kind::Question, Kind::Colon) => Some(2),
            (Kind::Bang | Kind::Tilde | Kind::PlusPlus | Kind::MinusMinus, _) | (Kind::Comma, Kind::LParen) => Some(1),
            (Kind::End, _) => None,
            _ => Infix::at(self.tokens, self.at + 1).map(|infix| infix.tokens),
        }
    }

    pub(super) fn primary(&mut self) -> Expr {
        let token = self.token();
        let kind = match token.kind {
            Kind::Ident if token.is_word(Word::Plain) => {
                self.at += 1;
                ExprKind::Name(token.symbol())
            }
            Kind::Ident => self.keyword_expression(),
            Kind::Number => return self.number(),
            Kind::String => ExprKind::String(self.string()),
            Kind::Char => {
                let value = literal::character(self.bump().spelling()).map(u64::from).unwrap_or_else(|| {
                    self.error(codes::INVALID_ESCAPE, token.span, "expected one character or escape sequence");
                    0
                });
                ExprKind::Int { value, suffix: IntSuffix::U, decimal: true }
            }
            Kind::Scope => {
                self.at += 1;
                ExprKind::GlobalName(self.name().symbol)
            }
            Kind::LBrace => {
                self.at += 1;
                ExprKind::InitList(self.list(Kind::RBrace, Self::assignment))
            }
            Kind::LParen if self.at_lambda() => self.lambda(),
            Kind::LParen if self.buffer.version < LanguageVersion::V2026 => {
                return self.parenthesized(Self::expression);
            }
            Kind::LParen => {
                self.at += 1;
                match <[Expr; 1]>::try_from(self.arguments()) {
                    Ok(only) if self.tokens[self.at - 2].is(Kind::Comma) => ExprKind::Tuple(only.into()),
                    Ok([only]) => return only,
                    Err(elements) => ExprKind::Tuple(elements),
                }
            }
            _ => {
                self.expected("an expression");
                ExprKind::Error
            }
        };
        Expr { kind, span: token.span }
    }

    fn keyword_expression(&mut self) -> ExprKind {
        if self.token().is_word(Word::Operator) {
            return ExprKind::Name(self.name_or_operator().symbol);
        }
        let token = self.bump();
        let op = match token.word {
            Word::True => return ExprKind::Bool(true),
            Word::False => return ExprKind::Bool(false),
            Word::None => return ExprKind::None,
            Word::NullPtr => return ExprKind::NullPtr,
            Word::This => return ExprKind::This,
            Word::ThisType => return ExprKind::ThisType,
            Word::SpirvAsm => return self.spirv_asm(),
            _ if !self.is(Kind::LParen) => return ExprKind::Name(token.symbol()),
            Word::FuncType => return self.function_type(),
            Word::SizeOf => KeywordOp::SizeOf,
            Word::AlignOf => KeywordOp::AlignOf,
            Word::CountOf => KeywordOp::CountOf,
            Word::FwdDiff => KeywordOp::FwdDiff,
            Word::BwdDiff => KeywordOp::BwdDiff,
            Word::DispatchKernel => KeywordOp::DispatchKernel,
            _ => return ExprKind::Name(token.symbol()),
        };
        self.at += 1;
        if self.is(Kind::RParen) {
            self.expected("an operand");
        }
        let operands = self.arguments();
        if operands.is_empty() { ExprKind::Error } else { ExprKind::Keyword(op, operands) }
    }

    pub(super) fn number(&mut self) -> Expr {
        let token = self.bump();
        let text = token.spelling();
        let kind = literal::number(text).unwrap_or_else(|(code, message)| {
            self.error(code, token.span, message);
            ExprKind::Error
        });
        if let (ExprKind::Int { value: 8.., .. }, [b'0', b'0'..=b'9', ..]) = (&kind, text.as_bytes()) {
            self.diagnostics.warning(codes::OCTAL_LITERAL, token.span, "a leading 0 makes this number octal");
        }
        Expr { kind, span: token.span }
    }

    /// Adjacent string literals, joined.
    pub(super) fn string(&mut self) -> String {
        let mut text = String::new();
        if !self.is(Kind::String) {
            self.expected("a string");
        }
        while self.is(Kind::String) {
            text += &self.quoted();
        }
        text
    }

    pub(super) fn quoted(&mut self) -> String {
        let token = self.bump();
        literal::unquote(token.spelling()).unwrap_or_else(|(code, message)| {
            self.error(code, token.span, message);
            String::new()
        })
    }

    fn at_lambda(&self) -> bool {
        let (first, second) = (self.peek(1), self.peek(2));
        let may_be_parameters = first.is(Kind::RParen)
            || (first.is(Kind::Ident) && second.is(Kind::Colon))
            || self.after_type(self.at + 1).is_some_and(|end| self.token_at(end).is(Kind::Ident));
        may_be_parameters && self.after_group(self.at).is_some_and(|end| self.token_at(end).is(Kind::FatArrow))
    }

    fn lambda(&mut self) -> ExprKind {
        let params = self.params();
        self.expect(Kind::FatArrow);
        let outer = self.locals.len();
        self.locals.push_all(params.iter().filter_map(|param| param.name).map(|name| name.symbol));
        let body = if self.is(Kind::LBrace) {
            self.block()
        } else {
            let span = self.token().span;
            Stmt { kind: StmtKind::Return(Some(self.assignment())), span, attributes: Vec::new() }
        };
        self.locals.truncate(outer);
        ExprKind::Lambda { params, body: Box::new(body) }
    }
}
