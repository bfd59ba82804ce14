//! The form of generic parameters and constraints, and the arguments given to generic types.

use crate::db::decl::{Constraint, Requirement};
use crate::lints::variables;
use crate::{Builtin, DeclId, DeclKind, List, Operation, Program, Ty, TyKind, codes};
use slang_base::Span;
use slang_base::lists::*;
use slang_syntax::ast;

pub(super) fn check_generics(db: &mut Program, id: DeclId) {
    if db.decls[id].kind == DeclKind::Module || db.decls[id].syntax.generics.params.is_empty() {
        db.constraints(id);
        return;
    }
    let mut after_pack = false;
    let params = db.decls[id].own_params().to_vec();
    for (position, &param) in params.iter().enumerate() {
        let (name, span, is_pack) = (db.decls[param].name, db.decls[param].span, db.decls[param].is_pack);
        if after_pack && !is_pack {
            db.error(codes::PARAMETER_AFTER_PACK, span, format!("`{name}` cannot follow a pack"));
        } else if params[..position].iter().any(|&earlier| db.decls[earlier].name == name) {
            db.error(codes::REDECLARATION, span, format!("`{name}` is already declared"));
        }
        after_pack |= is_pack;
        if db.decls[param].kind == DeclKind::ValueParam {
            check_value_parameter(db, param);
        }
        if let Some(default) = db.param_default(param).filter(|&default| !db.types.has_error(default))
            && db.is_value(default) != (db.decls[param].kind == DeclKind::ValueParam)
        {
            let wanted = if db.is_value(default) { "a type" } else { "a value" };
            db.error(codes::WRONG_GENERIC_ARGUMENTS, span, format!("the default of `{name}` must be {wanted}"));
        }
        if let Some(default) = db.param_default(param)
            && params[position..].iter().any(|&later| mentions_param(db, default, later))
        {
            db.error(
                codes::FORWARD_REFERENCE,
                span,
                format!("the default of `{name}` names a parameter that comes after it"),
            );
        }
    }
    let inline = db.decls[id].syntax.generics.constraints.clone();
    let last_param = params.last().map_or(0, |&param| db.decls[param].span.lo);
    for constraint in db.constraints(id).iter().filter(|_| inline.iter().any(|written| written.span.lo < last_param)) {
        if let (TyKind::Param(subject), Requirement::Conforms(bound)) =
            (db.types.kind(constraint.subject), constraint.requirement)
            && inline.iter().any(|written| written.subject.span == db.decls[subject].span)
            && params.iter().any(|&later| later > subject && mentions_param(db, bound, later))
        {
            db.error(
                codes::FORWARD_REFERENCE,
                db.decls[subject].span,
                "this constraint names a parameter that comes after it; move it to a `where`",
            );
        }
    }
}

fn mentions_param(db: &mut Program, ty: Ty, param: DeclId) -> bool {
    let param = db.types.intern(TyKind::Param(param));
    db.mentions(ty, param)
}

fn check_value_parameter(db: &mut Program, param: DeclId) {
    let (ty, span) = (db.declared_type(param), db.decls[param].span);
    let tag = db.underlying(ty);
    if db.decls[param].variable_syntax().is_some_and(|var| var.ty.is_none() && var.init.is_none()) {
        db.error(codes::UNTYPED_VALUE_PARAMETER, span, "a generic value parameter needs a type, as in `let N : int`");
    } else if !db.is_integral(tag) && (!db.is_abstract(tag) || db.all_bounds(tag).is_empty()) && tag != Ty::ERROR {
        db.error(
            codes::INVALID_VALUE_PARAMETER,
            span,
            format!("a generic value must be an integer, `bool` or enum, not `{}`", db.show(ty)),
        );
    }
}

pub(crate) fn check_constraint_form(db: &mut Program, constraint: &Constraint, written: &ast::Constraint) {
    let (subject, span) = (constraint.subject, written.subject.span);
    let counted = match db.types.kind(subject) {
        TyKind::Operation(Operation::CountOf, operands) => Some(db.types.item(operands, 0)),
        _ => None,
    };
    let is_pack_parameter = |ty: Ty| db.is_pack(ty) && matches!(db.types.kind(ty), TyKind::Param(_));
    let measured = counted.or((constraint.requirement == Requirement::NonEmpty).then_some(subject));
    let is_outer = |pack: Ty| match db.types.kind(pack) {
        TyKind::Param(param) => db.decls[param].parent != Some(db.view.decl),
        _ => false,
    };
    let (code, problem) = match constraint.requirement {
        _ if db.types.has_error(subject) => return,
        _ if measured.is_some() && constraint.optional => {
            (codes::INVALID_CONSTRAINT, "a constraint on a pack's length cannot be `optional`")
        }
        _ if measured.is_some_and(is_outer) => {
            (codes::INVALID_CONSTRAINT, "a pack's length can be constrained only where the pack is declared")
        }
        Requirement::NonEmpty if !is_pack_parameter(subject) => {
            (codes::EXPECTED_PACK, "`nonempty` needs a pack parameter")
        }
        Requirement::Equals(_) if counted.is_some_and(|pack| !is_pack_parameter(pack)) => {
            (codes::EXPECTED_PACK, "`countof` needs a pack parameter here")
        }
        Requirement::Equals(other) if db.is_interface(other) || db.is_interface(subject) => {
            (codes::INVALID_CONSTRAINT, "an interface cannot be equated; use `:` to ask for conformance")
        }
        _ if matches!(written.subject.kind, ast::ExprKind::ThisType)
            && db.decls[db.view.decl].kind == DeclKind::Constraint =>
        {
            (codes::INVALID_CONSTRAINT, "`This` cannot be constrained; inherit from the interface instead")
        }
        Requirement::Conforms(_) if !db.types.is_open(subject) => {
            (codes::INVALID_CONSTRAINT, "only a generic type can be constrained")
        }
        Requirement::Conforms(_) if db.is_value(subject) => {
            (codes::INVALID_CONSTRAINT, "only a type can conform to an interface")
        }
        Requirement::Conforms(_) if !concerns_own_parameter(db, &[subject]) => {
            (codes::INVALID_CONSTRAINT, "a constraint must be on a generic parameter of its own declaration")
        }
        Requirement::Equals(other) if !concerns_own_parameter(db, &[subject, other]) => {
            (codes::INVALID_CONSTRAINT, "one side of `==` must depend on a generic parameter of this declaration")
        }
        Requirement::Conforms(bound) if !db.is_interface(bound) => {
            (codes::INVALID_CONSTRAINT, "a constraint must name an interface")
        }
        _ => return,
    };
    db.error(code, span, problem);
}

/// An interface and its members constrain associated types, and so need no parameters of their own.
fn concerns_own_parameter(db: &mut Program, sides: &[Ty]) -> bool {
    let id = db.view.decl;
    let params = db.decls[id].own_params().to_vec();
    db.decls[id].is_library()
        || !matches!(db.decls[id].kind, DeclKind::Function | DeclKind::Constructor | DeclKind::Struct)
        || sides.iter().any(|&side| db.types.has_error(side) || params.iter().any(|&it| mentions_param(db, side, it)))
}

pub(crate) fn check_type_arguments(db: &mut Program, decl: DeclId, args: List, span: Span) {
    let args = db.types.items(args);
    for constraint in db.constraints(decl).iter() {
        if let Err(failure) = db.check_constraint(constraint, &[&args[..], &[Ty::ERROR]].concat()) {
            let message =
                format!("these are not valid arguments for `{}`: {}", db.decls[decl].name, db.explain(failure));
            return db.error(codes::DOES_NOT_CONFORM, span, message);
        }
    }
    match db.decls[decl].builtin {
        // An extension's target is only a pattern, and a tag type may stand for the elements in it.
        Builtin::Vector | Builtin::Matrix if db.decls[db.view.decl].kind == DeclKind::Extension => {}
        Builtin::Vector | Builtin::Matrix => check_element(db, args[0], span),
        Builtin::Array => variables::check_array_element(db, args[0], span),
        _ => variables::check_held_type(db, decl, &args, span),
    }
}

fn check_element(db: &mut Program, element: Ty, span: Span) {
    let tag = db.underlying(element);
    let is_scalar = db.types.as_scalar(tag).is_some() || db.narrow_float(element).is_some();
    if !is_scalar && !db.types.is_open(element) && !db.types.has_error(element) {
        db.error(
            codes::INVALID_ELEMENT,
            span,
            format!("the elements of a vector or matrix must be scalars, not `{}`", db.show(element)),
        );
    }
}
