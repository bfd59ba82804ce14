//! Slips in the head of a `for` loop that keep it from ending.

use slang_base::Arena;
use slang_base::lists::*;
use slang_syntax::ast::BinaryOp;

use crate::{Expr, ExprKind, Local, LocalId, Program, Stmt, StmtKind, codes, walk_expressions};

/// `statements` are what a `for` becomes: its initialiser, and then the loop.
pub(crate) fn check_counter(db: &mut Program, locals: &Arena<LocalId, Local>, statements: &[Stmt]) {
    let [Stmt { kind: StmtKind::Let(counter, _), .. }, Stmt { kind: StmtKind::Loop(repeated), .. }] = statements else {
        return;
    };
    let Some((condition, step)) = repeated.condition.as_ref().zip(repeated.step.as_ref()) else { return };
    let (ExprKind::Binary(test, tested, limit), ExprKind::Modify { place, value, .. }) = (&condition.kind, &step.kind)
    else {
        return;
    };
    let (ExprKind::Local(stepped), ExprKind::Binary(change, _, amount)) = (&place.kind, &value.kind) else { return };
    if !is_local(tested, *counter) || !matches!(limit.kind, ExprKind::Int(_)) || is_written(&repeated.body, *counter) {
        return;
    }
    let name = locals[*counter].name;
    if stepped != counter {
        let message = format!("this steps `{}`, but the loop tests `{name}`", locals[*stepped].name);
        return db.warning(codes::WRONG_COUNTER, step.span, message);
    }
    let is_away = matches!(
        (test, change),
        (BinaryOp::Lt | BinaryOp::Le, BinaryOp::Sub) | (BinaryOp::Gt | BinaryOp::Ge, BinaryOp::Add)
    );
    // An unsigned counter may be meant to wrap around.
    let is_signed = db.types.as_scalar(tested.ty).is_some_and(|scalar| scalar.unsigned() != scalar);
    if is_away && is_signed && matches!(amount.kind, ExprKind::Int(1..)) {
        db.warning(codes::COUNTER_RUNS_AWAY, step.span, format!("this moves `{name}` away from the loop's limit"));
    }
}

fn is_local(value: &Expr, wanted: LocalId) -> bool {
    matches!(value.kind, ExprKind::Local(local) if local == wanted)
}

fn is_written(body: &[Stmt], local: LocalId) -> bool {
    let mut found = false;
    walk_expressions(body, &mut |expr| match &expr.kind {
        ExprKind::Assign(place, _) | ExprKind::Modify { place, .. } => found |= is_local(place, local),
        ExprKind::Call(call) => found |= call.args.iter().any(|arg| is_local(arg, local)),
        _ => {}
    });
    found
}
