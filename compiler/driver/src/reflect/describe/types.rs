//! Lays types out.

use slang_base::lists::*;
use slang_ir::layout::{Layout, MatrixOrder, default_length};
use slang_ir::{self as ir, Length, Scalar, TypeKind};

use super::{Describer, attributes, module_name, rust_attributes};
use crate::MatrixLayout;
use crate::binding::heap_of;
use crate::reflect::{BitField, Enum, EnumCase, EnumId, Field, Place, Struct, StructId, Texture, Type};

impl Describer<'_> {
    /// `enumeration` is what the integers within were declared as.
    pub(super) fn ty(&mut self, ty: ir::Type, layout: Layout, enumeration: Option<ir::EnumId>) -> Type {
        let module = self.module;
        match module.types.kind(ty) {
            TypeKind::Scalar(scalar) => enumeration.map_or(Type::Scalar(scalar), |id| Type::Enum(EnumId(id.index()))),
            TypeKind::Vector(scalar, count) => Type::Vector { scalar, count },
            TypeKind::Matrix { element, rows, columns } => Type::Matrix {
                scalar: element,
                rows,
                columns,
                layout: match layout.order {
                    MatrixOrder::RowMajor => MatrixLayout::RowMajor,
                    MatrixOrder::ColumnMajor => MatrixLayout::ColumnMajor,
                },
                stride: layout.matrix_stride(element, rows, columns),
            },
            TypeKind::Array(element, length) => Type::Array {
                element: Box::new(self.ty(element, layout, enumeration)),
                length: (length != Length::Unbounded).then(|| default_length(module, length)),
                stride: layout.array_stride(module, element),
            },
            TypeKind::Struct(id) => Type::Struct(self.struct_id(ty, &module.types.structs[id], layout)),
            TypeKind::Atomic(scalar) => Type::Atomic(scalar),
            TypeKind::Pointer(pointer) => {
                let layout = pointer.layout.unwrap_or(module.layouts.pointer);
                let stride = layout.array_stride(module, pointer.pointee);
                Type::Pointer {
                    pointee: Box::new(self.ty(pointer.pointee, layout, enumeration)),
                    stride,
                    rules: layout.rules,
                }
            }
            TypeKind::DescriptorHandle(resource) => Type::Handle {
                resource: Box::new(self.ty(resource, layout, enumeration)),
                heap: heap_of(module, resource),
            },
            TypeKind::Buffer(buffer) => {
                let layout = layout.of_contents(module, buffer);
                let stride = layout.array_stride(module, buffer.element);
                let size = if buffer.kind.holds_array() { stride } else { layout.extent(module, buffer.element).size };
                let element = Box::new(self.ty(buffer.element, layout, enumeration));
                Type::Buffer { kind: buffer.kind, access: buffer.access, element, size, stride, rules: layout.rules }
            }
            TypeKind::Texture(texture) => Type::Texture(Texture {
                shape: texture.shape,
                scalar: module.types.scalar_of(texture.texel).unwrap_or(Scalar::F32),
                channels: module.types.part_count(texture.texel).unwrap_or(1),
                access: texture.access,
                is_array: texture.arrayed,
                is_multisampled: texture.multisampled,
                is_depth: texture.depth,
                is_combined: texture.combined,
                format: texture.format.and_then(|format| format.known()),
            }),
            TypeKind::Sampler { comparison } => Type::Sampler { comparison },
            TypeKind::AccelerationStructure => Type::AccelerationStructure,
            _ => Type::Opaque,
        }
    }

    fn struct_id(&mut self, ty: ir::Type, definition: &ir::Struct, layout: Layout) -> StructId {
        if let Some(&known) = self.struct_ids.get(&(ty, layout)) {
            return known;
        }
        // It is known before its fields are described, since they may point to it.
        self.struct_ids.insert((ty, layout), StructId(self.structs.len()));
        self.add_struct(definition, layout)
    }

    pub(super) fn add_struct(&mut self, definition: &ir::Struct, layout: Layout) -> StructId {
        let id = StructId(self.structs.len());
        let laid_out = layout.fields(self.module, &definition.fields);
        self.structs.push(Struct {
            name: definition.name.to_string(),
            module: module_name(definition.module),
            size: laid_out.extent.size,
            alignment: laid_out.extent.align,
            fields: Vec::new(),
            rust: rust_attributes(definition.annotations.rust),
            place: Place(definition.span),
            attributes: attributes(&definition.annotations),
            doc: definition.annotations.doc.clone(),
        });
        let placed = definition.fields.iter().zip(laid_out.offsets);
        let fields = placed.mapped(|(field, offset)| self.field(field, offset, layout.within(field)));
        self.structs[id.0].fields = fields;
        id
    }

    fn field(&mut self, field: &ir::Field, offset: u32, layout: Layout) -> Field {
        let annotations = &field.annotations;
        let bit_fields = annotations.bit_fields.iter();
        Field {
            name: field.name.to_string(),
            ty: self.ty(field.ty, layout, annotations.enumeration),
            offset,
            size: layout.extent(self.module, field.ty).size,
            bit_fields: bit_fields.mapped(|&(name, offset, width)| BitField { name: name.to_string(), offset, width }),
            default: annotations.default.and_then(|constant| self.value(constant)),
            rust: rust_attributes(annotations.rust),
            place: Place(field.span),
            attributes: attributes(annotations),
            doc: annotations.doc.clone(),
        }
    }
}

pub fn enumeration(definition: &ir::Enum) -> Enum {
    let case = |case: &ir::EnumCase| EnumCase { name: case.name.to_string(), value: case.value, doc: case.doc.clone() };
    Enum {
        name: definition.name.to_string(),
        module: module_name(definition.module),
        scalar: definition.tag,
        cases: definition.cases.iter().mapped(case),
        is_flags: definition.annotations.is_flags,
        place: Place(definition.span),
        doc: definition.annotations.doc.clone(),
    }
}
