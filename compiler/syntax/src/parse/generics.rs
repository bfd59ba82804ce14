//! Generic parameters, `where` clauses, and the choice between `a<b>(c)` as a generic and as two comparisons.

use crate::codes;
use slang_base::Symbol;
use slang_base::lists::*;

use super::Parser;
use crate::ast::{
    BinaryOp, Constraint, ConstraintKind, Decl, Expr, ExprKind, GenericParam, GenericParamKind, Generics,
};
use crate::token::{Kind, Token};
use crate::word::Word;

impl Parser<'_> {
    /// `<T : I, let N : int = 2>`, if that comes next.
    pub(super) fn generic_params(&mut self, generics: &mut Generics) {
        if !self.eat(Kind::Lt) {
            return;
        }
        while !self.is(Kind::Gt) && !self.lost {
            self.generic_param(generics);
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::Gt);
    }

    fn generic_param(&mut self, generics: &mut Generics) {
        let is_let = self.eat_word(Word::Let);
        let is_pack = self.peek(1).is(Kind::Ident) && self.eat_word(Word::Each);
        let is_typename = self.peek(1).is(Kind::Ident) && self.eat_text("typename");
        let is_typed =
            !is_let && !is_typename && !matches!(self.peek(1).kind, Kind::Colon | Kind::Comma | Kind::Gt | Kind::Eq);
        let mut ty = is_typed.then(|| self.ty());
        let name = self.name();
        let kind = if is_let || is_typed {
            if is_let && self.eat(Kind::Colon) {
                ty = Some(self.ty());
            }
            if is_pack { GenericParamKind::ValuePack(ty) } else { GenericParamKind::Value(ty) }
        } else {
            if self.eat(Kind::Colon) {
                let subject = Expr { kind: ExprKind::Name(name.symbol), span: name.span };
                let kind = ConstraintKind::Conforms(self.ty());
                generics.constraints.push(Constraint { subject, kind, optional: false, span: name.span });
            }
            if is_pack { GenericParamKind::TypePack } else { GenericParamKind::Type }
        };
        if is_pack && self.is(Kind::Eq) {
            self.error(codes::UNEXPECTED_TOKEN, self.token().span, "a pack cannot have a default");
        }
        let default = self.eat(Kind::Eq).then(|| self.generic_argument());
        generics.params.push(GenericParam { name, kind, default });
    }

    pub(super) fn where_clauses(&mut self, generics: &mut Generics) {
        while self.eat_word(Word::Where) {
            self.constraint(generics);
        }
    }

    pub(super) fn constraint(&mut self, generics: &mut Generics) {
        let optional = self.peek(1).is(Kind::Ident) && self.eat_text("optional");
        let span = self.token().span;
        let mut add = |subject, kind| generics.constraints.push(Constraint { subject, kind, optional, span });
        if self.peek(1).is(Kind::LParen) && self.eat_text("nonempty") {
            return add(self.parenthesized(Self::generic_argument), ConstraintKind::NonEmpty);
        }
        if self.peek(1).is(Kind::LParen) && self.eat_text("__hasDiffTypeInfo") {
            let bound = Expr { kind: ExprKind::Name(Symbol::new("IDifferentiable")), span };
            return add(self.parenthesized(Self::generic_argument), ConstraintKind::Conforms(bound));
        }
        let subject = self.type_or_value();
        if self.eat(Kind::EqEq) {
            let is_call = self.peek(1).is(Kind::LParen) || matches!(self.peek(1).kind, Kind::Plus | Kind::Minus);
            add(subject, ConstraintKind::Equals(if is_call { self.assignment() } else { self.type_or_value() }));
        } else if self.is(Kind::LParen) {
            let from = self.parenthesized(Self::ty);
            add(subject, ConstraintKind::Coerces { from, implicit: self.eat_text("implicit") });
        } else if self.expect(Kind::Colon) {
            for bound in self.type_list() {
                add(subject.clone(), ConstraintKind::Conforms(bound));
            }
        }
    }

    fn type_or_value(&mut self) -> Expr {
        if matches!(self.token().kind, Kind::Ident | Kind::Scope) { self.ty() } else { self.unary() }
    }

    pub(super) fn note_if_generic(&mut self, decl: &Decl) {
        if let (Some(name), [_, ..]) = (decl.name, decl.generics.params.as_slice()) {
            match self.surroundings {
                Some(_) => self.buffer.local_generics.borrow_mut().push(name.symbol),
                None => self.generic_names.push(name.symbol),
            }
        }
    }

    pub(super) fn generic_argument(&mut self) -> Expr {
        let outer = std::mem::replace(&mut self.in_angles, true);
        let argument = if self.at_modifier() { self.ty() } else { self.conditional() };
        self.in_angles = outer;
        argument
    }

    /// `<a, b>`
    pub(super) fn generic_arguments(&mut self) -> Vec<Expr> {
        self.at += 1;
        self.list(Kind::Gt, Self::generic_argument)
    }

    /// At a `<` after `base` in an expression: the generic arguments, unless it is a comparison.
    pub(super) fn try_generic_arguments(&mut self, base: &Expr) -> Option<Vec<Expr>> {
        let (name, may_be_local) = match &base.kind {
            ExprKind::Name(name) => (*name, true),
            ExprKind::GlobalName(name) => (*name, false),
            ExprKind::Member(_, name) => (name.symbol, false),
            _ => return None,
        };
        let may_be_generic = self.surroundings.as_ref().is_none_or(|surroundings| {
            self.in_angles || surroundings.has_generic(name) || self.buffer.local_generics.borrow().contains(&name)
        });
        let start = self.at;
        if self.lost
            || !may_be_generic
            || (may_be_local && self.locals.contains(&name))
            || self.not_generic.contains(&start)
        {
            return None;
        }
        let outer = std::mem::replace(&mut self.speculating, true);
        let arguments = self.generic_arguments();
        self.speculating = outer;
        if self.gave_up || (!self.lost && self.closes_generic(start, &arguments)) {
            return Some(arguments);
        }
        (self.at, self.lost) = (start, false);
        self.not_generic.insert(start);
        None
    }

    /// Whether the `>` just read, with what follows it, fits a generic better than a comparison.
    fn closes_generic(&self, open: usize, arguments: &[Expr]) -> bool {
        let (close, next) = (&self.tokens[self.at - 1], self.token());
        match next.kind {
            Kind::Gt => self.in_angles,
            Kind::Eq => !close.has(Token::GLUED),
            Kind::Ident => matches!(next.word, Word::Is | Word::As | Word::Where),
            Kind::Number | Kind::String | Kind::Char | Kind::Bang | Kind::Tilde | Kind::PlusPlus | Kind::MinusMinus => {
                false
            }
            // `hit.distance < 0 || hit.distance > (limit)` and `f(a.min < b, c > -d)` fit both, and only a type could
            // tell. The spacing does as well.
            Kind::LParen | Kind::Minus | Kind::Plus => {
                let is_logical = |argument: &Expr| {
                    matches!(argument.kind, ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) | ExprKind::Select(..))
                };
                let is_spaced = self.tokens[open].has(Token::AFTER_SPACE) && close.has(Token::AFTER_SPACE);
                !(is_spaced && (arguments.len() > 1 || arguments.iter().any(is_logical)))
            }
            _ => true,
        }
    }
}
