//! Removes the uses of resources that were never given a value: a read gives zero, and a write does nothing.
//!
//! Such a use is mostly behind a flag, as in a material that has no texture, so it is only a warning.

use super::called_body;
use super::choices::{is_fixed_resource, makes_choice};
use crate::codes;
use crate::passes::{Context, TypeTest, simplify};
use slang_base::Set;
use slang_ir::analysis::Effects;
use slang_ir::{AddressSpace, Edit, FuncId, Function, Inst, Module, Op, Type, Value};

pub fn remove_uses(cx: &mut Context, id: FuncId) {
    let is_fixed = cx.is_fixed_resource;
    let (module, function) = (&cx.module, &cx.module.functions[id]);
    let uses = function.find(|inst| uses_unset(module, function, inst, is_fixed));
    if uses.is_empty() {
        return;
    }
    for inst in uses {
        let message = "this resource may never be given a value: reads give zero, and writes are lost";
        cx.diagnostics.warning(codes::UNSET_RESOURCE, inst.span, message);
    }
    let mut dangling: Set<Value> = Set::default();
    cx.module.rewrite(id, |b, id| {
        let inst = b.inst(id);
        if !uses_unset(b.module, &b.draft.function, inst, is_fixed)
            && !inst.args.iter().any(|arg| dangling.contains(arg))
        {
            return Edit::Keep;
        }
        let ty = inst.ty;
        if b.space_of(Value::Inst(id)).is_some_and(|space| space != AddressSpace::Device) {
            dangling.insert(Value::Inst(id));
            return Edit::Remove;
        }
        if ty == Type::VOID { Edit::Remove } else { Edit::Replace(b.zero(ty)) }
    });
    simplify::in_function(cx, id, &[], &mut Effects::default());
}

/// Keeping one, choosing it and passing it on are no uses.
fn uses_unset(module: &Module, function: &Function, inst: &Inst, is_fixed: TypeTest) -> bool {
    let is_unset = |&arg: &Value| {
        matches!(arg, Value::Const(_)) && is_fixed_resource(module, is_fixed, module.type_of(function, arg))
    };
    // The commonest operations are ruled out first, since reading their operands is most of the cost.
    !matches!(inst.op, Op::Store | Op::Load | Op::Binary(_) | Op::Convert)
        && !makes_choice(inst.op)
        && called_body(module, inst.op).is_none()
        && inst.args.iter().any(is_unset)
}
