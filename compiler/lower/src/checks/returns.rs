//! Finds functions that can end without their value, once constants have decided which branches exist.

use slang_base::lists::*;
use slang_ir::{Function, Label, Op, Stmt};

/// A loop that has a `return` gets the benefit of the doubt.
pub fn runs_off_end(function: &Function, block: &[Stmt]) -> bool {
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
