//! Rewrites the operations that a text target has no syntax for in terms of those that it has.
//!
//! Needs: only floating-point matrices. Leaves: element-wise operations on scalars and vectors alone (but in HLSL),
//! no arithmetic on `bool`, and bit casts only between elements of one width.

mod atomics;
mod bit_casts;

pub use atomics::emulate_atomic;

use crate::passes::memory::matrices::ONLY_NATIVE_MATRICES;
use crate::passes::memory::matrices::by_rows;
use crate::passes::{Context, Pass};
use crate::targets::is_emulated;
use atomics::float_atomic;
use bit_casts::{bits_shape, regroup_bits};
use slang_ir::{BinaryOp, Builder, Edit, Inst, InstId, Op, Scalar, Target, Type, TypeKind, UnaryOp, Value};

pub const PASS: Pass = Pass::new("basic operations", run).needs(&[ONLY_NATIVE_MATRICES]);

fn run(cx: &mut Context) {
    for id in cx.module.reachable() {
        cx.module.rewrite(id, |b, id| match b.inst(id).op {
            Op::Variable | Op::Load | Op::Store | Op::FieldPointer(_) | Op::Call(_) => Edit::Keep,
            Op::Element | Op::ElementPointer => {
                keep_within_bounds(b, id);
                Edit::Keep
            }
            _ => expand(b, &b.inst(id).clone()).map_or(Edit::Keep, Edit::Replace),
        });
    }
}

/// As [`Builder::emit`], for an operation that may itself need rewriting.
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
        Op::Binary(BinaryOp::Remainder) if target == Target::Hlsl && scalar == Some(Scalar::F64) => {
            Some(double_remainder(b, args[0], args[1]))
        }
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
        Op::Splat if matches!(kind, TypeKind::Array(..)) => Some(b.array_with(inst.ty, |_, _| args[0])),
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

        Op::Bitcast => regroup_bits(b, args[0], inst.ty),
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
    let (square, limit) = (b.binary(BinaryOp::Multiply, quotient, quotient), b.float(Scalar::F64, 1e36));
    let fits = b.binary(BinaryOp::Less, square, limit);
    let whole = b.select(fits, whole, quotient);
    let taken = b.binary(BinaryOp::Multiply, whole, right);
    b.binary(BinaryOp::Subtract, left, taken)
}

/// Unrolling can leave a constant index out of bounds under a test that guards it, which targets refuse all the same.
/// Any element will do for it. C++ is left to report the fault.
fn keep_within_bounds(b: &mut Builder, id: InstId) {
    let (whole, index) = (b.inst(id).args[0], b.inst(id).args[1]);
    let Some(index) = b.as_int(index).filter(|_| b.module.target != Target::Cpp) else { return };
    if index < 0 || b.module.types.part_count(b.pointee_of(whole)).is_some_and(|count| index >= i64::from(count)) {
        b.inst_mut(id).args[1] = b.int(Scalar::I32, 0);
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
            operands.chain([to]).any(|scalar| is_emulated(b.module, scalar))
        }
        _ => false,
    }
}
