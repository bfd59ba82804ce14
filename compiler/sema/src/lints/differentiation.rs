//! The attributes of automatic differentiation, and what they ask of the declarations that carry them.

use crate::db::ASSOCIATIONS;
use crate::lints::differentiable_loops;
use crate::{AttributeKind, DeclId, DeclKind, Derivative, Direction, Expr, ExprKind, Program, Ty, codes};
use slang_base::Span;
use slang_base::lists::*;
use slang_syntax::ast::{self, ModifierKind};

pub(crate) fn check_vector_condition(db: &mut Program, span: Span) {
    if db.derives(db.view.decl, Derivative::Forward) && !db.decls[db.view.decl].is_library() {
        db.error(
            codes::VECTOR_CONDITION,
            span,
            "`?:` on vectors evaluates both sides; write `select(…)` in a differentiable function",
        );
    }
}

pub(crate) fn check_has_derivative(db: &mut Program, call: &crate::Call, span: Span) {
    let decl = call.callee.decl;
    if call.callee.derivatives.is_empty() {
        return;
    }
    let is_plain = db.decls[decl].kind == DeclKind::Function && !db.decls[decl].is_library();
    if is_plain
        && db.decls[decl].is_defined()
        && !db.is_differentiable(decl, Derivative::Forward)
        && !db.is_differentiable(decl, Derivative::Backward)
    {
        let message = format!("`{}` has no derivative; mark it `[Differentiable]`", db.decls[decl].name);
        return db.error(codes::NOT_DIFFERENTIABLE, span, message);
    }
    if call.callee.derivatives.first() == Some(&Derivative::Backward)
        && db.decls[decl].is_marked(AttributeKind::ForwardDifferentiable)
        && !db.is_differentiable(decl, Derivative::Backward)
    {
        let message =
            format!("`{}` is only `[ForwardDifferentiable]`; mark it `[Differentiable]`", db.decls[decl].name);
        db.error(codes::NOT_DIFFERENTIABLE, span, message);
    }
}

pub(crate) fn check_no_diff_operand(db: &mut Program, operand: &Expr, span: Span) {
    use ExprKind::{Binary, Field, Float, Global, Int, Local, Select, Swizzle, Unary};
    if matches!(
        operand.kind,
        Local(_) | Global(..) | Int(_) | Float(_) | Field(..) | Swizzle(..) | Unary(..) | Binary(..) | Select(_)
    ) {
        db.error(
            codes::MISPLACED_NO_DIFF,
            span,
            "`no_diff` goes before a call or a subscript; for a value, write `detach(…)`",
        );
    } else if !db.decls[db.view.decl].is_library() && !is_in_differentiable_function(db) {
        db.error(codes::NO_DIFF_OUTSIDE, span, "`no_diff` belongs in a differentiable function");
    }
}

fn is_in_differentiable_function(db: &mut Program) -> bool {
    let around: Vec<DeclId> = db.ancestors(db.view.decl).filtered(|&id| db.decls[id].is_callable());
    around.is_empty()
        || around
            .into_iter()
            .any(|id| db.is_differentiable(id, Derivative::Forward) || db.is_differentiable(id, Derivative::Backward))
}

pub(super) fn check_derivative_attributes(db: &mut Program, id: DeclId) {
    let syntax = db.decls[id].syntax.clone();
    if syntax.attributes.is_empty() {
        return;
    }
    if db.decls[id].is_library() {
        let args = db.identity_list(id);
        db.partials(&crate::Callee::new(id, args));
        return;
    }
    for (derivative, direct, reverse) in ASSOCIATIONS {
        if db.decls[id].is_marked(direct) {
            db.attached_body(id, derivative, false);
        }
        if let Some(span) = db.decls[id].written(reverse).map(|written| written.span) {
            check_reverse_association(db, id, (derivative, direct, reverse), span);
        }
    }
    if let Some(attribute) =
        db.decls[id].written(AttributeKind::MaybeDifferentiable).filter(|_| db.requiring_interface(id).is_none())
    {
        db.error(
            codes::MISPLACED_ATTRIBUTE,
            attribute.span,
            "`[MaybeDifferentiable]` is only for an interface's requirements",
        );
    }
    if db.derives(id, Derivative::Forward) {
        check_differentiable_signature(db, id);
        if let Some(body) = db.body(id).filter(|_| !db.diagnostics.has_errors()) {
            differentiable_loops::check_bounds(db, id, &body);
        }
    }
}

fn check_reverse_association(
    db: &mut Program,
    id: DeclId,
    (derivative, direct, name): (Option<Derivative>, AttributeKind, AttributeKind),
    span: Span,
) {
    let named = db.named_by(id, name);
    if named.is_empty() {
        return;
    }
    let served: Vec<DeclId> =
        named.iter().map(|named| named.decl).filtered(|&primal| db.can_serve(id, primal, derivative));

    if db.requiring_interface(id).is_some() {
        db.error(codes::DERIVATIVE_OF_REQUIREMENT, span, "an interface's requirement cannot be a derivative");
    } else if served.is_empty() {
        let wanted = db.derived_signature(named[0].decl, derivative.as_slice());
        db.report_derivative_mismatch(name, &wanted, span);
    } else if served.iter().all(|&primal| db.decls[primal].is_marked(direct)) {
        let message = format!("`{}` already has a `[{}]`", db.decls[served[0]].name, direct.name());
        db.error(codes::SECOND_DERIVATIVE, span, message);
    } else if named.iter().all(|named| db.requiring_interface(named.decl).is_some()) {
        db.error(codes::DERIVATIVE_OF_REQUIREMENT, span, "an interface's requirement cannot be given a derivative");
    } else if derivative.is_none()
        && named.iter().any(|named| db.derives(named.decl, Derivative::Forward))
        && !db.is_differentiable(id, Derivative::Forward)
    {
        db.error(codes::SUBSTITUTE_NOT_DIFFERENTIABLE, span, "a primal substitute must be differentiable itself");
    }
}

fn check_differentiable_signature(db: &mut Program, id: DeclId) {
    let signature = db.signature(id);
    if signature.throws.is_some() {
        db.error(codes::NOT_DIFFERENTIABLE, db.decls[id].span, "a function that throws cannot be differentiable");
    }
    let is_constref_method = db.decls[id].is_marked(AttributeKind::ConstRefThis);
    for param in if is_constref_method { &signature.params } else { signature.explicit_params() } {
        if matches!(param.direction, Direction::ConstRef | Direction::Ref)
            && !param.no_diff
            && db.differential(param.ty).is_some()
        {
            let span = param.syntax.as_ref().map_or(db.decls[id].span, |syntax| syntax.span);
            db.error(
                codes::DIFFERENTIABLE_REFERENCE,
                span,
                "a differentiable parameter cannot be a reference; mark it `no_diff`",
            );
        }
    }
}

pub(super) fn check_differentiable_witness(db: &mut Program, requirement: DeclId, found: DeclId) {
    for derivative in [Derivative::Forward, Derivative::Backward] {
        if db.derives(requirement, derivative)
            && !db.decls[found].is_library()
            && !db.is_differentiable(found, derivative)
        {
            let message = format!("`{}` must be differentiable, as its interface requires", db.decls[found].name);
            return db.error(codes::WITNESS_NOT_DIFFERENTIABLE, db.decls[found].span, message);
        }
    }
}

/// Each differentiable field needs a place in a `Differential` that the user wrote.
pub(super) fn check_differential_fields(db: &mut Program, id: DeclId) {
    let own = db.self_type(id);
    if db.differential(own).is_some() && db.handle_differential(own).is_some() {
        let message = "a type cannot be both `IDifferentiable` and `IDifferentiablePtrType`";
        return db.error(codes::TWO_KINDS_OF_DIFFERENTIAL, db.decls[id].span, message);
    }
    let is_mapped = db
        .differential(own)
        .is_some_and(|differential| differential != own && db.as_named(differential, DeclKind::Struct).is_some());
    for (field, place) in db.fields(id).iter().zip(db.differential_fields(own)).filter(|_| is_mapped) {
        if let (Some(decl), None) = (field.decl, place)
            && !db.decls[decl].has(ModifierKind::NoDiff)
            && !db.decls[decl].is_marked(AttributeKind::DerivativeMember)
            && db.differential(field.ty).is_some()
        {
            let message = format!(
                "`Differential` has no field for `{}`; name one with `[DerivativeMember]`, or write `no_diff`",
                field.name
            );
            db.error(codes::UNMAPPED_FIELD, db.decls[decl].span, message);
        }
    }
}

pub(super) fn check_derivative_member(db: &mut Program, id: DeclId) {
    let owner = db.decls[id].parent;
    let Some(attribute) = db.decls[id].written(AttributeKind::DerivativeMember).cloned() else { return };
    if db.decls[id].kind != DeclKind::Field || owner.is_none() {
        return db.error(codes::MISPLACED_ATTRIBUTE, attribute.span, "`[DerivativeMember]` is only for fields");
    }
    let ty = db.declared_type(id);
    if ty != Ty::ERROR && db.differential_pair(ty).is_none() && !db.types.is_generic(ty) {
        return db.error(codes::NOT_DIFFERENTIABLE, attribute.span, format!("`{}` is not differentiable", db.show(ty)));
    }
    let Some(named) = attribute.args.first() else { return };
    let ast::ExprKind::Member(differential, name) = &named.kind else {
        let message = "`[DerivativeMember]` needs a field of the differential, as in `Differential.x`";
        return db.error(codes::UNMAPPED_FIELD, named.span, message);
    };
    let differential = db.checker().check_type(differential);
    if differential != Ty::ERROR && db.members(differential, name.symbol).is_empty() {
        let message = format!("`{}` has no member `{}`", db.show(differential), name.symbol);
        db.error(codes::NO_SUCH_MEMBER, name.span, message);
    }
}
