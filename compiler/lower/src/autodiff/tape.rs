//! What the forward sweep keeps for the reverse one.
//!
//! The reverse sweep is built first, and makes an entry when it first needs one; so nothing else is stored. An entry
//! made inside loops is an array with one index for each.

use super::Differentiator;
use super::forward::{Ending, Sweep};
use super::inlining::rebuild;
use crate::emit::Emit;
use slang_base::Map;
use slang_ir::{BinaryOp, Block, InstId, Label, Scalar, Stmt, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Entry {
    Value(InstId),
    Tangent(InstId),
    /// What a call's pointer argument pointed to before the call.
    Argument(InstId, u32),
    /// Whether control got to the statement at this address.
    Reached(usize),
    /// How many iterations began.
    Iterations(Label),
}

impl Entry {
    pub fn reached(statement: &Stmt) -> Entry {
        Entry::Reached(std::ptr::from_ref(statement).addr())
    }
}

#[derive(Default)]
pub(super) struct Tape {
    /// Declares the entries, and the adjoints.
    pub prologue: Block,
    variables: Map<Entry, Value>,
    /// In the forward sweep, the iteration counter of each enclosing loop that has one.
    counters: Vec<Value>,
    /// The room of each loop that only `[MaxIters]` bounds, and that may run longer all the same.
    pub unproven_bounds: Map<Label, u32>,
}

impl Tape {
    pub fn has(&self, entry: Entry) -> bool {
        self.variables.contains_key(&entry)
    }
}

/// A loop that the reverse sweep is inside of.
pub(super) struct Iteration {
    pub index: Value,
    /// How many iterations may begin.
    pub bound: u32,
}

impl Differentiator<'_, '_> {
    /// Runs `declare` at the start of the function.
    pub(super) fn in_prologue<T>(&mut self, tape: &mut Tape, declare: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(&mut self.draft.block, &mut tape.prologue);
        let result = declare(self);
        std::mem::swap(&mut self.draft.block, &mut tape.prologue);
        result
    }

    /// `loops` are those around the place where the entry is recorded.
    pub(super) fn recall(&mut self, tape: &mut Tape, entry: Entry, ty: Type, loops: &[Iteration]) -> Value {
        let variable =
            tape.variables.get(&entry).copied().unwrap_or_else(|| {
                let whole = loops
                    .iter()
                    .rev()
                    .fold(ty, |element, iteration| self.cx.module.types.array(element, iteration.bound));
                let is_counted = matches!(entry, Entry::Reached(_) | Entry::Iterations(_));
                let variable = self.in_prologue(tape, |this| {
                    if is_counted { this.zeroed_variable(whole) } else { this.b().variable(whole) }
                });
                tape.variables.insert(entry, variable);
                variable
            });
        let pointer =
            loops.iter().fold(variable, |pointer, iteration| self.b().element_pointer(pointer, iteration.index));
        self.b().load(pointer)
    }

    /// Stores the entry, if the reverse sweep asked for it.
    pub(super) fn record(&mut self, sweep: &Sweep, entry: Entry, value: impl FnOnce(&mut Self) -> Value) {
        let Ending::Reverse(_, tape) = &sweep.ending else { return };
        let Some(&variable) = tape.variables.get(&entry) else { return };
        let value = value(self);
        let mut b = self.b();
        let pointer = tape.counters.iter().fold(variable, |pointer, &counter| {
            let index = b.load(counter);
            b.element_pointer(pointer, index)
        });
        b.store(pointer, value);
    }

    /// Counts the iterations of a loop that is reversed.
    pub(super) fn sweep_loop(&mut self, sweep: &mut Sweep, label: Label, statement: &Stmt) -> Stmt {
        let is_reversed = matches!(&sweep.ending, Ending::Reverse(_, tape) if tape.has(Entry::Iterations(label)));
        let room = match &sweep.ending {
            Ending::Reverse(_, tape) => tape.unproven_bounds.get(&label).copied(),
            Ending::Return(_) => None,
        };
        let mut counting = Block::new();
        if is_reversed {
            let before_first = self.b().int(Scalar::I32, -1);
            let one = self.b().int(Scalar::I32, 1);
            let counter = self.b().variable_holding(before_first);
            counting = self.nested(|this| {
                let previous = this.b().load(counter);
                let mut index = this.b().binary(BinaryOp::Add, previous, one);
                // Turns past the promised count share the last entry, rather than write beyond it.
                if let Some(room) = room {
                    let mut b = this.b();
                    let room = b.int(Scalar::I32, room.into());
                    let fits = b.binary(BinaryOp::Less, index, room);
                    index = b.select(fits, index, previous);
                }
                this.b().store(counter, index);
                this.record(sweep, Entry::Iterations(label), |this| this.b().binary(BinaryOp::Add, index, one));
            });
            counters_of(sweep).into_iter().for_each(|counters| counters.push(counter));
        }
        let mut copied =
            rebuild(statement, None, &|label| label, &mut |inner| self.nested(|this| this.sweep(sweep, inner)));
        counters_of(sweep).filter(|_| is_reversed).map(Vec::pop);
        if let Stmt::Loop { body, .. } = &mut copied {
            body.splice(..0, counting);
        }
        copied
    }
}

fn counters_of<'a>(sweep: &'a mut Sweep) -> Option<&'a mut Vec<Value>> {
    if let Ending::Reverse(_, tape) = &mut sweep.ending { Some(&mut tape.counters) } else { None }
}
