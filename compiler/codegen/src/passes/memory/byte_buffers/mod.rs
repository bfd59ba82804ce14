//! Takes the typed loads and stores of byte-address buffers apart, into pieces that the target can reach.

mod words;

use crate::codes;
use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::simplify::dead_code;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_ir::analysis::Effects;
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{Access, BinaryOp, Builder, Edit, Function, Inst, Op, Scalar, Target, Type, TypeKind, Value};
use words::Words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pieces {
    /// The elements of an array of `uint`.
    Words,
    /// HLSL's own loads and stores, which know neither our layouts nor `bool`.
    Vectors,
}

pub const PASS: Pass = Pass::new("byte buffers", run).needs(&[POINTERS_HAVE_SPACES]).leaves(&[BYTE_ACCESSES_FIT]);

const BYTE_ACCESSES_FIT: Fact = Fact {
    claim: "byte-address buffers are loaded and stored in pieces that the target has",
    test: Test::NoInstruction(is_too_coarse),
};

fn run(cx: &mut Context) {
    let pieces = cx.abilities.byte_buffer_pieces;
    let rules = if cx.options.std430_byte_buffers { Rules::Std430 } else { Rules::Scalar };
    let layout = Layout { rules, order: cx.module.layouts.storage.order };
    let mut effects = Effects::default();
    for function in cx.module.functions_with(&|inst| matches!(inst.op, Op::ByteLoad | Op::ByteStore | Op::BytePointer))
    {
        cx.module.rewrite(function, |b, id| {
            let (op, ty) = (b.inst(id).op, b.inst(id).ty);
            let is_word_pointer =
                op == Op::BytePointer && pieces == Pieces::Words && b.module.types.pointee(ty) == Type::UINT;
            if op == Op::BytePointer
                && b.module.target == Target::Wgsl
                && as_words(b, b.module.types.pointee(ty)) != Some(Type::UINT)
            {
                cx.diagnostics.error(codes::UNSUPPORTED, b.draft.span, "WGSL has atomic operations on 32 bits only");
            }
            if !is_word_pointer && !matches!(op, Op::ByteLoad | Op::ByteStore) {
                return Edit::Keep;
            }
            let args = b.inst(id).args.to_vec();
            let data = args.get(2).map_or(ty, |&value| b.type_of(value));
            if b.module.types.holds_resource(data) {
                cx.diagnostics.error(codes::UNSUPPORTED, b.draft.span, "a byte-address buffer cannot hold a resource");
                return Edit::Keep;
            }
            let array = (pieces == Pieces::Words).then(|| b.buffer_pointer(args[0]));
            let offset = b.convert(args[1], Scalar::U32);
            let bytes = Bytes { buffer: args[0], offset, words: array.map(|array| Words::new(b, array, offset)) };
            match (op, bytes.words) {
                (Op::BytePointer, Some(words)) => Edit::Replace(words.pointer(b, 0)),
                (Op::ByteLoad, _) => Edit::Replace(bytes.load(b, ty, layout, 0)),
                _ => {
                    bytes.store(b, args[2], layout, 0);
                    Edit::Remove
                }
            }
        });
        dead_code::in_function(&mut cx.module, function, &mut effects);
    }
}

fn is_too_coarse(cx: &Context, function: &Function, inst: &Inst) -> bool {
    let data = match inst.op {
        Op::ByteLoad => inst.ty,
        Op::ByteStore => cx.module.type_of(function, inst.args[2]),
        _ => return false,
    };
    let is_native = matches!(cx.module.types.kind(data), TypeKind::Scalar(_) | TypeKind::Vector(..));
    cx.abilities.byte_buffer_pieces == Pieces::Words || !is_native
}

/// The bytes of a buffer from some offset on. Each `at` is a constant distance further.
struct Bytes {
    buffer: Value,
    offset: Value,
    /// `None` for [`Pieces::Vectors`].
    words: Option<Words>,
}

impl Bytes {
    /// One element of the array that starts `at` bytes in.
    fn element(&self, b: &mut Builder, element: Type, layout: Layout, at: u32, index: Value) -> Bytes {
        let index = b.convert(index, Scalar::U32);
        let distance = by_constant(b, BinaryOp::Multiply, index, layout.array_stride(b.module, element));
        let distance = by_constant(b, BinaryOp::Add, distance, at);
        let offset = b.binary(BinaryOp::Add, self.offset, distance);
        Bytes { buffer: self.buffer, offset, words: self.words.map(|words| Words::new(b, words.array, offset)) }
    }

    fn is_one_piece(&self, b: &Builder, ty: Type) -> bool {
        // DXC has no typed loads and stores for a rasterizer-ordered buffer.
        let is_typed = self.words.is_none()
            && matches!(b.kind_of(self.buffer), TypeKind::Buffer(buffer) if buffer.access != Access::RasterizerOrdered);
        match b.module.types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Vector(scalar, _) if is_typed => scalar != Scalar::Bool,
            TypeKind::Scalar(scalar) => scalar == Scalar::U32 || scalar.bits() < 32,
            _ => false,
        }
    }

    fn load(&self, b: &mut Builder, ty: Type, layout: Layout, at: u32) -> Value {
        if self.is_one_piece(b, ty) {
            if let Some(words) = self.words {
                return words.load(b, ty, at);
            }
            let offset = by_constant(b, BinaryOp::Add, self.offset, at);
            return b.emit(Op::ByteLoad, &[self.buffer, offset], ty);
        }
        if let Some(words) = as_words(b, ty) {
            let bits = self.load(b, words, layout, at);
            return if ty == Type::BOOL { b.convert(bits, Scalar::Bool) } else { b.bitcast(bits, ty) };
        }
        match b.module.types.kind(ty) {
            TypeKind::Array(element, _) => {
                b.array_with(ty, |b, index| self.element(b, element, layout, at, index).load(b, element, layout, 0))
            }
            TypeKind::Matrix { .. } if layout.order == MatrixOrder::ColumnMajor => {
                let stored = b.module.types.transposed(ty);
                let columns = self.load(b, stored, Layout { order: MatrixOrder::RowMajor, ..layout }, at);
                b.transpose(columns)
            }
            _ => {
                let parts = parts_of(b, ty, layout).into_iter().zip(0..).map(|((offset, layout), index)| {
                    let part = b.module.types.part(ty, index);
                    self.load(b, part, layout, at.saturating_add(offset))
                });
                let parts = parts.into_vec();
                b.construct(ty, &parts)
            }
        }
    }

    fn store(&self, b: &mut Builder, value: Value, layout: Layout, at: u32) {
        let ty = b.type_of(value);
        if self.is_one_piece(b, ty) {
            if let Some(words) = self.words {
                return words.store(b, value, at);
            }
            let offset = by_constant(b, BinaryOp::Add, self.offset, at);
            b.emit(Op::ByteStore, &[self.buffer, offset, value], Type::VOID);
            return;
        }
        if let Some(words) = as_words(b, ty) {
            let bits = if ty == Type::BOOL { b.convert(value, Scalar::U32) } else { b.bitcast(value, words) };
            return self.store(b, bits, layout, at);
        }
        match b.module.types.kind(ty) {
            TypeKind::Array(element, _) => b.for_each_element(value, |b, index, value| {
                self.element(b, element, layout, at, index).store(b, value, layout, 0)
            }),
            TypeKind::Matrix { .. } if layout.order == MatrixOrder::ColumnMajor => {
                let columns = b.transpose(value);
                self.store(b, columns, Layout { order: MatrixOrder::RowMajor, ..layout }, at);
            }
            _ => {
                for ((offset, layout), index) in parts_of(b, ty, layout).into_iter().zip(0..) {
                    let part = b.part(value, index);
                    self.store(b, part, layout, at.saturating_add(offset));
                }
            }
        }
    }
}

/// The `uint` or `uint2` that has the bits of a scalar, pointer or handle.
fn as_words(b: &mut Builder, ty: Type) -> Option<Type> {
    let count = match b.module.types.kind(ty) {
        TypeKind::Scalar(scalar) if scalar.bits() >= 32 => scalar.bits() / 32,
        TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_) => 2,
        _ => return None,
    };
    Some(b.module.types.vector(Scalar::U32, count))
}

/// The offset and layout of each part of a vector, row-major matrix or struct.
fn parts_of(b: &Builder, ty: Type, layout: Layout) -> Vec<(u32, Layout)> {
    let (count, stride) = match b.module.types.kind(ty) {
        TypeKind::Vector(scalar, count) => (count, scalar.bits() / 8),
        TypeKind::Matrix { element, rows, columns } => (rows, layout.matrix_stride(element, rows, columns)),
        _ => {
            let fields = b.module.types.fields(ty);
            let offsets = layout.fields(b.module, fields).offsets;
            return offsets.into_iter().zip(fields.iter().map(|field| layout.within(field))).into_vec();
        }
    };
    (0..count).mapped(|index| (index * stride, layout))
}

fn by_constant(b: &mut Builder, op: BinaryOp, left: Value, right: u32) -> Value {
    let right = b.uint(right);
    b.binary(op, left, right)
}
