//! A pass as data: what it needs of the IR, what it leaves, and how to tell that each of those holds.

use super::Context;
use slang_ir::{Function, GlobalId, Inst, Shorthand, Stmt};

/// Where nothing would test them, no pass names its facts, and so rustc makes no code for their tests.
const KEEPS_FACTS: bool = cfg!(feature = "inspect");

pub struct Pass {
    pub name: &'static str,
    /// Earlier passes in the target's list must have left these.
    pub needs: &'static [Fact],
    /// These hold from here on: no later pass may undo one.
    pub leaves: &'static [Fact],
    /// From here on the IR may have these forms, which only a writer reads.
    pub introduces: &'static [Shorthand],
    pub run: fn(&mut Context),
}

impl Pass {
    pub const fn new(name: &'static str, run: fn(&mut Context)) -> Pass {
        Pass { name, needs: &[], leaves: &[], introduces: &[], run }
    }

    pub const fn needs(self, needs: &'static [Fact]) -> Pass {
        if KEEPS_FACTS { Pass { needs, ..self } } else { self }
    }

    pub const fn leaves(self, leaves: &'static [Fact]) -> Pass {
        if KEEPS_FACTS { Pass { leaves, ..self } } else { self }
    }

    pub const fn introduces(self, introduces: &'static [Shorthand]) -> Pass {
        Pass { introduces, ..self }
    }
}

/// Something true of a whole module. Each is declared beside the pass that brings it about.
#[derive(Clone, Copy)]
pub struct Fact {
    /// A clause that says what holds, and tells this fact from the others.
    pub claim: &'static str,
    pub test: Test,
}

/// Only what the entry points and exports reach is tested.
#[derive(Clone, Copy)]
pub enum Test {
    Module(fn(&Context) -> bool),
    NoGlobal(fn(&Context, GlobalId) -> bool),
    NoFunction(fn(&Context, &Function) -> bool),
    NoStatement(fn(&Context, &Stmt) -> bool),
    NoInstruction(fn(&Context, &Function, &Inst) -> bool),
}
