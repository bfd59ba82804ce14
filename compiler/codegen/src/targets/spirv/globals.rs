//! Declares global variables: shader parameters, varyings, built-ins, and private and shared memory.

use super::Writer;
use super::grammar::{BuiltIn, Capability, Decoration, Op, StorageClass, Word};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{
    Access, AddressSpace, Binding, Buffer, BufferKind, GlobalId, Initializer, Interpolation, Length, Module, Rate,
    Sampling, Scalar, Stage, SystemValue, Type, TypeKind, Varying,
};

pub struct Cache {
    /// By global; an id of 0 until it is declared.
    variables: Vec<(Word, StorageClass)>,
    /// Byte-address buffers, seen as arrays of another scalar.
    views: Map<(GlobalId, Type), Word>,
    /// A stage may have only one variable for a built-in input, whoever reads it.
    built_ins: Map<(BuiltIn, Stage), (Word, Type)>,
    next_ray_location: u32,
}

impl Cache {
    pub fn new(module: &Module) -> Self {
        let variables = vec![(0, StorageClass::Private); module.globals.len()];
        Cache { variables, views: Map::default(), built_ins: Map::default(), next_ray_location: 0 }
    }
}

pub fn buffer_class(buffer: Buffer) -> StorageClass {
    match buffer.kind {
        BufferKind::Constant | BufferKind::ParameterBlock => StorageClass::Uniform,
        BufferKind::PushConstant => StorageClass::PushConstant,
        BufferKind::ShaderRecord => StorageClass::ShaderRecordBufferKHR,
        _ => StorageClass::StorageBuffer,
    }
}

impl Writer<'_> {
    /// Lists a variable among those of the function in hand, for the interfaces of its entry points.
    pub(super) fn note_use(&mut self, variable: Word, class: StorageClass) {
        if self.body.written.variables.last() != Some(&(variable, class)) {
            self.body.written.variables.push((variable, class));
        }
    }

    pub(super) fn global(&mut self, id: GlobalId) -> Word {
        if self.globals.variables[id.index()].0 == 0 {
            let ty = self.module.global_type(id);
            self.globals.variables[id.index()] = self.declare_global(id, self.module.types.innermost(ty), None);
        }
        let (variable, class) = self.globals.variables[id.index()];
        self.note_use(variable, class);
        variable
    }

    /// A second variable for a byte-address buffer, whose elements are `element`.
    pub(super) fn view(&mut self, id: GlobalId, element: Type) -> Word {
        let view = self.globals.views.get(&(id, element)).copied().unwrap_or_else(|| {
            let view =
                self.declare_global(id, self.module.types.innermost(self.module.global_type(id)), Some(element)).0;
            for variable in [view, self.global(id)] {
                self.out.decorate_once(Op::Decorate, &[variable, Decoration::Aliased.word]);
            }
            view
        });
        self.globals.views.insert((id, element), view);
        self.note_use(view, StorageClass::StorageBuffer);
        view
    }

    pub(super) fn preserve_parameters(&mut self) {
        for (id, global) in self.module.globals.iter().filter(|_| self.options.preserve_parameters) {
            if global.parameter.is_some() {
                self.global(id);
            }
        }
    }

    fn declare_global(&mut self, id: GlobalId, innermost: Type, view: Option<Type>) -> (Word, StorageClass) {
        let (global, ty) = (&self.module.globals[id], self.module.global_type(id));
        let blamed = std::mem::replace(&mut self.span, global.span);
        self.span = self.span.or(blamed);
        let (class, pointee) = match (self.module.types.kind(innermost), view) {
            (TypeKind::Buffer(buffer), Some(element)) => {
                let block = self.block_type(Buffer { element, ..buffer });
                self.require_storage(StorageClass::StorageBuffer, element, Some(buffer.layout));
                (StorageClass::StorageBuffer, self.in_arrays_of(ty, block))
            }
            (TypeKind::Buffer(buffer), None) => {
                self.require_storage(buffer_class(buffer), buffer.element, Some(buffer.layout));
                (buffer_class(buffer), self.ty(ty))
            }
            _ => (self.storage_class(self.module.global_space(id)), self.ty(ty)),
        };
        let mut operands = vec![class.word];
        if let (Initializer::Constant(value), StorageClass::Private) = (global.initializer, class) {
            operands.push_all((!self.holds_pointer(ty)).then(|| self.constant(value)));
        }
        let pointer = self.pointer_type(class, pointee);
        let variable = self.out.declare(Op::Variable, pointer, &operands);
        self.out.name(variable, global.name.as_str());
        self.mark_pointer_holder(variable, ty, Decoration::AliasedPointer);
        match class {
            StorageClass::RayPayloadKHR
            | StorageClass::CallableDataKHR
            | StorageClass::HitObjectAttributeNV
            | StorageClass::HitObjectAttributeEXT => {
                self.out.decorate(variable, Decoration::Location, &[self.globals.next_ray_location]);
                self.globals.next_ray_location += 1;
            }
            StorageClass::StorageBuffer if self.out.minor_version < 3 => {
                self.out.require_any_extension(&["SPV_KHR_storage_buffer_storage_class"]);
            }
            _ => self.require_storage(class, ty, None),
        }
        if self.module.global_space(id) == AddressSpace::Handle {
            self.decorate_parameter(variable, id, class);
        }
        self.span = blamed;
        (variable, class)
    }

    fn in_arrays_of(&mut self, ty: Type, element: Word) -> Word {
        match (self.module.types.kind(ty), self.module.types.part_count(ty)) {
            (TypeKind::Array(..), None) => self.out.intern_type(Op::TypeRuntimeArray, &[element]),
            (_, Some(count)) => {
                let count = self.uint(count);
                self.out.intern_type(Op::TypeArray, &[element, count])
            }
            _ => element,
        }
    }

    /// SPIR-V wants to be told that device pointers may alias.
    pub(super) fn mark_pointer_holder(&mut self, id: Word, ty: Type, decoration: Decoration) {
        let held = self.module.types.as_pointer(self.module.types.innermost(ty));
        if held.is_some_and(|pointer| pointer.space == AddressSpace::Device) {
            self.out.decorate(id, decoration, &[]);
        }
    }

    fn decorate_parameter(&mut self, variable: Word, id: GlobalId, class: StorageClass) {
        let (global, ty) = (&self.module.globals[id], self.module.global_type(id));
        if !matches!(class, StorageClass::PushConstant | StorageClass::ShaderRecordBufferKHR) {
            let slot = global.parameter.as_ref().and_then(|parameter| parameter.placement.slot).unwrap_or_default();
            self.out.decorate(variable, Decoration::DescriptorSet, &[slot.space]);
            self.out.decorate(variable, Decoration::Binding, &[slot.index]);
        }
        if let TypeKind::Array(_, Length::Unbounded) = self.module.types.kind(ty) {
            self.out.require(Capability::RuntimeDescriptorArray);
        }
        let access = match self.module.types.kind(self.module.types.innermost(ty)) {
            TypeKind::Buffer(buffer) if class == StorageClass::StorageBuffer => buffer.access,
            TypeKind::Texture(texture) if texture.shape == slang_ir::Shape::SubpassInput => {
                let index = global.annotations.input_attachment.unwrap_or(0);
                return self.out.decorate(variable, Decoration::InputAttachmentIndex, &[index]);
            }
            TypeKind::Texture(texture) if texture.access != Access::Read => texture.access,
            _ => return,
        };
        let memory = global.annotations.memory;
        for (applies, decoration) in [
            (access == Access::Read || memory.read_only, Decoration::NonWritable),
            (access == Access::Write || memory.write_only, Decoration::NonReadable),
            ((access == Access::RasterizerOrdered || memory.coherent) && !self.has_vulkan_model, Decoration::Coherent),
            (memory.volatile && !self.has_vulkan_model, Decoration::Volatile),
            (memory.restrict, Decoration::Restrict),
        ] {
            if applies {
                self.out.decorate(variable, decoration, &[]);
            }
        }
    }

    /// Declares a varying of the entry point in hand.
    pub(super) fn varying(&mut self, varying: &Varying, id: GlobalId) {
        let stage = self.body.stage;
        let built_in = match varying.binding {
            Binding::System(value) => Some(self.built_in_of(value, varying)),
            _ => None,
        };
        if let Some(built_in) = built_in.filter(|_| !varying.output && varying.arrayed.is_none())
            && !matches!(varying.binding, Binding::System(value) if value.is_float_array())
        {
            let variable = self.built_in_input(built_in, varying.ty).0;
            self.globals.variables[id.index()] = (variable, StorageClass::Input);
            return;
        }
        let variable = self.global(id);
        if let Some(built_in) = built_in {
            self.decorate_built_in(variable, built_in);
        }
        if let Binding::Location { location, index } = varying.binding {
            self.out.decorate(variable, Decoration::Location, &[location]);
            if index != 0 {
                self.out.decorate(variable, Decoration::Index, &[index]);
            }
            if stage != if varying.output { Stage::Fragment } else { Stage::Vertex } {
                self.decorate_interpolation(variable, varying);
            }
        }
        match varying.rate {
            Rate::Patch => self.out.decorate(variable, Decoration::Patch, &[]),
            Rate::Primitive => {
                self.out.require(Capability::MeshShadingEXT);
                self.out.decorate(variable, Decoration::PerPrimitiveEXT, &[]);
            }
            Rate::Invocation => {}
        }
        if varying.invariant && varying.output {
            self.out.decorate(variable, Decoration::Invariant, &[]);
        }
    }

    fn decorate_interpolation(&mut self, variable: Word, varying: &Varying) {
        let is_rasterized = self.body.stage == Stage::Fragment;
        match varying.interpolation {
            Interpolation::Linear => self.out.decorate(variable, Decoration::NoPerspective, &[]),
            Interpolation::PerVertex if is_rasterized => {
                self.out.require(Capability::FragmentBarycentricKHR);
                self.out.decorate(variable, Decoration::PerVertexKHR, &[]);
            }
            _ => {}
        }
        // What is read at each vertex is not interpolated at all, though an integer must still say so.
        let is_flat = match varying.interpolation {
            Interpolation::PerVertex if is_rasterized => self.holds_scalar(varying.ty, Scalar::is_integer),
            interpolation => varying.is_declared_flat || is_rasterized && interpolation == Interpolation::Flat,
        };
        if is_flat {
            self.out.decorate(variable, Decoration::Flat, &[]);
        }
        match varying.sampling {
            Sampling::Centroid => self.out.decorate(variable, Decoration::Centroid, &[]),
            Sampling::Sample => {
                self.out.require(Capability::SampleRateShading);
                self.out.decorate(variable, Decoration::Sample, &[]);
            }
            Sampling::Center => {}
        }
    }

    /// The stage's variable for a built-in, and its type, which is `ty` unless it was first declared with another.
    pub(super) fn built_in_input(&mut self, built_in: BuiltIn, ty: Type) -> (Word, Type) {
        let stage = self.body.stage;
        let found = self.globals.built_ins.get(&(built_in, stage)).copied().unwrap_or_else(|| {
            let pointee = self.ty(ty);
            let pointer = self.pointer_type(StorageClass::Input, pointee);
            let variable = self.out.declare(Op::Variable, pointer, &[StorageClass::Input.word]);
            self.decorate_built_in(variable, built_in);
            if stage == Stage::Fragment && self.holds_scalar(ty, Scalar::is_integer) {
                self.out.decorate(variable, Decoration::Flat, &[]);
            }
            let is_mask = (BuiltIn::SubgroupEqMask.word..=BuiltIn::SubgroupLtMask.word).contains(&built_in.word);
            let follows_the_wave =
                is_mask || matches!(built_in, BuiltIn::SubgroupSize | BuiltIn::SubgroupLocalInvocationId);
            let changes = stage.is_ray_tracing() && follows_the_wave
                || stage == Stage::Intersection && built_in == BuiltIn::RayTmaxKHR;
            if changes && !self.has_vulkan_model {
                self.out.decorate(variable, Decoration::Volatile, &[]);
            }
            (variable, ty)
        });
        self.body.written.depends_on_stage = true;
        self.globals.built_ins.insert((built_in, stage), found);
        self.note_use(found.0, StorageClass::Input);
        found
    }

    fn decorate_built_in(&mut self, variable: Word, built_in: BuiltIn) {
        self.out.decorate(variable, Decoration::BuiltIn, &[built_in.word]);
        match (built_in, self.body.stage) {
            (BuiltIn::Layer | BuiltIn::ViewportIndex, Stage::Vertex | Stage::Domain) => {
                self.out.require(Capability::ShaderViewportIndexLayerEXT);
            }
            (BuiltIn::PointSize, Stage::Geometry) => self.out.require(Capability::GeometryPointSize),
            (BuiltIn::PointSize, Stage::Hull | Stage::Domain) => self.out.require(Capability::TessellationPointSize),
            _ => self.out.require_any(&built_in.capabilities()),
        }
    }

    fn built_in_of(&self, value: SystemValue, varying: &Varying) -> BuiltIn {
        use SystemValue::*;
        match value {
            Position if self.body.stage == Stage::Fragment => BuiltIn::FragCoord,
            Position => BuiltIn::Position,
            PointSize => BuiltIn::PointSize,
            PointCoord => BuiltIn::PointCoord,
            ClipDistance => BuiltIn::ClipDistance,
            CullDistance => BuiltIn::CullDistance,
            VertexId | VulkanVertexId => BuiltIn::VertexIndex,
            InstanceId => BuiltIn::InstanceId,
            VulkanInstanceId => BuiltIn::InstanceIndex,
            StartVertexLocation => BuiltIn::BaseVertex,
            StartInstanceLocation => BuiltIn::BaseInstance,
            DrawIndex => BuiltIn::DrawIndex,
            DeviceIndex => BuiltIn::DeviceIndex,
            ViewId => BuiltIn::ViewIndex,
            PrimitiveId => BuiltIn::PrimitiveId,
            RenderTargetArrayIndex => BuiltIn::Layer,
            ViewportArrayIndex => BuiltIn::ViewportIndex,
            IsFrontFace => BuiltIn::FrontFacing,
            SampleIndex => BuiltIn::SampleId,
            SamplePosition => BuiltIn::SamplePosition,
            Coverage => BuiltIn::SampleMask,
            InnerCoverage => BuiltIn::FullyCoveredEXT,
            Depth | DepthGreaterEqual | DepthLessEqual => BuiltIn::FragDepth,
            StencilRef => BuiltIn::FragStencilRefEXT,
            Barycentrics if varying.interpolation == Interpolation::Linear => BuiltIn::BaryCoordNoPerspKHR,
            Barycentrics => BuiltIn::BaryCoordKHR,
            ShadingRate if varying.output => BuiltIn::PrimitiveShadingRateKHR,
            ShadingRate => BuiltIn::ShadingRateKHR,
            FragSize => BuiltIn::FragSizeEXT,
            FragInvocationCount => BuiltIn::FragInvocationCountEXT,
            DispatchThreadId => BuiltIn::GlobalInvocationId,
            GroupId => BuiltIn::WorkgroupId,
            GroupThreadId => BuiltIn::LocalInvocationId,
            GroupIndex => BuiltIn::LocalInvocationIndex,
            WaveLaneIndex => BuiltIn::SubgroupLocalInvocationId,
            WaveLaneCount => BuiltIn::SubgroupSize,
            GsInstanceId | OutputControlPointId => BuiltIn::InvocationId,
            DomainLocation => BuiltIn::TessCoord,
            TessFactor => BuiltIn::TessLevelOuter,
            InsideTessFactor => BuiltIn::TessLevelInner,
            CullPrimitive => BuiltIn::CullPrimitiveEXT,
            PrimitiveIndices => match self.module.types.part_count(varying.ty) {
                Some(3) => BuiltIn::PrimitiveTriangleIndicesEXT,
                Some(_) => BuiltIn::PrimitiveLineIndicesEXT,
                None => BuiltIn::PrimitivePointIndicesEXT,
            },
        }
    }
}
