//! Makes plain arithmetic of atomics on memory that one invocation owns, where no target has them.
//!
//! Runs at the end of `specialize`. Leaves: no `Atomic` on a scalar of a local or a `static`.

use crate::passes::Context;
use slang_ir::{AddressSpace, AtomicOp, BinaryOp, Builder, Edit, Op, Value};

pub fn run(cx: &mut Context) {
    for function in cx.module.functions_with(&|inst| matches!(inst.op, Op::Atomic(_))) {
        cx.module.rewrite(function, |b, id| {
            let (Op::Atomic(op), args) = (b.inst(id).op, &b.inst(id).args) else { return Edit::Keep };
            let is_unshared = matches!(b.space_of(args[0]), Some(AddressSpace::Function | AddressSpace::Private));
            if !is_unshared || b.module.types.scalar_of(b.pointee_of(args[0])).is_none() {
                return Edit::Keep;
            }
            let args = args.clone();
            let old = b.load(args[0]);
            if let Some(new) = updated(b, op, old, &args[1..]) {
                b.store(args[0], new);
            }
            Edit::Replace(old)
        });
    }
}

fn updated(b: &mut Builder, op: AtomicOp, old: Value, operands: &[Value]) -> Option<Value> {
    let (&first, &last) = (operands.first()?, operands.last()?);
    let combine = match op {
        AtomicOp::Load | AtomicOp::Store | AtomicOp::Exchange => return Some(last),
        AtomicOp::CompareExchange => BinaryOp::NotEqual,
        AtomicOp::Min => BinaryOp::Less,
        AtomicOp::Max => BinaryOp::Greater,
        AtomicOp::Add => BinaryOp::Add,
        AtomicOp::Subtract => BinaryOp::Subtract,
        AtomicOp::And => BinaryOp::And,
        AtomicOp::Or => BinaryOp::Or,
        AtomicOp::Xor => BinaryOp::Xor,
    };
    let combined = b.binary(combine, old, first);
    Some(if combine.is_comparison() { b.select(combined, old, last) } else { combined })
}
