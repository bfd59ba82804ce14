//! Decides which instructions are printed inside the expression that uses them, and which get a name.
//!
//! An instruction may move down to its use if nothing between could change its result, or see its effect.

use super::Syntax;
use slang_base::lists::*;
use slang_ir::analysis::{Effects, written_args};
use slang_ir::{
    BinaryOp, Definition, Form, Function, Inst, InstId, Module, Op, Stmt, TextureOp, Type, TypeKind, Value,
};

/// The most operations in one printed expression.
pub const MAX_DEPTH: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Behavior {
    Pure,
    /// Reads memory that can change.
    Reads,
    /// Writes memory, or depends on which invocations run it.
    Acts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    Unused,
    /// Printed at each use.
    Inline,
    /// Printed where it stands.
    Statement,
    /// A variable that is declared by its first store.
    AtFirstStore,
}

/// A point in the function, as counts of what comes before it.
#[derive(Clone, Copy, Default)]
struct Point {
    step: u32,
    /// Effects, and the edges of loops.
    writes: u32,
    /// Effects, reads, and the edges of every block.
    events: u32,
    loop_edges: u32,
    block: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub count: u32,
    last: Point,
    depth: u32,
    /// Some use may be skipped or repeated, or is itself printed further down.
    indirect: bool,
    /// The earliest use, if it stores the whole variable.
    initialized_in: Option<u32>,
}

pub struct Schedule {
    pub placements: Vec<Placement>,
    pub uses: Vec<Uses>,
    /// The function has a `precise` variable, so each step of its float arithmetic gets a name that can be marked so.
    pub is_precise: bool,
    /// The step of each instruction.
    steps: Vec<u32>,
}

/// Whether the instruction names memory or a resource, and so is always printed at its uses.
pub fn is_path(module: &Module, inst: &Inst) -> bool {
    match inst.op {
        Op::FieldPointer(_) | Op::ElementPointer | Op::BufferPointer | Op::BytePointer | Op::NonUniform => true,
        Op::Texture(TextureOp::TexelPointer, _) => true,
        Op::Element | Op::Field(_) => is_opaque(module, inst.ty),
        _ => false,
    }
}

fn is_opaque(module: &Module, ty: Type) -> bool {
    match module.types.kind(ty) {
        TypeKind::Array(element, _) => is_opaque(module, element),
        TypeKind::Patch { .. } => true,
        _ => module.types.is_resource(ty),
    }
}

/// Whether an instruction may pass what reads memory, what writes it, or neither.
fn behavior(module: &Module, function: &Function, inst: &Inst, effects: &mut Effects) -> Behavior {
    let effect = effects.of_inst(module, function, inst);
    if effect.changes_anything() || effect.is_convergent {
        return Behavior::Acts;
    }
    // What the right side of `&&` reads must be printed within it, so the whole may not pass a write either.
    if !effect.reads.is_empty() || short_circuits(inst) { Behavior::Reads } else { Behavior::Pure }
}

enum Step {
    Inst(InstId, Behavior),
    Operand(Value),
}

struct Timeline<'a> {
    module: &'a Module,
    function: &'a Function,
    effects: &'a mut Effects,
    now: Point,
    steps: Vec<(Step, Point)>,
}

impl Timeline<'_> {
    fn push(&mut self, step: Step) {
        self.steps.push((step, self.now));
        self.now.step += 1;
    }

    fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            if let Stmt::Eval(id) = *stmt {
                let behavior = behavior(self.module, self.function, &self.function.insts[id], self.effects);
                self.push(Step::Inst(id, behavior));
                self.now.writes += u32::from(behavior == Behavior::Acts);
                self.now.events += u32::from(behavior != Behavior::Pure);
                continue;
            }
            if let Some(operand) = stmt.operand() {
                self.push(Step::Operand(operand));
            }
            let (outer, is_loop) = (self.now.block, matches!(stmt, Stmt::Loop { .. }));
            stmt.for_each_block(&mut |inner| {
                self.cross_edge(is_loop);
                self.now.block = self.now.events;
                self.block(inner);
            });
            self.cross_edge(is_loop);
            self.now.block = outer;
        }
    }

    fn cross_edge(&mut self, of_loop: bool) {
        self.now.events += 1;
        self.now.writes += u32::from(of_loop);
        self.now.loop_edges += u32::from(of_loop);
    }
}

impl Schedule {
    pub fn new(module: &Module, function: &Function, effects: &mut Effects, syntax: &Syntax) -> Schedule {
        let mut timeline = Timeline { module, function, effects, now: Point::default(), steps: Vec::new() };
        timeline.block(&function.body);
        let count = function.insts.len();
        let mut schedule = Schedule {
            placements: vec![Placement::Unused; count],
            uses: vec![Uses::default(); count],
            steps: vec![0; count],
            is_precise: function.annotations.precise.is_some(),
        };
        // For each variable, the step that next writes it.
        let mut next_writes = vec![u32::MAX; count];
        for (step, point) in timeline.steps.into_iter().rev() {
            let here = Uses { count: 1, last: point, ..Uses::default() };
            let (id, behavior) = match step {
                Step::Inst(id, behavior) => (id, behavior),
                Step::Operand(value) => {
                    schedule.add_use(value, here);
                    continue;
                }
            };
            let (inst, uses) = (&function.insts[id], schedule.uses[id.index()]);
            let can_move = match (behavior, inst.args.first().map(|&pointer| function.root(pointer))) {
                (Behavior::Pure, _) => uses.last.loop_edges == point.loop_edges,
                (Behavior::Reads, Some(Value::Inst(root)))
                    if inst.op == Op::Load && function.insts[root].op == Op::Variable =>
                {
                    uses.last.loop_edges == point.loop_edges && next_writes[root.index()] >= uses.last.step
                }
                (Behavior::Reads, _) => uses.last.writes == point.writes,
                (Behavior::Acts, _) => uses.last.events == point.events + 1 && !uses.indirect,
            };
            if behavior == Behavior::Acts {
                written_args(module, function, inst, &mut |pointer| {
                    if let Value::Inst(root) = function.root(pointer) {
                        next_writes[root.index()] = point.step;
                    }
                });
            }
            let is_pinned = schedule.is_precise && is_float_arithmetic(module, inst);
            let placement = match inst.op {
                Op::Call(_) | Op::ResolveHandle
                    if uses.count > 0 && (syntax.is_unnameable)(module.types.kind(inst.ty)) =>
                {
                    Placement::Inline
                }
                _ => place(module, function, inst, behavior, point, uses, can_move && !is_pinned),
            };
            schedule.placements[id.index()] = placement;
            schedule.steps[id.index()] = point.step;
            let mut passed_on = match placement {
                Placement::Unused | Placement::AtFirstStore => continue,
                Placement::Inline => Uses { depth: uses.depth + 1, indirect: true, initialized_in: None, ..uses },
                Placement::Statement => here,
            };
            passed_on.indirect |= !evaluates_arguments_once(module, inst);
            for (index, &arg) in inst.args.iter().enumerate() {
                passed_on.initialized_in = (inst.op == Op::Store && index == 0).then_some(point.block);
                // A right side that must not be evaluated early cannot be cut into named steps.
                if index == 1 && short_circuits(inst) {
                    passed_on.depth = 0;
                }
                schedule.add_use(arg, passed_on);
            }
        }
        schedule
    }

    fn add_use(&mut self, value: Value, new: Uses) {
        let Value::Inst(id) = value else { return };
        let uses = &mut self.uses[id.index()];
        if new.last.step >= uses.last.step {
            uses.last = new.last;
        }
        uses.count = uses.count.saturating_add(new.count);
        uses.depth = uses.depth.max(new.depth);
        uses.indirect |= new.indirect;
        uses.initialized_in = new.initialized_in;
    }

    /// Whether no use of `value` is printed after `inst`.
    pub fn is_done_by(&self, value: InstId, inst: InstId) -> bool {
        self.uses[value.index()].last.step <= self.steps[inst.index()]
    }
}

fn place(
    module: &Module,
    function: &Function,
    inst: &Inst,
    behavior: Behavior,
    at: Point,
    uses: Uses,
    can_move: bool,
) -> Placement {
    if uses.count == 0 {
        return if behavior == Behavior::Acts { Placement::Statement } else { Placement::Unused };
    }
    if inst.op == Op::Variable {
        return if uses.initialized_in == Some(at.block) { Placement::AtFirstStore } else { Placement::Statement };
    }
    let is_fixed_input = inst.op == Op::Load && behavior == Behavior::Pure && is_plain_path(function, inst.args[0]);
    if is_path(module, inst) || inst.op == Op::Load && behavior == Behavior::Pure && is_opaque(module, inst.ty) {
        return Placement::Inline;
    }
    let is_cheap = match inst.op {
        Op::Load => is_plain_path(function, inst.args[0]),
        Op::Field(_) | Op::Swizzle(_) | Op::Element => {
            inst.args.iter().all(|&arg| function.inst(arg).is_none_or(|base| base.name.is_some()))
        }
        _ => false,
    };
    let is_wanted = inst.name.is_none() && (is_cheap || uses.count == 1 && uses.depth < MAX_DEPTH);
    if (can_move || is_fixed_input) && is_wanted { Placement::Inline } else { Placement::Statement }
}

fn short_circuits(inst: &Inst) -> bool {
    matches!(inst.op, Op::Binary(BinaryOp::And | BinaryOp::Or)) && inst.ty == Type::BOOL
}

/// False where a target may skip an argument, or print it twice or not at all, so that it must have no effect.
fn evaluates_arguments_once(module: &Module, inst: &Inst) -> bool {
    match inst.op {
        Op::Select | Op::Binary(BinaryOp::And | BinaryOp::Or) | Op::Texture(..) | Op::BufferStride => false,
        Op::Call(callee) => match &module.functions[callee].definition {
            Definition::Intrinsic(intrinsic) => !matches!(intrinsic.form, Form::Template(_)),
            Definition::Body | Definition::Elsewhere => true,
        },
        _ => true,
    }
}

fn is_float_arithmetic(module: &Module, inst: &Inst) -> bool {
    matches!(inst.op, Op::Binary(_) | Op::MatrixMultiply)
        && module.types.scalar_of(inst.ty).is_some_and(|it| it.is_float())
}

/// Whether a pointer is a variable, or a field of one.
fn is_plain_path(function: &Function, mut pointer: Value) -> bool {
    while let Some(inst) = function.inst(pointer) {
        match inst.op {
            Op::Variable => break,
            Op::FieldPointer(_) | Op::BufferPointer => pointer = inst.args[0],
            Op::Load if matches!(inst.args[0], Value::Global(_)) => break,
            _ => return false,
        }
    }
    true
}
