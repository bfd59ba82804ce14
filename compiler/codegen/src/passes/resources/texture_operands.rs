//! Leaves each texture operation only what hardware can do with its kind of texture.

use crate::codes;
use crate::passes::simplify::SIMPLIFIED;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::{Encoding, ImageFormat};
use slang_ir::{
    Access, BinaryOp, Builder, Edit, Function, Inst, InstId, Op, Scalar, Shape, Target, TextureOp, TextureOperand,
    Type, TypeKind, Value,
};

pub const PASS: Pass = Pass::new("texture operands", run).needs(&[SIMPLIFIED]).leaves(&[OFFSETS_FIT]);

const OFFSETS_FIT: Fact = Fact {
    claim: "no operation on a cube has an offset, and no load has one that varies",
    test: Test::NoInstruction(has_unfit_offset),
};

fn run(cx: &mut Context) {
    use TextureOperand::{Compare, Offset, Offsets};
    let declares_formats = matches!(cx.module.target, Target::SpirV | Target::Glsl | Target::Wgsl);
    let is_of_interest = |op| match op {
        Op::Texture(TextureOp::Sample | TextureOp::Gather, it) => it.has(Offset) || it.has(Offsets) || it.has(Compare),
        _ => matches!(op, Op::Texture(TextureOp::Load | TextureOp::Store | TextureOp::TexelPointer, _)),
    };
    for function in cx.module.functions_with(&|inst| is_of_interest(inst.op)) {
        cx.module.rewrite(function, |b, id| {
            let Op::Texture(op, operands) = b.inst(id).op else { return Edit::Keep };
            let TypeKind::Texture(texture) = b.kind_of(b.inst(id).args[0]) else { return Edit::Keep };
            let mut refuse = |b: &Builder, message| cx.diagnostics.error(codes::UNSUPPORTED, b.draft.span, message);
            let is_float = b.module.types.scalar_of(texture.texel).is_some_and(|scalar| scalar.is_float());
            if operands.has(Compare) && (texture.shape == Shape::D3 || !is_float) {
                refuse(b, "a three-dimensional or integer texture holds no depths to compare with");
            }
            let is_integer_format = |format: ImageFormat| matches!(format.encoding(), Encoding::Sint | Encoding::Uint);
            let format = texture.format.and_then(|it| it.known()).filter(|_| texture.access != Access::Read);
            if declares_formats && format.is_some_and(|format| is_integer_format(format) == is_float) {
                refuse(b, "a texture's format and its texel must both be integers, or neither");
            }
            if op == TextureOp::TexelPointer && texture.texel == Type::scalar(Scalar::F16) {
                refuse(b, "a `half` texel has no atomic operations");
            }
            for operand in [Offset, Offsets] {
                match (operands.get(operand, &b.inst(id).args), texture.shape) {
                    (None, _) => {}
                    (Some(Value::Const(offset)), Shape::Cube) if b.module.is_zero(offset) => remove(b, id, operand),
                    (Some(_), Shape::Cube) => refuse(b, "a cube texture takes no offset"),
                    (Some(offset @ (Value::Inst(_) | Value::Param(_))), _) if op == TextureOp::Load => {
                        add_to_coordinate(b, id, offset);
                        remove(b, id, operand);
                    }
                    _ => {}
                }
            }
            Edit::Keep
        });
    }
}

fn has_unfit_offset(cx: &Context, function: &Function, inst: &Inst) -> bool {
    let Op::Texture(op, operands) = inst.op else { return false };
    let Some(offset) = operands.get(TextureOperand::Offset, &inst.args) else { return false };
    let texture = cx.module.types.kind(cx.module.type_of(function, inst.args[0]));
    let is_cube = matches!(texture, TypeKind::Texture(texture) if texture.shape == Shape::Cube);
    is_cube || op == TextureOp::Load && !matches!(offset, Value::Const(_))
}

fn add_to_coordinate(b: &mut Builder, id: InstId, offset: Value) {
    let (coordinate, steps) = (b.inst(id).args[1], b.parts(offset));
    // A layer has no offset.
    let padded = b.construct_with(b.type_of(coordinate), |b, axis, ty| match steps.get(axis as usize) {
        Some(&step) => b.emit(Op::Convert, &[step], ty),
        None => b.zero(ty),
    });
    b.inst_mut(id).args[1] = b.binary(BinaryOp::Add, coordinate, padded);
}

fn remove(b: &mut Builder, id: InstId, operand: TextureOperand) {
    let inst = b.inst_mut(id);
    if let Op::Texture(op, operands) = inst.op {
        inst.op = Op::Texture(op, operands.without(operand, inst.args.as_list()));
    }
}
