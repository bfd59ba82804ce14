//! Reads each specialization constant that is a uniform from that parameter.
//!
//! One that sizes an array cannot wait until the shader runs. It stays a constant in all its uses, so that they agree.
//! Needs: to run before `uniforms` and `entry_points`.

use crate::codes;
use crate::passes::{Context, Pass};
use slang_base::{Map, Set};
use slang_ir::{Builder, ConstId, ConstKind, Initializer, Length, Module, Op, SpecId, SpecOp, TypeKind, Value};

pub const PASS: Pass = Pass::new("uniform constants", run);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    if module.constants.specialization.iter().all(|(_, constant)| constant.uniform.is_none()) {
        return;
    }
    let mut sizing = Set::default();
    for kind in module.types.kinds() {
        if let TypeKind::Array(_, Length::Specialized(length)) = kind {
            find_constants(module, length, &mut sizing);
        }
    }
    for (_, constant) in module.constants.specialization.iter_mut().filter(|(id, _)| sizing.contains(id)) {
        constant.uniform = None;
        let (name, id) = (constant.name, constant.id);
        let message =
            format!("`{name}` sizes an array, so HLSL reads the macro `SLANG_CONSTANT_{id}` and not its uniform");
        cx.diagnostics.warning(codes::IGNORED_BY_TARGET, constant.span, message);
    }
    for id in module.globals.handles() {
        if let Initializer::Constant(value) = module.globals[id].initializer
            && module.constants.is_specialized(value)
        {
            module.defer_initializer(id);
        }
    }
    for id in module.functions.handles() {
        let mut uses = Vec::new();
        module.functions[id].for_each_use(|value| uses.push(value));
        module.rebuild(id, |b, mut body| {
            let mut reads = Map::default();
            for value in uses {
                if let Value::Const(constant) = value {
                    reads.entry(value).or_insert_with(|| read(b, constant));
                }
            }
            b.draft.function.map_uses(&mut body, |value| reads.get(&value).copied().unwrap_or(value));
            b.draft.block.append(&mut body);
        });
    }
}

fn find_constants(module: &Module, value: ConstId, found: &mut Set<SpecId>) {
    match &module.constants[value].kind {
        &ConstKind::Spec(id) => _ = found.insert(id),
        ConstKind::SpecOp(_, operands) => operands.iter().for_each(|&operand| find_constants(module, operand, found)),
        _ => {}
    }
}

fn read(b: &mut Builder, constant: ConstId) -> Value {
    let constants = &b.module.constants;
    let (op, operands) = match &constants[constant].kind {
        &ConstKind::Spec(id) => {
            let uniform = constants.specialization[id].uniform;
            return uniform.map_or(Value::Const(constant), |uniform| b.load(Value::Global(uniform)));
        }
        ConstKind::Composite(parts) if constants.is_specialized(constant) => (Op::Construct, parts),
        ConstKind::SpecOp(SpecOp::Unary(op), operands) => (Op::Unary(*op), operands),
        ConstKind::SpecOp(SpecOp::Binary(op), operands) => (Op::Binary(*op), operands),
        ConstKind::SpecOp(SpecOp::Select, operands) => (Op::Select, operands),
        ConstKind::SpecOp(SpecOp::Convert, operands) => (Op::Convert, operands),
        _ => return Value::Const(constant),
    };
    let ty = constants[constant].ty;
    let args = operands.clone().into_iter().map(|operand| read(b, operand)).collect();
    b.emit(op, args, ty)
}
