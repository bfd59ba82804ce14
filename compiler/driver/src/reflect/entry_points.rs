//! Entry points, with what passes in and out of them.

use super::{
    Attribute, Counts, Feature, Interpolation, Parameter, Place, ResourceUse, RustAttributes, Sampling, Stage,
    SystemValue, Type, WeslPath,
};

/// A function that a pipeline can run, and what it needs through all that it calls.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntryPoint {
    /// As the source has it.
    pub name: String,
    /// What to give the API. It differs where the target's language reserves the name.
    pub name_in_code: String,
    /// Its stage.
    pub stage: Stage,
    /// Its `uniform` parameters.
    pub parameters: Vec<Parameter>,
    /// Its other parameters, as a storage buffer would hold them.
    pub varying_parameters: Vec<Parameter>,
    /// Vertex attributes, what the stage before gives it, and system values.
    pub inputs: Vec<Varying>,
    /// Colour targets, what it gives the next stage, and system values.
    pub outputs: Vec<Varying>,
    /// The bindings that it uses, as the code declares them, and what it does with each.
    pub resources: Vec<ResourceUse>,
    /// The places among the bindings of the push constants that it reads, and of those that are its own parameters.
    pub push_constants: Vec<usize>,
    /// The ids of the specialization constants that it reads.
    pub specialization_constants: Vec<u32>,
    /// The paths of the `[wesl::import]` functions that it calls, each with the place of a call.
    pub imports: Vec<(WeslPath, Place)>,
    /// What it does that not every device can.
    pub features: Vec<Feature>,
    /// Its workgroup's size, and the rest of what it counts against a device's limits.
    pub counts: Counts,
    /// What the size of its workgroup follows. `None` for a stage that has none.
    pub workgroup_sides: Option<[WorkgroupSide; 3]>,
    /// The corners of each primitive that a mesh shader makes. `None` for the other stages.
    pub mesh_corners: Option<u32>,
    /// Where it is declared.
    pub place: Place,
    /// The user's own.
    pub attributes: Vec<Attribute>,
    /// Its documentation comment.
    pub doc: Option<String>,
}

/// The threads along one side of a workgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkgroupSide {
    /// Always this many.
    Fixed(u32),
    /// The specialization constant with this id.
    Constant(u32),
    /// Worked out from specialization constants.
    Computed,
}

/// A function that a host on the CPU can call. Its types have the layout of C, and matrices are passed as rows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Function {
    /// As the source has it.
    pub name: String,
    /// In the order of the source.
    pub parameters: Vec<Parameter>,
    /// `None` for `void`.
    pub result: Option<Parameter>,
    /// Its documentation comment.
    pub doc: Option<String>,
    /// Where it is declared.
    pub place: Place,
}

/// One scalar, vector, matrix or array of them that passes in or out of a stage. Structs are taken apart.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Varying {
    /// That of the innermost field, or of the parameter; `result` for a bare result.
    pub name: String,
    /// Its type, as a storage buffer would hold it.
    pub ty: Type,
    /// The first that it takes. `None` for a system value; a colour target has one.
    pub location: Option<u32>,
    /// Whether `[vk::location]` placed it.
    pub has_explicit_location: bool,
    /// The place among the [`EntryPoint::varying_parameters`] of the one that it is a part of; `None` for a result.
    pub parameter: Option<usize>,
    /// The fields and elements that lead to it from there.
    pub path: Vec<u32>,
    /// Where it is declared.
    pub place: Place,
    /// How many locations it takes.
    pub location_count: u32,
    /// Which source of dual-source blending it is.
    pub blend_index: u32,
    /// What it is, if it has no location.
    pub system_value: Option<SystemValue>,
    /// `TEXCOORD3` is the name `TEXCOORD` and the index 3.
    pub semantic: Option<(String, u32)>,
    /// How it varies across a primitive.
    pub interpolation: Interpolation,
    /// Where in the pixel it is taken.
    pub sampling: Sampling,
    /// Its own, and those of the declarations around it.
    pub rust: RustAttributes,
}

impl Varying {
    /// What HLSL calls the first location that it takes. `None` for a system value.
    pub fn semantic_in_hlsl(&self) -> Option<(String, u32)> {
        let location = self.location?;
        Some(self.semantic.clone().unwrap_or_else(|| (slang_ir::Semantic::FOR_LOCATIONS.into(), location)))
    }
}
