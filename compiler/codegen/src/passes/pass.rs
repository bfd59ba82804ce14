//! A pass as data: what it needs of the IR, what it leaves, and how to tell that each of those holds.

use super::Context;
use slang_ir::{Function, GlobalId, Inst, Shorthand, Stmt, walk};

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
        Pass { needs, ..self }
    }

    pub const fn leaves(self, leaves: &'static [Fact]) -> Pass {
        Pass { leaves, ..self }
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

impl PartialEq for Fact {
    fn eq(&self, other: &Fact) -> bool {
        self.claim == other.claim
    }
}

impl Fact {
    /// The part of the module that shows the fact to be false, if one does.
    pub fn counterexample(&self, cx: &Context) -> Option<String> {
        let module = &cx.module;
        let functions = module.reachable();
        let first_function = |is_wrong: &dyn Fn(&Function) -> bool| {
            let wrong = functions.iter().find(|&&id| is_wrong(&module.functions[id]));
            wrong.map(|&id| module.function_text(id))
        };
        match self.test {
            Test::Module(holds) => (!holds(cx)).then(|| module.to_string()),
            Test::NoGlobal(is_wrong) => {
                let wrong = module.globals_used_by(&functions).into_iter().find(|&global| is_wrong(cx, global));
                wrong.map(|global| format!("the global `{}`", module.globals[global].name))
            }
            Test::NoFunction(is_wrong) => first_function(&|function| is_wrong(cx, function)),
            Test::NoStatement(is_wrong) => first_function(&|function| {
                let mut found = false;
                walk(&function.body, &mut |statement| found |= is_wrong(cx, statement));
                found
            }),
            Test::NoInstruction(is_wrong) => first_function(&|function| {
                let mut found = false;
                function.for_each_inst(&mut |_, inst| found |= is_wrong(cx, function, inst));
                found
            }),
        }
    }
}
