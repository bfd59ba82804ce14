//! The operations that HLSL lacks, in terms of those that it has.

use crate::passes::operations::basic_operations::{FloatAtomic, OperationRules};
use slang_ir::{AtomicOp, BinaryOp, Builder, Inst, Op, Scalar, Type, TypeKind, Value};

pub const RULES: OperationRules =
    OperationRules { has_matrix_arithmetic: true, needs_scalars, replace, ..OperationRules::COMMON };

fn needs_scalars(b: &Builder, inst: &Inst) -> bool {
    let from = b.module.types.scalar_of(b.type_of(inst.args[0]));
    match inst.op {
        // Older versions of DXC cannot turn these into SPIR-V.
        Op::Select | Op::Binary(BinaryOp::And | BinaryOp::Or) => {
            matches!(b.kind_of(inst.args[0]), TypeKind::Vector(Scalar::Bool, _))
        }
        // A `double` is taken apart into two words, and put together from them.
        Op::Bitcast => [from, b.module.types.scalar_of(inst.ty)].contains(&Some(Scalar::F64)),
        _ => false,
    }
}

fn replace(b: &mut Builder, _: &OperationRules, inst: &Inst) -> Option<Value> {
    match inst.op {
        Op::Binary(BinaryOp::Remainder) if b.module.types.scalar_of(inst.ty) == Some(Scalar::F64) => {
            Some(double_remainder(b, inst.args[0], inst.args[1]))
        }
        Op::Binary(op @ (BinaryOp::Divide | BinaryOp::Remainder)) => by_nonzero_constant(b, op, inst),
        Op::Atomic(_) => float_atomic(b, inst),
        _ => None,
    }
}

/// DXC folds a division by a constant zero to no value, and then refuses to store that, even under a test that skips it.
/// Any result will do, so such a divisor counts as 1.
fn by_nonzero_constant(b: &mut Builder, op: BinaryOp, inst: &Inst) -> Option<Value> {
    let &[dividend, divisor @ Value::Const(_)] = &inst.args[..] else { return None };
    let scalar = b.module.types.scalar_of(inst.ty).filter(|scalar| scalar.is_integer())?;
    let (zero, one) = (b.zero(inst.ty), b.int(scalar, 1));
    let (is_zero, one) = (b.binary(BinaryOp::Equal, divisor, zero), b.splat(one, inst.ty));
    let safe = b.select(is_zero, one, divisor);
    (safe != divisor).then(|| b.binary(op, dividend, safe))
}

/// HLSL can only exchange a float, and in a byte-address buffer has nothing but integers.
fn float_atomic(b: &mut Builder, inst: &Inst) -> Option<Value> {
    let atomic = FloatAtomic::of(b, inst)?;
    if b.draft.function.inst(inst.args[0]).is_some_and(|source| source.op == Op::BytePointer) {
        return Some(atomic.on_integers(b));
    }
    let computes = matches!(atomic.op, AtomicOp::Add | AtomicOp::Subtract | AtomicOp::Min | AtomicOp::Max);
    computes.then(|| atomic.by_exchanges(b))
}

/// HLSL has neither `%` nor `trunc` for a `double`.
fn double_remainder(b: &mut Builder, left: Value, right: Value) -> Value {
    let ty = b.type_of(left);
    if ty != Type::scalar(Scalar::F64) {
        return b.construct_with(ty, |b, index, _| {
            let (left, right) = (b.part(left, index), b.part(right, index));
            double_remainder(b, left, right)
        });
    }
    let quotient = b.binary(BinaryOp::Divide, left, right);
    let whole = b.convert(quotient, Scalar::I64);
    let whole = b.convert(whole, Scalar::F64);
    // A quotient that is too large for an integer has no fraction.
    let square = b.binary(BinaryOp::Multiply, quotient, quotient);
    let limit = b.float(Scalar::F64, 1e36);
    let fits = b.binary(BinaryOp::Less, square, limit);
    let whole = b.select(fits, whole, quotient);
    let taken = b.binary(BinaryOp::Multiply, whole, right);
    b.binary(BinaryOp::Subtract, left, taken)
}
