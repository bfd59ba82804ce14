//! The semantics that start with `SV_`, as a type.

use crate::{Scalar, Stage};
use slang_base::lists::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SystemValue {
    /// The fragment's coordinate, as a fragment shader's input.
    Position,
    PointSize,
    PointCoord,
    ClipDistance,
    CullDistance,
    /// Counts from the draw's first vertex, as in Direct3D; so does `InstanceId`.
    VertexId,
    InstanceId,
    /// Includes the draw's base, as in Vulkan; so does `VulkanInstanceId`.
    VulkanVertexId,
    VulkanInstanceId,
    StartVertexLocation,
    StartInstanceLocation,
    DrawIndex,
    DeviceIndex,
    ViewId,
    PrimitiveId,
    RenderTargetArrayIndex,
    ViewportArrayIndex,
    IsFrontFace,
    SampleIndex,
    SamplePosition,
    Coverage,
    InnerCoverage,
    Depth,
    DepthGreaterEqual,
    DepthLessEqual,
    StencilRef,
    Barycentrics,
    ShadingRate,
    FragSize,
    FragInvocationCount,
    DispatchThreadId,
    GroupId,
    GroupThreadId,
    GroupIndex,
    WaveLaneIndex,
    WaveLaneCount,
    GsInstanceId,
    OutputControlPointId,
    DomainLocation,
    TessFactor,
    InsideTessFactor,
    CullPrimitive,
    /// A mesh shader's `indices`, which need no semantic.
    PrimitiveIndices,
}

/// Each system value's semantic, and the element and length of its natural type.
const TABLE: [(SystemValue, &str, Scalar, u32); 43] = {
    use Scalar::{Bool, F32, U32};
    use SystemValue::*;
    [
        (Position, "SV_Position", F32, 4),
        (PointSize, "SV_PointSize", F32, 1),
        (PointCoord, "SV_PointCoord", F32, 2),
        (ClipDistance, "SV_ClipDistance", F32, 1),
        (CullDistance, "SV_CullDistance", F32, 1),
        (VertexId, "SV_VertexID", U32, 1),
        (InstanceId, "SV_InstanceID", U32, 1),
        (VulkanVertexId, "SV_VulkanVertexID", U32, 1),
        (VulkanInstanceId, "SV_VulkanInstanceID", U32, 1),
        (StartVertexLocation, "SV_StartVertexLocation", U32, 1),
        (StartInstanceLocation, "SV_StartInstanceLocation", U32, 1),
        (DrawIndex, "SV_DrawIndex", U32, 1),
        (DeviceIndex, "SV_DeviceIndex", U32, 1),
        (ViewId, "SV_ViewID", U32, 1),
        (PrimitiveId, "SV_PrimitiveID", U32, 1),
        (RenderTargetArrayIndex, "SV_RenderTargetArrayIndex", U32, 1),
        (ViewportArrayIndex, "SV_ViewportArrayIndex", U32, 1),
        (IsFrontFace, "SV_IsFrontFace", Bool, 1),
        (SampleIndex, "SV_SampleIndex", U32, 1),
        (SamplePosition, "SV_VulkanSamplePosition", F32, 2),
        (Coverage, "SV_Coverage", U32, 1),
        (InnerCoverage, "SV_InnerCoverage", Bool, 1),
        (Depth, "SV_Depth", F32, 1),
        (DepthGreaterEqual, "SV_DepthGreaterEqual", F32, 1),
        (DepthLessEqual, "SV_DepthLessEqual", F32, 1),
        (StencilRef, "SV_StencilRef", U32, 1),
        (Barycentrics, "SV_Barycentrics", F32, 3),
        (ShadingRate, "SV_ShadingRate", U32, 1),
        (FragSize, "SV_FragSize", U32, 2),
        (FragInvocationCount, "SV_FragInvocationCount", U32, 1),
        (DispatchThreadId, "SV_DispatchThreadID", U32, 3),
        (GroupId, "SV_GroupID", U32, 3),
        (GroupThreadId, "SV_GroupThreadID", U32, 3),
        (GroupIndex, "SV_GroupIndex", U32, 1),
        (WaveLaneIndex, "SV_WaveLaneIndex", U32, 1),
        (WaveLaneCount, "SV_WaveLaneCount", U32, 1),
        (GsInstanceId, "SV_GSInstanceID", U32, 1),
        (OutputControlPointId, "SV_OutputControlPointID", U32, 1),
        (DomainLocation, "SV_DomainLocation", F32, 3),
        (TessFactor, "SV_TessFactor", F32, 1),
        (InsideTessFactor, "SV_InsideTessFactor", F32, 1),
        (CullPrimitive, "SV_CullPrimitive", Bool, 1),
        (PrimitiveIndices, "indices", U32, 3),
    ]
};

impl SystemValue {
    /// Ignores case. `SV_Target` is none of these: it is a location.
    pub fn from_semantic(name: &str) -> Option<SystemValue> {
        let entry = TABLE.iter().find(|entry| entry.1.eq_ignore_ascii_case(name))?;
        (entry.0 != SystemValue::PrimitiveIndices).then_some(entry.0)
    }

    pub fn semantic(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// The element and length of the scalar or vector that holds the value, or one entry of it if it is an array.
    pub fn shape(self) -> (Scalar, u32) {
        (TABLE[self as usize].2, TABLE[self as usize].3)
    }

    /// Whether it is an array of floats, of which a varying may name just a part.
    pub fn is_float_array(self) -> bool {
        use SystemValue::*;
        matches!(self, ClipDistance | CullDistance | TessFactor | InsideTessFactor)
    }

    /// Whether a stage that has an array of vertices has one of these for each.
    pub fn is_per_vertex(self) -> bool {
        use SystemValue::*;
        matches!(self, Position | PointSize | ClipDistance | CullDistance)
    }

    /// Whether `stage` can read it, or write it.
    pub fn exists_in(self, stage: Stage, output: bool) -> bool {
        use Stage::*;
        use SystemValue::*;
        let before_raster = matches!(stage, Vertex | Hull | Domain | Geometry | Mesh);
        let after_vertex = matches!(stage, Hull | Domain | Geometry | Fragment);
        match (self, output) {
            (Position | PointSize | ClipDistance | CullDistance, true) => before_raster,
            (RenderTargetArrayIndex | ViewportArrayIndex | ShadingRate, true) => before_raster,
            (PrimitiveId, true) => matches!(stage, Geometry | Mesh),
            (Coverage | Depth | DepthGreaterEqual | DepthLessEqual | StencilRef, true) => stage == Fragment,
            (TessFactor | InsideTessFactor, _) => stage == if output { Hull } else { Domain },
            (CullPrimitive | PrimitiveIndices, _) => output && stage == Mesh,
            (_, true) | (Depth | DepthGreaterEqual | DepthLessEqual | StencilRef, _) => false,
            (Position | ClipDistance | CullDistance, _) => after_vertex,
            (PointSize, _) => after_vertex && stage != Fragment,
            (PrimitiveId, _) => after_vertex || matches!(stage, Intersection | AnyHit | ClosestHit),
            (InstanceId, _) => matches!(stage, Vertex | Intersection | AnyHit | ClosestHit),
            (VertexId | VulkanVertexId | VulkanInstanceId, _) => stage == Vertex,
            (StartVertexLocation | StartInstanceLocation, _) => stage == Vertex,
            (DrawIndex, _) => matches!(stage, Vertex | Task | Mesh),
            (DeviceIndex | WaveLaneIndex | WaveLaneCount, _) => true,
            (ViewId, _) => stage != Compute,
            (DispatchThreadId | GroupId | GroupThreadId | GroupIndex, _) => stage.has_workgroups(),
            (GsInstanceId, _) => stage == Geometry,
            (OutputControlPointId, _) => stage == Hull,
            (DomainLocation, _) => stage == Domain,
            _ => stage == Fragment,
        }
    }
}
