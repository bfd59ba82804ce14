//! How often a loop can run, which sizes its tape.

use slang_base::lists::*;
use slang_base::{Map, Set};
use slang_ir::analysis::{captured_args, written_args};
use slang_ir::{BinaryOp, Function, Label, Module, Op, Scalar, Stmt, Type, Value};

struct Finder<'a> {
    module: &'a Module,
    function: &'a Function,
    /// What each variable holds at this point.
    ranges: Map<Value, Range>,
    bounds: Map<Label, Bound>,
    /// The variables that something other than their own pointer may write.
    escaped: Set<Value>,
}

#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub iterations: u32,
    /// False if it is only what `[MaxIters]` promises.
    pub is_proven: bool,
}

/// A tape of this length costs too little to take a promise of a shorter one on trust.
const SHORT_LOOP: u32 = 16;

/// The least and the greatest value.
type Range = (f64, f64);

#[derive(Clone, Copy)]
struct Counted {
    counter: Value,
    /// Of the counter, within the body.
    range: Range,
    iterations: u32,
}

/// The loops that state a bound, or that step a counter towards a limit that is constant or bounded itself.
pub(super) fn iteration_bounds(module: &Module, function: &Function) -> Map<Label, Bound> {
    let mut escaped = Set::default();
    function.for_each_inst(&mut |_, inst| {
        captured_args(module, function, inst, &mut |pointer| _ = escaped.insert(pointer))
    });
    let mut finder = Finder { module, function, ranges: Map::default(), bounds: Map::default(), escaped };
    finder.block(&function.body);
    finder.bounds
}

fn never_repeats(module: &Module, label: Label, body: &[Stmt], continuing: &[Stmt]) -> bool {
    let is_false =
        |value| matches!(value, Some(Value::Const(constant)) if module.constants.as_int(constant) == Some(0));
    let mut continues = false;
    slang_ir::walk(body, &mut |statement| continues |= matches!(statement, Stmt::Continue(target) if *target == label));
    let test = continuing.last();
    (!continues && body.last().is_some_and(Stmt::is_exit))
        || test.is_some_and(|test| test.is_exit() || is_false(test.operand()))
}

/// The values and the turns of an integer counter that is multiplied or divided, found by running it.
fn scaled(start: f64, op: BinaryOp, amount: f64, comparison: BinaryOp, limit: Range) -> Option<(Range, u32)> {
    let mut counter = start;
    let mut range = (start, start);
    for iterations in 0..=u64::BITS {
        let may_go_on = match comparison {
            BinaryOp::Less => counter < limit.1,
            BinaryOp::LessEqual => counter <= limit.1,
            BinaryOp::Greater => counter > limit.0,
            BinaryOp::GreaterEqual => counter >= limit.0,
            _ => return None,
        };
        if !may_go_on {
            return Some((range, iterations));
        }
        counter = match op {
            BinaryOp::Multiply => counter * amount,
            BinaryOp::Divide => (counter / amount).trunc(),
            BinaryOp::ShiftLeft => counter * amount.exp2(),
            BinaryOp::ShiftRight => (counter / amount.exp2()).floor(),
            _ => return None,
        };
        range = (range.0.min(counter), range.1.max(counter));
    }
    None
}

impl Finder<'_> {
    fn block(&mut self, block: &[Stmt]) {
        for statement in block {
            match statement {
                Stmt::Eval(inst) if self.function.insts[*inst].op == Op::Store => {
                    let args = &self.function.insts[*inst].args;
                    // Anything else may be written under another name: by a callee, or through a second pointer.
                    let is_own = self.function.inst(args[0]).is_some_and(|it| it.op == Op::Variable);
                    match self.range(args[1]).filter(|_| is_own && !self.escaped.contains(&args[0])) {
                        Some(range) => self.ranges.insert(args[0], range),
                        None => self.ranges.remove(&args[0]),
                    };
                }
                Stmt::Eval(_) => self.forget_stores(std::slice::from_ref(statement)),
                Stmt::Loop { label, body, continuing, max_iterations, .. } => {
                    let before = self.ranges.clone();
                    self.forget_stores(std::slice::from_ref(statement));
                    let counted = self.counted(*label, body, continuing, &before);
                    let proven =
                        counted
                            .map(|it| it.iterations)
                            .or(never_repeats(self.module, *label, body, continuing).then_some(1));
                    // A loop that can stop early may be promised to, and then needs less room than its counter says.
                    let saves_room = |&promised: &u32| proven.is_none_or(|proven| proven > promised.max(SHORT_LOOP));
                    let promised = max_iterations.filter(saves_room);
                    let bound =
                        promised.or(proven).map(|iterations| Bound { iterations, is_proven: promised.is_none() });
                    self.bounds.extend(bound.map(|bound| (*label, bound)));
                    self.ranges.extend(counted.map(|counted| (counted.counter, counted.range)));
                    for part in [body, continuing] {
                        self.block(part);
                        self.forget_stores(std::slice::from_ref(statement));
                    }
                }
                _ => statement.for_each_block(&mut |inner| {
                    self.block(inner);
                    self.forget_stores(inner);
                }),
            }
        }
    }

    fn forget_stores(&mut self, block: &[Stmt]) {
        for pointer in self.written(block) {
            self.ranges.remove(&pointer);
        }
    }

    fn written(&self, block: &[Stmt]) -> Vec<Value> {
        let mut written = Vec::new();
        slang_ir::walk(block, &mut |statement| {
            if let Stmt::Eval(inst) = statement {
                written_args(self.module, self.function, &self.function.insts[*inst], &mut |pointer| {
                    written.push(pointer)
                });
            }
        });
        written
    }

    fn range(&self, value: Value) -> Option<Range> {
        if let Value::Const(constant) = value {
            let constants = &self.module.constants;
            return constants
                .as_float(constant)
                .or(constants.as_int(constant).map(|known| known as f64))
                .map(|known| (known, known));
        }
        let inst = self.function.inst(value)?;
        let first = *inst.args.first()?;
        let second = inst.args.get(1).copied();
        let range = match inst.op {
            Op::Load => self.ranges.get(&first).copied(),
            Op::Detach => self.range(first),
            // A conversion to an integer may round either end.
            Op::Convert if self.is_float(value) => self.range(first),
            Op::Convert => self.range(first).map(|(least, greatest)| (least.floor(), greatest.ceil())),
            Op::Binary(BinaryOp::Add) => {
                self.range(first).zip(self.range(second?)).map(|(a, b)| (a.0 + b.0, a.1 + b.1))
            }
            Op::Binary(BinaryOp::Subtract) => {
                self.range(first).zip(self.range(second?)).map(|(a, b)| (a.0 - b.1, a.1 - b.0))
            }
            _ => None,
        };
        range.filter(|&range| self.can_hold(inst.ty, range))
    }

    fn is_float(&self, value: Value) -> bool {
        self.module.types.scalar_of(self.module.type_of(self.function, value)).is_some_and(Scalar::is_float)
    }

    /// Past that, an integer wraps around and a float stops counting.
    fn can_hold(&self, ty: Type, (least, greatest): Range) -> bool {
        match self.module.types.scalar_of(ty) {
            Some(Scalar::F16) => least.abs().max(greatest.abs()) <= 2048.0,
            Some(scalar) if scalar.is_float() => least.abs().max(greatest.abs()) <= 16_777_216.0,
            Some(scalar) => [least, greatest].iter().all(|&end| scalar.wrap(end as i64) == end as i64),
            None => false,
        }
    }

    /// The variable that `value` was loaded from.
    fn variable_of(&self, value: Value) -> Option<Value> {
        let inst = self.function.inst(value)?;
        match inst.op {
            Op::Load => Some(inst.args[0]),
            Op::Convert => self.variable_of(inst.args[0]),
            _ => None,
        }
    }

    /// `before` holds on entry to the loop, and `self.ranges` throughout it.
    fn counted(&self, label: Label, body: &[Stmt], continuing: &[Stmt], before: &Map<Value, Range>) -> Option<Counted> {
        let Stmt::If { condition, otherwise, .. } = body.iter().find(|it| !matches!(it, Stmt::Eval(_)))? else {
            return None;
        };
        let is_exit = matches!(otherwise[..], [Stmt::Break(target)] if target == label);
        let test = self.function.inst(*condition).filter(|_| is_exit)?;
        let Op::Binary(comparison) = test.op else { return None };
        [0, 1].into_iter().find_map(|own| {
            let counter = self.variable_of(test.args[own]).filter(|counter| !self.written(body).contains(counter))?;
            let (op, amount) = self.step(counter, continuing)?;
            let start = *before.get(&counter)?;
            let limit = self.range(test.args[1 - own])?;
            let step = match op {
                BinaryOp::Add => amount,
                BinaryOp::Subtract => -amount,
                _ if own == 0 && start.0 == start.1 && !self.is_float(test.args[0]) => {
                    let (range, iterations) = scaled(start.0, op, amount, comparison, limit)?;
                    let ty = self.module.types.pointee(self.module.type_of(self.function, counter));
                    return self.can_hold(ty, range).then_some(Counted { counter, range, iterations });
                }
                _ => return None,
            };
            let range = if step > 0.0 { (start.0, limit.1) } else { (limit.0, start.1) };
            let steps = (range.1 - range.0) / step.abs();
            let starts_before = if step > 0.0 { start.1 <= limit.0 } else { start.0 >= limit.1 };
            let first_is_lesser = (step > 0.0) == (own == 0);
            let iterations = match comparison {
                BinaryOp::Less | BinaryOp::Greater if first_is_lesser == (comparison == BinaryOp::Less) => steps.ceil(),
                BinaryOp::LessEqual | BinaryOp::GreaterEqual
                    if first_is_lesser == (comparison == BinaryOp::LessEqual) =>
                {
                    steps.floor() + 1.0
                }
                BinaryOp::NotEqual if step.abs() == 1.0 && starts_before && !self.is_float(test.args[own]) => steps,
                _ => return None,
            };
            // The step that ends the loop must not wrap the counter around instead.
            let last = if step > 0.0 { range.0 + iterations * step } else { range.1 + iterations * step };
            let ty = self.module.types.pointee(self.module.type_of(self.function, counter));
            if iterations > 0.0 && !self.can_hold(ty, (last, last)) {
                return None;
            }
            // Rounding can leave a fractional counter just short of its limit.
            let slack = if step.fract() == 0.0 { 0.0 } else { 1.0 };
            Some(Counted { counter, range, iterations: (iterations + slack) as u32 })
        })
    }

    /// What each turn does to the counter, and by what constant.
    fn step(&self, counter: Value, continuing: &[Stmt]) -> Option<(BinaryOp, f64)> {
        if self.written(continuing).iter().count_where(|&&pointer| pointer == counter) != 1 {
            return None;
        }
        continuing.iter().find_map(|statement| {
            let Stmt::Eval(store) = statement else { return None };
            let store =
                Some(&self.function.insts[*store]).filter(|inst| inst.op == Op::Store && inst.args[0] == counter)?;
            let sum = self
                .function
                .inst(store.args[1])
                .filter(|sum| sum.args.first().and_then(|&old| self.variable_of(old)) == Some(counter))?;
            let amount = self.range(*sum.args.get(1)?).filter(|range| range.0 == range.1 && range.0 != 0.0)?.0;
            match sum.op {
                Op::Binary(op) => Some((op, amount)),
                _ => None,
            }
        })
    }
}
