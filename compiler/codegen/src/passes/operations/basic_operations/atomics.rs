//! Makes the atomic operations that a target lacks from a loop that compares and exchanges.

use slang_base::lists::*;
use slang_ir::{AtomicOp, BinaryOp, Block, Builder, Hint, Inst, Op, Scalar, Stmt, Type, Value};

/// An atomic operation on a float.
pub struct FloatAtomic<'i> {
    pub op: AtomicOp,
    inst: &'i Inst,
    ty: Type,
    scalar: Scalar,
}

impl<'i> FloatAtomic<'i> {
    pub fn of(b: &Builder, inst: &'i Inst) -> Option<Self> {
        let Op::Atomic(op) = inst.op else { return None };
        let ty = inst.args.get(1).map_or(inst.ty, |&operand| b.type_of(operand));
        let scalar = b.module.types.scalar_of(ty).filter(|scalar| scalar.is_float())?;
        Some(FloatAtomic { op, inst, ty, scalar })
    }

    /// For a target that can compare and exchange a float.
    pub fn by_exchanges(&self, b: &mut Builder) -> Value {
        emulate_atomic(b, self.op, self.inst.args[0], self.scalar, &self.inst.args[1..], self.ty)
    }

    /// For a target that can do that only with the integer that has the same bits.
    pub fn on_integers(&self, b: &mut Builder) -> Value {
        emulate_atomic(b, self.op, self.inst.args[0], self.scalar.unsigned(), &self.inst.args[1..], self.ty)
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
        let args =
            std::iter::once(pointer).chain(operands.iter().map(|&operand| b.bitcast(operand, stored))).into_vec();
        if op == AtomicOp::Store {
            return b.emit(Op::Atomic(op), &args, Type::VOID);
        }
        let old = b.emit(Op::Atomic(op), &args, stored);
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
        let [found, expected] = [found, expected].map_each(|value| b.bitcast(value, Type::scalar(scalar.unsigned())));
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
