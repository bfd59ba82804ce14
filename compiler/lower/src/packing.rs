//! Values as 32-bit words: what `bit_cast`, `reinterpret` and the payload of an interface-typed value share.

use crate::{Lowerer, codes};
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{BinaryOp, Length, Scalar, Type, TypeKind, Value};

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

    /// With `exact`, the sizes must agree; otherwise the bytes are cut short, or padded with zeros.
    pub fn bit_cast(&mut self, value: Value, ty: Type, exact: bool) -> Value {
        let from = self.b().type_of(value);
        if from == ty {
            return value;
        }
        if !self.settle_existentials_in(from) || !self.settle_existentials_in(ty) {
            return self.bit_cast_later(value, ty, exact);
        }
        let sizes = (self.packed_size(from), self.packed_size(ty));
        let is_simple = |ty| match self.module.types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Vector(scalar, _) => scalar != Scalar::Bool,
            TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_) => true,
            _ => false,
        };
        if !self.is_packable(from) || !self.is_packable(ty) {
            self.error(codes::CANNOT_PACK, "only plain data of a fixed size has bits to cast");
        } else if exact && sizes.0 != sizes.1 && sizes.0 != 0 && sizes.1 != 0 {
            self.error(
                codes::BIT_CAST_SIZE,
                format!("`bit_cast` needs types of one size, but these take {} and {} bytes", sizes.0, sizes.1),
            );
        } else if sizes.0 == sizes.1 && is_simple(from) && is_simple(ty) {
            return self.b().bitcast(value, ty);
        } else {
            let words = self.pack(value, sizes.0.max(sizes.1).div_ceil(4));
            return self.unpack(&words, ty);
        }
        self.b().zero(ty)
    }

    /// Exactly `count` words.
    pub fn pack(&mut self, value: Value, count: u32) -> Vec<Value> {
        let mut words = vec![self.b().uint(0); count as usize];
        self.pack_at(value, 0, self.packed_layout(), None, &mut words);
        words
    }

    pub fn unpack(&mut self, words: &[Value], ty: Type) -> Value {
        self.unpack_at(words, ty, 0, self.packed_layout(), None)
    }

    /// The offset and layout of each part, and for the rows of a matrix the distance between their elements.
    fn placed_parts(&mut self, ty: Type, layout: Layout, spacing: Option<u32>) -> Vec<(u32, Layout, Option<u32>)> {
        let count = self.module.types.part_count(ty).unwrap_or(0);
        let (stride, spacing) = match self.module.types.kind(ty) {
            TypeKind::Struct(_) => {
                let fields = self.module.types.fields(ty);
                let offsets = layout.fields(&self.module, fields).offsets;
                return offsets
                    .into_iter()
                    .zip(fields)
                    .map(|(offset, field)| (offset, layout.within(field), None))
                    .collect();
            }
            TypeKind::Matrix { element, rows, .. } if layout.order == MatrixOrder::ColumnMajor => {
                (element.bits() / 8, Some(rows * element.bits() / 8))
            }
            _ => {
                let part = self.module.types.part(ty, 0);
                (spacing.unwrap_or_else(|| layout.array_stride(&self.module, part)), None)
            }
        };
        (0..count).map(|index| (index * stride, layout, spacing)).collect()
    }

    fn pack_at(&mut self, value: Value, offset: u32, layout: Layout, spacing: Option<u32>, words: &mut [Value]) {
        let ty = self.b().type_of(value);
        if self.module.types.part_count(ty).is_some() {
            for ((at, layout, spacing), index) in self.placed_parts(ty, layout, spacing).into_iter().zip(0..) {
                let part = self.b().part(value, index);
                self.pack_at(part, offset + at, layout, spacing, words);
            }
            return;
        }
        let (size, first, pair) = (self.packed_size(ty), offset as usize / 4, self.module.types.vector(Scalar::U32, 2));
        let mut b = self.b();
        let pieces = match b.module.types.scalar_of(ty) {
            Some(Scalar::Bool) => vec![b.convert(value, Scalar::U32)],
            Some(scalar) if size < 4 => {
                let bits = b.bitcast(value, Type::scalar(scalar.unsigned()));
                let (bits, shift) = (b.convert(bits, Scalar::U32), b.uint(offset % 4 * 8));
                let shifted = b.binary(BinaryOp::ShiftLeft, bits, shift);
                words.get(first).map(|&word| b.binary(BinaryOp::Or, word, shifted)).into_iter().collect()
            }
            _ if size == 4 => vec![b.bitcast(value, Type::UINT)],
            _ => {
                let halves = b.bitcast(value, pair);
                b.parts(halves)
            }
        };
        words.iter_mut().skip(first).zip(pieces).for_each(|(word, piece)| *word = piece);
    }

    fn unpack_at(&mut self, words: &[Value], ty: Type, offset: u32, layout: Layout, spacing: Option<u32>) -> Value {
        if self.module.types.part_count(ty).is_some() {
            let mut parts = Vec::new();
            for ((at, layout, spacing), index) in self.placed_parts(ty, layout, spacing).into_iter().zip(0..) {
                let part = self.module.types.part(ty, index);
                parts.push(self.unpack_at(words, part, offset + at, layout, spacing));
            }
            return self.b().construct(ty, parts);
        }
        let (size, pair) = (self.packed_size(ty), self.module.types.vector(Scalar::U32, 2));
        let mut b = self.b();
        let zero = b.uint(0);
        let word = |index: u32| words.get((offset / 4 + index) as usize).copied().unwrap_or(zero);
        let bits = match b.module.types.scalar_of(ty) {
            Some(Scalar::Bool) => return b.convert(word(0), Scalar::Bool),
            Some(scalar) if size < 4 => {
                let shift = b.uint(offset % 4 * 8);
                let shifted = b.binary(BinaryOp::ShiftRight, word(0), shift);
                b.convert(shifted, scalar.unsigned())
            }
            _ if size == 4 => word(0),
            _ => b.construct(pair, vec![word(0), word(1)]),
        };
        b.bitcast(bits, ty)
    }
}
