//! All that the glue for one API is made from, of one shader. The strings that name Rust types hold placeholders.

use std::ops::Range;

use slang_compiler::Target;
use slang_compiler::reflect::{
    AtomicKind, AtomicMemory, Capability, Counts, Feature, ImageFormat, SampleType, Scalar, Shape,
};

use super::pipelines::Pipeline;
use super::{BindingUse, Count, Descriptor, Member, View};
use crate::items::{Key, Owner};
use crate::stored::{Stored, stored, stored_as_word};

/// A shader as it is compiled for one target.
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

impl Group {
    /// A key for all that it gives to a layout. Where it is bound is no part of that.
    pub fn key_of_use(&self, target: Target) -> Key {
        Key::of(&[target.to_text(), self.kind.to_text(), self.stem.to_text(), self.members.to_text()].concat())
    }
}

/// A block of push constants.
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
pub struct Needs {
    pub features: Vec<Feature>,
    pub extensions: Vec<String>,
    pub capabilities: Vec<Capability>,
}
stored! { struct Needs { features, extensions, capabilities } }

stored! { enum Count { One, Exactly(count), Unbounded(count) } }
stored! { struct View { shape, is_array, is_multisampled } }
stored! {
    enum Descriptor {
        Uniform { mirror, size, is_dynamic },
        Storage { element, stride, header, is_writable, is_dynamic },
        Texture { view, sample_type, is_combined, is_unfilterable },
        StorageTexture { view, sample_type, format, is_write_only },
        Sampler { is_comparison, is_unfilterable },
        AccelerationStructure
    }
}
stored! { struct BindingUse { stages, is_sampled, is_compared, gathers_integers, is_atomic, is_only_read, is_only_written, format } }
stored! { struct Member { name, doc, binding, count, descriptor, handle, shown_to, usage } }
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

stored_as_word! {
    ImageFormat: |format| format.glsl_name().into(), ImageFormat::from_name;
    Capability: |capability| (capability as u32).to_string(), |word| Capability::from_u32(word.parse().ok()?);
    slang_base::Symbol: |name| name.to_string(), |word| Some(word.into());
    Target: |target| target.constant().into(), |word| {
        [Target::SpirV, Target::Wgsl, Target::Msl, Target::Hlsl].into_iter().find(|it| it.constant() == word)
    };
}
