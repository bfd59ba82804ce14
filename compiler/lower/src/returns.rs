//! Finds functions that can end without their value, once constants have decided which branches exist.

use crate::{Lowerer, codes};
use slang_ir::{Function, Label, Op, Stmt, Target};
use slang_sema::Body;

impl Lowerer<'_> {
    /// HLSL, MSL and C++ make do with the checker's warning, as with slangc.
    pub fn check_returns(&mut self, body: &Body) {
        let is_strict = matches!(self.module.target, Target::SpirV | Target::Glsl | Target::Wgsl);
        let function = &self.draft.function;
        if body.statements.is_empty()
            || (is_strict && body.may_run_off_end.get() && runs_off_end(function, &self.draft.block))
        {
            let message = format!("`{}` can reach its end without returning a value", function.name);
            self.program.diagnostics.error(codes::MISSING_RETURN, function.span.or(self.blame()), message);
        }
    }
}

/// A loop that has a `return` gets the benefit of the doubt.
fn runs_off_end(function: &Function, block: &[Stmt]) -> bool {
    let has = |statement: &Stmt, test: &dyn Fn(&Stmt) -> bool| {
        let mut found = false;
        slang_ir::walk(std::slice::from_ref(statement), &mut |inner| found |= test(inner));
        found
    };
    block.iter().rev().all(|statement| {
        let is_left = |label: &Label| has(statement, &|inner| matches!(inner, Stmt::Break(target) if target == label));
        match statement {
            Stmt::Eval(inst) => function.insts[*inst].op != Op::Discard,
            Stmt::If { then, otherwise, .. } => runs_off_end(function, otherwise) || runs_off_end(function, then),
            Stmt::Labelled { label, body } => runs_off_end(function, body) || is_left(label),
            Stmt::Loop { label, .. } => is_left(label) && !has(statement, &|inner| matches!(inner, Stmt::Return(_))),
            Stmt::Switch { label, cases, .. } => {
                !cases.iter().any(|case| case.is_default)
                    || cases.last().is_some_and(|last| runs_off_end(function, &last.body))
                    || is_left(label)
            }
            _ => !statement.is_exit(),
        }
    })
}
