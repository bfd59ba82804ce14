//! What a shader does that not every device can, in no API's words.
//!
//! SPIR-V's capabilities already say most of what Vulkan asks about. These are what they leave out, and all that
//! WebGPU asks about.

use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_ir::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Numbers that are not 32 bits wide. The target may make them from those that are, as WGSL does the 64-bit ones.
    Scalar(Scalar),
    /// A `double` is made from, or into, 64 bits of integers.
    DoubleBits,
    Atomic {
        scalar: Scalar,
        memory: AtomicMemory,
        kind: AtomicKind,
    },

    /// Any operation on a wave, or question about one.
    Waves,
    WavesInVertexStage,
    /// A wave exchanges halves, or integers that are not 32 bits wide.
    WaveExtendedTypes,
    WaveBarrier,

    ClipDistances,
    DualSourceBlending,
    PrimitiveId,
    Multiview,
    Barycentrics,
    /// A fragment shader reads an input as each vertex has it.
    PerVertexInputs,
    /// A task or mesh shader, or an input that one writes for each primitive.
    MeshShading,
    MeshPoints,
    /// A ray query, or an acceleration structure.
    RayQueries,
    /// A shader of a ray-tracing pipeline.
    RayPipelines,
    CooperativeMatrices,

    ResourceArrays,
    /// It resolves a descriptor handle by the target's own means, with no array bound for that.
    DirectHeaps,
    PushConstants,
    /// A buffer is `globallycoherent`.
    CoherentBuffers,
    Printf,
    /// A uniform buffer is packed as a storage buffer is.
    Std430Uniforms,
    /// Some memory is packed more tightly than std430 allows.
    ScalarLayout,
    /// A specialization constant sizes the workgroup.
    SpecializedWorkgroupSize,

    /// It reads a clock that the whole device shares.
    DeviceClock,
    /// It reads a clock that only the wave shares.
    WaveClock,

    /// An extension of the target's language, which an intrinsic's spelling names.
    Extension(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicMemory {
    /// Bound, or behind a device pointer.
    Buffer,
    /// `groupshared`, or a task's payload.
    Workgroup,
    Texture,
}

/// The classes of atomic operations that devices offer apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicKind {
    /// Loads, stores and exchanges.
    Exchange,
    /// Adds or subtracts.
    Add,
    MinMax,
    Bitwise,
}

/// A set of features, in order of need. Each keeps the first place that needs it, for a target to blame.
#[derive(Clone, Debug, Default)]
pub struct Features(Vec<(Feature, Span)>);

impl Features {
    pub fn iter(&self) -> impl Iterator<Item = Feature> {
        self.0.iter().map(|needed| needed.0)
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.0.iter().any(|needed| needed.0 == feature)
    }

    pub(crate) fn with_places(&self) -> &[(Feature, Span)] {
        &self.0
    }

    pub(super) fn add(&mut self, feature: Feature, span: Span) {
        if !self.has(feature) {
            self.0.push((feature, span));
        }
    }

    pub(super) fn extend(&mut self, other: &Features) {
        for &(feature, span) in &other.0 {
            self.add(feature, span);
        }
    }
}
