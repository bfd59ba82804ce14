//! Refuses the uses of cooperative vectors and matrices that no target has.

use crate::codes;
use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::{Context, Pass};
use slang_base::lists::*;
use slang_ir::{
    AddressSpace, Cooperative, CooperativeMatrix, Direction, Function, Inst, MatrixUse, Module, Op, Role, TypeKind,
    Value,
};

pub const PASS: Pass = Pass::new("check cooperative types", run).needs(&[POINTERS_HAVE_SPACES]);

const ONLY_IN_VARIABLES: &str = "only a variable can hold a cooperative type; load and store it with its own methods";

fn run(cx: &mut Context) {
    let module = &cx.module;
    if !module.types.any(|kind| matches!(kind, TypeKind::Cooperative(_))) {
        return;
    }
    for id in module.reachable() {
        let function = &module.functions[id];
        function.for_each_inst(&mut |_, inst| {
            if let Some(message) = fault(module, function, inst) {
                cx.diagnostics.error(codes::UNSUPPORTED, inst.span.or(function.span), message);
            }
        });
    }
}

fn fault(module: &Module, function: &Function, inst: &Inst) -> Option<String> {
    let types = &module.types;
    let first = || module.type_of(function, inst.args[0]);
    match inst.op {
        Op::Load | Op::Store | Op::ElementPointer => {
            let pointer = types.as_pointer(first())?;
            let is_private = matches!(pointer.space, AddressSpace::Function | AddressSpace::Private);
            (!is_private && types.holds_cooperative(pointer.pointee)).then(|| ONLY_IN_VARIABLES.into())
        }
        Op::ByteLoad => types.holds_cooperative(inst.ty).then(|| ONLY_IN_VARIABLES.into()),
        Op::ByteStore | Op::Printf => {
            let is_cooperative = |&arg: &Value| types.holds_cooperative(module.type_of(function, arg));
            inst.args.iter().any(is_cooperative).then(|| ONLY_IN_VARIABLES.into())
        }
        Op::Unary(_) | Op::Binary(_) => {
            let narrow = types.as_cooperative_matrix(inst.ty)?.narrow?;
            Some(format!("there is no arithmetic on `{}`; convert the matrix first", narrow.name()))
        }
        Op::Convert => conversion_fault(types.as_cooperative_matrix(first())?, types.as_cooperative_matrix(inst.ty)?),
        Op::Call(callee) => call_fault(module, function, &module.functions[callee], inst),
        _ => None,
    }
}

fn conversion_fault(from: CooperativeMatrix, to: CooperativeMatrix) -> Option<String> {
    (from.usage != to.usage && from.usage != MatrixUse::Accumulator)
        .then(|| "only an accumulator can change its use; store this matrix, and load it with the other".into())
}

fn call_fault(module: &Module, caller: &Function, callee: &Function, call: &Inst) -> Option<String> {
    let is_cooperative = |ty| matches!(module.types.kind(module.types.pointee(ty)), TypeKind::Cooperative(_));
    if callee.intrinsic().is_none() || !callee.params.iter().any(|it| is_cooperative(it.ty)) && !is_cooperative(call.ty)
    {
        return None;
    }
    callee.params.iter().zip(&call.args).find_map(|(param, &arg)| {
        let space = module.types.as_pointer(module.type_of(caller, arg)).map(|pointer| pointer.space);
        if param.annotations.is_constexpr && !matches!(arg, Value::Const(_)) {
            Some(format!("`{}` must be known when the shader is compiled", param.name))
        } else if param.direction == Direction::Ref && callee.role() == Some(Role::CooperativeMemory) {
            (!space.is_some_and(is_shared)).then(|| "this array must be `groupshared`, or in a buffer".into())
        } else {
            None
        }
    })
}

fn is_shared(space: AddressSpace) -> bool {
    use AddressSpace::*;
    matches!(space, Workgroup | Storage | ReadOnlyStorage | Device)
}

/// Whether the target's own cooperative vectors or matrices are in use, and not arrays that stand for them.
pub fn is_in_use(module: &Module) -> bool {
    module.types.any(|kind| matches!(kind, TypeKind::Cooperative(Cooperative::Vector(..) | Cooperative::Matrix(_))))
}
