//! The kinds of type that `[__type]` can name.

use crate::{Builtin, Program, Ty, TyKind};
use slang_base::{Access, BufferKind, MeshOutputKind, NarrowFloat, Topology};
use slang_syntax::ast;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LibraryType {
    /// A vector, a tuple or the like, which the checker has a kind of type for.
    Composite(Builtin),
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
    NarrowFloat(NarrowFloat),
    Cooperative(CooperativeKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CooperativeKind {
    Vector,
    Matrix,
    TensorLayout,
    TensorView,
}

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
            ("vector", None) => Composite(Builtin::Vector),
            ("matrix", None) => Composite(Builtin::Matrix),
            ("array", None) => Composite(Builtin::Array),
            ("tuple", None) => Composite(Builtin::Tuple),
            ("optional", None) => Composite(Builtin::Optional),
            ("differential_pair", None) => Composite(Builtin::DifferentialPair),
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
            ("narrow_float", Some("bfloat16")) => NarrowFloat(slang_base::NarrowFloat::BFloat16),
            ("narrow_float", Some("e4m3")) => NarrowFloat(slang_base::NarrowFloat::E4M3),
            ("narrow_float", Some("e5m2")) => NarrowFloat(slang_base::NarrowFloat::E5M2),
            ("cooperative_vector", None) => Cooperative(CooperativeKind::Vector),
            ("cooperative_matrix", None) => Cooperative(CooperativeKind::Matrix),
            ("tensor_layout", None) => Cooperative(CooperativeKind::TensorLayout),
            ("tensor_view", None) => Cooperative(CooperativeKind::TensorView),
            _ => return None,
        })
    }

    /// How the checker treats it.
    pub(crate) fn builtin(self) -> Builtin {
        use BufferKind::{Constant, ParameterBlock, Storage, Texture};
        match self {
            Self::Composite(builtin) => builtin,
            Self::Pointer => Builtin::Pointer,
            Self::Ref => Builtin::Ref,
            Self::DescriptorHandle => Builtin::DescriptorHandle,
            Self::Buffer(Constant | ParameterBlock | Texture | Storage, _) => Builtin::ConstantBuffer,
            Self::NarrowFloat(_) | Self::Cooperative(_) => Builtin::Numbers,
            _ => Builtin::Opaque,
        }
    }
}

fn text_arg(attribute: &ast::Attribute, index: usize) -> Option<&str> {
    match &attribute.args.get(index)?.kind {
        ast::ExprKind::String(text) => Some(text),
        _ => None,
    }
}

impl Program {
    /// `None` for a type that is declared in plain Slang.
    pub(crate) fn library_kind(&self, ty: Ty) -> Option<LibraryType> {
        match self.types.kind(ty) {
            TyKind::Named(decl, _) => self.decls[decl].library_type,
            _ => None,
        }
    }

    pub(crate) fn buffer_kind(&self, ty: Ty) -> Option<BufferKind> {
        match self.library_kind(ty)? {
            LibraryType::Buffer(kind, _) => Some(kind),
            _ => None,
        }
    }

    pub fn narrow_float(&self, ty: Ty) -> Option<NarrowFloat> {
        match self.library_kind(ty)? {
            LibraryType::NarrowFloat(narrow) => Some(narrow),
            _ => None,
        }
    }

    pub(crate) fn is_mesh_output(&self, ty: Ty) -> bool {
        matches!(self.library_kind(ty), Some(LibraryType::MeshOutput(_)))
    }

    /// A texture, buffer, sampler or acceleration structure.
    pub fn is_resource(&self, ty: Ty) -> bool {
        use LibraryType::*;
        matches!(
            self.library_kind(ty),
            Some(Buffer(..) | Texture | SubpassInput { .. } | Sampler { .. } | AccelerationStructure)
        )
    }
}
