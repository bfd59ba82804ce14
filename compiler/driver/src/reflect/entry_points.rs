//! Entry points, with what passes in and out of them.

use super::{
    Attribute, Counts, Feature, Interpolation, Parameter, ResourceUse, RustAttributes, Sampling, Stage, SystemValue,
    Type,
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
    /// Vertex attributes, what the stage before gives it, and system values.
    pub inputs: Vec<Varying>,
    /// Colour targets, what it gives the next stage, and system values.
    pub outputs: Vec<Varying>,
    /// The bindings that it uses, as the code declares them, and what it does with each.
    pub resources: Vec<ResourceUse>,
    /// The ids of the specialization constants that it reads.
    pub specialization_constants: Vec<u32>,
    /// What it does that not every device can.
    pub features: Vec<Feature>,
    /// Its workgroup's size, and the rest of what it counts against a device's limits.
    pub counts: Counts,
    /// The user's own.
    pub attributes: Vec<Attribute>,
    /// Its documentation comment.
    pub doc: Option<String>,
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
