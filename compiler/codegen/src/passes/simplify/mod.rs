//! Copies each function through the builder, which folds constants, and on the way: inlines, unrolls `[ForceUnroll]`
//! loops, takes constant branches, forwards stores to loads, and loads only the part of an aggregate that is used.

mod control;
pub mod dead_code;
mod inlining;
mod sample_offsets;
mod variables;

use super::{Context, Fact, Pass, Test};
use crate::DebugLevel;
use crate::checks::recursion::NO_RECURSION;
use control::Exit;
use slang_base::lists::*;
use slang_base::{Diagnostics, Map, Span};
use slang_ir::analysis::{Clock, Effects, Memory, Moment, captured_args, written_args};
use slang_ir::{
    AddressSpace, Builder, Definition, Draft, FuncId, Function, FunctionOrigin, Hint, Inst, InstId, Label, Module, Op,
    Scalar, Stmt, Type, TypeKind, Value,
};
use variables::{Step, Variables};

pub const PASS: Pass = Pass::new("simplify", run).needs(&[NO_RECURSION]).leaves(&[SIMPLIFIED, LOOPS_ARE_UNROLLED]);

pub const SIMPLIFIED: Fact = Fact {
    claim: "every function that no target could call is inlined",
    test: Test::NoFunction(|cx, function| inlining::returns_unpassable(&cx.module, function)),
};

const LOOPS_ARE_UNROLLED: Fact = Fact {
    claim: "no loop waits to be unrolled",
    test: Test::NoStatement(|_, statement| matches!(statement, Stmt::Loop { hint: Hint::ForceUnroll, .. })),
};

pub fn run(cx: &mut Context) {
    run_inlining(cx, &[]);
}

/// As [`run`], and also inlines `forced`.
pub fn run_inlining(cx: &mut Context, forced: &[FuncId]) {
    let mut inlined = vec![false; cx.module.functions.len()];
    let mut effects = Effects::default();
    for id in cx.module.reachable() {
        if matches!(cx.module.functions[id].definition, Definition::Body) {
            in_function(cx, id, &inlined, &mut effects);
            let keep_user_functions = cx.options.debug != DebugLevel::None;
            inlined[id.index()] = forced.contains(&id)
                || inlining::should_inline(&cx.module, &cx.module.functions[id], keep_user_functions);
            if !inlined[id.index()] && sample_offsets::mark_loops(&mut cx.module.functions[id]) {
                in_function(cx, id, &inlined, &mut effects);
            }
        }
    }
    let reachable = dead_code::prune(&mut cx.module);
    blame_callers(&mut cx.module, &reachable);
}

/// Simplifies one function. `inlined` tells, by index, which callees to inline; it may be empty.
pub fn in_function(cx: &mut Context, id: FuncId, inlined: &[bool], effects: &mut Effects) {
    let mut source = cx.module.take_function(id);
    let mut header = source.variant(source.params.clone(), source.result);
    header.annotations = std::mem::take(&mut source.annotations);
    let args = (0..source.params.len() as u32).mapped(Value::Param);
    cx.module.functions[id] = copy(cx, header, &source, inlined, effects, |_| args);
    dead_code::in_function(&mut cx.module, id, effects);
}

/// Adds a function that has `header`'s signature, and runs the body of `source` on what `arguments` emits.
pub fn instantiate(
    cx: &mut Context,
    header: Function,
    source: FuncId,
    effects: &mut Effects,
    arguments: impl FnOnce(&mut Builder) -> Vec<Value>,
) -> FuncId {
    let original = cx.module.take_function(source);
    let function = copy(cx, header, &original, &[], effects, arguments);
    cx.module.functions[source] = original;
    let id = cx.module.functions.push(function);
    dead_code::in_function(&mut cx.module, id, effects);
    id
}

fn copy(
    cx: &mut Context,
    header: Function,
    source: &Function,
    inlined: &[bool],
    effects: &mut Effects,
    arguments: impl FnOnce(&mut Builder) -> Vec<Value>,
) -> Function {
    let mut draft = Draft::new(header);
    // With room for what is inlined, and for what later passes add.
    draft.function.insts.reserve(source.insts.len() + source.insts.len() / 2);
    draft.block.reserve(source.body.len() + source.body.len() / 4);
    let b = &mut Builder { module: &mut cx.module, draft: &mut draft };
    let mut frame = Frame::new(source, arguments(b), Exit::Return, Span::NONE);
    let mut simplifier = Simplifier {
        diagnostics: cx.diagnostics,
        inlined,
        effects,
        variables: Variables::default(),
        clock: Clock::default(),
        load_times: Map::default(),
        break_counts: Vec::new(),

        budget: &mut cx.budget,
    };
    if simplifier.spend(source.insts.len(), source.span) {
        simplifier.block(b, &mut frame, &source.body);
    }
    draft.finish()
}

/// Gives the library functions that remain the span of a call to them, so that errors land on the user's line.
fn blame_callers(module: &mut Module, callees_first: &[FuncId]) {
    let is_library =
        |id: &FuncId| module.functions[*id].origin != FunctionOrigin::User && !module.functions[*id].body.is_empty();
    if !callees_first.iter().any(is_library) {
        return;
    }
    let mut blamed = vec![Span::NONE; module.functions.len()];
    for &id in callees_first.iter().rev() {
        let fallback = blamed[id.index()];
        for (_, inst) in module.functions[id].insts.iter_mut() {
            inst.span = inst.span.or(fallback);
            if let Op::Call(callee) = inst.op {
                blamed[callee.index()] = blamed[callee.index()].or(inst.span);
            }
        }
    }
}

struct Simplifier<'a> {
    diagnostics: &'a mut Diagnostics,
    inlined: &'a [bool],
    effects: &'a mut Effects,
    variables: Variables,
    clock: Clock,
    /// When each aggregate was loaded. Those that a specialised function starts with count as at time zero.
    load_times: Map<InstId, Moment>,
    /// How many breaks name each new label.
    break_counts: Vec<u32>,

    /// How many more statements may be copied; 0 once a limit has been passed and reported.
    budget: &'a mut usize,
}

/// One function being copied, into itself or into a caller.
struct Frame<'a> {
    source: &'a Function,
    args: Vec<Value>,
    values: Vec<Option<Value>>,
    /// For each label: what a break and a continue become.
    labels: Vec<(Label, Option<Label>)>,
    exit: Exit,
    /// The call, for instructions that have no span of their own.
    span: Span,
}

impl<'a> Frame<'a> {
    fn new(source: &'a Function, args: Vec<Value>, exit: Exit, span: Span) -> Self {
        let labels = vec![(Label::new(0), None); source.label_count as usize];
        Frame { source, args, values: vec![None; source.insts.len()], labels, exit, span }
    }

    fn try_get(&self, value: Value) -> Option<Value> {
        match value {
            Value::Inst(id) => self.values.as_slice()[id.index()],
            Value::Param(index) => Some(self.args[index as usize]),
            _ => Some(value),
        }
    }

    fn get(&self, b: &mut Builder, value: Value) -> Value {
        if let Some(copied) = self.try_get(value) {
            return copied;
        }
        let ty = b.module.type_of(self.source, value);
        assert!(ty == Type::VOID, "`{}` uses a value before it is made", self.source.name);
        b.zero(ty)
    }
}

impl Simplifier<'_> {
    fn inst(&mut self, b: &mut Builder, frame: &Frame, inst: &Inst) -> Option<Value> {
        b.draft.span = inst.span.or(frame.span);
        let mut args = inst.args.clone();
        for arg in args.iter_mut() {
            *arg = frame.get(b, *arg);
        }
        let args = args.as_slice();
        let value = match inst.op {
            Op::Variable => self.variable(b, inst.ty),
            Op::Load => self.load(b, args[0]),
            Op::Store => {
                self.store(b, args[0], args[1]);
                return None;
            }
            Op::Field(index) => self.field(b, args[0], index),
            Op::Element => self.element(b, args[0], args[1]),
            Op::FieldPointer(index) => b.field_pointer(args[0], index),
            Op::ElementPointer => b.element_pointer(args[0], args[1]),
            Op::BufferPointer => b.buffer_pointer(args[0]),
            // Derivatives have all been taken.
            Op::Detach => args[0],
            Op::Call(callee) if self.inlined.get(callee.index()) == Some(&true) => {
                self.inline(b, callee, args.to_vec())?
            }
            // Arithmetic, which is most of the rest, neither has an effect nor passes a pointer on.
            op @ (Op::Unary(_) | Op::Binary(_) | Op::Convert | Op::Swizzle(_) | Op::MatrixMultiply) => {
                b.emit(op, args, inst.ty)
            }
            op => {
                let next = b.draft.function.insts.next_handle();
                let value = b.emit_derived(op, args, inst.ty);
                if matches!(value, Value::Inst(id) if id.index() >= next.index()) {
                    self.note_effect(b, value);
                }
                value
            }
        };
        if let Some(name) = inst.name
            && !inst.span.is_none()
        {
            b.name(value, name);
        }
        Some(value)
    }

    /// What was never written reads as zero, which lets a struct that is filled in part be forwarded.
    fn variable(&mut self, b: &mut Builder, pointer: Type) -> Value {
        let variable = b.emit(Op::Variable, &[], pointer);
        let types = &b.module.types;
        let ty = types.pointee(pointer);
        if !types.contains(ty, &|part| types.kind(part).is_ray_object()) {
            let zero = b.zero(ty);
            self.variables.write(b, variable, Some(zero));
        }
        variable
    }

    fn load(&mut self, b: &mut Builder, pointer: Value) -> Value {
        if let Some((mut value, mut steps)) = self.variables.read(b, pointer) {
            while let Some(step) = steps.pop() {
                value = match (step, b.kind_of(value)) {
                    (Step::Fixed(index), TypeKind::Struct(_)) => self.field(b, value, index),
                    (Step::Fixed(index), _) => {
                        let index = b.int(Scalar::I32, index.into());
                        self.element(b, value, index)
                    }
                    (Step::Varying(index), _) => self.element(b, value, index),
                };
            }
            return value;
        }
        let value = b.load(pointer);
        self.variables.remember(b, pointer, value);
        if let Value::Inst(id) = value
            && is_aggregate(b.kind_of(value))
        {
            self.load_times.insert(id, self.clock.now());
        }
        value
    }

    fn store(&mut self, b: &mut Builder, pointer: Value, value: Value) {
        b.store(pointer, value);
        self.variables.escape(b, value);
        self.variables.write(b, pointer, Some(value));
        self.clock.record(Memory::behind(b.module, &b.draft.function, pointer));
        if let Some(&Inst { op: Op::Variable, name: Some(name), .. }) = b.draft.function.inst(pointer) {
            b.name(value, name);
        }
    }

    /// Reads it from memory afresh where that saves loading the whole.
    fn field(&mut self, b: &mut Builder, whole: Value, index: u32) -> Value {
        let Some(pointer) = self.unchanged_source(b, whole) else { return b.field(whole, index) };
        let pointer = b.field_pointer(pointer, index);
        self.load(b, pointer)
    }

    /// As [`Self::field`].
    fn element(&mut self, b: &mut Builder, whole: Value, index: Value) -> Value {
        let Some(pointer) = self.unchanged_source(b, whole) else { return b.element(whole, index) };
        let pointer = b.element_pointer(pointer, index);
        self.load(b, pointer)
    }

    /// The pointer that an aggregate was loaded from, if it still points to the same value.
    fn unchanged_source(&self, b: &Builder, value: Value) -> Option<Value> {
        let Value::Inst(id) = value else { return None };
        let inst = b.inst(id);
        if !matches!(inst.op, Op::Load) || !is_aggregate(b.kind_of(value)) {
            return None;
        }
        let then = self.load_times.get(&id).copied().unwrap_or_default();
        let pointer = inst.args[0];
        // A mesh shader only reads its payload.
        let is_incoming = b.space_of(pointer) == Some(AddressSpace::TaskPayload) && is_parameter(b, pointer);
        let memory = Memory::behind(b.module, &b.draft.function, pointer);
        (is_incoming || !self.clock.may_have_changed(memory, then)).then_some(pointer)
    }

    /// Takes account of the instruction that was just emitted.
    fn note_effect(&mut self, b: &mut Builder, value: Value) {
        let function = &b.draft.function;
        let Some(inst) = function.inst(value) else { return };
        captured_args(b.module, function, inst, &mut |pointer| self.variables.escape(b, pointer));
        let writes = self.effects.of_inst(b.module, function, inst).writes;
        if writes.is_empty() {
            return;
        }
        self.clock.record(writes);
        let mut written = Vec::new();
        written_args(b.module, function, inst, &mut |pointer| written.push(pointer));
        for pointer in written {
            self.variables.write(b, pointer, None);
        }
    }

    /// Forgets whatever a loop's earlier turns may have changed.
    fn enter_loop(&mut self, b: &Builder, frame: &Frame, stmt: &Stmt) {
        frame.source.for_each_inst_in(std::slice::from_ref(stmt), &mut |_, inst| {
            let mut writes = self.effects.of_inst(b.module, frame.source, inst).writes;
            let mut forget = |pointer| {
                let outer = frame.try_get(frame.source.root(pointer));
                if let Some(Value::Inst(variable)) = outer.map(|pointer| b.draft.function.root(pointer)) {
                    self.variables.forget(variable);
                }
            };
            written_args(b.module, frame.source, inst, &mut forget);
            // A later statement may write through the address, and the next turn starts after that.
            captured_args(b.module, frame.source, inst, &mut forget);
            // What is outside an inlined function may be a variable of the function that it is copied into.
            if writes.overlaps(Memory::CALLERS) {
                writes = writes.or(Memory::VARIABLES);
            }
            self.clock.record(writes);
        });
    }
}

/// Whether `pointer` is into a parameter of an entry point.
fn is_parameter(b: &Builder, pointer: Value) -> bool {
    matches!(b.draft.function.root(pointer), Value::Global(global) if b.module.is_whole_varying(global))
}

fn is_aggregate(kind: TypeKind) -> bool {
    matches!(kind, TypeKind::Struct(_) | TypeKind::Array(..) | TypeKind::Patch { .. })
}
