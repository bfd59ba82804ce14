//! Takes `[unroll]` off the loops whose count is not plainly constant. Here it is a hint, but DXC fails if it cannot obey.
//!
//! `[unroll(n)]` is no way out, since DXC would stop such a loop after `n` turns.

use crate::passes::simplify::SIMPLIFIED;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_base::{Map, Set};
use slang_ir::{Function, Hint, Inst, Label, Op, Stmt, Value, walk, walk_mut};

/// How far into an expression to look.
const DEPTH: u32 = 6;

pub const PASS: Pass = Pass::new("unrolling", run).needs(&[SIMPLIFIED]).leaves(&[UNROLLED_LOOPS_ARE_COUNTED]);

const UNROLLED_LOOPS_ARE_COUNTED: Fact = Fact {
    claim: "each loop that asks to be unrolled has steps at the end of its turns",
    test: Test::NoStatement(
        |_, stmt| matches!(stmt, Stmt::Loop { hint: Hint::Unroll, continuing, .. } if continuing.is_empty()),
    ),
};

fn run(cx: &mut Context) {
    for id in cx.module.reachable() {
        let (function, mut has_hint) = (&mut cx.module.functions[id], false);
        walk(&function.body, &mut |stmt| has_hint |= matches!(stmt, Stmt::Loop { hint: Hint::Unroll, .. }));
        if !has_hint {
            continue;
        }
        let counted = counted_loops(function);
        walk_mut(&mut function.body, &mut |stmt| match stmt {
            Stmt::Loop { label, hint: hint @ Hint::Unroll, .. } if !counted.contains(label) => *hint = Hint::None,
            _ => {}
        });
    }
}

fn counted_loops(function: &Function) -> Set<Label> {
    let mut finder = Finder { function, writes: Map::default(), counters: Vec::new(), counted: Set::default() };
    function.for_each_inst(&mut |_, inst| {
        for &arg in inst.args.iter().filter(|_| inst.op != Op::Load) {
            *finder.writes.entry(arg).or_insert(0) += 1;
        }
    });
    finder.block(&function.body);
    finder.counted
}

struct Finder<'a> {
    function: &'a Function,
    /// For each variable, how many instructions may change it.
    writes: Map<Value, u32>,
    /// Those of the loop in hand. An outer loop's do not count, since DXC unrolls the inner one first.
    counters: Vec<Value>,
    counted: Set<Label>,
}

impl<'a> Finder<'a> {
    fn block(&mut self, block: &[Stmt]) {
        for (position, stmt) in block.iter().enumerate() {
            if let Stmt::Loop { label, body, continuing, hint: Hint::Unroll, .. } = stmt {
                self.counters.clear();
                self.add_counters(&block[..position], continuing);
                let test = body.iter().find(|stmt| !matches!(stmt, Stmt::Eval(_)));
                if !self.counters.is_empty() && test.is_some_and(|test| self.is_constant_exit(test, *label)) {
                    self.counted.insert(*label);
                }
            }
            stmt.for_each_block(&mut |inner| self.block(inner));
        }
    }

    /// Adds the variables that start at a constant, and change only by constants at the end of each turn.
    fn add_counters(&mut self, before: &[Stmt], continuing: &[Stmt]) {
        for step in self.stores(continuing) {
            let counter = step.args[0];
            let is_local = self.function.inst(counter).is_some_and(|inst| inst.op == Op::Variable);
            let start = self.stores(before).into_iter().find(|store| store.args[0] == counter);
            if is_local && self.writes[&counter] == 2 && start.is_some_and(|it| self.is_constant(it.args[1], DEPTH)) {
                self.counters.push(counter);
                if !self.is_constant(step.args[1], DEPTH) {
                    self.counters.pop();
                }
            }
        }
    }

    fn stores(&self, block: &[Stmt]) -> Vec<&'a Inst> {
        let store = |stmt: &Stmt| match *stmt {
            Stmt::Eval(id) => Some(&self.function.insts[id]).filter(|inst| inst.op == Op::Store),
            _ => None,
        };
        block.iter().filter_mapped(store)
    }

    fn is_constant_exit(&self, test: &Stmt, label: Label) -> bool {
        matches!(test, Stmt::If { condition, otherwise, .. }
            if matches!(otherwise[..], [Stmt::Break(target)] if target == label) && self.is_constant(*condition, DEPTH))
    }

    fn is_constant(&self, value: Value, depth: u32) -> bool {
        match self.function.inst(value) {
            None => matches!(value, Value::Const(_)),
            Some(Inst { op: Op::Load, args, .. }) => self.counters.contains(&args[0]),
            Some(Inst { op: Op::Unary(_) | Op::Binary(_) | Op::Convert, args, .. }) => {
                depth > 0 && args.iter().all(|&arg| self.is_constant(arg, depth - 1))
            }
            Some(_) => false,
        }
    }
}
