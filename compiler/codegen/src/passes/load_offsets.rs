//! Adds a texel load's offset to its coordinate, unless it is a constant, which is all that targets take.

use super::Context;
use slang_ir::{BinaryOp, Edit, Op, TextureOp, TextureOperand, Value};

pub fn run(cx: &mut Context) {
    let has_offset = |op| matches!(op, Op::Texture(TextureOp::Load, operands) if operands.has(TextureOperand::Offset));
    for function in cx.module.functions_with(|inst| has_offset(inst.op)) {
        cx.module.rewrite(function, |b, id| {
            let Op::Texture(TextureOp::Load, operands) = b.inst(id).op else { return Edit::Keep };
            let offset = operands.get(TextureOperand::Offset, &b.inst(id).args);
            let Some(offset @ (Value::Inst(_) | Value::Param(_))) = offset else { return Edit::Keep };
            let (coordinate, steps) = (b.inst(id).args[1], b.parts(offset));
            // A layer has no offset.
            let padded = b.construct_with(b.type_of(coordinate), |b, axis, ty| match steps.get(axis as usize) {
                Some(&step) => b.emit(Op::Convert, vec![step], ty),
                None => b.zero(ty),
            });
            let moved = b.binary(BinaryOp::Add, coordinate, padded);
            let inst = b.inst_mut(id);
            inst.args[1] = moved;
            inst.op = Op::Texture(TextureOp::Load, operands.without(TextureOperand::Offset, &mut inst.args));
            Edit::Keep
        });
    }
}
