//! Reduces bit casts to those between numbers of one width.

use super::OperationRules;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Builder, Op, Scalar, Type, TypeKind, Value};

/// The scalar or vector that a bit cast takes `ty` for.
pub fn bits_shape(b: &Builder, ty: Type) -> (Scalar, u32) {
    match b.module.types.kind(ty) {
        TypeKind::Scalar(scalar) => (scalar, 1),
        TypeKind::Vector(scalar, count) => (scalar, count),
        TypeKind::DescriptorHandle(_) => (Scalar::U32, 2),
        _ => (Scalar::U64, 1),
    }
}

/// A bit cast between elements of different widths, by shifts; or one of `bool`s, as integers.
pub fn regroup_bits(b: &mut Builder, rules: &OperationRules, value: Value, ty: Type) -> Option<Value> {
    let ((from, from_count), (to, to_count)) = (bits_shape(b, b.type_of(value)), bits_shape(b, ty));
    let is_plain = |b: &Builder, ty: Type| b.module.types.scalar_of(ty).is_some();
    let [source_type, result_type] =
        [(from, from_count), (to, to_count)].map_each(|(it, count)| b.module.types.vector(it, count));
    if from == Scalar::Bool || to == Scalar::Bool {
        let number = if from == Scalar::Bool { b.convert(value, Scalar::U32) } else { value };
        let number_type = if to == Scalar::Bool { b.module.types.with_scalar(ty, Scalar::U32) } else { ty };
        let bits = cast(b, rules, number, number_type);
        return Some(if to == Scalar::Bool { b.convert(bits, to) } else { bits });
    }
    if !(is_plain(b, b.type_of(value)) && is_plain(b, ty)) {
        // A pointer or a handle is cast only to and from its own bits.
        let is_direct = b.type_of(value) == result_type || ty == source_type;
        return (!is_direct).then(|| {
            let plain = b.bitcast(value, source_type);
            let bits = cast(b, rules, plain, result_type);
            b.bitcast(bits, ty)
        });
    }
    let has_packed_halves =
        rules.casts_halves_to_words && [from, to].contains(&Scalar::F16) && from.bits().max(to.bits()) == 32;
    if from.bits() == to.bits() || has_packed_halves {
        return None;
    }
    let unsigned_source = b.module.types.with_scalar(source_type, from.unsigned());
    let source = cast(b, rules, value, unsigned_source);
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
    Some(cast(b, rules, result, ty))
}

fn cast(b: &mut Builder, rules: &OperationRules, value: Value, ty: Type) -> Value {
    if b.type_of(value) == ty { value } else { rules.emit(b, Op::Bitcast, vec![value], ty) }
}
