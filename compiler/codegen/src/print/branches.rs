//! `if` and `switch`.

use super::schedule::Placement;
use super::tree::{self, Arm, Block};
use super::{Expr, Printer, Statement};
use slang_base::lists::*;
use slang_ir::{Case, Hint, Op, Scalar, Stmt, UnaryOp, Value};

impl Printer<'_> {
    pub(super) fn branch(&mut self, condition: Value, then: &[Stmt], otherwise: &[Stmt], hint: Hint) {
        let mut then = self.visible(then);
        let mut otherwise = self.visible(otherwise);
        let test = if then.is_empty() && !otherwise.is_empty() {
            std::mem::swap(&mut then, &mut otherwise);
            self.negated(condition)
        } else {
            self.value(condition)
        };
        let hint = self.hint(hint);
        self.chain(hint, test, then, otherwise);
    }

    /// Emits an `if`, with an `else if` for as long as all that the `else` holds is another `if`.
    fn chain(&mut self, hint: &'static str, test: Expr, then: &[Stmt], mut rest: &[Stmt]) {
        let mut arms = vec![self.arm(test, then)];
        let otherwise = loop {
            let [Stmt::If { condition, then, otherwise, hint: Hint::None }] = rest else {
                break self.nested(|p| p.statements(rest));
            };
            let (mut setup, test) = self.nested_with(|p| p.value(*condition));
            rest = self.visible(otherwise);
            if !setup.is_empty() {
                // The test has statements of its own, which only the inside of an `else` has room for.
                setup.extend(self.nested(|p| p.chain("", test, then, rest)));
                break setup;
            }
            arms.push(self.arm(test, then));
        };
        let span = arms[0].span;
        self.block.push(Statement::If { hint, arms, otherwise }.at(span));
    }

    fn arm(&mut self, test: Expr, body: &[Stmt]) -> Arm {
        Arm { test, span: self.take_span(), body: self.nested(|p| p.statements(body)) }
    }

    fn negated(&mut self, condition: Value) -> Expr {
        match condition {
            Value::Inst(id)
                if self.current().insts[id].op == Op::Unary(UnaryOp::Not)
                    && self.placement(id) == Placement::Inline =>
            {
                self.value(self.current().insts[id].args[0])
            }
            _ => self.value(condition).logical_not(),
        }
    }

    pub(super) fn hint(&mut self, hint: Hint) -> &'static str {
        if hint == Hint::None { "" } else { self.dialect.hint(self, hint) }
    }

    pub(super) fn switch(&mut self, selector: Value, cases: &[Case]) {
        // No language switches on anything narrower than an `int`.
        let scalar = match self.shape_of(selector).0 {
            wide @ (Scalar::I64 | Scalar::U64 | Scalar::U32) => wide,
            _ => Scalar::I32,
        };
        let selector = self.value_as(selector, scalar);
        let span = self.take_span();
        let falls_through = self.syntax.cases_fall_through;
        let mut printed = Vec::with_capacity(cases.len() + 1);
        for (index, case) in cases.iter().enumerate() {
            printed.push(tree::Case {
                values: case.values.iter().mapped(|&value| self.integer(scalar, value)),
                is_default: case.is_default,
                body: self.case_body(&case.body, index + 1 == cases.len()),
            });
        }
        if !falls_through && !cases.iter().any(|case| case.is_default) {
            printed.push(tree::Case { values: Vec::new(), is_default: true, body: Block::new() });
        }
        self.block.push(Statement::Switch { selector, cases: printed, joins_labels: !falls_through }.at(span));
    }

    fn case_body(&mut self, body: &[Stmt], is_last: bool) -> Block {
        self.nested(|p| match body {
            [rest @ .., Stmt::Break(_)] if !p.syntax.cases_fall_through => p.statements(rest),
            _ => {
                p.statements(body);
                // GLSL refuses a last case with nothing in it.
                if p.syntax.cases_fall_through && is_last && !body.last().is_some_and(Stmt::is_exit) {
                    p.emit(Statement::Break);
                }
            }
        })
    }
}
