//! All that the glue is made from, of one shader. The strings that name Rust types hold placeholders.

use std::ops::Range;

use slang_compiler::reflect::{
    AtomicKind, AtomicMemory, Capability, Counts, Feature, ImageFormat, SampleType, Scalar, Shape,
};
use slang_compiler::{Stage, Target};

use super::pipelines::Pipeline;
use super::{BindingUse, Member};
use crate::items::{Key, Owner};
use crate::stored::{Stored, Words, put_word, stored};

#[derive(Clone, Debug, Default)]
pub struct Linkage {
    pub entry_points: Vec<EntryPoint>,
    /// The struct of specialization constants, if there are any.
    pub constants: Option<Key>,
    /// One for each target that has glue.
    pub interfaces: Vec<Interface>,
    pub bevy: Option<BevyBlock>,
}
stored! { struct Linkage { entry_points, constants, interfaces, bevy } }

/// The parts of the struct that Bevy's glue makes of a parameter block. Variants with the same key can share one.
#[derive(Clone, Debug)]
pub struct BevyBlock {
    pub key: Key,
    pub name: String,
    /// Its comment and its derives.
    pub head: String,
    /// Its fields, and their defaults.
    pub declared: String,
    pub defaults: String,
    /// A name that no field has.
    pub variant_field: String,
    /// Those items of the trait `Block` that are the same for all variants.
    pub methods: String,
    /// The kind of material, and the fields that hold its settings.
    pub role: String,
    /// Its kernels and its vertex attributes.
    pub own_items: String,
}
stored! { struct BevyBlock { key, name, head, declared, defaults, variant_field, methods, role, own_items } }

impl Linkage {
    pub fn interface(&self, target: Target) -> Option<&Interface> {
        self.interfaces.iter().find(|interface| interface.target == target)
    }
}

/// What is the same of an entry point on every target.
#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub name: String,
    pub stage: Stage,
    /// The item that is its module.
    pub module: Key,
    pub vertex_buffers: Vec<VertexBuffer>,
    /// `Some` if it has the function `groups_for`, and true if that takes the constants.
    pub groups_need_constants: Option<bool>,
    /// What HLSL calls each location of its inputs.
    pub semantics: Vec<(u32, (String, u32))>,
}
stored! { struct EntryPoint { name, stage, module, vertex_buffers, groups_need_constants, semantics } }

#[derive(Clone, Debug)]
pub struct VertexBuffer {
    /// In snake case.
    pub name: String,
    pub mirror: Key,
    pub is_per_instance: bool,
    pub layout: VertexLayout,
    /// The mirror that its struct has in a storage buffer, if attributes can be read from that.
    pub as_storage: Option<(Key, VertexLayout)>,
}
stored! { struct VertexBuffer { name, mirror, is_per_instance, layout, as_storage } }

#[derive(Clone, Debug)]
pub struct VertexLayout {
    pub stride: u32,
    pub attributes: Vec<Attribute>,
}
stored! { struct VertexLayout { stride, attributes } }

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    pub location: u32,
    pub offset: u32,
    pub format: Format,
}
stored! { struct Attribute { name, location, offset, format } }

/// How the bits of a vertex attribute are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Float,
    Uint,
    Sint,
    Unorm,
    Snorm,
}
stored! { enum Family { Float, Uint, Sint, Unorm, Snorm } }

impl Family {
    pub fn name(self) -> &'static str {
        ["float", "uint", "sint", "unorm", "snorm"][self as usize]
    }
}

/// A vertex format such as `unorm8x4`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    pub family: Family,
    pub bits: u32,
    pub count: u32,
}
stored! { struct Format { family, bits, count } }

impl Format {
    pub fn name(self) -> String {
        let count = if self.count == 1 { String::new() } else { format!("x{}", self.count) };
        format!("{}{}{count}", self.family.name(), self.bits)
    }

    pub fn size(self) -> u32 {
        self.bits / 8 * self.count
    }
}

/// A shader as it is compiled for one target.
#[derive(Clone, Debug)]
pub struct Interface {
    pub target: Target,
    pub groups: Vec<Group>,
    pub pushed: Vec<Pushed>,
    /// One for each entry point.
    pub stages: Vec<StageUse>,
    pub pipelines: Vec<Pipeline>,
    pub specialized: Vec<SpecializedValue>,
    pub needs: Needs,
    /// The ids of its descriptor heaps, in the order of their bindings.
    pub heaps: Vec<String>,
}
stored! { struct Interface { target, groups, pushed, stages, pipelines, specialized, needs, heaps } }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupKind {
    /// The parameters of one set that are in no block.
    Loose,
    /// A parameter block whose struct is the shader's own affair.
    OwnBlock,
    /// A parameter block that other shaders may have too, and that is therefore bound whole.
    SharedBlock,
    /// A shared block that other crates may have too.
    ExportedBlock,
    Heap,
}
stored! { enum GroupKind { Loose, OwnBlock, SharedBlock, ExportedBlock, Heap } }

/// One bind group or descriptor set, as the shader declares it.
#[derive(Clone, Debug)]
pub struct Group {
    /// In snake case, and unique in the shader.
    pub name: String,
    /// The same without what made it unique.
    pub own_name: String,
    pub set: u32,
    pub kind: GroupKind,
    /// How the names of its types start.
    pub stem: String,
    /// Whose module holds those types.
    pub owner: Owner,
    /// The owner as every crate knows it.
    pub origin: String,
    /// The item whose constants say where it is bound.
    pub block: Key,
    pub members: Vec<Member>,
}
stored! { struct Group { name, own_name, set, kind, stem, owner, origin, block, members } }

/// A block of push constants.
#[derive(Clone, Debug)]
pub struct Pushed {
    pub name: String,
    pub mirror: String,
    /// Those that hold its fields. Any before them belong to another stage.
    pub bytes: Range<u32>,
    /// The entry points that read it.
    pub readers: Vec<usize>,
}
stored! { struct Pushed { name, mirror, bytes, readers } }
stored! { struct Range<u32> { start, end } }

/// What one entry point uses.
#[derive(Clone, Debug)]
pub struct StageUse {
    pub name_in_code: String,
    /// For each member of each group.
    pub uses: Vec<Vec<BindingUse>>,
    pub counts: Counts,
    /// The locations that its system values take among those between stages, as WebGPU counts them.
    pub system_locations: u32,
    pub mesh_corners: Option<u32>,
}
stored! { struct StageUse { name_in_code, uses, counts, system_locations, mesh_corners } }

/// A specialization constant. The strings are expressions in terms of `constants`.
#[derive(Clone, Debug)]
pub struct SpecializedValue {
    pub id: u32,
    pub is_declared: bool,
    /// Of a type that `as` turns into any number.
    pub number: String,
    /// Of a type that has the bytes which the device reads.
    pub stored: String,
    pub size: u32,
}
stored! { struct SpecializedValue { id, is_declared, number, stored, size } }

/// What a device must have to load the code.
#[derive(Clone, Debug)]
pub struct Needs {
    pub features: Vec<Feature>,
    pub extensions: Vec<String>,
    pub capabilities: Vec<Capability>,
}
stored! { struct Needs { features, extensions, capabilities } }

stored! {
    struct Counts {
        workgroup_size, workgroup_bytes, push_constant_bytes, task_payload_bytes, input_locations, output_locations,
        clip_distances, cull_distances, mesh_vertices, mesh_primitives, mesh_output_bytes
    }
}
stored! { enum Shape { D1, D2, D3, Cube, Buffer, SubpassInput } }
stored! { enum SampleType { Float, Depth, Sint, Uint } }
stored! { enum Scalar { Bool, I8, I16, I32, I64, U8, U16, U32, U64, F16, F32, F64 } }
stored! { enum AtomicMemory { Buffer, Workgroup, Texture } }
stored! { enum AtomicKind { Exchange, Add, MinMax, Bitwise } }
stored! {
    enum Feature {
        Scalar(scalar), Atomic { scalar, memory, kind }, Waves, WavesInVertexStage, WaveExtendedTypes, WaveBarrier,
        ClipDistances, DualSourceBlending, PrimitiveId, Multiview, Barycentrics, MeshShading, MeshPoints, RayQueries,
        CooperativeMatrices, ResourceArrays, PushConstants, Std430Uniforms, ScalarLayout, SpecializedWorkgroupSize,
        DeviceClock, WaveClock, Extension(name), DoubleBits, PerVertexInputs, RayPipelines, CoherentBuffers, Printf, DirectHeaps
    }
}

/// Stores each type as one word, given how to write it and how to read it.
macro_rules! stored_as_word {
    ($($ty:ty: $write:expr, $read:expr;)*) => {$(
        impl Stored for $ty {
            fn put(&self, text: &mut String) {
                let write: fn($ty) -> String = $write;
                put_word(&write(*self), text);
            }

            fn take(words: &mut Words) -> Option<Self> {
                let read: fn(&str) -> Option<$ty> = $read;
                read(words.next()?)
            }
        }
    )*};
}
stored_as_word! {
    Stage: |stage| stage.name().into(), Stage::from_name;
    ImageFormat: |format| format.glsl_name().into(), ImageFormat::from_name;
    Capability: |capability| (capability as u32).to_string(), |word| Capability::from_u32(word.parse().ok()?);
    slang_base::Symbol: |name| name.to_string(), |word| Some(word.into());
    Target: |target| target.constant().into(), |word| {
        [Target::SpirV, Target::Wgsl, Target::Msl, Target::Hlsl].into_iter().find(|it| it.constant() == word)
    };
}
