//! Tells an editor's index what each name in a body turned out to mean. Nothing here runs without one.

use super::{BodyChecker, Term};
use crate::editor::{CURSOR, LocalInfo, Meaning, Offer};
use crate::{LocalId, Ty};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_syntax::ast::{self, ExprKind as Syntax};

impl BodyChecker<'_> {
    /// Where a declaration was found, `check_use` has noted it already.
    pub(super) fn note_term(&mut self, syntax: &ast::Expr, term: &Term) {
        let span = syntax.span;
        let local = match syntax.kind {
            Syntax::Name(name) if name.as_str() == CURSOR => return self.offer_scope(),
            Syntax::Name(name) => self.frame.declaration_of(name),
            Syntax::Member(..) | Syntax::GlobalName(_) | Syntax::This | Syntax::ThisType => None,
            _ => return,
        };
        let ty = match term {
            Term::Value(value) => Some(value.ty),
            Term::Type(ty, _) => Some(*ty),
            Term::Overloads(overloads) => return self.db.note_overloads(span, &overloads.candidates),
            Term::Generic(_) | Term::Namespace(_) => None,
        };
        let meaning = match (local, term) {
            (Some(declared), _) => Meaning::Local(declared),
            (None, Term::Type(..)) => Meaning::BuiltinType,
            (None, _) => Meaning::BuiltinValue,
        };
        if local.is_some() || !term.is_error() {
            self.db.note_type(span, meaning, ty);
        }
    }

    pub(super) fn note_local(&mut self, id: LocalId) {
        let local = &self.frame.locals[id];
        let info = LocalInfo { ty: local.ty, is_mutable: local.is_mutable, parameter: None };
        self.db.note_local(local.span, local.name, info);
    }

    fn offer_scope(&mut self) {
        let locals: Vec<(Symbol, Span)> = self.frame.declarations();
        let mut offers = locals.into_iter().mapped(|(name, declared)| Offer::local(name, declared));
        offers.extend(self.db.offers_in_scope());
        self.db.set_offers(offers);
    }

    /// What may follow `base.`
    pub(super) fn offer_members(&mut self, base: Term) {
        let offers = match base {
            Term::Namespace(namespace) => self.db.offers_in_namespace(namespace),
            Term::Type(ty, _) => self.db.offers_of_type(ty, false),
            Term::Value(value) if value.ty != Ty::ERROR => {
                let (mut offers, mut next) = (Vec::new(), Ok(value));
                while let Ok(value) = next {
                    offers.extend(self.db.offers_of_type(value.ty, true));
                    next = self.look_through(value);
                }
                offers
            }
            _ => Vec::new(),
        };
        self.db.set_offers(offers);
    }
}
