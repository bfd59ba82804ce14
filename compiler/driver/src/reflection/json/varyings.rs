//! Describes an entry point's inputs and outputs, in JSON. A field's location counts from that of its struct.

use slang_base::lists::*;
use slang_ir::layout::default_length;
use slang_ir::{
    Annotations, Binding, Direction, Function, Origin, Param, Rate, Semantic, Slot, Stage, SystemValue, Target, Type,
    TypeKind, Varying,
};

use super::types::{Describer, array, size, slot_binding, with_bindings, with_user_attributes};
use crate::json::Object;

/// Whether it is an output, and the kind of its binding.
const DIRECTIONS: [(bool, &str); 2] = [(false, "varyingInput"), (true, "varyingOutput")];

pub struct Walker<'a> {
    pub describer: &'a Describer<'a>,
    pub stage: Stage,
    pub varyings: &'a [Varying],
    pub origin: Origin,
}

/// How the parts of a parameter are numbered.
#[derive(Clone, Copy)]
enum Numbering {
    /// By location: those of the enclosing input and output.
    Locations([u32; 2]),
    /// A payload has no locations, so its values are counted: the kind, and the count before this part.
    Values(&'static str, u32),
}

/// slangc names no stage of ray tracing.
pub fn stage_name(stage: Stage) -> Option<&'static str> {
    (!stage.is_ray_tracing()).then(|| stage.name())
}

/// HLSL and MSL match outputs by semantic, and slangc numbers a mesh's indices among them.
pub fn as_shown(target: Target, varyings: &[Varying]) -> Vec<Varying> {
    let (mut shown, mut next, mut shift) = (varyings.to_vec(), 0, 0);
    let may_have_moved = |varying: &Varying| varying.has_explicit_location || varying.rate == Rate::Patch;
    if target == Target::Hlsl && varyings.iter().any(may_have_moved) {
        number_in_order(&mut shown);
    }
    for varying in shown.iter_mut().filter(|varying| varying.output && matches!(target, Target::Hlsl | Target::Msl)) {
        match &mut varying.binding {
            Binding::System(SystemValue::PrimitiveIndices) => {
                (varying.binding, varying.location_count, shift) =
                    (Binding::Location { location: next, index: 0 }, 1, 1);
            }
            Binding::Location { location, .. } => {
                *location += shift;
                next = *location + varying.location_count;
            }
            _ => {}
        }
    }
    shown
}

/// `[vk::location]` means nothing to Direct3D, whose registers follow the declarations.
fn number_in_order(varyings: &mut [Varying]) {
    let mut next = [0, 0];
    for varying in varyings {
        if let Binding::Location { location, .. } = &mut varying.binding {
            let next = &mut next[usize::from(varying.output)];
            *location = varying.semantic.filter(|semantic| semantic.is_target()).map_or(*next, |target| target.index);
            *next = next.saturating_add(varying.location_count);
        }
    }
}

impl Walker<'_> {
    pub fn param(&self, param: &Param, function: &Function) -> Object {
        let types = &self.describer.counter.module.types;
        let numbering = self.payload_kind(param).map_or(Numbering::Locations([0; 2]), |kind| {
            let earlier = function.params.iter().take_while(|other| !std::ptr::eq(*other, param));
            let alike = earlier.filter(|other| self.payload_kind(other) == Some(kind));
            Numbering::Values(
                kind,
                alike.map(|other| self.value_count(other.value_type(types))).fold(0, u32::saturating_add),
            )
        });
        let named = Object::default().with("name", param.name.as_str());
        self.variable(named, param.value_type(types), &param.annotations, &[], numbering)
    }

    /// The kind of binding that a parameter has, if it is a payload or a hit's attributes.
    fn payload_kind(&self, param: &Param) -> Option<&'static str> {
        if !self.stage.is_ray_tracing() {
            let is_system = param.annotations.semantic.is_some_and(Semantic::is_reserved);
            return (param.annotations.varying.is_payload && !is_system).then_some("varyingInput");
        }
        Some(match param.direction {
            _ if self.stage == Stage::Callable => "callablePayload",
            Direction::In | Direction::ConstRef => "hitAttributes",
            _ => "rayPayload",
        })
    }

    pub fn result(&self, function: &Function) -> Object {
        let mut annotations = Annotations::default();
        annotations.semantic = function.annotations.semantic;
        self.variable(Object::default(), function.result, &annotations, &[], Numbering::Locations([0; 2]))
    }

    fn value_count(&self, ty: Type) -> u32 {
        let module = self.describer.counter.module;
        match module.types.kind(ty) {
            TypeKind::Struct(_) => {
                module.types.fields(ty).iter().map(|field| self.value_count(field.ty)).fold(0, u32::saturating_add)
            }
            TypeKind::Array(element, length) => {
                self.value_count(element).saturating_mul(default_length(module, length))
            }
            TypeKind::Matrix { rows, .. } => rows,
            _ => 1,
        }
    }

    /// The first location and the count of them, for all at or under `path`.
    fn locations(&self, path: &[u32], output: bool) -> Option<(u32, u32)> {
        let within = |it: &&Varying| it.origin == self.origin && it.output == output && it.path.starts_with(path);
        let located = self.varyings.iter().filter(within).filter_map(|varying| match varying.binding {
            Binding::Location { location, .. } => Some((location, varying.location_count)),
            _ => None,
        });
        located.reduce(|(first, total), (location, count)| (first.min(location), total + count))
    }

    fn variable(
        &self,
        variable: Object,
        ty: Type,
        annotations: &Annotations,
        path: &[u32],
        numbering: Numbering,
    ) -> Object {
        let at = |kind, index, count| slot_binding(kind, Slot { index, space: 0 }, count);
        let mut bindings = Vec::new();
        let inner = match numbering {
            Numbering::Values(kind, index) => {
                let count = self.value_count(ty);
                bindings.extend((count > 0).then(|| at(kind, index, count)));
                Numbering::Values(kind, 0)
            }
            Numbering::Locations(mut firsts) => {
                for (output, kind) in DIRECTIONS {
                    if let Some((first, count)) = self.locations(path, output) {
                        let count = count * self.vertex_count(ty, path);
                        let enclosing = std::mem::replace(&mut firsts[usize::from(output)], first);
                        bindings.push(at(kind, first - enclosing, count));
                    }
                }
                Numbering::Locations(firsts)
            }
        };
        let stage = stage_name(self.stage).filter(|_| !bindings.is_empty());
        // A field counts on from the semantic of the struct that it is in.
        let is_within = |it: &&Varying| it.origin == self.origin && !path.is_empty() && it.path == path;
        let semantic = self.varyings.iter().find(is_within).and_then(|it| it.semantic).or(annotations.semantic);
        with_bindings(with_user_attributes(variable, annotations).with_some("stage", stage), bindings)
            .with_some("semanticName", semantic.map(|semantic| semantic.name.as_str().to_ascii_uppercase()))
            .with_some("semanticIndex", semantic.map(|semantic| semantic.index).filter(|&index| index > 0))
            .with("type", self.ty(ty, path, inner))
    }

    /// A geometry shader's array of vertices is shown with the locations of each. It is no part of any path.
    fn vertex_count(&self, ty: Type, path: &[u32]) -> u32 {
        let module = self.describer.counter.module;
        let is_whole = path.is_empty() && self.stage == Stage::Geometry;
        match module.types.kind(ty) {
            TypeKind::Array(_, length) if is_whole => default_length(module, length),
            _ => 1,
        }
    }

    fn sizes(&self, ty: Type, path: &[u32], numbering: Numbering) -> Vec<Object> {
        if let Numbering::Values(kind, _) = numbering {
            return Vec::from_iter(
                Some(self.value_count(ty)).filter(|&count| count > 0).map(|count| size(kind, count)),
            );
        }
        let of = |(output, kind)| Some(size(kind, self.locations(path, output)?.1 * self.vertex_count(ty, path)));
        DIRECTIONS.into_iter().filter_map(of).collect()
    }

    fn ty(&self, ty: Type, path: &[u32], numbering: Numbering) -> Object {
        self.shape(ty, path, numbering).with("sizes", self.sizes(ty, path, numbering))
    }

    fn shape(&self, ty: Type, path: &[u32], mut numbering: Numbering) -> Object {
        let module = self.describer.counter.module;
        match module.types.kind(ty) {
            TypeKind::Stream { vertex, .. } => {
                let nothing = self.describer.plain(Type::VOID).with("sizes", Vec::<Object>::new());
                self.describer
                    .plain(ty)
                    .with("elementType", self.ty(vertex, path, numbering))
                    .with("containerVarLayout", Object::default())
                    .with("elementVarLayout", Object::default().with("type", nothing))
            }
            TypeKind::Struct(_) => {
                let mut fields = Vec::new();
                for (field, index) in module.types.fields(ty).iter().zip(0..) {
                    let named = Object::default().with("name", field.name.as_str());
                    let path = [path, &[index]].concat();
                    fields.push(self.variable(named, field.ty, &field.annotations, &path, numbering));
                    if let Numbering::Values(_, before) = &mut numbering {
                        *before = before.saturating_add(self.value_count(field.ty));
                    }
                }
                self.describer.plain(ty).with("fields", fields)
            }
            TypeKind::Array(element, length) => {
                let first: &[u32] = if path.is_empty() && self.stage == Stage::Geometry { &[] } else { &[0] };
                let (length, inner) = (default_length(module, length), [path, first].concat());
                let mut sizes = self.sizes(element, &inner, numbering);
                if sizes.is_empty() {
                    // The array is one varying, whose elements have no paths.
                    let share = |(output, kind)| Some(size(kind, self.locations(path, output)?.1.checked_div(length)?));
                    sizes.extend(DIRECTIONS.into_iter().filter_map(share));
                }
                array(length, self.shape(element, &inner, numbering).with("sizes", sizes))
            }
            _ => self.describer.plain(ty),
        }
    }
}
