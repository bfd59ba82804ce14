//! Reads each specialization constant that is a uniform from that parameter.

use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_base::{Map, Set};
use slang_ir::{Builder, ConstId, ConstKind, Initializer, Length, Module, SpecId, TypeKind, Value};

/// It comes before the passes that gather the uniforms and run the initialisers.
pub const PASS: Pass = Pass::new("uniform constants", run).leaves(&[UNIFORM_CONSTANTS_ARE_LOADED]);

const UNIFORM_CONSTANTS_ARE_LOADED: Fact = Fact {
    claim: "no instruction takes as a constant one that the host supplies as a uniform",
    test: Test::NoInstruction(|cx, _, inst| {
        let constants = &cx.module.constants;
        let is_uniform = |id: ConstId| matches!(constants[id].kind, ConstKind::Spec(it) if constants.specialization[it].uniform.is_some());
        inst.args.iter().any(|&arg| matches!(arg, Value::Const(id) if is_uniform(id)))
    }),
};

/// Takes away the uniform of each specialization constant that sizes an array, which cannot wait until the shader runs.
///
/// It must be called before the parameters are bound, so that the host is not offered a uniform that nothing reads.
pub fn keep_sizing_constants(module: &mut Module) {
    if !has_uniform_constants(module) {
        return;
    }
    let mut sizing = Set::default();
    for kind in module.types.kinds() {
        if let TypeKind::Array(_, Length::Specialized(length)) = kind {
            find_constants(module, length, &mut sizing);
        }
    }
    for &id in sizing.iter() {
        if let Some(uniform) = module.constants.specialization[id].uniform.take() {
            module.globals[uniform].parameter = None;
        }
    }
}

fn has_uniform_constants(module: &Module) -> bool {
    module.constants.specialization.iter().any(|(_, constant)| constant.uniform.is_some())
}

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    if !has_uniform_constants(module) {
        return;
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
        module.functions[id].for_each_use(&mut |value| uses.push(value));
        module.rebuild(id, |b, mut body| {
            let mut reads = Map::default();
            for value in uses {
                if let Value::Const(constant) = value {
                    reads.entry(value).or_insert_with(|| read(b, constant));
                }
            }
            b.draft.function.map_uses(&mut body, &mut |value| reads.get(&value).copied().unwrap_or(value));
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
        kind if constants.is_specialized(constant)
            && let Some(made_by) = kind.made_by() =>
        {
            made_by
        }
        _ => return Value::Const(constant),
    };
    let (ty, operands) = (constants[constant].ty, operands.to_vec());
    let args = operands.into_iter().mapped(|operand| read(b, operand));
    b.emit(op, &args, ty)
}
