//! Lays out as a flat sequence the `if`s of a function that nests deeper than a target allows.
//!
//! Each branch gets a flag that says whether it was taken, and its statements run under a test of that flag alone:
//!
//! ```text
//! if (a) { x; if (b) { y; } z; }    →    p = a; q = false; if (p) { x; q = b; } if (q) { y; } if (p) { z; }
//! ```
//!
//! Loops and switches stay as they are.

use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{AddressSpace, Args, Block, Builder, Function, InstId, Op, Stmt, UnaryOp, Value};

/// An `if` with no more levels than this is left alone, even in a function that is flattened.
const KEPT_LEVELS: u32 = 8;

/// How deep a target lets blocks nest, with room for those that the pass for exits adds later.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Where an `else if` stays on the level of its `if`.
    pub printed: Option<u32>,
    /// Where each `else if` is one level more.
    pub chained: Option<u32>,
}

impl Limits {
    /// DXC takes far longer over flags than over a chain of `else if`, so no chain is too long.
    pub const C: Limits = Limits { printed: Some(200), chained: None };
    /// SPIR-V allows 1,023 levels, and has no `else if`.
    pub const SPIRV: Limits = Limits { printed: None, chained: Some(900) };
    pub const GLSL: Limits = Limits { printed: Limits::C.printed, chained: Limits::SPIRV.chained };
}

pub const PASS: Pass =
    Pass::new("nesting", |cx| run(cx, Limits::C)).needs(&[POINTERS_HAVE_SPACES]).leaves(&[BRANCHES_ARE_SHALLOW]);

const BRANCHES_ARE_SHALLOW: Fact = Fact {
    claim: "no 1,024 `if`s lie each directly in the first branch of the last",
    test: Test::NoStatement(|_, stmt| has_first_branches_deeper_than(stmt, 1023)),
};

fn has_first_branches_deeper_than(stmt: &Stmt, levels: u32) -> bool {
    let Stmt::If { then, .. } = stmt else { return false };
    levels == 0 || then.iter().any(|inner| has_first_branches_deeper_than(inner, levels - 1))
}

fn is_deeper_than(stmt: &Stmt, levels: u32) -> bool {
    let mut found = false;
    if !matches!(stmt, Stmt::Eval(_)) {
        stmt.for_each_block(&mut |block| {
            found = found || levels == 0 || block.iter().any(|inner| is_deeper_than(inner, levels - 1));
        });
    }
    found
}

/// As [`is_deeper_than`], where an `else if` stays on the level of its `if`.
fn is_printed_deeper_than(function: &Function, mut stmt: &Stmt, levels: u32) -> bool {
    let is_too_deep =
        |block: &Block| levels == 0 || block.iter().any(|inner| is_printed_deeper_than(function, inner, levels - 1));
    // Only what can be written within its condition may come before an `else if`.
    let is_part_of_test = |step: &Stmt| {
        matches!(*step, Stmt::Eval(id) if function.insts[id].name.is_none()
            && !matches!(function.insts[id].op, Op::Variable | Op::Store | Op::Call(_) | Op::Atomic(_)))
    };
    while let Stmt::If { then, otherwise, .. } = stmt
        && let [test @ .., next @ Stmt::If { .. }] = &otherwise[..]
        && test.iter().all(is_part_of_test)
    {
        if is_too_deep(then) {
            return true;
        }
        stmt = next;
    }
    let mut found = false;
    if !matches!(stmt, Stmt::Eval(_)) {
        stmt.for_each_block(&mut |block| found = found || is_too_deep(block));
    }
    found
}

/// Flattens each function that is beyond a limit.
pub fn run(cx: &mut Context, limits: Limits) {
    for id in cx.module.functions.handles() {
        let function = &cx.module.functions[id];
        let is_too_deep = |stmt: &Stmt| {
            !matches!(stmt, Stmt::Eval(_))
                && (limits.chained.is_some_and(|levels| is_deeper_than(stmt, levels))
                    || limits.printed.is_some_and(|levels| is_printed_deeper_than(function, stmt, levels)))
        };
        if function.body.iter().any(is_too_deep) {
            cx.module.rebuild(id, flatten_within);
        }
    }
}

fn is_flattened(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::If { .. }) && is_deeper_than(stmt, KEPT_LEVELS)
}

/// Emits `block`, with each deep `if` in it flattened.
fn flatten_within(b: &mut Builder, block: Block) {
    for stmt in block {
        if is_flattened(&stmt) {
            let mut sequence = Sequence::default();
            sequence.add(b, None, vec![stmt]);
            sequence.emit(b);
        } else {
            let stmt = with_flat_blocks(b, stmt);
            b.push(stmt);
        }
    }
}

fn with_flat_blocks(b: &mut Builder, mut stmt: Stmt) -> Stmt {
    stmt.for_each_block_mut(&mut |inner| *inner = b.nested(|b| flatten_within(b, std::mem::take(inner))));
    stmt
}

/// Statements that run one after another, if the flag is set.
struct Run {
    /// `None` for what always runs.
    flag: Option<Value>,
    statements: Block,
}

#[derive(Default)]
struct Sequence {
    runs: Vec<Run>,
    /// The run in which each value is made. No other run can see it there.
    made_in: Map<InstId, usize>,
}

impl Sequence {
    /// Adds the runs of a block. Its variables and the flags are emitted at once, where every run can see them.
    fn add(&mut self, b: &mut Builder, flag: Option<Value>, block: Block) {
        let mut statements = Block::new();
        for stmt in block {
            let flattens = is_flattened(&stmt);
            match stmt {
                Stmt::Eval(id) if b.inst(id).op == Op::Variable => b.push(stmt),
                Stmt::Eval(id) => {
                    self.made_in.insert(id, self.runs.len());
                    statements.push(stmt);
                }
                Stmt::If { condition, then, otherwise, .. } if flattens => {
                    let branches = [(then, true), (otherwise, false)].into_iter().filter(|(it, _)| !it.is_empty());
                    let branches: Vec<(Value, Block)> =
                        branches.mapped(|(it, when)| (new_flag(b, condition, when, &mut statements), it));
                    self.runs.push(Run { flag, statements: std::mem::take(&mut statements) });
                    for (taken, branch) in branches {
                        self.add(b, Some(taken), branch);
                    }
                }
                other => statements.push(with_flat_blocks(b, other)),
            }
        }
        if !statements.is_empty() {
            self.runs.push(Run { flag, statements });
        }
    }

    fn emit(mut self, b: &mut Builder) {
        let mut kept = Map::default();
        let mut runs = std::mem::take(&mut self.runs);
        for (index, run) in runs.iter_mut().enumerate() {
            self.import(b, index, &mut run.statements, &mut kept);
        }
        for run in runs {
            let body = b.nested(|b| {
                for stmt in run.statements {
                    let made = if let Stmt::Eval(id) = stmt { kept.get(&id).map(|&it| (it, id)) } else { None };
                    b.push(stmt);
                    if let Some((variable, id)) = made {
                        b.store(variable, Value::Inst(id));
                    }
                }
            });
            match run.flag {
                Some(flag) => {
                    let is_taken = b.load(flag);
                    b.branch(is_taken, body, Block::new());
                }
                None => body.into_iter().for_each(|stmt| b.push(stmt)),
            }
        }
    }

    /// Has the run at `index` start by getting the values that it uses of other runs.
    ///
    /// `kept` has the variables that carry those. New ones are emitted.
    fn import(&self, b: &mut Builder, index: usize, statements: &mut Block, kept: &mut Map<InstId, Value>) {
        let mut used = Vec::new();
        b.draft.function.map_uses(statements, &mut |value| {
            used.push(value);
            value
        });
        let mut imports = Imports { sequence: self, index, kept, here: Map::default(), statements: Block::new() };
        for value in used {
            imports.get(b, value);
        }
        b.draft.function.map_uses(statements, &mut |value| imports.here.get(&value).copied().unwrap_or(value));
        statements.splice(0..0, imports.statements);
    }
}

/// Emits a flag that starts clear, and adds to `statements` what sets it if `condition` is `when`.
fn new_flag(b: &mut Builder, condition: Value, when: bool, statements: &mut Block) -> Value {
    let clear = b.bool(false);
    let flag = b.variable_holding(clear);
    b.name(flag, "taken".into());
    statements.extend(b.nested(|b| {
        let holds = if when { condition } else { b.unary(UnaryOp::Not, condition) };
        b.store(flag, holds);
    }));
    flag
}

/// What one run takes from earlier ones.
struct Imports<'a> {
    sequence: &'a Sequence,
    index: usize,
    kept: &'a mut Map<InstId, Value>,
    /// What stands for each such value in this run.
    here: Map<Value, Value>,
    statements: Block,
}

impl Imports<'_> {
    fn get(&mut self, b: &mut Builder, value: Value) -> Value {
        let Value::Inst(id) = value else { return value };
        if self.sequence.made_in.get(&id).is_none_or(|&run| run == self.index) {
            return value;
        }
        if let Some(&known) = self.here.get(&value) {
            return known;
        }
        let mut inst = b.inst(id).clone();
        if only_names(b, id) {
            inst.args = Args::List(inst.args.iter().mapped(|&arg| self.get(b, arg)));
        } else {
            let variable = *self.kept.entry(id).or_insert_with(|| b.variable(inst.ty));
            (inst.op, inst.args, inst.name) = (Op::Load, Args::One([variable]), None);
        }
        let copy = b.draft.function.insts.push(inst);
        self.statements.push(Stmt::Eval(copy));
        self.here.insert(value, Value::Inst(copy));
        Value::Inst(copy)
    }
}

/// Whether an instruction only names memory or a resource. No variable can hold that, but it can be named again.
fn only_names(b: &Builder, id: InstId) -> bool {
    let inst = b.inst(id);
    match inst.op {
        Op::Load => b.space_of(inst.args[0]) == Some(AddressSpace::Handle),
        Op::NonUniform | Op::ResolveHandle => true,
        Op::Field(_) | Op::Element => b.module.types.holds_resource(inst.ty),
        op => op.extends_path(),
    }
}
