//! What surrounds a declaration: modifiers and attributes before it, semantics after.

use slang_base::lists::*;
use slang_base::{Span, Symbol};

use super::Parser;
use crate::ast::{
    Attribute, Decl, DeclKind, Expr, ExprKind, Generics, IntSuffix, Modifier, Name, Semantic, SemanticKind,
};
use crate::codes;
use crate::token::{Kind, Token};
use crate::word::Word;

impl Parser<'_> {
    /// Starts a declaration with its comment, attributes and modifiers. The caller fills in the rest.
    pub(super) fn decl_head(&mut self) -> Decl {
        let mut decl = Decl {
            name: None,
            kind: DeclKind::Empty,
            span: Span::NONE,
            modifiers: Vec::new(),
            attributes: Vec::new(),
            semantics: Vec::new(),
            generics: Generics { params: Vec::new(), constraints: Vec::new() },
            doc: None,
        };
        loop {
            let token = self.token();
            if token.has(Token::DOCUMENTED) {
                decl.doc = self.take_doc(token);
            }
            match token.word {
                Word::Plain if token.is(Kind::LBracket) && !self.lost => self.attribute_group(&mut decl.attributes),
                Word::Plain => break,
                Word::Layout if self.peek(1).is(Kind::LParen) => self.layout_qualifiers(&mut decl),
                Word::ModifierWithArguments => decl.attributes.push(self.attribute()),
                Word::Generic => {
                    self.at += 1;
                    self.generic_params(&mut decl.generics);
                }
                _ => match self.modifier() {
                    Some(modifier) => decl.modifiers.push(modifier),
                    None => break,
                },
            }
        }
        decl.span = self.token().span;
        decl
    }

    pub(super) fn take_doc(&mut self, token: &Token) -> Option<String> {
        if token.has(Token::DOCUMENTED) { self.docs.as_mut()?.remove(&token.span.lo) } else { None }
    }

    pub(super) fn at_modifier(&self) -> bool {
        let word = self.token().word;
        if word.modifier().is_none() {
            return false;
        }
        if self.peek(1).is(Kind::LBracket) {
            // `out [[vk::location(0)]] float4 color`, but not `out[0] = color`.
            let next_group = |&at: &usize| self.after_group(at).filter(|_| self.token_at(at).is(Kind::LBracket));
            let end = std::iter::successors(self.after_group(self.at + 1), next_group).last();
            return end.is_some_and(|end| self.token_at(end).is(Kind::Ident));
        }
        if word.is_contextual_modifier() {
            let declares_next = matches!(self.peek(2).kind, Kind::Semicolon | Kind::Eq | Kind::Comma | Kind::RParen);
            let is_type_modifier = matches!(word, Word::Dyn | Word::Some);
            let is_operator = matches!(self.peek(1).word, Word::Is | Word::As);
            return self.peek(1).is(Kind::Ident) && !is_operator && (is_type_modifier || !declares_next);
        }
        matches!(self.peek(1).kind, Kind::Ident | Kind::Scope | Kind::Semicolon)
    }

    pub(super) fn modifier(&mut self) -> Option<Modifier> {
        let kind = self.token().word.modifier()?;
        if self.at_modifier() { Some(Modifier { kind, span: self.bump().span }) } else { None }
    }

    /// `[a, b(1)]` or `[[a]]`
    pub(super) fn attribute_group(&mut self, attributes: &mut Vec<Attribute>) {
        self.at += 1;
        let doubled = self.eat(Kind::LBracket);
        if self.is(Kind::RBracket) {
            self.expected("an attribute");
        }
        while matches!(self.token().kind, Kind::Ident | Kind::Scope) {
            attributes.push(self.attribute());
            self.eat(Kind::Comma);
        }
        self.expect(Kind::RBracket);
        if doubled {
            self.expect(Kind::RBracket);
        }
    }

    fn attribute(&mut self) -> Attribute {
        self.eat(Kind::Scope);
        let mut name = self.name();
        while self.eat(Kind::Scope) {
            let part = self.name();
            name = Name {
                symbol: Symbol::new(&format!("{}_{}", name.symbol, part.symbol)),
                span: name.span.to(part.span),
            };
        }
        let args = if self.eat(Kind::LParen) { self.arguments() } else { Vec::new() };
        Attribute { name, args, span: name.span }
    }

    /// Turns GLSL's `layout(..)` into the attributes and modifiers that say the same.
    fn layout_qualifiers(&mut self, decl: &mut Decl) {
        self.at += 2;
        let qualifiers = self.list(Kind::RParen, |parser| {
            let token = *parser.token();
            parser.name();
            (token, parser.eat(Kind::Eq).then(|| parser.assignment()))
        });
        let value_or = |wanted: &str, default: u64| {
            let given =
                qualifiers.iter().find(|(token, _)| token.spelling() == wanted).and_then(|found| found.1.clone());
            let kind = ExprKind::Int { value: default, suffix: IntSuffix::None, decimal: true };
            given.unwrap_or(Expr { kind, span: Span::NONE })
        };
        for (token, value) in &qualifiers {
            let span = token.span;
            if let Some(kind) = token.word.modifier() {
                decl.modifiers.push(Modifier { kind, span });
                continue;
            }
            if value.is_none() && matches!(token.spelling(), "binding" | "set") {
                self.error(codes::UNEXPECTED_TOKEN, span, format!("`{}` needs `=` and a number", token.spelling()));
            }
            let (name, args) = match token.spelling() {
                "binding" | "set" => ("vk_binding".into(), vec![value_or("binding", 0), value_or("set", 0)]),
                "local_size_x" | "local_size_y" | "local_size_z" => (
                    "numthreads".into(),
                    ["local_size_x", "local_size_y", "local_size_z"].map_each(|axis| value_or(axis, 1)).into(),
                ),
                "shaderRecordNV" | "shaderRecordEXT" => ("vk_shader_record".into(), Vec::new()),
                name @ ("location"
                | "index"
                | "offset"
                | "push_constant"
                | "constant_id"
                | "input_attachment_index") => (format!("vk_{name}"), value.iter().cloned().into_vec()),
                name if name.starts_with('r') && name.contains(|letter: char| letter.is_ascii_digit()) => {
                    ("format".into(), vec![Expr { kind: ExprKind::String(name.into()), span }])
                }
                name => (name.into(), value.iter().cloned().into_vec()),
            };
            if decl.attribute(&name).is_none() {
                decl.attributes.push(Attribute { name: Name { symbol: Symbol::new(&name), span }, args, span });
            }
        }
    }

    pub(super) fn semantics(&mut self, semantics: &mut Vec<Semantic>) {
        while self.eat(Kind::Colon) {
            let span = self.token().span;
            let kind = if self.is(Kind::Number) { self.bit_field() } else { self.named_semantic() };
            semantics.push_all(kind.map(|kind| Semantic { kind, span }));
        }
    }

    fn bit_field(&mut self) -> Option<SemanticKind> {
        let width = self.number();
        let ExprKind::Int { value, .. } = width.kind else {
            self.error(codes::UNEXPECTED_TOKEN, width.span, "the width of a bit field must be an integer");
            return None;
        };
        Some(SemanticKind::BitField(value.try_into().unwrap_or(u32::MAX)))
    }

    fn named_semantic(&mut self) -> Option<SemanticKind> {
        let name = self.name();
        if !self.eat(Kind::LParen) {
            return Some(SemanticKind::Plain(name.symbol));
        }
        match name.symbol.as_str() {
            "register" => self.register(),
            "packoffset" => {
                let register = self.name();
                let component = if self.eat(Kind::Dot) { "xyzw".find(self.name().symbol.as_str()) } else { Some(0) };
                self.expect(Kind::RParen);
                let offset = split_register(register.symbol).zip(component);
                if offset.is_none() {
                    self.error(codes::MALFORMED_REGISTER, register.span, "expected an offset such as `c1.y`");
                }
                offset.map(|((_, row), component)| {
                    SemanticKind::PackOffset(row.saturating_mul(16) | (component as u32 * 4))
                })
            }
            access @ ("read" | "write") => Some(SemanticKind::PayloadAccess {
                write: access == "write",
                stages: self.list(Kind::RParen, Self::name),
            }),
            _ => {
                self.at -= 1;
                Some(SemanticKind::Plain(name.symbol))
            }
        }
    }

    fn register(&mut self) -> Option<SemanticKind> {
        let (mut slot, mut space) = (None, None);
        // A component, as in `c1.y`, means nothing to any target.
        let part = |this: &mut Self| {
            let name = this.name();
            if this.eat(Kind::Dot) {
                this.name();
            }
            name
        };
        if self.is(Kind::RParen) {
            self.expected("a register");
        }
        for (index, name) in self.list(Kind::RParen, part).into_iter().enumerate() {
            match split_register(name.symbol) {
                Some(("space", number)) if space.is_none() => space = Some(number),
                Some((class, number)) if index == 0 && class.len() == 1 && "bcstuBCSTU".contains(class) => {
                    slot = class.chars().next().map(|class| (class.to_ascii_lowercase(), number));
                }
                // slangc does not read the register of a field, and macros paste anything into one.
                _ if self.in_struct => return None,
                _ => {
                    let message =
                        format!("`{}` is neither a register such as `t0` nor a space such as `space1`", name.symbol);
                    self.error(codes::MALFORMED_REGISTER, name.span, message);
                    return None;
                }
            }
        }
        Some(SemanticKind::Register { slot, space })
    }
}

/// `t3` is `("t", 3)`.
fn split_register(name: Symbol) -> Option<(&'static str, u32)> {
    let class = name.as_str().trim_end_matches(|digit: char| digit.is_ascii_digit());
    Some((class, name.as_str()[class.len()..].parse().ok()?))
}
