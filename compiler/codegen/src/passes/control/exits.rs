//! Reduces exits to those of C.
//!
//! Under [`FallThrough::Remove`], every case ends in an exit. No selector stays wider than the target takes.

use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Block, Builder, Case, Label, Scalar, Stmt, Target, Type, UnaryOp, Value, walk};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FallThrough {
    Keep,
    Remove,
}

/// How many early exits of one block become nested `else` branches, before a `break` reads better.
const MAX_ELSE_DEPTH: u32 = 8;

pub const PASS: Pass = Pass::new("exits", run).leaves(&[EXITS_ARE_INNERMOST]);

pub const EXITS_ARE_INNERMOST: Fact = Fact {
    claim: "no block is labelled, and each exit leaves the innermost construct that it can",
    test: Test::NoFunction(|_, function| leaves_far(&function.body, None, None)),
};

fn run(cx: &mut Context) {
    let fall_through = cx.abilities.fall_through;
    let module = &mut cx.module;
    for id in module.functions.handles() {
        let function = &module.functions[id];
        if function.label_count > 0 && (has_switch(&function.body) || leaves_far(&function.body, None, None)) {
            module
                .rebuild(id, |b, body| Exits { fall_through, open: Vec::new(), flags: Map::default() }.block(b, body));
        }
    }
}

fn has_switch(block: &[Stmt]) -> bool {
    let mut found = false;
    walk(block, &mut |stmt| found |= matches!(stmt, Stmt::Switch { .. }));
    found
}

/// Whether `block` has an exit that C lacks, given what `break` and `continue` would leave there.
fn leaves_far(block: &[Stmt], breaks: Option<Label>, continues: Option<Label>) -> bool {
    block.iter().any(|stmt| {
        let (breaks, continues) = match *stmt {
            Stmt::Eval(_) => return false,
            Stmt::Labelled { .. } => return true,
            Stmt::Break(label) => return Some(label) != breaks,
            Stmt::Continue(label) => return Some(label) != continues,
            Stmt::Loop { label, .. } => (Some(label), Some(label)),
            Stmt::Switch { label, .. } => (Some(label), continues),
            _ => (breaks, continues),
        };
        let mut found = false;
        stmt.for_each_block(&mut |inner| found |= leaves_far(inner, breaks, continues));
        found
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Exit {
    Break(Label),
    Continue(Label),
}

/// A loop or switch around the statement in hand.
struct Open {
    label: Label,
    is_loop: bool,
    /// The exits that leave it on their way further out.
    crossed_by: Vec<Exit>,
}

struct Flag {
    variable: Value,
    /// Declares and clears the variable.
    declaration: Block,
}

struct Exits {
    fall_through: FallThrough,
    open: Vec<Open>,
    flags: Map<Exit, Flag>,
}

impl Exits {
    fn nested(&mut self, b: &mut Builder, block: Block) -> Block {
        b.nested(|b| self.block(b, block))
    }

    fn block(&mut self, b: &mut Builder, block: Block) {
        for stmt in block {
            if b.has_exited() {
                break;
            }
            match stmt {
                Stmt::If { condition, then, otherwise, hint } => {
                    let (then, otherwise) = (self.nested(b, then), self.nested(b, otherwise));
                    b.push(Stmt::If { condition, then, otherwise, hint });
                }
                Stmt::Loop { label, body, continuing, hint, max_iterations, span } => {
                    self.open.push(Open { label, is_loop: true, crossed_by: Vec::new() });
                    let (mut body, continuing) = (self.nested(b, body), self.nested(b, continuing));
                    if let Some(flag) = self.flags.remove(&Exit::Continue(label)) {
                        body.splice(0..0, flag.declaration);
                    }
                    self.close(b, Stmt::Loop { label, body, continuing, hint, max_iterations, span });
                }
                Stmt::Switch { label, selector, cases } => self.switch(b, label, selector, cases),
                Stmt::Labelled { label, mut body } => {
                    drop_final_breaks(&mut body, label, 0);
                    if breaks(&body, label) {
                        let selector = b.int(Scalar::I32, 0);
                        self.switch(b, label, selector, vec![Case { values: Vec::new(), is_default: true, body }]);
                    } else {
                        self.block(b, body);
                    }
                }
                Stmt::Break(label) => self.leave(b, Exit::Break(label), true),
                Stmt::Continue(label) => self.leave(b, Exit::Continue(label), true),
                other => b.push(other),
            }
        }
    }

    fn switch(&mut self, b: &mut Builder, label: Label, selector: Value, mut cases: Vec<Case>) {
        self.open.push(Open { label, is_loop: false, crossed_by: Vec::new() });
        for case in &mut cases {
            case.body = self.nested(b, std::mem::take(&mut case.body));
        }
        if self.fall_through == FallThrough::Remove {
            cases = merge_falling_cases(b, label, selector, cases);
        }
        let selector = narrow_selector(b, selector, &mut cases);
        self.close(b, Stmt::Switch { label, selector, cases });
    }

    /// Emits the innermost open construct, then sends on the exits that stopped at its end.
    fn close(&mut self, b: &mut Builder, construct: Stmt) {
        let Some(closed) = self.open.pop() else { return };
        if let Some(flag) = self.flags.remove(&Exit::Break(closed.label)) {
            b.draft.block.extend(flag.declaration);
        }
        b.push(construct);
        for exit in closed.crossed_by {
            let taken = b.load(self.flags[&exit].variable);
            let onward = b.nested(|b| self.leave(b, exit, false));
            b.branch(taken, onward, Block::new());
        }
    }

    fn leave(&mut self, b: &mut Builder, exit: Exit, raise_flag: bool) {
        let innermost_loop = self.open.iter().rfind(|open| open.is_loop).map(|open| open.label);
        let Some(innermost) = self.open.last_mut() else { return };
        match exit {
            Exit::Break(label) if label == innermost.label => return b.push(Stmt::Break(label)),
            Exit::Continue(label) if Some(label) == innermost_loop => return b.push(Stmt::Continue(label)),
            _ => {}
        }
        if !innermost.crossed_by.contains(&exit) {
            innermost.crossed_by.push(exit);
        }
        if raise_flag {
            let flag = self.flags.entry(exit).or_insert_with(|| new_flag(b));
            let raised = b.bool(true);
            b.store(flag.variable, raised);
        }
        b.push(Stmt::Break(innermost.label));
    }
}

/// GLSL, HLSL and WGSL cannot switch on 64 bits, so there the selector becomes the number of the case, from 1.
fn narrow_selector(b: &mut Builder, selector: Value, cases: &mut [Case]) -> Value {
    let is_wide = b.module.types.scalar_of(b.type_of(selector)).is_some_and(|scalar| scalar.bits() == 64);
    if !is_wide || !matches!(b.module.target, Target::Glsl | Target::Hlsl | Target::Wgsl) {
        return selector;
    }
    let mut narrow = b.uint(0);
    for (case, number) in cases.iter_mut().zip(1..) {
        let (is_selected, selected) = (selects_any(b, selector, std::slice::from_ref(case)), b.uint(number));
        narrow = b.select(is_selected, selected, narrow);
        case.values = vec![number.into()];
    }
    narrow
}

fn new_flag(b: &mut Builder) -> Flag {
    let lowered = b.bool(false);
    let mut variable = lowered;
    let declaration = b.nested(|b| {
        variable = b.variable(Type::BOOL);
        b.name(variable, "leaving".into());
        b.store(variable, lowered);
    });
    Flag { variable, declaration }
}

fn breaks(block: &[Stmt], label: Label) -> bool {
    block.iter().any(|stmt| match stmt {
        Stmt::Break(target) => *target == label,
        Stmt::If { then, otherwise, .. } => breaks(then, label) || breaks(otherwise, label),
        Stmt::Loop { body, .. } | Stmt::Labelled { body, .. } => breaks(body, label),
        Stmt::Switch { cases, .. } => cases.iter().any(|case| breaks(&case.body, label)),
        _ => false,
    })
}

/// Whether control never reaches the end of `block`.
pub fn always_exits(block: &[Stmt]) -> bool {
    match block.last() {
        Some(Stmt::If { then, otherwise, .. }) => always_exits(then) && always_exits(otherwise),
        last => last.is_some_and(Stmt::is_exit),
    }
}

/// Given a block after which `label` ends, turns `if (c) { break } rest` into `if (c) {} else { rest }`.
fn drop_final_breaks(block: &mut Block, label: Label, depth: u32) {
    let is_early_exit = |stmt: &Stmt| match stmt {
        Stmt::If { then, otherwise, .. } => {
            (always_exits(then) || always_exits(otherwise)) && breaks(std::slice::from_ref(stmt), label)
        }
        _ => false,
    };
    if depth < MAX_ELSE_DEPTH
        && let Some(at) = block.iter().position(is_early_exit)
    {
        let rest = block.split_off(at + 1);
        if let Stmt::If { then, otherwise, .. } = &mut block[at] {
            let reaches_rest = if always_exits(then) { otherwise } else { then };
            if !always_exits(reaches_rest) {
                reaches_rest.extend(rest);
            }
        }
    }
    match block.last_mut() {
        Some(Stmt::Break(target)) if *target == label => drop(block.pop()),
        Some(Stmt::If { then, otherwise, .. }) => {
            drop_final_breaks(then, label, depth + 1);
            drop_final_breaks(otherwise, label, depth + 1);
        }
        _ => {}
    }
}

/// Makes one case of each run that falls through, in which each body is skipped if control enters further on.
fn merge_falling_cases(b: &mut Builder, label: Label, selector: Value, cases: Vec<Case>) -> Vec<Case> {
    let mut merged = Vec::with_capacity(cases.len());
    let mut run = Vec::new();
    let last = cases.len().saturating_sub(1);
    for (index, case) in cases.into_iter().enumerate() {
        let ends_run = always_exits(&case.body) || index == last;
        run.push(case);
        if ends_run {
            let body = b.nested(|b| {
                join_bodies(b, selector, &mut run);
                b.push(Stmt::Break(label));
            });
            let is_default = run.iter().any(|case| case.is_default);
            merged.push(Case { values: run.drain(..).flat_mapped(|case| case.values), is_default, body });
        }
    }
    merged
}

fn join_bodies(b: &mut Builder, selector: Value, run: &mut [Case]) {
    // Whether control enters at one of the first `tested` cases.
    let (mut has_entered, mut tested) = (None, 0);
    for index in 0..run.len() {
        let body = std::mem::take(&mut run[index].body);
        let (untested, later) = run[tested..].split_at(index + 1 - tested);
        if later.is_empty() {
            b.draft.block.extend(body);
        } else if !body.is_empty() {
            let condition = if untested.iter().any(|case| case.is_default) {
                let enters_later = selects_any(b, selector, later);
                b.unary(UnaryOp::Not, enters_later)
            } else {
                let enters_here = selects_any(b, selector, untested);
                has_entered.map_or(enters_here, |earlier| b.binary(BinaryOp::Or, earlier, enters_here))
            };
            b.branch(condition, body, Block::new());
            (has_entered, tested) = (Some(condition), index + 1);
        }
    }
}

fn selects_any(b: &mut Builder, selector: Value, cases: &[Case]) -> Value {
    let scalar = b.module.types.scalar_of(b.type_of(selector)).unwrap_or(Scalar::I32);
    let mut any = None;
    for &value in cases.iter().flat_map(|case| &case.values) {
        let value = b.int(scalar, value);
        let equal = b.binary(BinaryOp::Equal, selector, value);
        any = Some(any.map_or(equal, |earlier| b.binary(BinaryOp::Or, earlier, equal)));
    }
    any.unwrap_or_else(|| b.bool(false))
}
