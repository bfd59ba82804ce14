//! Takes an entry point's parameters and result apart into [`Varying`]s, numbered in order.

use super::locations::{Group, place_groups, place_targets};
use crate::layout::{MatrixOrder, default_length};
use crate::{
    Annotations, Binding, Direction, EntryPoint, Function, Interpolation, MeshOutputKind, Module, Origin, Param, Rate,
    Sampling, Scalar, Semantic, Stage, SystemValue, Type, TypeKind, Varying, output_control_points,
    patch_constant_function,
};
use slang_base::lists::*;
use slang_base::{Span, Symbol, limits};

/// Lists inputs and outputs in slangc's order: parameters, then the result, then a patch constant function's.
/// Ray payloads, hit attributes and task payloads are not varyings. The list stops soon after [`limits::VARYINGS`].
pub fn varyings(module: &Module, entry: &EntryPoint) -> Vec<Varying> {
    let function = &module.functions[entry.function];
    let control_points = (entry.stage == Stage::Hull).then(|| output_control_points(function));
    let mut flattener = Flattener {
        module,
        stage: entry.stage,
        control_points,
        path: Vec::new(),
        found: Vec::with_capacity(16),
        groups: Vec::new(),
    };
    for (index, param) in function.params.iter().enumerate() {
        flattener.param(Origin::Param(index as u32), param);
    }
    let mut result = flattener.start(Symbol::new("result"), true, Origin::Result, function.span);
    flattener.whole(function.result, &function.annotations, &mut result);
    if let Some(patch) = patch_constant_function(module, entry) {
        let patch = &module.functions[patch];
        for (index, param) in patch.params.iter().enumerate() {
            flattener.param(Origin::PatchParam(index as u32), param);
        }
        let mut result = flattener.start(Symbol::new("patch"), true, Origin::PatchResult, patch.span);
        flattener.whole(patch.result, &patch.annotations, &mut result);
    }
    for output in [false, true] {
        place_groups(&mut flattener.found, &flattener.groups, output);
    }
    if entry.stage == Stage::Fragment {
        place_targets(&mut flattener.found);
        mark_per_primitive_inputs(module, function, &mut flattener.found);
    }
    flattener.found
}

/// Notes what the other entry points show of this one's varyings, so that it can be compiled without them.
pub fn isolate_varyings(module: &mut Module, entry: &EntryPoint) {
    let found = varyings(module, entry).into_iter().zip(0..).filter(|(it, _)| it.rate == Rate::Primitive && !it.output);
    let positions = found.mapped(|(_, position)| position);
    module.functions[entry.function].annotations.per_primitive_inputs = positions;
}

/// Slang cannot say that a fragment shader's input is per primitive, but a mesh shader beside it shows which are.
fn mark_per_primitive_inputs(module: &Module, fragment: &Function, of_fragment: &mut [Varying]) {
    for &position in &fragment.annotations.per_primitive_inputs {
        of_fragment[position as usize].rate = Rate::Primitive;
    }
    let key = |varying: &Varying| (varying.binding, varying.semantic.map(|semantic| (semantic.name, semantic.index)));
    for (index, mesh) in module.entry_points.iter().enumerate().filter(|(_, entry)| entry.stage == Stage::Mesh) {
        let outputs = module.interfaces.get(index).map_or_else(|| varyings(module, mesh), |it| it.varyings.clone());
        for output in outputs.iter().filter(|it| it.rate == Rate::Primitive && it.location_count > 0) {
            for input in of_fragment.iter_mut().filter(|input| !input.output && key(input) == key(output)) {
                input.rate = Rate::Primitive;
            }
        }
    }
}

struct Flattener<'a> {
    module: &'a Module,
    stage: Stage,
    /// How many a hull shader makes.
    control_points: Option<u32>,
    /// From the parameter or result to the part in hand.
    path: Vec<u32>,
    found: Vec<Varying>,
    groups: Vec<Group>,
}

/// What enclosing declarations hand down to a leaf. Most become the fields of its [`Varying`].
#[derive(Clone, Copy)]
struct Inherited {
    name: Symbol,
    span: Span,
    output: bool,
    origin: Origin,
    rate: Rate,
    arrayed: Option<u32>,
    semantic: Option<Semantic>,
    interpolation: Interpolation,
    sampling: Sampling,
    invariant: bool,
    has_explicit_location: bool,
    order: MatrixOrder,
    blend_index: u32,
}

impl Inherited {
    fn varying(&self, ty: Type, binding: Binding) -> Varying {
        let Inherited {
            output,
            rate,
            arrayed,
            semantic,
            interpolation,
            sampling,
            invariant,
            has_explicit_location,
            ..
        } = *self;
        let plain = Varying::input(self.name, self.origin, ty, binding, self.span);
        Varying { output, rate, arrayed, semantic, interpolation, sampling, invariant, has_explicit_location, ..plain }
    }
}

impl Flattener<'_> {
    fn start(&self, name: Symbol, output: bool, origin: Origin, span: Span) -> Inherited {
        let in_patch_function = matches!(origin, Origin::PatchParam(_) | Origin::PatchResult);
        let per_patch = if output { in_patch_function } else { self.stage == Stage::Domain };
        let rate = if per_patch { Rate::Patch } else { Rate::Invocation };
        let arrayed = self.control_points.filter(|_| output && !per_patch);
        Inherited {
            name,
            span,
            output,
            origin,
            rate,
            arrayed,
            semantic: None,
            interpolation: Interpolation::default(),
            sampling: Sampling::default(),
            invariant: false,
            has_explicit_location: false,
            order: self.module.layouts.uniform.order,
            blend_index: 0,
        }
    }

    fn param(&mut self, origin: Origin, param: &Param) {
        let types = &self.module.types;
        let ty = param.value_type(types);
        let is_system = || param.annotations.semantic.and_then(Semantic::system_value).is_some();
        if param.annotations.varying.is_payload || self.stage.is_ray_tracing() && !is_system() {
            return;
        }
        let (element, output, arrayed) = match types.kind(ty) {
            // The patch constant function shares the patches of its hull shader.
            TypeKind::Patch { output, .. }
                if matches!(origin, Origin::PatchParam(_)) && (output || self.has_patch()) =>
            {
                return;
            }
            TypeKind::Patch { element, count, .. } => (element, false, Some(count)),
            TypeKind::MeshOutput { element, count, .. } => (element, true, Some(count)),
            TypeKind::Stream { vertex, .. } => (vertex, true, None),
            TypeKind::Array(element, length) if self.stage == Stage::Geometry => {
                (element, false, Some(default_length(self.module, length)))
            }
            _ => {
                if param.direction == Direction::InOut {
                    self.whole(ty, &param.annotations, &mut self.start(param.name, false, origin, param.span));
                }
                (ty, matches!(param.direction, Direction::Out | Direction::InOut), None)
            }
        };
        let mut inherited = self.start(param.name, output, origin, param.span);
        if arrayed.is_some() {
            inherited.arrayed = arrayed;
            inherited.rate = Rate::Invocation;
        }
        match types.kind(ty) {
            TypeKind::MeshOutput { kind: MeshOutputKind::Indices, .. } => {
                let binding = Binding::System(SystemValue::PrimitiveIndices);
                return self.found.push(inherited.varying(element, binding));
            }
            TypeKind::MeshOutput { kind: MeshOutputKind::Primitives, .. } => inherited.rate = Rate::Primitive,
            _ => {}
        }
        self.whole(element, &param.annotations, &mut inherited);
    }

    /// Flattens a parameter or a result, and notes how many locations it needs.
    fn whole(&mut self, ty: Type, annotations: &Annotations, inherited: &mut Inherited) {
        let output = inherited.output;
        let first_varying = self.found.len();
        let start = annotations.varying.location;
        let mut length = self.flatten(ty, annotations, 0, inherited);
        // slangc counts a geometry shader's global input as a plain array, with locations for each vertex.
        if let Some(count) = inherited.arrayed
            && !output
            && start.is_none()
            && annotations.varying.was_global
        {
            length = length.saturating_mul(count);
        }
        self.groups.push(Group { output, start, varyings: first_varying..self.found.len(), length });
    }

    fn has_patch(&self) -> bool {
        self.found.iter().any(|varying| !varying.output && varying.arrayed.is_some())
    }

    /// Counts on `outer`'s semantic by what the declaration takes. Gives how many locations it spans from `start`.
    fn flatten(&mut self, ty: Type, annotations: &Annotations, start: u32, outer: &mut Inherited) -> u32 {
        let (mut inner, annotations) = (*outer, &**annotations);
        inner.semantic = outer.semantic.or(annotations.semantic);
        inner.order = annotations.matrix_order.unwrap_or(inner.order);
        inner.interpolation = annotations.varying.interpolation.unwrap_or(inner.interpolation);
        inner.sampling = annotations.varying.sampling.unwrap_or(inner.sampling);
        inner.invariant |= annotations.precise.is_some();
        inner.has_explicit_location |= annotations.varying.location.is_some();
        inner.blend_index = annotations.varying.blend_index.unwrap_or(inner.blend_index);
        let length = self.flatten_type(ty, start, &mut inner);

        if outer.semantic.is_some() {
            outer.semantic = inner.semantic;
        }
        length
    }

    fn flatten_type(&mut self, ty: Type, start: u32, inherited: &mut Inherited) -> u32 {
        let types = &self.module.types;
        let mut length = 0;
        match types.kind(ty) {
            TypeKind::Struct(id) => {
                let (name, span) = (inherited.name, inherited.span);
                for (index, field) in types.structs[id].fields.iter().enumerate() {
                    self.path.push(index as u32);
                    (inherited.name, inherited.span) = (field.name, field.span.or(span));
                    // A field's location counts from that of its struct, as with slangc.
                    let offset = field.annotations.varying.location.unwrap_or(length);
                    let taken = self.flatten(field.ty, &field.annotations, start.saturating_add(offset), inherited);
                    if taken > 0 {
                        length = length.max(offset.saturating_add(taken));
                    }
                    self.path.pop();
                }
                (inherited.name, inherited.span) = (name, span);
            }
            TypeKind::Array(element, count) if types.contains(ty, &|part| !types.fields(part).is_empty()) => {
                for index in 0..default_length(self.module, count).min(limits::VARYINGS as u32 + 1) {
                    if self.found.len() > limits::VARYINGS {
                        break;
                    }
                    self.path.push(index);
                    length = length.saturating_add(self.flatten_type(element, start.saturating_add(length), inherited));
                    self.path.pop();
                }
            }
            _ => length = self.leaf(ty, start, inherited),
        }
        length
    }

    fn leaf(&mut self, ty: Type, location: u32, inherited: &mut Inherited) -> u32 {
        let Some((scalar, count)) = locations(self.module, ty, inherited.order) else { return 0 };
        let mut varying = Varying { path: self.path.clone(), ..inherited.varying(ty, Binding::Unknown) };
        let reserved = varying.semantic.filter(|semantic| semantic.is_reserved());
        // Between stages that have no such built-in, a system value is ordinary data.
        let is_passed_on = |value: SystemValue| {
            let is_read_as_vertex = !varying.output || self.stage == Stage::Hull;
            let in_vertex = varying.arrayed.is_some() && is_read_as_vertex && !value.is_per_vertex();
            let is_vertex_input = self.stage == Stage::Vertex && !varying.output;
            match value {
                SystemValue::Position => is_vertex_input,
                SystemValue::InstanceId | SystemValue::VertexId => !is_vertex_input && !self.stage.is_ray_tracing(),
                _ => in_vertex,
            }
        };
        match reserved.and_then(Semantic::system_value) {
            Some(value) if !is_passed_on(value) => varying.binding = Binding::System(value),
            None if reserved.is_some_and(|semantic| !semantic.is_target()) => {}
            _ => {
                varying.binding = Binding::Location { location, index: inherited.blend_index };
                varying.location_count = count;
            }
        }
        varying.is_declared_flat = varying.interpolation == Interpolation::Flat;
        if !matches!(scalar, Scalar::F16 | Scalar::F32) && varying.interpolation != Interpolation::PerVertex {
            varying.interpolation = Interpolation::Flat;
        }
        if let Some(semantic) = &mut inherited.semantic {
            semantic.index = semantic.index.saturating_add(count);
        }
        let taken = varying.location_count;
        self.found.push(varying);
        taken
    }
}

impl Varying {
    /// How many of its locations hold data. For a matrix, more may be reserved.
    pub fn filled_locations(&self, module: &Module) -> u32 {
        locations(module, self.ty, MatrixOrder::RowMajor).map_or(0, |(_, count)| count)
    }
}

/// The element of a leaf and how many locations it takes; `None` for what holds no data.
fn locations(module: &Module, ty: Type, order: MatrixOrder) -> Option<(Scalar, u32)> {
    let vector = |scalar: Scalar, count: u32| (scalar.bits() * count).div_ceil(128);
    match module.types.kind(ty) {
        TypeKind::Scalar(scalar) => Some((scalar, 1)),
        TypeKind::Vector(scalar, count) => Some((scalar, vector(scalar, count))),
        TypeKind::Matrix { element, rows, columns } => {
            // A row takes a location. slangc reserves one for each stored vector, which may be more.
            let reserved = if order == MatrixOrder::ColumnMajor { rows.max(columns) } else { rows };
            Some((element, reserved * vector(element, columns)))
        }
        TypeKind::Array(element, length) => {
            let (scalar, each) = locations(module, element, order)?;
            Some((scalar, each.saturating_mul(default_length(module, length)))).filter(|found| found.1 > 0)
        }
        TypeKind::Pointer(_) => Some((Scalar::U64, 1)),
        TypeKind::DescriptorHandle(_) => Some((Scalar::U32, 1)),
        _ => None,
    }
}
