//! Replaces an entry point's input and output parameters by one global for each location and system value.
//!
//! Those are the `leaves` of each interface: all outputs, and the inputs that are read.

mod leaves;
mod places;

use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::simplify::dead_code;
use crate::passes::stage_io::entry_points::INTERFACES_ARE_GLOBALS;
use crate::passes::{Context, Fact, Pass, Test};
use crate::{Options, codes};
pub use leaves::fit;
use places::{Place, Step, agree};
use slang_base::lists::*;
use slang_base::{Diagnostics, Map, Span};
use slang_ir::analysis::Effects;
use slang_ir::{
    AddressSpace, BinaryOp, Binding, Block, Builder, Edit, FuncId, Function, GlobalId, Inst, InstId, Interface,
    Interpolation, Mark, Module, Op, Scalar, Shorthand, Stage, SystemValue, Target, Type, TypeKind, UnaryOp, Value,
    Varying,
};

pub const PASS: Pass = Pass::new("split varyings", run)
    .needs(&[INTERFACES_ARE_GLOBALS, POINTERS_HAVE_SPACES])
    .leaves(&[VARYINGS_ARE_SPLIT])
    .introduces(&[Shorthand::BareEmit]);

pub const VARYINGS_ARE_SPLIT: Fact = Fact {
    claim: "nothing loads or stores an entry point's parameter or result but through its leaves",
    test: Test::NoInstruction(reaches_whole_varying),
};

fn run(cx: &mut Context) {
    let mut effects = Effects::default();
    for index in 0..cx.module.entry_points.len() {
        let module = &mut cx.module;
        let (stage, entry) = (module.entry_points[index].stage, module.entry_points[index].function);
        let interface = std::mem::take(&mut module.interfaces[index]);
        let mut splitter = Splitter {
            options: cx.options,
            diagnostics: cx.diagnostics,
            stage,
            leaves: vec![None; interface.varyings.len()],
            interface,
            vertex_reads: Map::default(),
        };
        let uses_varying = |inst: &Inst| {
            reads_vertex(module, inst.op) || inst.args.iter().any(|&arg| splitter.whole(module, arg).is_some())
        };
        let mut functions = module.reachable_from(&[entry]);
        functions.retain(|&id| module.functions[id].may_hold(&uses_varying));
        let vertex_reads = functions.iter().mapped(|&id| splitter.find_vertex_reads(module, id));
        for varying in 0..splitter.interface.varyings.len() {
            if splitter.interface.varyings[varying].output {
                splitter.leaf_at(module, varying);
            }
        }
        for (&id, vertex_reads) in functions.iter().zip(vertex_reads) {
            splitter.vertex_reads = vertex_reads;
            module.rewrite(id, |b, id| splitter.inst(b, id));
            dead_code::in_function(module, id, &mut effects);
        }
        let used = module.globals_used_by(&functions);
        splitter.interface.leaves.retain(|(varying, global)| varying.output || used.contains(global));
        module.interfaces[index] = splitter.interface;
    }
}

fn reaches_whole_varying(cx: &Context, function: &Function, inst: &Inst) -> bool {
    let is_whole = |global| {
        matches!(cx.module.global_space(global), AddressSpace::Input | AddressSpace::Output)
            && cx.module.is_whole_varying(global)
    };
    matches!(inst.op, Op::Load | Op::Store)
        && matches!(function.root(inst.args[0]), Value::Global(global) if is_whole(global))
}

struct Splitter<'a> {
    options: &'a Options<'a>,
    diagnostics: &'a mut Diagnostics,
    stage: Stage,
    interface: Interface,
    /// By the position of each varying: its global, once that is made.
    leaves: Vec<Option<GlobalId>>,
    /// What each `GetAttributeAtVertex` of the function in hand reads.
    vertex_reads: Map<InstId, Place>,
}

impl Splitter<'_> {
    /// What each `GetAttributeAtVertex` of a function reads. Marks those inputs as read so.
    fn find_vertex_reads(&mut self, module: &Module, id: FuncId) -> Map<InstId, Place> {
        let (function, mut reads) = (&module.functions[id], Map::default());
        if !function.may_hold(&|inst| reads_vertex(module, inst.op)) {
            return reads;
        }
        function.for_each_inst(&mut |id, inst| {
            if reads_vertex(module, inst.op)
                && let Some(place) = self.trace(module, function, inst.args[0], true)
            {
                self.mark_per_vertex(module, &place, inst.span);
                reads.insert(id, place);
            }
        });
        reads
    }

    fn mark_per_vertex(&mut self, module: &Module, place: &Place, read: Span) {
        for varying in &mut self.interface.varyings {
            if varying.output || varying.origin != place.origin || !agree(&place.steps, &varying.path) {
                continue;
            }
            if !varying.is_declared_flat && varying.interpolation != Interpolation::PerVertex {
                let message = format!("`{}` must be `nointerpolation` to be read by vertex", varying.name);
                // slangc demands it of scalars only, and shaders rely on that.
                let is_scalar = module.types.part_count(varying.ty).is_none();
                let report = if is_scalar { Diagnostics::error } else { Diagnostics::warning };
                report(self.diagnostics, codes::NOT_A_STAGE_INPUT, read, message);
            }
            varying.interpolation = Interpolation::PerVertex;
        }
    }

    fn inst(&mut self, b: &mut Builder, id: InstId) -> Edit {
        let inst = b.inst(id);
        let is_vertex_read = reads_vertex(b.module, inst.op);
        if !is_vertex_read && !matches!(inst.op, Op::Load | Op::Store | Op::EmitVertex) {
            return Edit::Keep;
        }
        let (op, ty, operand) = (inst.op, inst.ty, inst.args.get(1).copied());
        let place = match is_vertex_read {
            true => self.vertex_reads.remove(&id),
            false => self.trace(b.module, &b.draft.function, inst.args[0], false),
        };
        let Some(place) = place else {
            if is_vertex_read {
                self.diagnostics.error(
                    codes::NOT_A_STAGE_INPUT,
                    inst.span,
                    "this must be an input of the fragment shader",
                );
            }
            return Edit::Keep;
        };
        match (op, operand) {
            (Op::Store, Some(value)) => {
                self.write(b, &place, value);
                Edit::Remove
            }
            (Op::EmitVertex, Some(vertex)) => {
                self.write(b, &place, vertex);
                b.inst_mut(id).args.as_list().truncate(1);
                Edit::Keep
            }
            (Op::Load, _) if place.output && self.stage == Stage::Mesh => {
                self.diagnostics.error(codes::UNSUPPORTED, b.draft.span, "a mesh shader's outputs cannot be read");
                Edit::Keep
            }
            _ => Edit::Replace(self.read(b, &place, ty, operand)),
        }
    }

    /// Emits `each` under a test for every value of a step that is not constant. False if there is no such step.
    fn for_each_choice(
        &mut self,
        b: &mut Builder,
        place: &Place,
        mut each: impl FnMut(&mut Self, &mut Builder, &Place),
    ) -> bool {
        let Some((at, count)) = self.open_choice(place) else { return false };
        let index = place.steps[at].index(b);
        let index = b.convert(index, Scalar::U32);
        for candidate in 0..count {
            let mut fixed = place.clone();
            fixed.steps[at] = Step::Fixed(candidate);
            let candidate = b.uint(candidate);
            let is_chosen = b.binary(BinaryOp::Equal, index, candidate);
            let then = b.nested(|b| each(self, b, &fixed));
            b.branch(is_chosen, then, Block::new());
        }
        true
    }

    /// A pointer to `place` within its leaf, and the position of that varying.
    ///
    /// `None` if it is not within one, or must be reached a float at a time.
    fn pointer(&mut self, b: &mut Builder, place: &Place, vertex: Option<Value>) -> Option<(Value, usize)> {
        let (index, depth) = self.find(place)?;
        let mut pointer = Value::Global(self.leaf_at(b.module, index));
        let varying = &self.interface.varyings[index];
        if varying.arrayed.is_some() {
            let vertex = place.steps[0].index(b);
            pointer = b.element_pointer(pointer, vertex);
        } else if is_per_vertex(varying) {
            let vertex = vertex.unwrap_or_else(|| b.uint(0));
            pointer = b.element_pointer(pointer, vertex);
        }
        let rest = &place.steps[depth..];
        match varying.binding {
            Binding::System(value) if value.is_float_array() => {
                let is_scalar = b.module.types.part_count(varying.ty).is_none();
                let step = if is_scalar { Step::Fixed(0) } else { *rest.first()? }.index(b);
                let offset = self.float_offset(b.module, index);
                let (step, offset) = (b.convert(step, Scalar::U32), b.uint(offset));
                let index = b.binary(BinaryOp::Add, step, offset);
                pointer = b.element_pointer(pointer, index);
            }
            Binding::System(SystemValue::Coverage) if is_khronos(b.module) => pointer = b.part_pointer(pointer, 0),
            _ => {
                for step in rest {
                    let index = step.index(b);
                    pointer = b.element_pointer(pointer, index);
                }
            }
        }
        Some((pointer, index))
    }

    fn read(&mut self, b: &mut Builder, place: &Place, ty: Type, vertex: Option<Value>) -> Value {
        let Some((pointer, index)) = self.pointer(b, place, vertex) else {
            if self.open_choice(place).is_some() {
                let result = b.variable(ty);
                self.for_each_choice(b, place, |this, b, place| {
                    let value = this.read(b, place, ty, vertex);
                    b.store(result, value);
                });
                return b.load(result);
            }
            if b.module.types.part_count(ty).is_none() {
                return b.zero(ty);
            }
            return b.construct_with(ty, |b, index, part| self.read(b, &place.then(index), part, vertex));
        };
        let mut value = b.load(pointer);
        let Varying { binding, origin, span, .. } = self.interface.varyings[index];
        let base = match binding {
            Binding::System(SystemValue::VertexId) => Some(SystemValue::StartVertexLocation),
            Binding::System(SystemValue::InstanceId) => Some(SystemValue::StartInstanceLocation),
            _ => None,
        };
        if let Some(base) = base.filter(|_| is_khronos(b.module) && self.stage == Stage::Vertex) {
            let base = self.leaf(b.module, Varying::system_input(base, origin, Type::UINT, span));
            let base = b.load(Value::Global(base));
            value = b.binary(BinaryOp::Subtract, value, base);
        }
        let is_position =
            binding == Binding::System(SystemValue::Position) && matches!(b.kind_of(value), TypeKind::Vector(..));
        if self.options.direct3d_position_w && self.stage == Stage::Fragment && is_position {
            let one = b.float(Scalar::F32, 1.0);
            value = with_element(b, value, 3, |b, w| b.binary(BinaryOp::Divide, one, w));
        }
        fit(b, value, ty)
    }

    fn write(&mut self, b: &mut Builder, place: &Place, value: Value) {
        let Some((pointer, index)) = self.pointer(b, place, None) else {
            if !self.for_each_choice(b, place, |this, b, place| this.write(b, place, value)) {
                for index in 0..b.module.types.part_count(b.type_of(value)).unwrap_or(0) {
                    let part = b.part(value, index);
                    self.write(b, &place.then(index), part);
                }
            }
            return;
        };
        let varying = &self.interface.varyings[index];
        if !varying.is_written {
            return;
        }
        let mut value = fit(b, value, b.pointee_of(pointer));
        if self.options.invert_y && self.stage != Stage::Hull && varying.system_value() == Some(SystemValue::Position) {
            value = with_y_negated(b, pointer, value);
        }
        b.store(pointer, value);
    }
}

fn is_khronos(module: &Module) -> bool {
    matches!(module.target, Target::SpirV | Target::Glsl)
}

fn is_per_vertex(varying: &Varying) -> bool {
    varying.interpolation == Interpolation::PerVertex && !varying.output && varying.arrayed.is_none()
}

/// Whether `op` is `GetAttributeAtVertex`.
fn reads_vertex(module: &Module, op: Op) -> bool {
    matches!(op, Op::Call(callee) if module.functions[callee].mark() == Some(Mark::PerVertex))
}

/// What to store at `pointer`, which is to a position or to one element of it, so that `y` has the other sign.
fn with_y_negated(b: &mut Builder, pointer: Value, value: Value) -> Value {
    if let TypeKind::Vector(..) = b.kind_of(value) {
        return with_element(b, value, 1, |b, y| b.unary(UnaryOp::Negate, y));
    }
    let Some(index) = b.draft.function.inst(pointer).map(|element| element.args[1]) else { return value };
    let (index, y) = (b.convert(index, Scalar::U32), b.uint(1));
    let (is_y, negated) = (b.binary(BinaryOp::Equal, index, y), b.unary(UnaryOp::Negate, value));
    b.select(is_y, negated, value)
}

fn with_element(
    b: &mut Builder,
    vector: Value,
    index: usize,
    change: impl FnOnce(&mut Builder, Value) -> Value,
) -> Value {
    let mut parts = b.parts(vector);
    parts[index] = change(b, parts[index]);
    b.construct(b.type_of(vector), &parts)
}
