//! Turns the typed loads and stores of byte-address buffers into accesses to their `uint` words.
//!
//! Leaves: no `ByteLoad` or `ByteStore`; no `BytePointer` to a `uint`. A store narrower than a word is two atomic
//! operations, so that it does not disturb what other invocations write beside it.

use super::Context;
use crate::codes;
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{AtomicOp, BinaryOp, Builder, Edit, Op, Scalar, Type, TypeKind, UnaryOp, Value};

pub fn run(cx: &mut Context) {
    let rules = if cx.options.std430_byte_buffers { Rules::Std430 } else { Rules::Scalar };
    for function in cx.module.functions_with(|inst| matches!(inst.op, Op::ByteLoad | Op::ByteStore | Op::BytePointer)) {
        cx.module.rewrite(function, |b, id| {
            let (op, ty) = (b.inst(id).op, b.inst(id).ty);
            let is_word_pointer = op == Op::BytePointer && b.module.types.pointee(ty) == Type::UINT;
            if !is_word_pointer && !matches!(op, Op::ByteLoad | Op::ByteStore) {
                return Edit::Keep;
            }
            let args = b.inst(id).args.clone();
            let data = args.get(2).map_or(ty, |&value| b.type_of(value));
            if b.module.types.holds_resource(data) {
                cx.diagnostics.error(codes::UNSUPPORTED, b.draft.span, "a byte-address buffer cannot hold a resource");
                return Edit::Keep;
            }
            let words = b.buffer_pointer(args[0]);
            let offset = b.convert(args[1], Scalar::U32);
            let access = Access::new(b, words, offset);
            let layout = Layout { rules, order: b.module.layouts.storage.order };
            match op {
                Op::ByteLoad => Edit::Replace(access.load(b, ty, layout, 0)),
                Op::BytePointer => Edit::Replace(access.word(b, 0)),
                _ => {
                    access.store(b, args[2], layout, 0);
                    Edit::Remove
                }
            }
        });
    }
}

struct Access {
    words: Value,
    offset: Value,
    first_word: Value,
}

fn by_constant(b: &mut Builder, op: BinaryOp, left: Value, right: u32) -> Value {
    let right = b.uint(right);
    b.binary(op, left, right)
}

/// The offset and layout of each part of a vector, matrix or struct.
/// A column-major matrix's parts are those of its transpose.
fn parts_of(b: &Builder, ty: Type, layout: Layout) -> Vec<(u32, Layout)> {
    let (count, stride) = match b.module.types.kind(ty) {
        TypeKind::Vector(scalar, count) => (count, scalar.bits() / 8),
        TypeKind::Matrix { element, rows, columns } => (rows, layout.matrix_stride(element, rows, columns)),
        _ => {
            let fields = b.module.types.fields(ty);
            let offsets = layout.fields(b.module, fields).offsets;
            return offsets.into_iter().zip(fields.iter().map(|field| layout.within(field))).collect();
        }
    };
    (0..count).map(|index| (index * stride, layout)).collect()
}

/// The type as which `ty` is stored, if that is its transpose.
fn transposed(b: &mut Builder, ty: Type, layout: Layout) -> Option<Type> {
    match b.module.types.kind(ty) {
        TypeKind::Matrix { element, rows, columns } if layout.order == MatrixOrder::ColumnMajor => {
            Some(b.module.types.intern(TypeKind::Matrix { element, rows: columns, columns: rows }))
        }
        _ => None,
    }
}

/// The size in bits of what is stored in one piece.
fn leaf_bits(b: &Builder, ty: Type) -> Option<u32> {
    match b.module.types.kind(ty) {
        TypeKind::Scalar(scalar) => Some(scalar.bits()),
        TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_) => Some(64),
        _ => None,
    }
}

impl Access {
    fn new(b: &mut Builder, words: Value, offset: Value) -> Access {
        Access { words, offset, first_word: by_constant(b, BinaryOp::ShiftRight, offset, 2) }
    }

    /// One element of the array that starts `at` bytes in.
    fn element(&self, b: &mut Builder, element: Type, layout: Layout, at: u32, index: Value) -> Access {
        let index = b.convert(index, Scalar::U32);
        let distance = by_constant(b, BinaryOp::Multiply, index, layout.array_stride(b.module, element));
        let distance = by_constant(b, BinaryOp::Add, distance, at);
        let offset = b.binary(BinaryOp::Add, self.offset, distance);
        Access::new(b, self.words, offset)
    }

    fn word(&self, b: &mut Builder, at: u32) -> Value {
        let index = by_constant(b, BinaryOp::Add, self.first_word, at / 4);
        b.element_pointer(self.words, index)
    }

    /// The word that holds a narrow value, and the value's first bit there.
    fn narrow(&self, b: &mut Builder, at: u32) -> (Value, Value) {
        let offset = by_constant(b, BinaryOp::Add, self.offset, at);
        let index = by_constant(b, BinaryOp::ShiftRight, offset, 2);
        let byte = by_constant(b, BinaryOp::And, offset, 3);
        (b.element_pointer(self.words, index), by_constant(b, BinaryOp::ShiftLeft, byte, 3))
    }

    fn load(&self, b: &mut Builder, ty: Type, layout: Layout, at: u32) -> Value {
        match leaf_bits(b, ty) {
            Some(32) => {
                let word = self.word(b, at);
                let word = b.load(word);
                if ty == Type::BOOL { b.convert(word, Scalar::Bool) } else { b.bitcast(word, ty) }
            }
            Some(64) => {
                let pair = b.module.types.vector(Scalar::U32, 2);
                let pair = self.load(b, pair, layout, at);
                b.bitcast(pair, ty)
            }
            Some(_) => {
                let (word, shift) = self.narrow(b, at);
                let word = b.load(word);
                let bits = b.binary(BinaryOp::ShiftRight, word, shift);
                let scalar = b.module.types.scalar_of(ty).unwrap_or(Scalar::U8);
                if scalar.is_integer() {
                    return b.convert(bits, scalar);
                }
                // Going through a pair of halves needs no 16-bit integers.
                let pair = b.module.types.vector(scalar, 2);
                let pair = b.bitcast(bits, pair);
                b.part(pair, 0)
            }
            None => {
                if let TypeKind::Array(element, _) = b.module.types.kind(ty) {
                    return b.array_with(ty, |b, index| {
                        self.element(b, element, layout, at, index).load(b, element, layout, 0)
                    });
                }
                if let Some(stored) = transposed(b, ty, layout) {
                    let stored = self.load(b, stored, Layout { order: MatrixOrder::RowMajor, ..layout }, at);
                    return b.emit(Op::Transpose, vec![stored], ty);
                }
                let parts = parts_of(b, ty, layout).into_iter().zip(0..).map(|((offset, layout), index)| {
                    let part = b.module.types.part(ty, index);
                    self.load(b, part, layout, at.saturating_add(offset))
                });
                let parts = parts.collect();
                b.construct(ty, parts)
            }
        }
    }

    fn store(&self, b: &mut Builder, value: Value, layout: Layout, at: u32) {
        let ty = b.type_of(value);
        match leaf_bits(b, ty) {
            Some(32) => {
                let bits = if ty == Type::BOOL { b.convert(value, Scalar::U32) } else { b.bitcast(value, Type::UINT) };
                let word = self.word(b, at);
                b.store(word, bits);
            }
            Some(64) => {
                let pair = b.module.types.vector(Scalar::U32, 2);
                let pair = b.bitcast(value, pair);
                self.store(b, pair, layout, at);
            }
            Some(width) => self.store_narrow(b, value, width, at),
            None => {
                if let TypeKind::Array(element, _) = b.module.types.kind(ty) {
                    return b.for_each_element(value, |b, index, value| {
                        self.element(b, element, layout, at, index).store(b, value, layout, 0)
                    });
                }
                if let Some(stored) = transposed(b, ty, layout) {
                    let stored = b.emit(Op::Transpose, vec![value], stored);
                    return self.store(b, stored, Layout { order: MatrixOrder::RowMajor, ..layout }, at);
                }
                for ((offset, layout), index) in parts_of(b, ty, layout).into_iter().zip(0..) {
                    let part = b.part(value, index);
                    self.store(b, part, layout, at.saturating_add(offset));
                }
            }
        }
    }

    fn store_narrow(&self, b: &mut Builder, value: Value, width: u32, at: u32) {
        let bits = if b.type_of(value) == Type::scalar(Scalar::F16) {
            let (pair, zero) = (b.module.types.vector(Scalar::F16, 2), b.float(Scalar::F16, 0.0));
            let pair = b.construct(pair, vec![value, zero]);
            b.bitcast(pair, Type::UINT)
        } else {
            let extended = b.convert(value, Scalar::U32);
            by_constant(b, BinaryOp::And, extended, (1 << width) - 1)
        };
        let (word, shift) = self.narrow(b, at);
        let mask = b.uint((1 << width) - 1);
        let mask = b.binary(BinaryOp::ShiftLeft, mask, shift);
        let (others, bits) = (b.unary(UnaryOp::Not, mask), b.binary(BinaryOp::ShiftLeft, bits, shift));
        b.emit(Op::Atomic(AtomicOp::And), vec![word, others], Type::UINT);
        b.emit(Op::Atomic(AtomicOp::Or), vec![word, bits], Type::UINT);
    }
}
