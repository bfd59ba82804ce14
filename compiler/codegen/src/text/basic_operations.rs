//! Rewrites the operations that a text target has no syntax for in terms of those that it has.
//!
//! Needs: only floating-point matrices. Leaves: element-wise operations on scalars and vectors alone (but in HLSL),
//! no arithmetic on `bool`, and bit casts only between elements of one width.

use crate::passes::Context;
use crate::passes::matrices::by_rows;
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{
    AtomicOp, BinaryOp, Block, Builder, Edit, Hint, Inst, Length, Op, Scalar, Stmt, Target, TextureOp, TextureOperand,
    TextureOperands, Type, TypeKind, UnaryOp, Value,
};

pub fn run(cx: &mut Context) {
    let byte_rules = if cx.options.std430_byte_buffers { Rules::Std430 } else { Rules::Scalar };
    for id in cx.module.reachable() {
        cx.module.rewrite(id, |b, id| match b.inst(id).op {
            Op::Variable | Op::Load | Op::Store | Op::FieldPointer(_) | Op::ElementPointer | Op::Call(_) => Edit::Keep,
            Op::ByteLoad | Op::ByteStore => {
                split_byte_access(b, &b.inst(id).clone(), byte_rules).map_or(Edit::Keep, Edit::Replace)
            }
            _ => expand(b, &b.inst(id).clone()).map_or(Edit::Keep, Edit::Replace),
        });
    }
}

fn emit(b: &mut Builder, op: Op, args: Vec<Value>, ty: Type) -> Value {
    let inst = Inst { op, args, ty, name: None, span: b.draft.span };
    expand(b, &inst).unwrap_or_else(|| b.emit(op, inst.args, ty))
}

fn expand(b: &mut Builder, inst: &Inst) -> Option<Value> {
    let (target, kind, args) = (b.module.target, b.module.types.kind(inst.ty), &inst.args);
    let scalar = b.module.types.scalar_of(b.type_of(*args.first()?));
    let is_matrix = matches!(kind, TypeKind::Matrix { .. });
    match inst.op {
        Op::Binary(BinaryOp::Add | BinaryOp::Subtract) if is_matrix => None,
        Op::Unary(_) | Op::Binary(_) | Op::Convert | Op::Splat | Op::Bitcast if is_matrix => {
            let is_native = target == Target::Hlsl && inst.op != Op::Bitcast && inst.op != Op::Convert;
            (!is_native).then(|| by_rows(b, inst))
        }
        _ if must_split(b, inst) => Some(b.construct_with(inst.ty, |b, index, ty| match inst.op {
            Op::Splat => args[0],
            Op::Swizzle(swizzle) => b.part(args[0], u32::from(swizzle.elements[index as usize])),
            op => {
                let elements = args.iter().map(|&arg| b.part(arg, index)).collect();
                emit(b, op, elements, ty)
            }
        })),
        Op::Splat => match kind {
            TypeKind::Array(_, length) => Some(fill(b, inst.ty, length, args[0])),
            _ => None,
        },
        Op::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor | BinaryOp::Equal | BinaryOp::NotEqual)
            if scalar.is_some() =>
        {
            None
        }
        Op::Binary(_) | Op::Unary(UnaryOp::Negate) if scalar == Some(Scalar::Bool) => {
            let numbers: Vec<Value> = args.iter().map(|&arg| b.convert(arg, Scalar::I32)).collect();
            let is_comparison = matches!(inst.op, Op::Binary(op) if op.is_comparison());
            let ty = if is_comparison { inst.ty } else { b.type_of(numbers[0]) };
            let result = emit(b, inst.op, numbers, ty);
            Some(b.convert(result, Scalar::Bool))
        }
        Op::Binary(op) if scalar.is_none() => {
            let [left, right] = [args[0], args[1]].map(|pointer| b.bitcast(pointer, Type::scalar(Scalar::U64)));
            Some(b.binary(op, left, right))
        }
        // GLSL leaves `%` of a negative number undefined.
        Op::Binary(BinaryOp::Remainder) if target == Target::Glsl && scalar?.is_signed() => {
            let quotient = b.binary(BinaryOp::Divide, args[0], args[1]);
            let whole = b.binary(BinaryOp::Multiply, quotient, args[1]);
            Some(b.binary(BinaryOp::Subtract, args[0], whole))
        }
        // WGSL refuses, when they are constant, operands that it defines at run time.
        Op::Binary(op @ (BinaryOp::ShiftLeft | BinaryOp::ShiftRight))
            if target == Target::Wgsl && scalar?.bits() == 32 =>
        {
            let count = b.as_int(args[1]).filter(|count| !(0..32).contains(count))?;
            let count = b.uint(count as u32 & 31);
            Some(b.binary(op, args[0], count))
        }
        Op::Binary(op @ (BinaryOp::Divide | BinaryOp::Remainder))
            if target == Target::Wgsl && b.as_int(args[1]) == Some(0) =>
        {
            Some(if op == BinaryOp::Divide { args[0] } else { b.zero(inst.ty) })
        }
        Op::Bitcast => regroup_bits(b, args[0], inst.ty),
        Op::Texture(op, operands) if target == Target::Hlsl => with_heap_sampler(b, op, operands, inst),
        // Each element of a vector is atomic by itself.
        Op::Atomic(_) if target == Target::Msl && matches!(kind, TypeKind::Vector(..)) => {
            Some(b.construct_with(inst.ty, |b, index, ty| {
                let mut parts = vec![b.part_pointer(args[0], index)];
                parts.extend(args[1..].iter().map(|&operand| b.part(operand, index)));
                emit(b, inst.op, parts, ty)
            }))
        }
        Op::Atomic(op) => float_atomic(b, op, inst),
        _ => None,
    }
}

/// Whether the target can do an operation on vectors only an element at a time.
fn must_split(b: &Builder, inst: &Inst) -> bool {
    let TypeKind::Vector(to, count) = b.module.types.kind(inst.ty) else { return false };
    let (from, from_count) = bits_shape(b, b.type_of(inst.args[0]));
    match (b.module.target, inst.op) {
        (_, Op::Bitcast) if from_count != count => false,
        // Older versions of DXC cannot turn these into SPIR-V.
        (Target::Hlsl, Op::Select | Op::Binary(BinaryOp::And | BinaryOp::Or)) => from == Scalar::Bool && from_count > 1,
        (Target::Hlsl, Op::Bitcast) => from == Scalar::F64 || to == Scalar::F64,
        (
            Target::Wgsl,
            Op::Unary(_) | Op::Binary(_) | Op::Convert | Op::Bitcast | Op::Select | Op::Splat | Op::Swizzle(_),
        ) => {
            let operands = inst.args.iter().filter_map(|&arg| b.module.types.scalar_of(b.type_of(arg)));
            operands.chain([to]).any(|scalar| super::is_emulated(b.module, scalar))
        }
        _ => false,
    }
}

fn fill(b: &mut Builder, ty: Type, length: Length, element: Value) -> Value {
    let count = match length {
        Length::Fixed(count) if count <= 8 => return b.construct(ty, vec![element; count as usize]),
        Length::Fixed(count) => b.uint(count),
        Length::Specialized(count) => Value::Const(count),
        Length::Unbounded => b.uint(0),
    };
    let array = b.variable(ty);
    b.count_up_to(count, |b, index| {
        let place = b.element_pointer(array, index);
        b.store(place, element);
    });
    b.load(array)
}

/// The scalar or vector that a bit cast takes `ty` for.
fn bits_shape(b: &Builder, ty: Type) -> (Scalar, u32) {
    match b.module.types.kind(ty) {
        TypeKind::Scalar(scalar) => (scalar, 1),
        TypeKind::Vector(scalar, count) => (scalar, count),
        TypeKind::DescriptorHandle(_) => (Scalar::U32, 2),
        _ => (Scalar::U64, 1),
    }
}

/// A bit cast between elements of different widths, by shifts; or one of `bool`s, as integers.
fn regroup_bits(b: &mut Builder, value: Value, ty: Type) -> Option<Value> {
    let ((from, from_count), (to, to_count)) = (bits_shape(b, b.type_of(value)), bits_shape(b, ty));
    let is_plain = |b: &Builder, ty: Type| b.module.types.scalar_of(ty).is_some();
    let [source_type, result_type] =
        [(from, from_count), (to, to_count)].map(|(it, count)| b.module.types.vector(it, count));
    if from == Scalar::Bool || to == Scalar::Bool {
        let number = if from == Scalar::Bool { b.convert(value, Scalar::U32) } else { value };
        let number_type = if to == Scalar::Bool { b.module.types.with_scalar(ty, Scalar::U32) } else { ty };
        let cast =
            if b.type_of(number) == number_type { number } else { emit(b, Op::Bitcast, vec![number], number_type) };
        return Some(if to == Scalar::Bool { b.convert(cast, to) } else { cast });
    }
    if !(is_plain(b, b.type_of(value)) && is_plain(b, ty)) {
        let is_direct = b.type_of(value) == result_type && is_plain(b, b.type_of(value)) || ty == source_type;
        return (!is_direct).then(|| {
            let plain = b.bitcast(value, source_type);
            let cast = if source_type == result_type { plain } else { emit(b, Op::Bitcast, vec![plain], result_type) };
            b.bitcast(cast, ty)
        });
    }
    let has_packed_halves =
        b.module.target == Target::Wgsl && [from, to].contains(&Scalar::F16) && from.bits().max(to.bits()) == 32;
    if from.bits() == to.bits() || has_packed_halves {
        return None;
    }
    let unsigned_source = b.module.types.with_scalar(source_type, from.unsigned());
    let source = cast_alike(b, value, unsigned_source);
    let unsigned_result = b.module.types.with_scalar(ty, to.unsigned());
    let result = b.construct_with(unsigned_result, |b, index, _| {
        if from.bits() > to.bits() {
            let ratio = from.bits() / to.bits();
            let (wide, shift) = (b.part(source, index / ratio), b.uint(index % ratio * to.bits()));
            let shifted = if index % ratio == 0 { wide } else { b.binary(BinaryOp::ShiftRight, wide, shift) };
            return b.convert(shifted, to.unsigned());
        }
        let ratio = to.bits() / from.bits();
        let first = b.part(source, index * ratio);
        let first = b.convert(first, to.unsigned());
        (1..ratio).fold(first, |sum, at| {
            let (narrow, shift) = (b.part(source, index * ratio + at), b.uint(at * from.bits()));
            let wide = b.convert(narrow, to.unsigned());
            let shifted = b.binary(BinaryOp::ShiftLeft, wide, shift);
            b.binary(BinaryOp::Or, sum, shifted)
        })
    });
    Some(cast_alike(b, result, ty))
}

/// A bit cast between elements of one width.
fn cast_alike(b: &mut Builder, value: Value, ty: Type) -> Value {
    if b.type_of(value) == ty { value } else { emit(b, Op::Bitcast, vec![value], ty) }
}

/// In HLSL, the second half of a combined texture's handle names its sampler.
fn with_heap_sampler(b: &mut Builder, op: TextureOp, operands: TextureOperands, inst: &Inst) -> Option<Value> {
    let handle = b.draft.function.inst(inst.args[0]).filter(|source| source.op == Op::ResolveHandle)?.args[0];
    if operands.has(TextureOperand::Sampler)
        || !matches!(op, TextureOp::Sample | TextureOp::Gather | TextureOp::LevelOfDetail)
    {
        return None;
    }
    let sampler = b.module.types.intern(TypeKind::Sampler { comparison: operands.has(TextureOperand::Compare) });
    let (words, handle_type) =
        (b.module.types.vector(Scalar::U32, 2), b.module.types.intern(TypeKind::DescriptorHandle(sampler)));
    let words = b.bitcast(handle, words);
    let swapped = b.swizzle(words, &[1, 0]);
    let handle = b.bitcast(swapped, handle_type);
    let mut args = inst.args.clone();
    args.insert(1, b.emit(Op::ResolveHandle, vec![handle], sampler));
    Some(b.emit(Op::Texture(op, operands.with(TextureOperand::Sampler)), args, inst.ty))
}

/// HLSL has no arithmetic on atomic floats, and Metal has only addition.
fn float_atomic(b: &mut Builder, op: AtomicOp, inst: &Inst) -> Option<Value> {
    let (pointer, operands) = (inst.args[0], &inst.args[1..]);
    let ty = operands.first().map_or(inst.ty, |&operand| b.type_of(operand));
    let scalar = b.module.types.scalar_of(ty).filter(|scalar| scalar.is_float())?;
    let in_bytes = b.draft.function.inst(pointer).is_some_and(|source| source.op == Op::BytePointer);
    let is_extreme = matches!(op, AtomicOp::Min | AtomicOp::Max);
    match b.module.target {
        Target::Hlsl if in_bytes => Some(emulate_atomic(b, op, pointer, scalar.unsigned(), operands, ty)),
        Target::Hlsl if is_extreme || matches!(op, AtomicOp::Add | AtomicOp::Subtract) => {
            Some(emulate_atomic(b, op, pointer, scalar, operands, ty))
        }
        Target::Msl if is_extreme => Some(emulate_atomic(b, op, pointer, scalar.unsigned(), operands, ty)),
        _ => None,
    }
}

/// An atomic operation on a `ty`, where the target works on the same bits as a `stored`.
pub fn emulate_atomic(
    b: &mut Builder,
    op: AtomicOp,
    pointer: Value,
    stored: Scalar,
    operands: &[Value],
    ty: Type,
) -> Value {
    let stored = Type::scalar(stored);
    let on_bits = |b: &mut Builder, op: AtomicOp, operands: &[Value]| {
        let args = std::iter::once(pointer).chain(operands.iter().map(|&operand| b.bitcast(operand, stored))).collect();
        if op == AtomicOp::Store {
            return b.emit(Op::Atomic(op), args, Type::VOID);
        }
        let old = b.emit(Op::Atomic(op), args, stored);
        b.bitcast(old, ty)
    };
    let scalar = b.module.types.scalar_of(ty).unwrap_or(Scalar::U32);
    let combine = match op {
        AtomicOp::Add if scalar.is_float() => BinaryOp::Add,
        AtomicOp::Subtract if scalar.is_float() => BinaryOp::Subtract,
        AtomicOp::Min => BinaryOp::Less,
        AtomicOp::Max => BinaryOp::Greater,
        _ => return on_bits(b, op, operands),
    };
    let first = on_bits(b, AtomicOp::Load, &[]);
    let (seen, label) = (b.variable_holding(first), b.draft.function.new_label());
    b.name(seen, "seen".into());
    let body = b.nested(|b| {
        let expected = b.load(seen);
        let mut updated = b.binary(combine, expected, operands[0]);
        if combine.is_comparison() {
            updated = b.select(updated, expected, operands[0]);
        }
        let found = on_bits(b, AtomicOp::CompareExchange, &[expected, updated]);
        b.store(seen, found);
        let [found, expected] = [found, expected].map(|value| b.bitcast(value, Type::scalar(scalar.unsigned())));
        let is_done = b.binary(BinaryOp::Equal, found, expected);
        b.branch(is_done, vec![Stmt::Break(label)], Block::new());
    });
    b.push(Stmt::Loop {
        label,
        body,
        continuing: Block::new(),
        hint: Hint::None,
        max_iterations: None,
        span: b.draft.span,
    });
    b.load(seen)
}

/// HLSL's own loads and stores know neither our layouts nor `bool`.
fn split_byte_access(b: &mut Builder, inst: &Inst, rules: Rules) -> Option<Value> {
    let TypeKind::Buffer(buffer) = b.kind_of(inst.args[0]) else { return None };
    let value = inst.args.get(2).copied();
    let (ty, offset) = (value.map_or(inst.ty, |value| b.type_of(value)), b.convert(inst.args[1], Scalar::U32));
    Some(access_bytes(b, inst.args[0], offset, Layout { rules, ..buffer.layout }, ty, value))
}

/// Loads a `ty`, or stores `value`, a scalar or vector at a time.
fn access_bytes(
    b: &mut Builder,
    buffer: Value,
    offset: Value,
    layout: Layout,
    ty: Type,
    value: Option<Value>,
) -> Value {
    let at = |b: &mut Builder, distance: u32| {
        let step = b.uint(distance);
        if distance == 0 { offset } else { b.binary(BinaryOp::Add, offset, step) }
    };
    let kind = b.module.types.kind(ty);
    if let TypeKind::Scalar(scalar) | TypeKind::Vector(scalar, _) = kind {
        let stored = if scalar == Scalar::Bool { Scalar::U32 } else { scalar };
        if let Some(value) = value {
            let value = b.convert(value, stored);
            return b.emit(Op::ByteStore, vec![buffer, offset, value], Type::VOID);
        }
        let stored = b.module.types.with_scalar(ty, stored);
        let loaded = b.emit(Op::ByteLoad, vec![buffer, offset], stored);
        return b.convert(loaded, scalar);
    }
    if let (TypeKind::Matrix { element, rows, columns }, MatrixOrder::ColumnMajor) = (kind, layout.order) {
        let transposed = b.module.types.intern(TypeKind::Matrix { element, rows: columns, columns: rows });
        let columns = value.map(|value| b.emit(Op::Transpose, vec![value], transposed));
        let result =
            access_bytes(b, buffer, offset, Layout { order: MatrixOrder::RowMajor, ..layout }, transposed, columns);
        return if value.is_some() { result } else { b.emit(Op::Transpose, vec![result], ty) };
    }
    if b.module.types.part_count(ty).is_none() {
        let (scalar, count) = bits_shape(b, ty);
        let plain = b.module.types.vector(scalar, count);
        let bits = value.map(|value| b.bitcast(value, plain));
        let result = access_bytes(b, buffer, offset, layout, plain, bits);
        return if value.is_some() { result } else { b.bitcast(result, ty) };
    }
    let offsets = layout.fields(b.module, b.module.types.fields(ty)).offsets;
    let mut parts = Vec::new();
    for index in 0..b.module.types.part_count(ty).unwrap_or(0) {
        let part_type = b.module.types.part(ty, index);
        let (distance, inner) = match b.module.types.fields(ty).get(index as usize) {
            Some(field) => (offsets[index as usize], layout.within(field)),
            None => (index * layout.array_stride(b.module, part_type), layout),
        };
        let (offset, part) = (at(b, distance), value.map(|value| b.part(value, index)));
        parts.push(access_bytes(b, buffer, offset, inner, part_type, part));
    }
    if value.is_some() { offset } else { b.construct(ty, parts) }
}
