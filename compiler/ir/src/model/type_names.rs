//! Types as a user would write them, for messages.

use crate::{ConstId, ConstKind, Length, Module, Type, TypeKind};
use slang_base::lists::*;

impl Module {
    pub fn type_name(&self, ty: Type) -> String {
        match self.types.kind(ty) {
            TypeKind::Void => "void".into(),
            TypeKind::Scalar(scalar) => scalar.name().into(),
            TypeKind::Vector(scalar, count) => format!("{}{count}", scalar.name()),
            TypeKind::Matrix { element, rows, columns } => format!("{}{rows}x{columns}", element.name()),
            TypeKind::Array(element, length) => {
                let length = match length {
                    Length::Fixed(count) => count.to_string(),
                    Length::Specialized(count) => self.constant_text(count),
                    Length::Unbounded => String::new(),
                };
                format!("{}[{length}]", self.type_name(element))
            }
            TypeKind::Cooperative(cooperative) => cooperative.name(),
            TypeKind::Struct(id) => self.types.structs[id].name.as_str().into(),
            TypeKind::Pointer(pointer) => format!("Ptr<{}, {:?}>", self.type_name(pointer.pointee), pointer.space),
            TypeKind::Atomic(scalar) => format!("Atomic<{}>", scalar.name()),
            TypeKind::Buffer(buffer) => format!("{:?}Buffer<{}>", buffer.kind, self.type_name(buffer.element)),
            TypeKind::Texture(texture) => format!("Texture<{:?}, {}>", texture.shape, self.type_name(texture.texel)),
            TypeKind::Sampler { comparison: false } => "SamplerState".into(),
            TypeKind::Sampler { comparison: true } => "SamplerComparisonState".into(),
            TypeKind::DescriptorHandle(resource) => format!("DescriptorHandle<{}>", self.type_name(resource)),
            TypeKind::RayQuery { .. } => "RayQuery".into(),
            TypeKind::Stream { topology, vertex } => format!("{topology:?}Stream<{}>", self.type_name(vertex)),
            TypeKind::Patch { element, count, .. } => format!("Patch<{}, {count}>", self.type_name(element)),
            TypeKind::MeshOutput { kind, element, count } => {
                format!("Output{kind:?}<{}, {count}>", self.type_name(element))
            }
            other @ (TypeKind::String | TypeKind::AccelerationStructure | TypeKind::HitObject) => format!("{other:?}"),
        }
    }

    pub(super) fn constant_text(&self, id: ConstId) -> String {
        let list = |parts: &[ConstId]| parts.iter().mapped(|&part| self.constant_text(part)).join(", ");
        match &self.constants[id].kind {
            ConstKind::Int(value) => value.to_string(),
            ConstKind::Float(bits) => format!("{:?}", f64::from_bits(*bits)),
            ConstKind::Composite(parts) => format!("{{{}}}", list(parts)),
            ConstKind::Zero => "{}".into(),
            ConstKind::String(text) => format!("{:?}", text.as_str()),
            ConstKind::Spec(spec) => self.constants.specialization[*spec].name.as_str().into(),
            ConstKind::SpecOp(op, args) => format!("{op:?}({})", list(args)),
        }
    }
}
