//! Walks all that an entry point reaches, and notes the globals, constants and features on the way.

use super::DeclarationRules;
use super::features::{AtomicKind, AtomicMemory, Feature, Features};
use super::resources::Operations;
use slang_base::lists::*;
use slang_base::{Set, Span, WeslPath};
use slang_ir::layout::{Layout, Rules};
use slang_ir::{
    AddressSpace, AtomicOp, BarrierScope, Binding, BufferKind, ConstId, ConstKind, Form, FuncId, Function, GlobalId,
    GroupSide, Initializer, Inst, Interpolation, Intrinsic, Length, Module, Op, Operand, Rate, Role, Scalar, Stage,
    Stmt, SystemValue, TextureOp, TextureOperand, Type, TypeKind, Value, Varying, walk,
};

/// The scope operand of `OpReadClockKHR` that asks for the device's clock.
const DEVICE_SCOPE: Operand = Operand::Constant(crate::targets::spirv::grammar::Scope::Device.word);

pub struct Reached {
    /// In the order of their declarations.
    pub globals: Vec<(GlobalId, Operations)>,
    /// The specialization constants.
    pub constants: Vec<ConstId>,
    pub imports: Vec<(WeslPath, Span)>,
    pub features: Features,
}

pub struct Collector<'a> {
    module: &'a Module,
    rules: &'a DeclarationRules,
    /// By [`GlobalId`]; `None` for those not met.
    globals: Vec<Option<Operations>>,
    /// By [`Type`].
    has_seen_type: Vec<bool>,
    seen_constants: Set<ConstId>,
    constants: Vec<ConstId>,
    imports: Vec<(WeslPath, Span)>,
    features: Features,
    /// The last place in the user's code that the walk has passed.
    span: Span,
}

impl<'a> Collector<'a> {
    pub fn entry_point(module: &'a Module, rules: &'a DeclarationRules, index: usize) -> Reached {
        let entry = &module.entry_points[index];
        let function = &module.functions[entry.function];
        let mut collector = Collector::new(module, rules);
        collector.span = function.span;
        collector.stage(entry.stage, function);
        for (varying, global) in &module.interfaces[index].leaves {
            collector.varying(varying);
            collector.ty(module.global_type(*global));
        }
        collector.functions(&[entry.function]);
        if entry.stage == Stage::Vertex && collector.features.has(Feature::Waves) {
            collector.need(Feature::WavesInVertexStage);
        }
        collector.finish()
    }

    /// The exported functions, and the parameters that are declared though nothing uses them.
    pub fn beside_entry_points(module: &'a Module, rules: &'a DeclarationRules, preserve_parameters: bool) -> Reached {
        let mut collector = Collector::new(module, rules);
        collector.functions(&module.exports);
        if preserve_parameters {
            for (id, _) in module.globals.iter().filter(|(_, global)| global.parameter.is_some()) {
                collector.global(id);
            }
        }
        collector.finish()
    }

    fn new(module: &'a Module, rules: &'a DeclarationRules) -> Self {
        Collector {
            module,
            rules,
            globals: vec![None; module.globals.len()],
            has_seen_type: vec![false; module.types.count()],
            seen_constants: Set::default(),
            constants: Vec::new(),
            imports: Vec::new(),
            features: Features::default(),
            span: Span::NONE,
        }
    }

    fn finish(self) -> Reached {
        let met = self.module.globals.handles().filter_map(|id| Some((id, self.globals[id.index()]?)));
        Reached { globals: met.into_vec(), constants: self.constants, imports: self.imports, features: self.features }
    }

    fn need(&mut self, feature: Feature) {
        self.features.add(feature, self.span);
    }

    fn stage(&mut self, stage: Stage, function: &Function) {
        if matches!(stage, Stage::Task | Stage::Mesh) {
            self.need(Feature::MeshShading);
        }
        if stage.is_ray_tracing() {
            self.need(Feature::RayPipelines);
        }
        if stage == Stage::Mesh && crate::print::interface::mesh_corners(function) == 1 {
            self.need(Feature::MeshPoints);
        }
        for side in function.annotations.workgroup_size() {
            if let (GroupSide::Specialized(size), true) = (side, stage.has_workgroups()) {
                self.need(Feature::SpecializedWorkgroupSize);
                self.constant(size);
            }
        }
    }

    fn varying(&mut self, varying: &Varying) {
        self.span = varying.span.or(self.span);
        if varying.interpolation == Interpolation::PerVertex && !varying.output {
            self.need(Feature::PerVertexInputs);
        }
        let feature = match varying.binding {
            Binding::Location { index: 1.., .. } => Feature::DualSourceBlending,
            Binding::Location { .. } if varying.rate == Rate::Primitive => Feature::MeshShading,
            Binding::System(SystemValue::ClipDistance) => Feature::ClipDistances,
            Binding::System(SystemValue::PrimitiveId) => Feature::PrimitiveId,
            Binding::System(SystemValue::ViewId) => Feature::Multiview,
            Binding::System(SystemValue::Barycentrics) => Feature::Barycentrics,
            Binding::System(SystemValue::WaveLaneIndex | SystemValue::WaveLaneCount) => Feature::Waves,
            _ => return,
        };
        self.need(feature);
    }

    fn functions(&mut self, roots: &[FuncId]) {
        let module = self.module;
        for id in module.reachable_from(roots) {
            let function = &module.functions[id];
            if function.intrinsic().is_some() {
                continue;
            }
            self.span = function.span.or(self.span);
            function.params.iter().for_each(|param| self.ty(param.ty));
            self.ty(function.result);
            walk(&function.body, &mut |stmt| match *stmt {
                Stmt::Eval(id) => self.instruction(function, &function.insts[id]),
                _ => stmt.operand().into_iter().for_each(|value| self.operand(function, value, None)),
            });
        }
    }

    fn instruction(&mut self, function: &Function, inst: &Inst) {
        self.span = inst.span.or(self.span);
        self.ty(inst.ty);
        let mut rest = inst.args.as_slice();
        while let [arg, others @ ..] = rest {
            self.operand(function, *arg, Some((inst.op, inst.args.len() - rest.len())));
            rest = others;
        }
        match inst.op {
            Op::Atomic(op) => self.atomic(function, op, inst),
            Op::Texture(TextureOp::Gather, _) => self.gather(function, inst),
            Op::Barrier(barrier) if barrier.wait == Some(BarrierScope::Subgroup) => {
                self.need(Feature::Waves);
                self.need(Feature::WaveBarrier);
            }
            Op::ResolveHandle => self.need(Feature::DirectHeaps),
            Op::Printf => self.need(Feature::Printf),
            Op::Bitcast | Op::Convert => {
                let [from, to] = [self.module.type_of(function, inst.args[0]), inst.ty].map_each(|ty| {
                    self.module.types.scalar_of(ty).filter(|scalar| scalar.bits() == 64).map(Scalar::is_float)
                });
                if from.zip(to).is_some_and(|(from, to)| from != to) {
                    self.need(Feature::DoubleBits);
                }
            }
            Op::Call(callee) if let Some(intrinsic) = self.module.functions[callee].intrinsic() => {
                self.intrinsic(function, intrinsic, inst);
            }
            _ => {}
        }
    }

    fn gather(&mut self, function: &Function, inst: &Inst) {
        if let TypeKind::Texture(texture) = self.module.types.kind(self.module.type_of(function, inst.args[0]))
            && !texture.combined
            && self.module.types.scalar_of(texture.texel).is_some_and(|scalar| !scalar.is_float())
            && let Some(sampler) = function.source_global(inst.args[1])
        {
            self.globals[sampler.index()].get_or_insert_default().gathers_integers = true;
        }
    }

    /// `user` is the operation that takes the value, and its position there; `None` for a statement.
    fn operand(&mut self, function: &Function, value: Value, user: Option<(Op, usize)>) {
        match value {
            Value::Const(constant) => return self.constant(constant),
            Value::Global(global) => self.global(global),
            Value::Param(_) => return,
            Value::Inst(_) => {}
        }
        let types = &self.module.types;
        let ty = self.module.type_of(function, value);
        // Data that was loaded from a resource no longer stands for it.
        let stands_for_resource = match types.kind(ty) {
            TypeKind::Scalar(_) | TypeKind::Vector(..) | TypeKind::Matrix { .. } => false,
            TypeKind::Pointer(pointer) => !matches!(pointer.space, AddressSpace::Function | AddressSpace::Device),
            _ => types.is_resource(types.innermost(ty)),
        };
        if stands_for_resource && let Some(global) = function.source_global(value) {
            let is_handle = types.as_pointer(ty).is_some_and(|pointer| pointer.space == AddressSpace::Handle);
            let known = user.and_then(|(op, position)| operations_of(op, position, is_handle));
            let assumed = || Operations::allowed_by(types.kind(types.innermost(self.module.global_type(global))));
            let operations = known.unwrap_or_else(assumed);
            self.globals[global.index()].get_or_insert_default().add(operations);
        }
    }

    fn global(&mut self, id: GlobalId) {
        if self.globals[id.index()].is_some() {
            return;
        }
        self.globals[id.index()] = Some(Operations::NONE);
        let module = self.module;
        let (global, ty) = (&module.globals[id], module.global_type(id));
        let outer = self.span;
        self.span = global.span.or(outer);
        self.ty(ty);
        if let Initializer::Constant(value) = global.initializer {
            self.constant(value);
        }
        if module.global_space(id) == AddressSpace::Handle && matches!(module.types.kind(ty), TypeKind::Array(..)) {
            self.need(Feature::ResourceArrays);
        }
        let buffer = module.types.as_buffer(module.types.innermost(ty));
        if global.annotations.memory.coherent && buffer.is_some_and(|it| it.access != slang_ir::Access::Read) {
            self.need(Feature::CoherentBuffers);
        }
        if self.rules.push_constants(module, id).is_some() {
            self.need(Feature::PushConstants);
        }
        self.span = outer;
    }

    fn constant(&mut self, id: ConstId) {
        let constant = &self.module.constants[id];
        self.ty(constant.ty);
        match &constant.kind {
            ConstKind::Spec(_) if self.seen_constants.insert(id) => self.constants.push(id),
            ConstKind::Composite(parts) | ConstKind::SpecOp(_, parts) if self.seen_constants.insert(id) => {
                parts.iter().for_each(|&part| self.constant(part));
            }
            _ => {}
        }
    }

    fn ty(&mut self, ty: Type) {
        if std::mem::replace(&mut self.has_seen_type[ty.index()], true) {
            return;
        }
        let module = self.module;
        match module.types.kind(ty) {
            TypeKind::Scalar(scalar)
            | TypeKind::Atomic(scalar)
            | TypeKind::Vector(scalar, _)
            | TypeKind::Matrix { element: scalar, .. } => {
                if scalar != Scalar::Bool && scalar.bits() != 32 {
                    self.need(Feature::Scalar(scalar));
                }
            }
            TypeKind::Cooperative(cooperative) => {
                if let Some(element) = cooperative.element() {
                    self.ty(Type::scalar(element));
                }
                if let slang_ir::Cooperative::Matrix(_) = cooperative {
                    self.need(Feature::CooperativeMatrices);
                }
            }
            TypeKind::Array(element, length) => {
                self.ty(element);
                if let Length::Specialized(count) = length {
                    self.constant(count);
                }
            }
            TypeKind::Struct(_) => module.types.fields(ty).iter().for_each(|field| self.ty(field.ty)),
            TypeKind::Pointer(pointer) => {
                self.ty(pointer.pointee);
                if pointer.space == AddressSpace::Device {
                    self.layout(pointer.layout.unwrap_or(module.layouts.pointer), pointer.pointee, false);
                }
            }
            TypeKind::Buffer(buffer) => {
                self.ty(buffer.element);
                let is_uniform = matches!(buffer.kind, BufferKind::Constant | BufferKind::ParameterBlock);
                self.layout(buffer.layout, buffer.element, is_uniform);
            }
            TypeKind::Stream { vertex: element, .. }
            | TypeKind::Patch { element, .. }
            | TypeKind::MeshOutput { element, .. } => self.ty(element),
            TypeKind::AccelerationStructure | TypeKind::RayQuery { .. } => self.need(Feature::RayQueries),
            // A texture is declared with 32-bit texels, whatever they are then converted to.
            TypeKind::Texture(_) => {}
            TypeKind::Void
            | TypeKind::String
            | TypeKind::Sampler { .. }
            | TypeKind::DescriptorHandle(_)
            | TypeKind::HitObject => {}
        }
    }

    fn layout(&mut self, layout: Layout, contents: Type, is_uniform: bool) {
        match layout.rules {
            Rules::Scalar | Rules::C | Rules::D3dConstant => self.need(Feature::ScalarLayout),
            Rules::Std430 if is_uniform => self.need(Feature::Std430Uniforms),
            Rules::Std140 | Rules::Std430 | Rules::Metal | Rules::MetalArgument => {}
        }
        let module = self.module;
        if module.types.contains(contents, &|part| has_field_in_padding(module, layout, part)) {
            self.need(Feature::ScalarLayout);
        }
    }

    fn atomic(&mut self, function: &Function, op: AtomicOp, inst: &Inst) {
        let types = &self.module.types;
        let Some(pointer) = types.as_pointer(self.module.type_of(function, inst.args[0])) else { return };
        let (TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) | TypeKind::Vector(scalar, _)) =
            types.kind(pointer.pointee)
        else {
            return;
        };
        let memory = match pointer.space {
            AddressSpace::Workgroup | AddressSpace::TaskPayload => AtomicMemory::Workgroup,
            AddressSpace::Texel => AtomicMemory::Texture,
            _ => AtomicMemory::Buffer,
        };
        let kind = match op {
            AtomicOp::Load | AtomicOp::Store | AtomicOp::Exchange | AtomicOp::CompareExchange => AtomicKind::Exchange,
            AtomicOp::Add | AtomicOp::Subtract => AtomicKind::Add,
            AtomicOp::Min | AtomicOp::Max => AtomicKind::MinMax,
            AtomicOp::And | AtomicOp::Or | AtomicOp::Xor => AtomicKind::Bitwise,
        };
        self.need(Feature::Atomic { scalar, memory, kind });
    }

    fn intrinsic(&mut self, function: &Function, intrinsic: &Intrinsic, call: &Inst) {
        for &extension in &intrinsic.extensions {
            let is_about_waves = extension.as_str() == crate::targets::wgsl::SUBGROUPS;
            self.need(if is_about_waves { Feature::Waves } else { Feature::Extension(extension) });
        }
        if let Form::Import(path) = intrinsic.form
            && self.imports.iter().all(|known| known.0 != path)
        {
            self.imports.push((path, self.span));
        }
        if intrinsic.role == Some(Role::Wave) {
            self.need(Feature::Waves);
            let exchanged = call.args.first().map_or(call.ty, |&value| self.module.type_of(function, value));
            if self.module.types.scalar_of(exchanged).is_some_and(is_extended_wave_type) {
                self.need(Feature::WaveExtendedTypes);
            }
        }
        if let Form::Instruction(instruction) = &intrinsic.form
            && instruction.name.as_str() == "OpReadClockKHR"
        {
            self.need(if instruction.operands == [DEVICE_SCOPE] { Feature::DeviceClock } else { Feature::WaveClock });
        }
    }
}

fn is_extended_wave_type(scalar: Scalar) -> bool {
    !matches!(scalar, Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32 | Scalar::F64)
}

/// What `op` does to the resource that its argument at `position` is, or points into. `None` if that cannot be told.
///
/// `is_handle` says that the argument points to the resource itself, rather than into it.
fn operations_of(op: Op, position: usize, is_handle: bool) -> Option<Operations> {
    Some(match (op, position) {
        (Op::Load, 0) if is_handle => Operations::NONE,
        (Op::Load | Op::ByteLoad | Op::Texture(TextureOp::Load, _), 0) => Operations::READ,
        (Op::Store | Op::ByteStore | Op::Texture(TextureOp::Store, _), 0) => Operations::WRITE,
        (Op::Atomic(op), 0) => {
            Operations { reads: op != AtomicOp::Store, writes: op != AtomicOp::Load, atomics: true, ..Operations::NONE }
        }
        (Op::Texture(TextureOp::Sample | TextureOp::Gather | TextureOp::LevelOfDetail, operands), 0 | 1) => {
            let compares = operands.has(TextureOperand::Compare);
            Operations { reads: position == 0, samples: true, compares, ..Operations::NONE }
        }
        (Op::Texture(TextureOp::Size | TextureOp::LevelCount | TextureOp::SampleCount, _), 0)
        | (Op::ArrayLength | Op::BufferStride, 0) => Operations::NONE,
        // What is done at the end of the path is what counts.
        (op, 0) if op.extends_path() => Operations::NONE,
        _ => return None,
    })
}

/// Whether an explicit offset puts a field of `ty` in the padding that ends another, which only scalar layout allows.
fn has_field_in_padding(module: &Module, layout: Layout, ty: Type) -> bool {
    let fields = module.types.fields(ty);
    if fields.iter().all(|field| field.annotations.offset.is_none()) {
        return false;
    }
    let offsets = layout.fields(module, fields).offsets;
    fields.iter().zip(&offsets).any(|(field, &start)| {
        let end = start.saturating_add(layout.within(field).extent(module, field.ty).size);
        offsets.iter().any(|&other| start < other && other < end)
    })
}
