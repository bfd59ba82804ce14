//! The sizes of types, as `sizeof` and the packing of interface-typed values see them.

use crate::Lowerer;
use slang_ir::layout::{Layout, Rules};
use slang_ir::{Length, Type, TypeKind};

/// Larger values would take a very long run of instructions.
const MAX_WORDS: u32 = 1 << 16;

impl Lowerer<'_> {
    pub fn packed_layout(&self) -> Layout {
        Layout { rules: Rules::Scalar, order: self.module.layouts.storage.order }
    }

    pub fn packed_size(&self, ty: Type) -> u32 {
        self.packed_layout().extent(&self.module, ty).size
    }

    /// Whether the type is plain bytes of a known size.
    pub fn is_packable(&self, ty: Type) -> bool {
        use TypeKind::*;
        let is_plain = |part| match self.module.types.kind(part) {
            Scalar(_) | Vector(..) | Matrix { .. } | Struct(_) | Array(_, Length::Fixed(_)) => true,
            // Metal's handle of a combined texture is two resources.
            DescriptorHandle(_) => self.module.layouts.parameter_block.extent(&self.module, part).size == 8,
            Pointer(pointer) => pointer.space == slang_ir::AddressSpace::Device,
            _ => false,
        };
        !self.module.types.contains(ty, &|part| !is_plain(part)) && self.packed_size(ty) / 4 < MAX_WORDS
    }

    /// Up to the last byte that is used, under the rules that let something else follow there.
    pub fn unpadded_size(&self, ty: Type, layout: Layout) -> u32 {
        if matches!(layout.rules, Rules::Std140 | Rules::C) {
            return layout.extent(&self.module, ty).size;
        }
        let fields = self.module.types.fields(ty);
        if let Some((last, offset)) = fields.last().zip(layout.fields(&self.module, fields).offsets.pop()) {
            return offset.saturating_add(self.unpadded_size(last.ty, layout.within(last)));
        }
        match self.module.types.kind(ty) {
            TypeKind::Array(element, Length::Fixed(count @ 1..)) => layout
                .array_stride(&self.module, element)
                .saturating_mul(count - 1)
                .saturating_add(self.unpadded_size(element, layout)),
            TypeKind::Matrix { element, rows, columns } => {
                let (count, length) = layout.stored_vectors(rows, columns);
                layout.matrix_stride(element, rows, columns) * (count - 1) + length * element.bits() / 8
            }
            _ => layout.extent(&self.module, ty).size,
        }
    }
}
