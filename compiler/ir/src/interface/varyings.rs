//! The one flattened description of an entry point's inputs and outputs, for reflection and every back end.

use crate::{EntryPoint, FuncId, Function, GlobalId, InputPrimitive, Module, Semantic, Stage, SystemValue, Type};
use slang_base::lists::*;
use slang_base::{Span, Symbol};

/// The parameter or result that a varying is a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Param(u32),
    Result,
    /// Of a hull shader's patch constant function.
    PatchParam(u32),
    PatchResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    /// `index` is the source for dual-source blending.
    Location {
        location: u32,
        index: u32,
    },
    System(SystemValue),
    /// An `SV_` semantic that nothing knows.
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    #[default]
    Perspective,
    Linear,
    /// As written, or because the type is not a 16- or 32-bit float.
    Flat,
    /// `pervertex`: the fragment shader reads each vertex's own value.
    PerVertex,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sampling {
    #[default]
    Center,
    Centroid,
    Sample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rate {
    /// One for each vertex or fragment.
    Invocation,
    /// One for each tessellation patch.
    Patch,
    /// One for each of a mesh's primitives.
    Primitive,
}

/// One scalar, vector, matrix or array of them. Structs, and arrays of structs, are taken apart.
#[derive(Clone, Debug)]
pub struct Varying {
    /// The name of the innermost field, or of the parameter; `result` for a bare result.
    pub name: Symbol,
    pub output: bool,
    pub origin: Origin,
    /// Field and element indices from the origin; from one vertex of it, if it is a stream or `arrayed`.
    pub path: Vec<u32>,
    /// As declared, which for a system value may differ from its natural type.
    pub ty: Type,
    /// The count of vertices or primitives, where the stage has an array of them.
    pub arrayed: Option<u32>,
    pub binding: Binding,
    /// Whether `[vk::location]` placed it, on itself or on what encloses it.
    pub has_explicit_location: bool,
    /// How many locations it takes.
    pub location_count: u32,
    /// Its own, or that of an enclosing struct with the index counted on.
    pub semantic: Option<Semantic>,
    pub interpolation: Interpolation,
    /// Whether the user wrote `nointerpolation`, whatever `interpolation` has become.
    pub is_declared_flat: bool,
    pub sampling: Sampling,
    pub rate: Rate,
    /// False once a pass has found that nothing gives the output a value.
    pub is_written: bool,
    /// `precise` or `invariant`.
    pub invariant: bool,
    pub span: Span,
}

impl Varying {
    pub(crate) fn input(name: Symbol, origin: Origin, ty: Type, binding: Binding, span: Span) -> Varying {
        Varying {
            name,
            output: false,
            origin,
            path: Vec::new(),
            ty,
            arrayed: None,
            binding,
            has_explicit_location: false,
            location_count: 0,
            semantic: None,
            interpolation: Interpolation::default(),
            is_declared_flat: false,
            sampling: Sampling::default(),
            rate: Rate::Invocation,
            is_written: true,
            invariant: false,
            span,
        }
    }

    pub fn system_value(&self) -> Option<SystemValue> {
        match self.binding {
            Binding::System(value) => Some(value),
            _ => None,
        }
    }

    /// Whether a mesh has one of it for each primitive, rather than for each vertex.
    pub fn is_per_primitive(&self) -> bool {
        self.rate == Rate::Primitive || self.binding == Binding::System(SystemValue::PrimitiveIndices)
    }

    /// An input that the compiler needs, though the user did not declare it.
    pub fn system_input(value: SystemValue, origin: Origin, ty: Type, span: Span) -> Varying {
        Varying::input(Symbol::new(value.semantic()), origin, ty, Binding::System(value), span)
    }
}

/// The globals that stand for an entry point's inputs and outputs, once passes have made them.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    /// [`crate::varyings`] of the entry point as it was written.
    pub varyings: Vec<Varying>,
    /// The parameters as they were written.
    pub params: Vec<crate::Param>,
    /// One global of the declared type for each parameter and result; two for an `inout` varying.
    pub wholes: Vec<(Origin, GlobalId)>,
    /// One global for each location or system value in use, which replace the `Input` and `Output` wholes. A system
    /// value has its natural type. The varying's `ty` and `arrayed` give the global's type.
    pub leaves: Vec<(Varying, GlobalId)>,
}

impl Interface {
    /// How many vertices, or how many primitives, a mesh shader's outputs hold. `None` if it declares no such output.
    pub fn mesh_room(&self, of_primitives: bool) -> Option<u32> {
        let outputs = self.varyings.iter().filter(|it| it.output && it.is_per_primitive() == of_primitives);
        outputs.find_map(|varying| varying.arrayed)
    }

    /// The global of the output that is this system value.
    pub fn output(&self, value: SystemValue) -> Option<GlobalId> {
        let is_it = |varying: &Varying| varying.output && varying.binding == Binding::System(value);
        self.leaves.iter().find_map(|(varying, global)| is_it(varying).then_some(*global))
    }
}

/// A hull shader's `[patchconstantfunc]`.
pub fn patch_constant_function(module: &Module, entry: &EntryPoint) -> Option<FuncId> {
    module.functions[entry.function].annotations.stage.patch_constant_function.filter(|_| entry.stage == Stage::Hull)
}

/// A hull shader's `[outputcontrolpoints]`.
pub fn output_control_points(hull: &Function) -> u32 {
    hull.annotations.stage.output_control_points.unwrap_or(1)
}

/// The primitive that a geometry shader takes. One that names none takes triangles, as with slangc.
pub fn input_primitive(params: &[crate::Param]) -> InputPrimitive {
    params.iter().find_map(|param| param.annotations.varying.primitive).unwrap_or(InputPrimitive::Triangle)
}
