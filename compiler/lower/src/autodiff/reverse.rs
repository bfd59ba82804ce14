//! The backward derivative: a forward sweep that keeps a tape, then the same statements from last to first.
//!
//! Control flow needs no analysis. Whatever follows a statement that may exit is reversed only if the tape says that
//! it was reached, and a loop is reversed once for each iteration that began.

use super::Differentiator;
use super::activity::Activity;
use super::bounds::{Bound, iteration_bounds};
use super::forward::{Ending, Sweep};
use super::signatures::{TrackedSignature, is_copied};
use super::tape::{Entry, Iteration, Tape};
use crate::codes;
use crate::emit::{Emit, may_exit};
use slang_base::lists::*;
use slang_base::{Map, Set};
use slang_ir::{BinaryOp, Block, Direction, FuncId, Function, InstId, Label, Scalar, Stmt, Type, Value};
use slang_sema::Derivative;

pub(super) struct Reverse<'s> {
    pub source: &'s Function,
    pub activity: &'s Activity,
    pub tape: Tape,
    pub loops: Vec<Iteration>,
    /// The variable that gathers each value's adjoint. For a pointer, it mirrors the memory.
    pub adjoints: Map<Value, Value>,
    /// The values whose adjoints have been added to.
    pub touched: Set<Value>,
    /// The tangents of the parameters that are handles.
    pub handles: Map<Value, Value>,
    /// How many loops are around each instruction.
    depths: Map<InstId, usize>,
    bounds: Map<Label, Bound>,
    result: Option<Value>,
}

impl Reverse<'_> {
    pub fn depth_of(&self, value: Value) -> usize {
        if let Value::Inst(inst) = value { self.depths[&inst] } else { 0 }
    }
}

fn note_depths(block: &[Stmt], depth: usize, depths: &mut Map<InstId, usize>) {
    for statement in block {
        if let Stmt::Eval(inst) = statement {
            depths.insert(*inst, depth);
        }
        statement.for_each_block(&mut |inner| {
            note_depths(inner, depth + usize::from(matches!(statement, Stmt::Loop { .. })), depths)
        });
    }
}

impl Differentiator<'_, '_> {
    pub(super) fn backward_body(&mut self, body: FuncId, signature: &TrackedSignature) {
        let prepared = self.cx.prepare(body, Derivative::Backward);
        let source = &prepared.function;
        let activity = self.cx.activity(&prepared, signature, Derivative::Backward);
        self.draft.function.label_count = source.label_count;
        let mut reverse = Reverse {
            source,
            activity: &activity,
            tape: Tape::default(),
            loops: Vec::new(),
            adjoints: Map::default(),
            touched: Set::default(),
            handles: Map::default(),
            depths: Map::default(),
            bounds: iteration_bounds(&self.cx.module, source),
            result: signature.result.filter(|result| !result.is_handle).map(|_| signature.result_companion()),
        };
        note_depths(&source.body, 0, &mut reverse.depths);
        let mut values = Map::default();
        let mut tangents = Map::default();
        for (((param, tracked), companion), index) in
            source.params.iter().zip(&signature.params).zip(signature.companions()).zip(0..)
        {
            let own = Value::Param(index);
            let is_handle = tracked.is_some_and(|tracked| tracked.is_handle);
            values.extend(is_copied(param, tracked.is_some()).then(|| (own, self.b().variable_holding(own))));
            match companion {
                Some(tangent) if is_handle => {
                    reverse.handles.insert(own, tangent);
                    tangents.insert(
                        own,
                        if param.direction == Direction::In { tangent } else { self.b().variable_holding(tangent) },
                    );
                }
                Some(adjoint) => {
                    reverse.adjoints.insert(own, adjoint);
                    reverse.touched.insert(own);
                }
                None => {}
            }
        }
        let backwards = self.nested(|this| this.reverse_block(&mut reverse, &source.body));
        self.draft.block.append(&mut reverse.tape.prologue);
        let end = self.draft.function.new_label();
        let ending = Ending::Reverse(end, &mut reverse.tape);
        let mut sweep =
            Sweep { source, activity: &activity, values, tangents, ending, handed_over: prepared.handed_over };
        let mut forwards = self.nested(|this| this.sweep(&mut sweep, &source.body));
        forwards.pop_if(|last| matches!(last, Stmt::Break(label) if *label == end));
        self.push_labelled(end, forwards);
        self.draft.block.extend(backwards);
    }

    fn reverse_block(&mut self, reverse: &mut Reverse, block: &[Stmt]) {
        let outer = std::mem::take(&mut self.draft.block);
        for (position, statement) in block.iter().enumerate().rev() {
            self.reverse_statement(reverse, statement);
            if position > 0 && may_exit(&block[position - 1]) {
                let rest = std::mem::take(&mut self.draft.block);
                self.if_reached(reverse, statement, rest);
            }
        }
        let reversed = std::mem::replace(&mut self.draft.block, outer);
        self.draft.block.extend(reversed);
    }

    fn if_reached(&mut self, reverse: &mut Reverse, statement: &Stmt, reversed: Block) {
        if !reversed.is_empty() {
            let reached = self.recall(&mut reverse.tape, Entry::reached(statement), Type::BOOL, &reverse.loops);
            self.b().branch(reached, reversed, Block::new());
        }
    }

    /// For a block that control may not have entered.
    fn reverse_if_entered(&mut self, reverse: &mut Reverse, block: &[Stmt]) {
        if let Some(first) = block.first() {
            let reversed = self.nested(|this| this.reverse_block(reverse, block));
            self.if_reached(reverse, first, reversed);
        }
    }

    fn reverse_statement(&mut self, reverse: &mut Reverse, statement: &Stmt) {
        match statement {
            Stmt::Eval(inst) => {
                self.cx.span = reverse.source.insts[*inst].span;
                self.reverse_inst(reverse, *inst);
            }
            Stmt::If { condition, then, otherwise, .. } => {
                let [then, otherwise] =
                    [then, otherwise].map_each(|side| self.nested(|this| this.reverse_block(reverse, side)));
                if !then.is_empty() || !otherwise.is_empty() {
                    let condition = self.primal(reverse, *condition);
                    self.b().branch(condition, then, otherwise);
                }
            }
            Stmt::Loop { .. } => self.reverse_loop(reverse, statement),
            Stmt::Switch { cases, .. } => {
                cases.iter().rev().for_each(|case| self.reverse_if_entered(reverse, &case.body))
            }
            Stmt::Labelled { body, .. } => self.reverse_block(reverse, body),
            Stmt::Return(Some(value)) => {
                reverse.result.into_iter().for_each(|adjoint| self.accumulate(reverse, *value, adjoint))
            }
            _ => {}
        }
    }

    fn reverse_loop(&mut self, reverse: &mut Reverse, statement: &Stmt) {
        let Stmt::Loop { label, body, continuing, span, .. } = statement else { return };
        let mut is_active = false;
        let bound = reverse.bounds.get(label).copied();
        slang_ir::walk(std::slice::from_ref(statement), &mut |part| {
            is_active |= match part {
                Stmt::Eval(inst) => {
                    reverse.activity.calls.contains(inst)
                        || reverse.source.insts[*inst].args.iter().any(|&arg| reverse.activity.has(arg))
                }
                _ => part.operand().is_some_and(|value| reverse.activity.has(value)),
            };
        });
        if !is_active {
            return;
        }
        if bound.is_none() {
            self.cx.span = *span;
            self.cx.error(
                codes::UNBOUNDED_LOOP,
                "the backward derivative must know how often this loop can run; add `[MaxIters(n)]`",
            );
        }
        // The last iteration to begin may only find that the loop is over.
        let is_proven = bound.is_none_or(|bound| bound.is_proven);
        let bound = bound.map_or(0, |bound| bound.iterations).saturating_add(1);
        reverse.tape.unproven_bounds.extend((!is_proven).then_some((*label, bound)));
        let count = self.recall(&mut reverse.tape, Entry::Iterations(*label), Type::INT, &reverse.loops);
        self.count_up_to(count, |this, done| {
            let one = this.b().int(Scalar::I32, 1);
            let last = this.b().binary(BinaryOp::Subtract, count, one);
            reverse.loops.push(Iteration { index: this.b().binary(BinaryOp::Subtract, last, done), bound });
            this.reverse_if_entered(reverse, continuing);
            this.reverse_block(reverse, body);
            reverse.loops.pop();
        });
        if let Some(Stmt::Loop { max_iterations, .. }) = self.draft.block.last_mut() {
            *max_iterations = Some(bound);
        }
    }
}
