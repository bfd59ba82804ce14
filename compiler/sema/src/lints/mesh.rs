//! A mesh shader's outputs can be written, and nothing else.

use crate::db::is_mesh_array;
use crate::{Body, DeclId, Direction, Expr, ExprKind, LocalId, Program, StmtKind, codes, walk_statements};
use slang_base::lists::*;

pub(super) fn check_mesh_outputs(db: &mut Program, id: DeclId, body: &Body) {
    let signature = db.signature(id);
    let is_output =
        |param: &&crate::Parameter| db.is_mesh_output(param.ty) || param.syntax.as_deref().is_some_and(is_mesh_array);
    let outputs: Vec<LocalId> =
        signature.params.iter().enumerate().filter(|entry| is_output(&entry.1)).mapped(|entry| LocalId::new(entry.0));
    if !outputs.is_empty() {
        walk_statements(&body.statements, &mut |statement| match &statement.kind {
            // slangc lets a copy pass that nothing uses.
            StmtKind::Let(copy, Some(value))
                if !body.locals[*copy].is_used
                    && matches!(value.root().kind, ExprKind::Local(_) | ExprKind::Storage(_)) => {}
            _ => statement.each_part(&mut |expr| report_reads(db, expr, &outputs), &mut |_| {}),
        });
    }
}

fn report_reads(db: &mut Program, expr: &Expr, outputs: &[LocalId]) {
    match &expr.kind {
        ExprKind::Local(local) if outputs.contains(local) => {
            db.error(codes::MESH_OUTPUT_READ, expr.span, "a mesh shader's output cannot be read or copied");
        }
        ExprKind::Assign(place, value) => {
            report_reads_in_place(db, place, outputs);
            report_reads(db, value, outputs);
        }
        ExprKind::Call(call) => {
            let signature = db.derived_signature(call.callee.decl, &call.callee.derivatives);
            for (arg, param) in call.args.iter().zip(&signature.params) {
                if param.direction == Direction::Out {
                    report_reads_in_place(db, arg, outputs)
                } else {
                    report_reads(db, arg, outputs)
                }
            }
        }
        _ => expr.each_operand(&mut |operand| report_reads(db, operand, outputs)),
    }
}

/// What is written to is not read, but its indices are.
fn report_reads_in_place(db: &mut Program, place: &Expr, outputs: &[LocalId]) {
    let mut is_first = true;
    place.each_operand(&mut |operand| {
        if std::mem::take(&mut is_first) {
            report_reads_in_place(db, operand, outputs)
        } else {
            report_reads(db, operand, outputs)
        }
    });
}
