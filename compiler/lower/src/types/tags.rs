//! The kinds of type that `[__type]` can name.

use crate::library::text_arg;
use slang_ir::{Access, BufferKind, MeshOutputKind, Topology};
use slang_syntax::ast;

#[derive(Clone, Copy)]
pub(crate) enum LibraryType {
    /// A vector, a tuple or the like, which the checker has a kind of type for.
    Composite,
    Buffer(BufferKind, Access),
    Texture,
    SubpassInput {
        multisampled: bool,
    },
    Sampler {
        comparison: bool,
    },
    AccelerationStructure,
    DescriptorHandle,
    DynamicResource,
    String,
    Pointer,
    Ref,
    Atomic,
    RayQuery,
    HitObject,
    Stream(Topology),
    Patch {
        output: bool,
    },
    MeshOutput(MeshOutputKind),
}

/// In the order of the numbers that `_Texture` takes for its access.
pub(super) const ACCESSES: [Access; 5] =
    [Access::Read, Access::ReadWrite, Access::Write, Access::RasterizerOrdered, Access::Feedback];

impl LibraryType {
    pub fn read(attribute: &ast::Attribute) -> Option<LibraryType> {
        use LibraryType::*;
        let variant = text_arg(attribute, 1);
        let access = || match variant {
            None => Some(Access::Read),
            Some("read_write") => Some(Access::ReadWrite),
            Some("ordered") => Some(Access::RasterizerOrdered),
            Some(_) => None,
        };
        Some(match (text_arg(attribute, 0)?, variant) {
            ("vector" | "matrix" | "array" | "tuple" | "optional" | "differential_pair", None) => Composite,
            ("constant_buffer", None) => Buffer(BufferKind::Constant, Access::Read),
            ("parameter_block", None) => Buffer(BufferKind::ParameterBlock, Access::Read),
            ("texture_buffer", None) => Buffer(BufferKind::Texture, Access::Read),
            ("storage_buffer", None) => Buffer(BufferKind::Storage, Access::ReadWrite),
            ("append_buffer", None) => Buffer(BufferKind::Append, Access::ReadWrite),
            ("consume_buffer", None) => Buffer(BufferKind::Consume, Access::ReadWrite),
            ("structured_buffer", _) => Buffer(BufferKind::Structured, access()?),
            ("byte_buffer", _) => Buffer(BufferKind::ByteAddress, access()?),
            ("texture", None) => Texture,
            ("subpass_input", None | Some("multisampled")) => SubpassInput { multisampled: variant.is_some() },
            ("sampler", None | Some("comparison")) => Sampler { comparison: variant.is_some() },
            ("acceleration_structure", None) => AccelerationStructure,
            ("descriptor_handle", None) => DescriptorHandle,
            ("dynamic_resource", None) => DynamicResource,
            ("string", None) => String,
            ("pointer", None) => Pointer,
            ("ref", None) => Ref,
            ("atomic", None) => Atomic,
            ("ray_query", None) => RayQuery,
            ("hit_object", None) => HitObject,
            ("stream", Some("points")) => Stream(Topology::Points),
            ("stream", Some("lines")) => Stream(Topology::Lines),
            ("stream", Some("triangles")) => Stream(Topology::Triangles),
            ("patch", Some("input" | "output")) => Patch { output: variant == Some("output") },
            ("mesh_output", Some("vertices")) => MeshOutput(MeshOutputKind::Vertices),
            ("mesh_output", Some("indices")) => MeshOutput(MeshOutputKind::Indices),
            ("mesh_output", Some("primitives")) => MeshOutput(MeshOutputKind::Primitives),
            _ => return None,
        })
    }
}
