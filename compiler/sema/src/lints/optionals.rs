//! The value of an `Optional` that can never have one.

use crate::{Body, Builtin, Expr, ExprKind, Program, StmtKind, codes, walk_expressions, walk_statements};
use slang_base::lists::*;

/// Finds each local that starts as `none`, and is then used for its `value` and for nothing else.
pub(super) fn check_absent_values(db: &mut Program, body: &Body) {
    let mut absent = Vec::new();
    walk_statements(&body.statements, &mut |statement| {
        if let StmtKind::Let(local, Some(Expr { kind: ExprKind::Zero, ty, .. })) = statement.kind
            && db.builtin(ty) == Builtin::Optional
            && !body.locals[local].is_written
        {
            absent.push(local);
        }
    });
    for local in absent {
        let is_it = |expr: &Expr| matches!(expr.kind, ExprKind::Local(other) if other == local);
        let (mut uses, mut reads) = (0, Vec::new());
        walk_expressions(&body.statements, &mut |expr| match &expr.kind {
            ExprKind::Storage(call) if db.decls[call.callee.decl].name.as_str() == "value" => {
                reads.push_all(call.args.first().filter(|this| is_it(this)).map(|_| expr.span));
            }
            _ => uses += usize::from(is_it(expr)),
        });
        if let Some(&span) = reads.first().filter(|_| uses == reads.len()) {
            let message = format!("`{}` is always `none`, so it has no value", body.locals[local].name);
            db.error(codes::VALUE_OF_NONE, span, message);
        }
    }
}
