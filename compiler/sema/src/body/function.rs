//! The bodies of functions, and the initialisers of variables that are not local.

use super::BodyChecker;
use crate::db::decl::{Lazy, Requirement};
use crate::db::{direction_of, is_mesh_array, is_no_diff};
use crate::lints;
use crate::{
    Body, DeclId, DeclKind, Direction, Expr, ExprKind, Local, LocalId, Parameter, Stmt, StmtKind, Ty, TyKind, codes,
};
use slang_base::lists::*;
use slang_base::{Arena, Diagnostics, Span, Symbol};
use slang_syntax::ast::{self, ModifierKind};
use std::rc::Rc;

pub(crate) fn initializer_body(locals: Arena<LocalId, Local>, value: Expr) -> Rc<Body> {
    let span = value.span;
    Rc::new(Body::new(locals, vec![Stmt { kind: StmtKind::Return(Some(value)), span }], span))
}

impl BodyChecker<'_> {
    pub(crate) fn check_initializer(&mut self, id: DeclId, ty: Option<Ty>) -> Option<Rc<Body>> {
        let syntax = self.db.decls[id].syntax.clone();
        let (ast::DeclKind::Var(var) | ast::DeclKind::GlobalValueParam(var)) = &syntax.kind else { return None };
        let written = var.init.as_ref()?;

        if let (DeclKind::Field, Some(owner)) = (self.db.decls[id].kind, self.db.decls[id].parent) {
            let this = self.db.self_type(owner);
            self.declare_local(Symbol::new("this"), this, Span::NONE, false);
        }

        let value = self.initial_value(written, ty);

        Some(initializer_body(std::mem::take(&mut self.frame.locals), value))
    }

    /// The value has the variable's type, completed where that was left open.
    pub(super) fn initial_value(&mut self, written: &ast::Expr, ty: Option<Ty>) -> Expr {
        let value = self.check_expr(written);
        match (ty.map(|ty| self.db.types.kind(ty)), self.db.types.kind(value.ty)) {
            (Some(TyKind::Array(wanted, Ty::UNSIZED)), TyKind::Array(element, _)) if wanted == element => value,
            (None, TyKind::InitList | TyKind::NoneLiteral) => {
                self.fail(codes::MISSING_TYPE, value.span, "this value has no type of its own; give the variable one")
            }
            _ => {
                let ty = ty.unwrap_or(value.ty);
                self.convert(value, ty)
            }
        }
    }

    pub(crate) fn check_function(&mut self, id: DeclId) -> Option<Rc<Body>> {
        let syntax = self.db.decls[id].syntax.clone();
        let (ast::DeclKind::Func(func) | ast::DeclKind::Constructor(func) | ast::DeclKind::Accessor(_, func)) =
            &syntax.kind
        else {
            return None;
        };
        let tokens = func.body.as_ref()?;
        let signature = self.db.signature(id);
        let names: Vec<Symbol> = signature.params.iter().mapped(|param| param.name);
        let (mut from_parser, errors) = (Diagnostics::default(), self.db.diagnostics.error_count());
        let block = slang_syntax::parse_body(tokens, &names, self.db, &mut from_parser);
        let (is_damaged, known) = (from_parser.has_errors(), self.db.diagnostics.len());
        if !is_damaged {
            self.db.diagnostics.extend(from_parser.take());
        }
        self.assume_equalities(id);
        self.declare_parameters(&signature.params);
        if self.db.declared_stage(id).is_some() {
            self.frame.locals.iter_mut().for_each(|(_, param)| param.follows_input = true);
        }
        if self.db.decls[id].kind == DeclKind::Constructor {
            let this = self.declare_local(Symbol::new("this"), signature.result, Span::NONE, true);
            self.frame.locals[this].is_written = true;
        }
        (self.frame.result, self.frame.throws) = (Some(signature.result), signature.throws);
        let in_place = self.declare_return_value(id, signature.result);
        let mut statements = self.check_block(&block);
        if is_damaged {
            self.db.drop_consequences(known, &from_parser.damage);
            self.db.diagnostics.extend(from_parser.take());
            return None;
        }
        if let Some(local) = in_place.filter(|&local| self.frame.locals[local].is_used) {
            let (value, span) = (Expr::new(ExprKind::Local(local), signature.result, block.span), block.span);
            statements.insert(0, Stmt { kind: StmtKind::Let(local, None), span });
            statements.push(Stmt { kind: StmtKind::Return(Some(value)), span });
        }
        let end = if let ast::StmtKind::Block { end, .. } = block.kind { end } else { block.span };
        let body = Rc::new(Body::new(std::mem::take(&mut self.frame.locals), statements, end));
        if !self.db.decls[id].is_library() && self.db.diagnostics.error_count() == errors {
            lints::check_flow(self.db, id, &body);
        }
        Some(body)
    }

    /// A function whose result cannot be copied may build it in `__return_val`.
    fn declare_return_value(&mut self, id: DeclId, result: Ty) -> Option<LocalId> {
        (self.db.decls[id].kind == DeclKind::Function && !self.db.is_copyable(result))
            .then(|| self.declare_local(Symbol::new("__return_val"), result, Span::NONE, true))
    }

    fn assume_equalities(&mut self, id: DeclId) {
        if self.db.decls[id].params.is_empty() {
            return;
        }
        for constraint in self.db.constraints_in_scope(id) {
            if let (Requirement::Equals(other), false) = (constraint.requirement, constraint.optional) {
                let (from, to) = if self.db.is_abstract(constraint.subject) {
                    (constraint.subject, other)
                } else {
                    (other, constraint.subject)
                };
                let from = if self.db.is_pack(from) && !self.db.is_pack(to) { self.db.each_of(from) } else { from };
                if !self.db.mentions(to, from) && self.db.is_abstract(from) && !self.db.is_value(from) {
                    self.db.view.equalities.push((from, to));
                }
            }
        }
    }

    pub(super) fn declare_parameters(&mut self, params: &[Parameter]) {
        for param in params {
            // A setter may change its new value, but a method its `this` only if that is passed by reference.
            let is_this = param.name.as_str() == "this";
            let is_const = param.syntax.as_ref().map_or(is_this, |syntax| syntax.has(ModifierKind::Const));
            let is_modern = param.syntax.as_ref().is_some_and(
                |syntax| matches!(&syntax.kind, ast::DeclKind::Var(var) if var.form != ast::VarForm::Traditional),
            );
            let is_mutable = (param.direction.writes() && !(is_const && param.syntax.is_some()))
                || (param.direction == Direction::In && !is_const && !is_modern);
            let span = param.syntax.as_ref().map_or(Span::NONE, |syntax| syntax.span);
            let local = self.declare_local(param.name, param.ty, span, is_mutable);
            self.frame.locals[local].no_diff = param.no_diff;
            self.frame.locals[local].mesh_output_type = param.syntax.as_deref().and_then(crate::db::mesh_output_type);
        }
    }

    pub(crate) fn parameter(&mut self, syntax: &Rc<ast::Decl>) -> Parameter {
        let name = syntax.name.map_or("", |name| name.symbol.as_str());
        let mut parameter = Parameter::new(name, Ty::ERROR, direction_of(syntax));
        parameter.syntax = Some(syntax.clone());
        let ast::DeclKind::Var(ast::Var { ty: Some(written), init, .. }) = &syntax.kind else {
            self.db.error(crate::codes::MISSING_TYPE, syntax.span, format!("the parameter `{name}` needs a type"));
            return parameter;
        };
        parameter.ty = self.check_type(written);
        parameter.no_diff = syntax.has(ModifierKind::NoDiff) || is_no_diff(written);
        if self.db.is_mesh_output(parameter.ty) || is_mesh_array(syntax) {
            parameter.direction = Direction::Out;
        } else if matches!(self.db.library_kind(parameter.ty), Some(crate::LibraryType::Stream(_)))
            && !self.db.decls[self.db.view.decl].is_library()
        {
            // There is only the one stream, so a helper that takes it by value appends to that.
            parameter.direction = Direction::InOut;
        }
        if init.is_some() {
            let default = self.db.add_hidden(parameter.name, DeclKind::Variable, self.db.view.decl, syntax.clone());
            self.db.decls[default].ty = Lazy::Done(parameter.ty);
            parameter.default = Some(default);
        }
        parameter
    }
}
