//! Copies control flow: constant branches, inlined returns and unrolled loops.

use super::{Frame, Simplifier};
use crate::codes;
use slang_base::{Span, limits};
use slang_ir::{Block, Builder, Case, FuncId, Hint, InstId, Label, Stmt, Type, Value, entered_case, walk};

/// What a `return` becomes.
#[derive(Clone, Copy)]
pub enum Exit {
    Return,
    /// It is the inlined function's last statement, and leaves its value here.
    AtEnd(Option<Value>),
    /// It stores its value in the variable, and breaks.
    Break(Label, Option<Value>),
}

impl Simplifier<'_> {
    pub(super) fn block(&mut self, b: &mut Builder, frame: &mut Frame, block: &[Stmt]) {
        for stmt in block {
            if let Stmt::Eval(id) = *stmt {
                frame.values.as_mut_slice()[id.index()] = self.inst(b, frame, &frame.source.insts[id]);
            } else {
                self.statement(b, frame, stmt);
            }
            if b.has_exited() {
                break;
            }
        }
    }

    fn statement(&mut self, b: &mut Builder, frame: &mut Frame, stmt: &Stmt) {
        let mut changed = Vec::new();
        match stmt {
            Stmt::If { condition, then, otherwise, hint } => {
                let condition = frame.get(b, *condition);
                if let Some(holds) = b.as_int(condition) {
                    return self.block(b, frame, if holds != 0 { then } else { otherwise });
                }
                let then = self.branch(b, frame, then, &mut changed);
                let otherwise = self.branch(b, frame, otherwise, &mut changed);
                b.push(Stmt::If { condition, then, otherwise, hint: *hint });
            }
            Stmt::Loop { label, body, continuing, hint: Hint::ForceUnroll, span, .. } => {
                self.unroll(b, frame, *label, [body, continuing], span.or(frame.span));
            }
            Stmt::Loop { label: old, body, continuing, hint, max_iterations, span } => {
                self.enter_loop(b, frame, stmt);
                let label = self.new_label(b);
                frame.labels[old.index()] = (label, None);
                let mut body = self.branch(b, frame, body, &mut changed);
                if matches!(body.last(), Some(Stmt::Continue(target)) if *target == label) {
                    body.pop();
                }
                let mut continuing = self.branch(b, frame, continuing, &mut changed);
                if let Some(exit) = continuing.pop_if(|stmt| stmt.is_exit()) {
                    let condition = b.bool(false);
                    continuing.push(Stmt::If {
                        condition,
                        then: Block::new(),
                        otherwise: vec![exit],
                        hint: Hint::None,
                    });
                }
                let (hint, max_iterations, span) = (*hint, *max_iterations, span.or(frame.span));
                b.push(Stmt::Loop { label, body, continuing, hint, max_iterations, span });
            }
            Stmt::Switch { label, selector, cases } => {
                let selector = frame.get(b, *selector);
                self.switch(b, frame, *label, selector, cases);
            }
            Stmt::Labelled { label: old, body } => self.labelled(b, |this, b, label| {
                frame.labels[old.index()] = (label, None);
                this.block(b, frame, body);
            }),
            Stmt::Break(label) => self.leave(b, frame.labels[label.index()].0),
            Stmt::Continue(label) => match frame.labels[label.index()] {
                (_, Some(iteration)) => self.leave(b, iteration),
                (label, None) => b.push(Stmt::Continue(label)),
            },
            Stmt::Return(value) => {
                let value = value.map(|value| frame.get(b, value));
                match frame.exit {
                    Exit::Return => b.push(Stmt::Return(value)),
                    Exit::AtEnd(_) => frame.exit = Exit::AtEnd(value),
                    Exit::Break(label, result) => {
                        if let (Some(result), Some(value)) = (result, value) {
                            self.store(b, result, value);
                        }
                        self.leave(b, label);
                    }
                }
            }
            Stmt::Eval(_) | Stmt::Unreachable => b.push(stmt.clone()),
        }
        self.forget_all(changed);
    }

    fn forget_all(&mut self, variables: Vec<InstId>) {
        for variable in variables {
            self.variables.forget(variable);
        }
    }

    /// Copies a block that may not run.
    fn branch(&mut self, b: &mut Builder, frame: &mut Frame, block: &[Stmt], changed: &mut Vec<InstId>) -> Block {
        if block.is_empty() {
            return Block::new();
        }
        let scope = self.variables.open();
        let block = b.nested(|b| {
            b.draft.block.reserve(block.len());
            self.block(b, frame, block);
        });
        self.variables.undo(scope, changed);
        block
    }

    fn switch(&mut self, b: &mut Builder, frame: &mut Frame, old: Label, selector: Value, cases: &[Case]) {
        if let Some(selector) = b.as_int(selector) {
            return self.labelled(b, |this, b, label| {
                frame.labels[old.index()] = (label, None);
                for case in &cases[entered_case(cases, selector)..] {
                    if !b.has_exited() {
                        this.block(b, frame, &case.body);
                    }
                }
            });
        }
        let label = self.new_label(b);
        frame.labels[old.index()] = (label, None);
        let (mut copies, mut changed) = (Vec::with_capacity(cases.len()), Vec::new());
        for case in cases {
            let body = self.branch(b, frame, &case.body, &mut changed);
            if !body.last().is_some_and(Stmt::is_exit) {
                self.forget_all(std::mem::take(&mut changed));
            }
            copies.push(Case { values: case.values.clone(), is_default: case.is_default, body });
        }
        self.forget_all(changed);
        b.push(Stmt::Switch { label, selector, cases: copies });
    }

    fn new_label(&mut self, b: &mut Builder) -> Label {
        let label = b.draft.function.new_label();
        self.break_counts.resize(label.index() + 1, 0);
        label
    }

    fn leave(&mut self, b: &mut Builder, label: Label) {
        self.break_counts[label.index()] += 1;
        b.push(Stmt::Break(label));
    }

    /// Emits a labelled block, or only its contents if nothing leaves it early.
    fn labelled(&mut self, b: &mut Builder, fill: impl FnOnce(&mut Self, &mut Builder, Label)) {
        let label = self.new_label(b);
        let scope = self.variables.open();
        let mut body = b.nested(|b| fill(self, b, label));
        if matches!(body.last(), Some(Stmt::Break(target)) if *target == label) {
            body.pop();
            self.break_counts[label.index()] -= 1;
        }
        if self.break_counts[label.index()] == 0 {
            self.variables.keep(scope);
            return b.draft.block.append(&mut body);
        }
        let mut changed = Vec::new();
        self.variables.undo(scope, &mut changed);
        self.forget_all(changed);
        b.push(Stmt::Labelled { label, body });
    }

    fn unroll(&mut self, b: &mut Builder, frame: &mut Frame, old: Label, [body, continuing]: [&Block; 2], span: Span) {
        let mut size = 0;
        [body, continuing].into_iter().for_each(|block| walk(block, &mut |_| size += 1));
        self.labelled(b, |this, b, end| {
            for _ in 0..=limits::UNROLLED_ITERATIONS {
                this.labelled(b, |this, b, iteration| {
                    frame.labels[old.index()] = (end, Some(iteration));
                    this.block(b, frame, body);
                });
                if !b.has_exited() {
                    this.block(b, frame, continuing);
                }
                if b.has_exited() || !this.spend(size, span) {
                    return;
                }
            }
            *this.budget = 0;
            let limit = limits::UNROLLED_ITERATIONS;
            let message = format!("cannot unroll this loop: it is not known to end within {limit} iterations");
            this.diagnostics.error(codes::CANNOT_UNROLL, span, message);
        });
    }

    /// Whether that many more statements may be copied.
    pub(super) fn spend(&mut self, statements: usize, span: Span) -> bool {
        let had_any = *self.budget > 0;
        *self.budget = self.budget.saturating_sub(statements + 1);
        if had_any && *self.budget == 0 {
            let limit = limits::COPIED_STATEMENTS;
            let message =
                format!("inlining, unrolling and specialising copy more than the limit of {limit} statements");
            self.diagnostics.error(codes::CANNOT_UNROLL, span, message);
        }
        *self.budget > 0
    }

    pub(super) fn inline(&mut self, b: &mut Builder, callee: FuncId, args: Vec<Value>) -> Option<Value> {
        let span = b.draft.span;
        if !self.spend(b.module.functions[callee].insts.len(), span) {
            return Some(b.zero(b.module.functions[callee].result));
        }
        let source = b.module.take_function(callee);
        if let Some(span) = source.annotations.precise {
            b.draft.function.annotations.precise.get_or_insert(span);
        }
        let mut frame = Frame::new(&source, args, Exit::AtEnd(None), span);
        let result = if source.returns_only_at_end() {
            self.block(b, &mut frame, &source.body);
            if let Exit::AtEnd(result) = frame.exit { result } else { None }
        } else {
            let result = (source.result != Type::VOID).then(|| b.variable(source.result));
            self.labelled(b, |this, b, label| {
                frame.exit = Exit::Break(label, result);
                this.block(b, &mut frame, &source.body);
            });
            b.draft.span = span;
            result.map(|result| self.load(b, result))
        };
        // A function that never returns leaves no value, and nothing after its call is reached.
        let result = result.or_else(|| (source.result != Type::VOID).then(|| b.zero(source.result)));
        b.module.functions[callee] = source;
        result
    }
}
