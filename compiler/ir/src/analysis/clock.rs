//! Answers whether some memory may have changed between two points of a function.

use super::{Effects, Memory};
use crate::{Function, InstId, Module, Stmt};
use slang_base::lists::*;

/// A point in a function, as the count of writes that come before it in the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(u32);

/// Knows when each kind of memory was last written.
///
/// It is told of writes in the order of the text, whichever branch they are in. So that earlier turns count, it is
/// also told of all the writes of a loop as that begins.
#[derive(Clone, Default)]
pub struct Clock {
    now: Moment,
    last_writes: [Moment; Memory::KINDS],
}

impl Clock {
    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn record(&mut self, written: Memory) {
        let kinds = written.kinds();
        if kinds == 0 {
            return;
        }
        self.now.0 += 1;
        for kind in 0..Memory::KINDS {
            if kinds >> kind & 1 != 0 {
                self.last_writes[kind] = self.now;
            }
        }
    }

    /// `since` must be a point whose values are still in scope.
    pub fn may_have_changed(&self, memory: Memory, since: Moment) -> bool {
        let kinds = memory.kinds();
        (0..Memory::KINDS).any(|kind| kinds >> kind & 1 != 0 && self.last_writes[kind] > since)
    }

    /// Visits each instruction of `function` in order, with the clock as that instruction leaves it.
    pub fn run_through(
        module: &Module,
        function: &Function,
        effects: &mut Effects,
        visit: &mut dyn FnMut(InstId, &Clock),
    ) {
        Clock::default().block(module, function, &function.body, effects, visit);
    }

    fn block(
        &mut self,
        module: &Module,
        function: &Function,
        block: &[Stmt],
        effects: &mut Effects,
        visit: &mut dyn FnMut(InstId, &Clock),
    ) {
        for stmt in block {
            match *stmt {
                Stmt::Eval(id) => {
                    self.record(effects.of_inst(module, function, &function.insts[id]).writes);
                    visit(id, self);
                    continue;
                }
                Stmt::Loop { .. } => self.record(effects.of_block(module, function, std::slice::from_ref(stmt)).writes),
                _ => {}
            }
            stmt.for_each_block(&mut |inner| self.block(module, function, inner, effects, visit));
        }
    }
}
