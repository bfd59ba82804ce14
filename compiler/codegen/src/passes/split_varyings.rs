//! Replaces an entry point's input and output parameters by one global for each location and system value.
//!
//! Needs: `specialize`, so that each access is a path on a global. Leaves: the `leaves` of each interface, which are
//! all outputs and the inputs that are read; `EmitVertex` with the stream as its only argument.

use super::effects::Effects;
use super::{Context, dead_code};
use crate::{Options, codes};
use slang_base::{Diagnostics, Map, Symbol};
use slang_ir::{
    AddressSpace, BinaryOp, Binding, Block, Builder, Definition, Edit, GlobalId, InstId, Interface, Interpolation,
    Module, Op, Origin, Scalar, Stage, SystemValue, Target, Type, TypeKind, UnaryOp, Value, Varying,
};

pub fn run(cx: &mut Context) {
    let mut effects = Effects::default();
    for index in 0..cx.module.entry_points.len() {
        let module = &mut cx.module;
        let (stage, entry) = (module.entry_points[index].stage, module.entry_points[index].function);
        let interface = std::mem::take(&mut module.interfaces[index]);
        let mut splitter = Splitter {
            options: cx.options,
            diagnostics: cx.diagnostics,
            stage,
            interface,
            vertex_reads: Map::default(),
        };
        let mut functions = module.reachable_from([entry]);
        functions.retain(|&id| {
            let mut touches = false;
            module.functions[id].for_each_use(|value| touches |= splitter.whole(module, value).is_some());
            touches
        });
        let vertex_reads: Vec<_> = functions.iter().map(|&id| splitter.find_vertex_reads(module, id)).collect();
        for varying in 0..splitter.interface.varyings.len() {
            if splitter.interface.varyings[varying].output {
                splitter.leaf(module, &splitter.interface.varyings[varying].clone());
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

struct Splitter<'a> {
    options: &'a Options<'a>,
    diagnostics: &'a mut Diagnostics,
    stage: Stage,
    interface: Interface,
    /// What each `GetAttributeAtVertex` of the function in hand reads.
    vertex_reads: Map<InstId, Place>,
}

/// A part of a parameter or result.
#[derive(Clone)]
struct Place {
    origin: Origin,
    output: bool,
    /// Field and element indices, that of the vertex included.
    steps: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Fixed(u32),
    Varying(Value),
}

impl Place {
    fn then(&self, index: u32) -> Place {
        let mut place = self.clone();
        place.steps.push(Step::Fixed(index));
        place
    }
}

impl Step {
    fn index(self, b: &mut Builder) -> Value {
        match self {
            Step::Fixed(index) => b.int(Scalar::I32, index.into()),
            Step::Varying(index) => index,
        }
    }
}

impl Splitter<'_> {
    fn whole(&self, module: &Module, value: Value) -> Option<Place> {
        let Value::Global(global) = value else { return None };
        let space = module.global_space(global);
        matches!(space, AddressSpace::Input | AddressSpace::Output).then_some(())?;
        let &(origin, _) = self.interface.wholes.iter().find(|whole| whole.1 == global)?;
        Some(Place { origin, output: space == AddressSpace::Output, steps: Vec::new() })
    }

    /// Follows a pointer, or with `values` also what was loaded from one, back to a parameter.
    fn trace(&self, module: &Module, function: &slang_ir::Function, value: Value, values: bool) -> Option<Place> {
        let Some(inst) = function.inst(value) else { return self.whole(module, value) };
        let step = match inst.op {
            Op::Load if values => return self.trace(module, function, inst.args[0], false),
            Op::Field(_) | Op::Element if !values => return None,
            Op::FieldPointer(index) | Op::Field(index) => Step::Fixed(index),
            Op::ElementPointer | Op::Element => match inst.args[1] {
                Value::Const(index) => {
                    module.constants.as_int(index).map_or(Step::Varying(inst.args[1]), |at| Step::Fixed(at as u32))
                }
                index => Step::Varying(index),
            },
            _ => return None,
        };
        let mut place = self.trace(module, function, inst.args[0], values)?;
        place.steps.push(step);
        Some(place)
    }

    /// The varying that `place` is or lies within, and how many of its steps lead there.
    fn find(&self, place: &Place) -> Option<(usize, usize)> {
        self.interface.varyings.iter().enumerate().find_map(|(index, varying)| {
            let skipped = usize::from(varying.arrayed.is_some());
            let steps = place.steps.get(skipped..skipped + varying.path.len())?;
            let is_within = steps.iter().zip(&varying.path).all(|(&step, &index)| step == Step::Fixed(index));
            (varying.origin == place.origin && varying.output == place.output && is_within)
                .then_some((index, skipped + steps.len()))
        })
    }

    /// Also marks the inputs that are read so.
    fn find_vertex_reads(&mut self, module: &Module, id: slang_ir::FuncId) -> Map<InstId, Place> {
        let (function, mut reads) = (&module.functions[id], Map::default());
        function.for_each_inst(|id, inst| {
            if reads_vertex(module, inst.op)
                && let Some(place) = self.trace(module, function, inst.args[0], true)
            {
                for varying in self.interface.varyings.iter_mut().filter(|it| it.origin == place.origin && !it.output) {
                    if varying.path.iter().zip(&place.steps).all(|(&index, &step)| step == Step::Fixed(index)) {
                        if !varying.is_declared_flat && varying.interpolation != Interpolation::PerVertex {
                            let message = format!("`{}` must be `nointerpolation` to be read by vertex", varying.name);
                            // slangc demands it of scalars only, and shaders rely on that.
                            let is_scalar = module.types.part_count(varying.ty).is_none();
                            let report = if is_scalar { Diagnostics::error } else { Diagnostics::warning };
                            report(self.diagnostics, codes::NOT_A_STAGE_INPUT, inst.span, message);
                        }
                        varying.interpolation = Interpolation::PerVertex;
                    }
                }
                reads.insert(id, place);
            }
        });
        reads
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
                b.inst_mut(id).args.truncate(1);
                Edit::Keep
            }
            (Op::Load, _) if place.output && self.stage == Stage::Mesh => {
                self.diagnostics.error(codes::UNSUPPORTED, b.draft.span, "a mesh shader's outputs cannot be read");
                Edit::Keep
            }
            _ => Edit::Replace(self.read(b, &place, ty, operand)),
        }
    }

    /// Where the first step that is not constant comes before any leaf: its position, and how many values it has.
    fn open_choice(&self, place: &Place) -> Option<(usize, u32)> {
        let is_of = |varying: &&Varying| varying.origin == place.origin && varying.output == place.output;
        let skipped = usize::from(self.interface.varyings.iter().find(is_of)?.arrayed.is_some());
        let at = (skipped..place.steps.len()).find(|&at| matches!(place.steps[at], Step::Varying(_)))?;
        let is_before = |varying: &&Varying| {
            varying.path.iter().zip(&place.steps[skipped..at]).all(|(&index, &step)| step == Step::Fixed(index))
        };
        let indices =
            self.interface.varyings.iter().filter(is_of).filter(is_before).filter_map(|it| it.path.get(at - skipped));
        Some((at, indices.max()? + 1))
    }

    /// Calls `each` for every value of a step that is not constant, with the test for that value.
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

    /// A pointer to `place` within its leaf; `None` if it is not within one, or must be reached a float at a time.
    fn pointer(&mut self, b: &mut Builder, place: &Place, vertex: Option<Value>) -> Option<(Value, Varying)> {
        let (index, depth) = self.find(place)?;
        let varying = self.interface.varyings[index].clone();
        let mut pointer = Value::Global(self.leaf(b.module, &varying));
        if varying.arrayed.is_some() {
            let vertex = place.steps[0].index(b);
            pointer = b.element_pointer(pointer, vertex);
        } else if is_per_vertex(&varying) {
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
        Some((pointer, varying))
    }

    fn read(&mut self, b: &mut Builder, place: &Place, ty: Type, vertex: Option<Value>) -> Value {
        let Some((pointer, varying)) = self.pointer(b, place, vertex) else {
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
        let base = match varying.binding {
            Binding::System(SystemValue::VertexId) => Some(SystemValue::StartVertexLocation),
            Binding::System(SystemValue::InstanceId) => Some(SystemValue::StartInstanceLocation),
            _ => None,
        };
        if let Some(base) = base.filter(|_| is_khronos(b.module) && self.stage == Stage::Vertex) {
            let base = self.leaf(b.module, &Varying::system_input(base, varying.origin, Type::UINT, varying.span));
            let base = b.load(Value::Global(base));
            value = b.binary(BinaryOp::Subtract, value, base);
        }
        if self.options.direct3d_position_w && self.stage == Stage::Fragment && is_position(b, &varying, value) {
            let one = b.float(Scalar::F32, 1.0);
            value = with_element(b, value, 3, |b, w| b.binary(BinaryOp::Divide, one, w));
        }
        fit(b, value, ty)
    }

    fn write(&mut self, b: &mut Builder, place: &Place, value: Value) {
        let Some((pointer, varying)) = self.pointer(b, place, None) else {
            if !self.for_each_choice(b, place, |this, b, place| this.write(b, place, value)) {
                for index in 0..b.module.types.part_count(b.type_of(value)).unwrap_or(0) {
                    let part = b.part(value, index);
                    self.write(b, &place.then(index), part);
                }
            }
            return;
        };
        if !varying.is_written {
            return;
        }
        let mut value = fit(b, value, b.pointee_of(pointer));
        if self.options.invert_y && self.stage != Stage::Hull && is_position(b, &varying, value) {
            value = with_element(b, value, 1, |b, y| b.unary(UnaryOp::Negate, y));
        }
        b.store(pointer, value);
    }

    /// The floats that the varyings which share a system value with `of` take; with `before`, only the earlier ones.
    fn floats(&self, module: &Module, of: &Varying, before: Option<usize>) -> u32 {
        let order = |index: usize| (self.interface.varyings[index].semantic.map(|it| it.index), index);
        let sharing = self.interface.varyings.iter().enumerate().filter(|&(index, other)| {
            other.binding == of.binding
                && other.output == of.output
                && before.is_none_or(|end| order(index) < order(end))
        });
        sharing.map(|(_, other)| module.types.part_count(other.ty).unwrap_or(1)).sum()
    }

    fn float_offset(&self, module: &Module, index: usize) -> u32 {
        self.floats(module, &self.interface.varyings[index], Some(index))
    }

    /// The global of a varying, made when first asked for.
    fn leaf(&mut self, module: &mut Module, varying: &Varying) -> GlobalId {
        let mut leaf = varying.clone();
        if is_khronos(module) && self.stage == Stage::Vertex {
            leaf.binding = match leaf.binding {
                Binding::System(SystemValue::VertexId) => Binding::System(SystemValue::VulkanVertexId),
                Binding::System(SystemValue::InstanceId) => Binding::System(SystemValue::VulkanInstanceId),
                other => other,
            };
        }
        // Barycentrics with and without perspective are two built-ins.
        let key = |it: &Varying| (it.binding, it.output, it.interpolation == Interpolation::Linear);
        if let Some(&(_, global)) = self.interface.leaves.iter().find(|(other, _)| key(other) == key(&leaf)) {
            return global;
        }
        leaf.ty = match leaf.binding {
            Binding::System(value) => self.system_type(module, value, varying),
            _ => transferable(module, leaf.ty),
        };
        if is_per_vertex(&leaf) {
            leaf.arrayed = Some(3);
        }
        let ty = leaf.arrayed.map_or(leaf.ty, |count| module.types.array(leaf.ty, count));
        let whole = self.interface.wholes.iter().find(|whole| whole.0 == leaf.origin && !leaf.path.is_empty());
        let name = whole.map_or(leaf.name, |whole| {
            Symbol::new(&format!("{}_{}", module.globals[whole.1].name.as_str(), leaf.name.as_str()))
        });
        let space = if leaf.output { AddressSpace::Output } else { AddressSpace::Input };
        let global = module.add_global(name, ty, space, leaf.span);
        self.interface.leaves.push((leaf, global));
        global
    }

    fn system_type(&mut self, module: &mut Module, value: SystemValue, varying: &Varying) -> Type {
        if value == SystemValue::PointSize && self.stage == Stage::Fragment {
            let message = "a fragment shader cannot read `SV_PointSize`; pass a copy of it in another field";
            self.diagnostics.error(codes::NOT_A_STAGE_INPUT, varying.span, message);
        }
        match value {
            SystemValue::PrimitiveIndices => module.types.with_scalar(varying.ty, Scalar::U32),
            SystemValue::Coverage if is_khronos(module) => module.types.array(Type::UINT, 1),
            SystemValue::TessFactor => module.types.array(Type::FLOAT, 4),
            SystemValue::InsideTessFactor => module.types.array(Type::FLOAT, 2),
            _ if value.is_float_array() => module.types.array(Type::FLOAT, self.floats(module, varying, None)),
            _ => module.types.vector(value.shape().0, value.shape().1),
        }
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
    matches!(op, Op::Call(callee) if matches!(&module.functions[callee].definition,
        Definition::Intrinsic(intrinsic) if intrinsic.spelling.as_str() == "+@perVertex"))
}

fn is_position(b: &Builder, varying: &Varying, value: Value) -> bool {
    varying.binding == Binding::System(SystemValue::Position) && matches!(b.kind_of(value), TypeKind::Vector(_, 4))
}

fn with_element(
    b: &mut Builder,
    vector: Value,
    index: usize,
    change: impl FnOnce(&mut Builder, Value) -> Value,
) -> Value {
    let mut parts = b.parts(vector);
    parts[index] = change(b, parts[index]);
    b.construct(b.type_of(vector), parts)
}

/// Neither a `bool` nor a pointer can go from one stage to the next.
fn transferable(module: &mut Module, ty: Type) -> Type {
    match module.types.kind(ty) {
        TypeKind::Array(element, length) => {
            let element = transferable(module, element);
            module.types.intern(TypeKind::Array(element, length))
        }
        TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_) => module.types.vector(Scalar::U32, 2),
        _ if module.types.scalar_of(ty) == Some(Scalar::Bool) => module.types.with_scalar(ty, Scalar::U32),
        _ => ty,
    }
}

/// Converts between a varying's declared type and its leaf's, dropping elements or adding zeros.
fn fit(b: &mut Builder, value: Value, ty: Type) -> Value {
    let from = b.type_of(value);
    let counts = (b.module.types.part_count(from), b.module.types.part_count(ty));
    let is_address = |ty| matches!(b.module.types.kind(ty), TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_));
    match (b.module.types.scalar_of(from), b.module.types.scalar_of(ty)) {
        _ if from == ty => value,
        _ if is_address(from) || is_address(ty) => b.bitcast(value, ty),
        (Some(_), Some(scalar)) if counts.0 == counts.1 => b.convert(value, scalar),
        _ if counts == (None, None) => b.zero(ty),
        _ => b.construct_with(ty, |b, index, part| {
            if index >= counts.0.unwrap_or(1) {
                return b.zero(part);
            }
            let element = b.part(value, index);
            fit(b, element, part)
        }),
    }
}
