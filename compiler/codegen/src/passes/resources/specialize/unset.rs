//! Refuses the uses of resources that were never given a value.
//!
//! Such a resource is a constant in the IR. Keeping one, choosing it and passing it on are no uses, as in a material
//! that has no texture and a flag that says so.

use super::called_body;
use super::choices::makes_choice;
use crate::codes;
use crate::passes::{Context, simplify};
use slang_base::lists::*;
use slang_ir::{FuncId, Inst, Module, Op, Value};

pub fn refuse_uses(cx: &mut Context) {
    let Module { types, constants, .. } = &cx.module;
    if !constants.iter().any(|(_, constant)| types.is_resource(types.innermost(constant.ty))) {
        return;
    }
    // What is given one is inlined, so that a flag that was passed with it takes its uses away.
    while !cx.has_failed() {
        let holders = cx.module.functions_with(&|inst| takes_unset(&cx.module, inst));
        if holders.is_empty() {
            return;
        }
        let module = &cx.module;
        let reached = module.reachable().into_iter().filter(|id| holders.contains(id));
        let uses: Vec<&Inst> = reached.flat_mapped(|id| module.functions[id].find(&|inst| takes_unset(module, inst)));
        let takers: Vec<FuncId> = uses.iter().filter_mapped(|inst| called_body(module, inst.op));
        if takers.is_empty() {
            for inst in uses {
                cx.diagnostics.error(codes::UNSET_RESOURCE, inst.span, "this resource is never given a value");
            }
            return;
        }
        simplify::run_inlining(cx, &takers);
    }
}

fn takes_unset(module: &Module, inst: &Inst) -> bool {
    let is_unset = |arg: &Value| match *arg {
        Value::Const(constant) => module.types.is_resource(module.types.innermost(module.constants[constant].ty)),
        _ => false,
    };
    // The commonest operations are ruled out first, since reading their operands is most of the cost.
    !matches!(inst.op, Op::Store | Op::Load | Op::Binary(_) | Op::Convert)
        && !makes_choice(inst.op)
        && inst.args.iter().any(is_unset)
}
