//! Declarations inside functions.

use super::frame::Binding;
use crate::decl::Lazy;
use crate::{Builtin, DeclId, DeclKind, Expr, ExprKind, Hint, Program, Stmt, StmtKind, Ty, codes};
use slang_base::{Span, Symbol};
use slang_syntax::ast::{self, ModifierKind};
use std::rc::Rc;

impl Program {
    pub(super) fn check_local_decl(&mut self, syntax: &Rc<ast::Decl>, block: &mut Vec<Stmt>) {
        let name = syntax.name.map_or_else(|| Symbol::new(""), |name| name.symbol);
        let is_static = syntax.has(ModifierKind::Static) || syntax.has(ModifierKind::GroupShared);
        let is_const = syntax.has(ModifierKind::Const) || syntax.has(ModifierKind::ConstExpr);
        let var = match &syntax.kind {
            ast::DeclKind::Var(var) if !is_static || (is_const && var.init.is_some()) => var,
            _ => return self.declare_in_function(syntax, block),
        };
        let written = var.ty.as_ref().map(|ty| self.check_type(ty));
        let mut value = var.init.as_ref().map(|init| self.initial_value(init, written));
        let ty = match (value.as_ref().map(|value| value.ty).filter(|&ty| ty != Ty::ERROR).or(written), &value) {
            (Some(ty), _) => ty,
            (None, Some(_)) => Ty::ERROR,
            (None, None) => {
                self.fail(codes::MISSING_TYPE, syntax.span, format!("`{name}` needs a type or an initialiser")).ty
            }
        };
        self.check_local_rules(syntax, ty);
        if value.is_none() {
            value = self.implicit_initial_value(ty, syntax.span);
        }
        let is_mutable = !is_const && var.form != ast::VarForm::Let;
        let local = self.declare_local(name, ty, syntax.span, is_mutable);
        self.frame.locals[local].no_diff = syntax.has(ModifierKind::NoDiff);
        self.frame.locals[local].follows_input =
            self.is_integral(ty) && value.as_ref().is_some_and(|value| self.reads_shader_input(value));
        self.frame.locals[local].is_precise = syntax.has(ModifierKind::Precise);
        self.frame.locals[local].opened_from = value.as_ref().and_then(|value| self.opened_from(value));
        if !is_mutable && let Some(constant) = value.as_ref().and_then(|value| self.fold_integer(value)) {
            self.frame.locals[local].constant = Some(constant);
            return;
        }
        let is_table = is_const && self.element_type(ty).is_some() && self.frame.closure.is_none();
        if (is_static || is_table)
            && let Some(constant) =
                value.take_if(|value| self.first_runtime_part(value).is_none() && (is_static || is_literal(value)))
        {
            return self.hoist_constant(syntax, constant);
        }
        block.push(Stmt { kind: StmtKind::Let(local, value), span: syntax.span });
    }

    /// A type, or a variable that outlives the call.
    fn declare_in_function(&mut self, syntax: &Rc<ast::Decl>, block: &mut Vec<Stmt>) {
        let late_value = match &syntax.kind {
            ast::DeclKind::Var(ast::Var { init: Some(init), ty, .. }) => self.quietly(|program| {
                let written = ty.as_ref().map(|ty| program.check_type(ty));
                program.initial_value(init, written)
            }),
            _ => None,
        };
        let Some(decl) = self.declare_named(syntax, self.frame.decl) else { return };
        self.bind_name(self.decls[decl].name, Binding::Decl(decl), syntax.span);
        if let Some(value) = late_value.filter(|value| self.first_runtime_part(value).is_some()) {
            (self.decls[decl].ty, self.decls[decl].body) = (Lazy::Done(value.ty), Lazy::Done(None));
            block.push(self.initialize_once(decl, value));
        }
        self.check_decl(decl);
    }

    /// Gives a `static` local a value that is known only when control first reaches it.
    fn initialize_once(&mut self, variable: DeclId, value: Expr) -> Stmt {
        let (span, args) = (value.span, self.identity_list(variable));
        let truth = |holds: bool| Expr::new(ExprKind::Int(holds.into()), Ty::BOOL, span);
        let (name, syntax) = (self.decls[variable].name, self.decls[variable].syntax.clone());
        let is_due =
            self.add_hidden(Symbol::new(&format!("{name}_is_due")), DeclKind::Variable, self.frame.decl, syntax);
        self.decls[is_due].ty = Lazy::Done(Ty::BOOL);
        self.decls[is_due].body = Lazy::Done(Some(super::initializer_body(Default::default(), truth(true))));
        let then = [(variable, value), (is_due, truth(false))].map(|(decl, value)| {
            let place = self.global_value(decl, args, span);
            Stmt { kind: StmtKind::Expr(self.assign(place, value, span)), span }
        });
        let condition = self.global_value(is_due, args, span);
        Stmt { kind: StmtKind::If { condition, then: then.into(), otherwise: Vec::new(), hint: Hint::None }, span }
    }

    /// Makes a `static const` local a constant like any other, so that types may depend on it.
    fn hoist_constant(&mut self, syntax: &Rc<ast::Decl>, value: Expr) {
        let name = syntax.name.map_or_else(|| Symbol::new(""), |name| name.symbol);
        let decl = self.add_hidden(name, DeclKind::Variable, self.frame.decl, syntax.clone());

        self.decls[decl].ty = Lazy::Done(value.ty);
        self.decls[decl].body = Lazy::Done(Some(super::initializer_body(Default::default(), value)));
        if syntax.has(ModifierKind::Static) {
            // The methods of a local struct can see it too.
            self.adopt(decl);
        }
        self.frame.rebind(name, Binding::Decl(decl));
    }

    /// A variable with no initialiser still runs its type's default constructor.
    pub fn implicit_initial_value(&mut self, ty: Ty, span: Span) -> Option<Expr> {
        let has_defaults = self.as_named(ty, DeclKind::Struct).is_some_and(|(decl, _)| {
            self.decls[decl]
                .members
                .iter()
                .any(|&member| self.decls[member].kind == DeclKind::Field && self.decls[member].is_defined())
        });
        let is_defaulted = has_defaults
            || (self.options.zero_initialize && !self.is_interface(ty) && self.builtin(ty) != Builtin::Opaque)
            || (self.is_abstract(ty)
                && self.numeric(ty).is_none()
                && !self.members(ty, Symbol::new(ast::CONSTRUCTOR)).is_empty());
        self.default_construction(ty, span).or(is_defaulted.then(|| Expr::new(ExprKind::Default, ty, span)))
    }
}

fn is_literal(value: &Expr) -> bool {
    let mut calls = false;
    value.walk(&mut |part| calls |= matches!(part.kind, ExprKind::Call(_) | ExprKind::Storage(_) | ExprKind::Default));
    !calls
}
