//! A mesh shader's outputs can be written, and nothing else.

use crate::rules::is_mesh_array;
use crate::{Body, DeclId, Direction, Expr, ExprKind, LocalId, Program, StmtKind, codes, walk_statements};

impl Program {
    pub(super) fn check_mesh_outputs(&mut self, id: DeclId, body: &Body) {
        let signature = self.signature(id);
        let is_output = |param: &&crate::Parameter| {
            self.is_mesh_output(param.ty) || param.syntax.as_deref().is_some_and(is_mesh_array)
        };
        let outputs: Vec<LocalId> = signature
            .params
            .iter()
            .enumerate()
            .filter(|entry| is_output(&entry.1))
            .map(|entry| LocalId::new(entry.0))
            .collect();
        if !outputs.is_empty() {
            walk_statements(&body.statements, &mut |statement| match &statement.kind {
                // slangc lets a copy pass that nothing uses.
                StmtKind::Let(copy, Some(value))
                    if !body.locals[*copy].is_used
                        && matches!(value.root().kind, ExprKind::Local(_) | ExprKind::Storage(_)) => {}
                _ => statement.each_part(&mut |expr| self.report_reads(expr, &outputs), &mut |_| {}),
            });
        }
    }

    fn report_reads(&mut self, expr: &Expr, outputs: &[LocalId]) {
        match &expr.kind {
            ExprKind::Local(local) if outputs.contains(local) => {
                self.error(codes::MESH_OUTPUT_READ, expr.span, "a mesh shader's output cannot be read or copied");
            }
            ExprKind::Assign(place, value) => {
                self.report_reads_in_place(place, outputs);
                self.report_reads(value, outputs);
            }
            ExprKind::Call(call) => {
                let signature = self.derived_signature(call.callee.decl, &call.callee.derivatives);
                for (arg, param) in call.args.iter().zip(&signature.params) {
                    if param.direction == Direction::Out {
                        self.report_reads_in_place(arg, outputs)
                    } else {
                        self.report_reads(arg, outputs)
                    }
                }
            }
            _ => expr.each_operand(&mut |operand| self.report_reads(operand, outputs)),
        }
    }

    /// What is written to is not read, but its indices are.
    fn report_reads_in_place(&mut self, place: &Expr, outputs: &[LocalId]) {
        let mut is_first = true;
        place.each_operand(&mut |operand| {
            if std::mem::take(&mut is_first) {
                self.report_reads_in_place(operand, outputs)
            } else {
                self.report_reads(operand, outputs)
            }
        });
    }
}
