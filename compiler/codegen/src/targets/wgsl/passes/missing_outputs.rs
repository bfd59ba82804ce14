//! Drops the outputs that WGSL lacks, where the picture is the same without them.

use crate::codes;
use crate::passes::stage_io::compute_outputs::keep_private;
use crate::passes::stage_io::split_varyings::VARYINGS_ARE_SPLIT;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_ir::{GlobalId, Module, Op, SystemValue, Value, Varying};

pub const PASS: Pass = Pass::new("missing outputs", run).needs(&[VARYINGS_ARE_SPLIT]).leaves(&[NO_MISSING_OUTPUTS]);

const NO_MISSING_OUTPUTS: Fact = Fact {
    claim: "no output is a point's size or a shading rate",
    test: Test::Module(|cx| !cx.module.interfaces.iter().flat_map(|it| &it.leaves).any(|leaf| is_missing(&leaf.0))),
};

fn is_missing(varying: &Varying) -> bool {
    varying.output && matches!(varying.system_value(), Some(SystemValue::PointSize | SystemValue::ShadingRate))
}

fn run(cx: &mut Context) {
    let module = &cx.module;
    for (varying, global) in module.interfaces.iter().flat_map(|it| &it.leaves).filter(|leaf| is_missing(&leaf.0)) {
        if varying.system_value() == Some(SystemValue::ShadingRate) {
            let message = format!("WGSL has no {}", crate::targets::NO_SHADING_RATE);
            cx.diagnostics.warning(codes::IGNORED_BY_TARGET, varying.span, message);
        } else if !is_always_one(module, *global) {
            let message = "WGSL has no `SV_PointSize` but the constant 1: its points are always one pixel";
            cx.diagnostics.error(codes::UNSUPPORTED, varying.span, message);
        }
    }
    keep_private(&mut cx.module, |_, varying| is_missing(varying));
}

fn is_always_one(module: &Module, output: GlobalId) -> bool {
    module.reachable().into_iter().all(|id| {
        let function = &module.functions[id];
        let stores =
            function.find(&|inst| inst.op == Op::Store && function.root(inst.args[0]) == Value::Global(output));
        stores.iter().all(|store| is_one(module, function, store.args[1]))
    })
}

/// Looks through a local struct, which is how an entry point's result is usually put together.
fn is_one(module: &Module, function: &slang_ir::Function, value: Value) -> bool {
    if let Value::Const(constant) = value {
        return module.constants.as_float(constant) == Some(1.0);
    }
    let Some(read) = function.inst(value) else { return false };
    let (variable, index) = match (read.op, function.inst(read.args.first().copied().unwrap_or(value))) {
        (Op::Field(index), Some(whole)) if whole.op == Op::Load => (whole.args[0], index),
        (Op::Load, Some(&slang_ir::Inst { op: Op::FieldPointer(index), ref args, .. })) => (args[0], index),
        _ => return false,
    };
    let is_field =
        |pointer| function.inst(pointer).is_some_and(|it| it.op == Op::FieldPointer(index) && it.args[0] == variable);
    let keeps_one = |user: &&slang_ir::Inst| match (user.op, &user.args[..]) {
        (Op::Load | Op::FieldPointer(_), _) => true,
        (Op::Store, &[place, Value::Const(size)]) if is_field(place) => module.constants.as_float(size) == Some(1.0),
        // Zeros or defaults that start the whole struct off.
        (Op::Store, &[_, Value::Const(_)]) => {
            !function.find(&|it| it.op == Op::Store && is_field(it.args[0])).is_empty()
        }
        _ => false,
    };
    let users = function.find(&|inst| inst.args.iter().any(|&arg| arg == variable || is_field(arg)));
    function.inst(variable).is_some_and(|it| it.op == Op::Variable) && users.iter().all(keeps_one)
}
