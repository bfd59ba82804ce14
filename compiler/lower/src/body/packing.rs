//! Values as 32-bit words: what `bit_cast`, `reinterpret` and the payload of an interface-typed value share.

use crate::body::BodyLowerer;
use crate::codes;
use crate::emit::Emit;
use slang_base::lists::*;
use slang_ir::layout::{Layout, MatrixOrder};
use slang_ir::{BinaryOp, Scalar, Type, TypeKind, Value};

/// Where a part of a value lies among the words.
#[derive(Clone, Copy)]
struct Position {
    offset: u32,
    layout: Layout,
    /// For a row of a matrix that is stored by columns, the distance between its elements.
    spacing: Option<u32>,
    /// Whatever the order of a matrix in memory, `bit_cast` goes by its rows.
    by_rows: bool,
}

impl BodyLowerer<'_, '_> {
    /// With `exact`, the sizes must agree; otherwise the bytes are cut short, or padded with zeros.
    pub fn bit_cast(&mut self, value: Value, ty: Type, exact: bool) -> Value {
        let from = self.b().type_of(value);
        if from == ty {
            return value;
        }
        if !self.cx.settle_existentials_in(from) || !self.cx.settle_existentials_in(ty) {
            return self.bit_cast_later(value, ty, exact);
        }
        let sizes = (self.cx.packed_size(from), self.cx.packed_size(ty));
        let is_simple = |ty| match self.cx.module.types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Vector(scalar, _) => scalar != Scalar::Bool,
            TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_) => true,
            _ => false,
        };
        if !self.cx.is_packable(from) || !self.cx.is_packable(ty) {
            self.cx.error(codes::CANNOT_PACK, "only plain data of a fixed size has bits to cast");
        } else if exact && sizes.0 != sizes.1 && sizes.0 != 0 && sizes.1 != 0 {
            self.cx.error(
                codes::BIT_CAST_SIZE,
                format!("`bit_cast` needs types of one size, but these take {} and {} bytes", sizes.0, sizes.1),
            );
        } else if sizes.0 == sizes.1 && is_simple(from) && is_simple(ty) {
            return self.b().bitcast(value, ty);
        } else {
            let words = self.pack_from(value, sizes.0.max(sizes.1).div_ceil(4), self.start(exact));
            return self.unpack_at(&words, ty, self.start(exact));
        }
        self.b().zero(ty)
    }

    /// Exactly `count` words, as the value would lie in memory.
    pub fn pack(&mut self, value: Value, count: u32) -> Vec<Value> {
        self.pack_from(value, count, self.start(false))
    }

    pub fn unpack(&mut self, words: &[Value], ty: Type) -> Value {
        self.unpack_at(words, ty, self.start(false))
    }

    fn start(&self, by_rows: bool) -> Position {
        Position { offset: 0, layout: self.cx.packed_layout(), spacing: None, by_rows }
    }

    fn pack_from(&mut self, value: Value, count: u32, start: Position) -> Vec<Value> {
        let mut words = vec![self.b().uint(0); count as usize];
        self.pack_at(value, start, &mut words);
        words
    }

    fn part_positions(&mut self, ty: Type, whole: Position) -> Vec<Position> {
        let layout = whole.layout;
        let types = &self.cx.module.types;
        let (stride, spacing) = match types.kind(ty) {
            TypeKind::Struct(_) => {
                let placed = layout.fields(&self.cx.module, types.fields(ty)).offsets.into_iter().zip(types.fields(ty));
                let position =
                    |(at, field)| Position { offset: whole.offset + at, layout: layout.within(field), ..whole };
                return placed.mapped(position);
            }
            TypeKind::Matrix { element, rows, .. } if layout.order == MatrixOrder::ColumnMajor && !whole.by_rows => {
                (element.bits() / 8, Some(rows * element.bits() / 8))
            }
            _ => {
                let part = self.cx.module.types.part(ty, 0);
                (whole.spacing.unwrap_or_else(|| layout.array_stride(&self.cx.module, part)), None)
            }
        };
        let count = self.cx.module.types.part_count(ty).unwrap_or(0);
        (0..count).mapped(|index| Position { offset: whole.offset + index * stride, spacing, ..whole })
    }

    fn pack_at(&mut self, value: Value, position: Position, words: &mut [Value]) {
        let ty = self.b().type_of(value);
        let offset = position.offset;
        if self.cx.module.types.part_count(ty).is_some() {
            for (position, index) in self.part_positions(ty, position).into_iter().zip(0..) {
                let part = self.b().part(value, index);
                self.pack_at(part, position, words);
            }
            return;
        }
        let size = self.cx.packed_size(ty);
        let first = offset as usize / 4;
        let pair = self.cx.module.types.vector(Scalar::U32, 2);
        let mut b = self.b();
        let pieces = match b.module.types.scalar_of(ty) {
            Some(Scalar::Bool) => vec![b.convert(value, Scalar::U32)],
            Some(scalar) if size < 4 => {
                let bits = b.bitcast(value, Type::scalar(scalar.unsigned()));
                let bits = b.convert(bits, Scalar::U32);
                let shift = b.uint(offset % 4 * 8);
                let shifted = b.binary(BinaryOp::ShiftLeft, bits, shift);
                words.get(first).map(|&word| b.binary(BinaryOp::Or, word, shifted)).into_iter().into_vec()
            }
            _ if size == 4 => vec![b.bitcast(value, Type::UINT)],
            _ => {
                let halves = b.bitcast(value, pair);
                b.parts(halves)
            }
        };
        words.iter_mut().skip(first).zip(pieces).for_each(|(word, piece)| *word = piece);
    }

    fn unpack_at(&mut self, words: &[Value], ty: Type, position: Position) -> Value {
        let offset = position.offset;
        if self.cx.module.types.part_count(ty).is_some() {
            let mut parts = Vec::new();
            for (position, index) in self.part_positions(ty, position).into_iter().zip(0..) {
                let part = self.cx.module.types.part(ty, index);
                parts.push(self.unpack_at(words, part, position));
            }
            return self.b().construct(ty, &parts);
        }
        let size = self.cx.packed_size(ty);
        let pair = self.cx.module.types.vector(Scalar::U32, 2);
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
            _ => b.construct(pair, &[word(0), word(1)]),
        };
        b.bitcast(bits, ty)
    }
}
