//! Declarations inside functions.

use super::BodyChecker;
use super::frame::Binding;
use crate::db::decl::Lazy;
use crate::lints;
use crate::{Builtin, DeclId, DeclKind, Expr, ExprKind, Hint, Stmt, StmtKind, Ty, codes};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_syntax::ast::{self, ModifierKind};
use std::rc::Rc;

impl BodyChecker<'_> {
    pub(super) fn check_local_decl(&mut self, syntax: &Rc<ast::Decl>, block: &mut Vec<Stmt>) {
        let name = syntax.name.map_or_else(|| Symbol::new(""), |name| name.symbol);
        let is_static = syntax.has(ModifierKind::Static) || syntax.has(ModifierKind::GroupShared);
        let is_const = syntax.has(ModifierKind::Const) || syntax.has(ModifierKind::ConstExpr);
        let var = match &syntax.kind {
            ast::DeclKind::Var(var) if !is_static || (is_const && var.init.is_some()) => var,
            _ => return self.declare_in_function(syntax, block),
        };
        // A name for `none` holds nothing, and takes its type wherever it is used.
        if var.ty.is_none() && var.init.as_ref().is_some_and(|init| matches!(init.kind, ast::ExprKind::None)) {
            self.declare_local(name, Ty::NONE, syntax.span, false);
            return;
        }
        let written = var.ty.as_ref().map(|ty| self.check_type(ty));
        let mut value = var.init.as_ref().map(|init| self.initial_value(init, written));
        let ty = match (value.as_ref().map(|value| value.ty).filter(|&ty| ty != Ty::ERROR).or(written), &value) {
            (Some(ty), _) => ty,
            (None, Some(_)) => Ty::ERROR,
            (None, None) => {
                self.fail(codes::MISSING_TYPE, syntax.span, format!("`{name}` needs a type or an initialiser")).ty
            }
        };
        lints::check_local_rules(self.db, syntax, ty);
        if value.is_none() {
            value = self.implicit_initial_value(ty, syntax.span);
        }
        let is_mutable = !is_const && var.form != ast::VarForm::Let;
        let local = self.declare_local(name, ty, syntax.span, is_mutable);
        self.frame.locals[local].no_diff = syntax.has(ModifierKind::NoDiff);
        self.frame.locals[local].follows_input =
            self.db.is_integral(ty) && value.as_ref().is_some_and(|value| self.reads_shader_input(value));
        self.frame.locals[local].is_precise = syntax.has(ModifierKind::Precise);
        self.frame.locals[local].opened_from = value.as_ref().and_then(|value| self.opened_from(value));
        if !is_mutable && let Some(constant) = value.as_ref().and_then(|value| self.db.fold_integer(value)) {
            self.frame.locals[local].constant = Some(constant);
            return;
        }
        let is_table = is_const && self.db.element_type(ty).is_some() && self.frame.closure.is_none();
        if (is_static || is_table)
            && let Some(constant) =
                value.take_if(|value| self.db.first_runtime_part(value).is_none() && (is_static || is_literal(value)))
        {
            return self.hoist_constant(syntax, constant);
        }
        block.push(Stmt { kind: StmtKind::Let(local, value), span: syntax.span });
    }

    /// A type, or a variable that outlives the call.
    fn declare_in_function(&mut self, syntax: &Rc<ast::Decl>, block: &mut Vec<Stmt>) {
        let late_value = match &syntax.kind {
            ast::DeclKind::Var(ast::Var { init: Some(init), ty, .. }) => self.quietly(|checker| {
                let written = ty.as_ref().map(|ty| checker.check_type(ty));
                checker.initial_value(init, written)
            }),
            _ => None,
        };
        let Some(decl) = self.db.declare_named(syntax, self.db.view.decl) else { return };
        self.bind_name(self.db.decls[decl].name, Binding::Decl(decl), syntax.span);
        if let Some(value) = late_value.filter(|value| self.db.first_runtime_part(value).is_some()) {
            (self.db.decls[decl].ty, self.db.decls[decl].body) = (Lazy::Done(value.ty), Lazy::Done(None));
            block.push(self.initialize_once(decl, value));
        }
        lints::check_decl(self.db, decl);
    }

    /// Gives a `static` local a value that is known only when control first reaches it.
    fn initialize_once(&mut self, variable: DeclId, value: Expr) -> Stmt {
        let (span, args) = (value.span, self.db.identity_list(variable));
        let truth = |holds: bool| Expr::new(ExprKind::Int(holds.into()), Ty::BOOL, span);
        let (name, syntax) = (self.db.decls[variable].name, self.db.decls[variable].syntax.clone());
        let is_due =
            self.db.add_hidden(Symbol::new(&format!("{name}_is_due")), DeclKind::Variable, self.db.view.decl, syntax);
        self.db.decls[is_due].ty = Lazy::Done(Ty::BOOL);
        self.db.decls[is_due].body = Lazy::Done(Some(super::initializer_body(Default::default(), truth(true))));
        let then = [(variable, value), (is_due, truth(false))].map_each(|(decl, value)| {
            let place = self.global_value(decl, args, span);
            Stmt { kind: StmtKind::Expr(self.assign(place, value, span)), span }
        });
        let condition = self.global_value(is_due, args, span);
        Stmt { kind: StmtKind::If { condition, then: then.into(), otherwise: Vec::new(), hint: Hint::None }, span }
    }

    /// Makes a `static const` local a constant like any other, so that types may depend on it.
    fn hoist_constant(&mut self, syntax: &Rc<ast::Decl>, value: Expr) {
        let name = syntax.name.map_or_else(|| Symbol::new(""), |name| name.symbol);
        let decl = self.db.add_hidden(name, DeclKind::Variable, self.db.view.decl, syntax.clone());

        self.db.decls[decl].ty = Lazy::Done(value.ty);
        self.db.decls[decl].body = Lazy::Done(Some(super::initializer_body(Default::default(), value)));
        if syntax.has(ModifierKind::Static) {
            // The methods of a local struct can see it too.
            self.db.adopt(decl);
        }
        self.frame.rebind(name, Binding::Decl(decl));
    }

    /// A variable with no initialiser still runs its type's default constructor.
    pub(crate) fn implicit_initial_value(&mut self, ty: Ty, span: Span) -> Option<Expr> {
        let has_defaults = self.db.as_named(ty, DeclKind::Struct).is_some_and(|(decl, _)| {
            self.db.decls[decl]
                .members
                .iter()
                .any(|&member| self.db.decls[member].kind == DeclKind::Field && self.db.decls[member].is_defined())
        });
        let is_defaulted = has_defaults
            || (self.db.options.zero_initialize && !self.db.is_interface(ty) && self.db.builtin(ty) != Builtin::Opaque)
            || (self.db.is_abstract(ty)
                && self.db.numeric(ty).is_none()
                && !self.db.members(ty, Symbol::new(ast::CONSTRUCTOR)).is_empty());
        self.default_construction(ty, span).or(is_defaulted.then(|| Expr::new(ExprKind::Default, ty, span)))
    }
}

fn is_literal(value: &Expr) -> bool {
    let mut calls = false;
    value.walk(&mut |part| calls |= matches!(part.kind, ExprKind::Call(_) | ExprKind::Storage(_) | ExprKind::Default));
    !calls
}
