//! Keeps the ray that started a query in variables beside it, since WGSL's query cannot give it back.

use crate::passes::resources::ray_objects::LOCAL_RAY_QUERIES;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{Edit, FuncId, Inst, Mark, Module, Op, RayPart, Role, Value};

pub const PASS: Pass = Pass::new("kept rays", run).needs(&[LOCAL_RAY_QUERIES]).leaves(&[RAYS_ARE_KEPT]);

const RAYS_ARE_KEPT: Fact = Fact {
    claim: "no query is asked for its ray",
    test: Test::NoInstruction(|cx, _, inst| asked_part(&cx.module, inst).is_some()),
};

fn run(cx: &mut Context) {
    let module = &cx.module;
    for function in module.functions_with(&|inst| asked_part(module, inst).is_some()) {
        keep_rays(&mut cx.module, function);
    }
}

fn asked_part(module: &Module, inst: &Inst) -> Option<RayPart> {
    let Op::Call(callee) = inst.op else { return None };
    match module.functions[callee].mark()? {
        Mark::KeptRay(part) => Some(part),
        _ => None,
    }
}

fn keep_rays(module: &mut Module, id: FuncId) {
    let mut asked = Vec::new();
    module.functions[id].for_each_inst(&mut |_, inst| {
        asked.push_all(asked_part(module, inst).map(|part| (inst.args[0], part, inst.ty)));
    });
    let mut kept: Map<(Value, RayPart), Value> = Map::default();
    module.prepend(id, |b| {
        for (query, part, ty) in asked {
            kept.entry((query, part)).or_insert_with(|| b.variable(ty));
        }
    });
    module.rewrite(id, |b, id| {
        let inst = b.inst(id).clone();
        if let Some(part) = asked_part(b.module, &inst) {
            return Edit::Replace(b.load(kept[&(inst.args[0], part)]));
        }
        if matches!(inst.op, Op::Call(callee) if b.module.functions[callee].role() == Some(Role::StartRayQuery)) {
            for part in RayPart::ALL {
                if let Some(&variable) = kept.get(&(inst.args[0], part)) {
                    b.store(variable, inst.args[part.position()]);
                }
            }
        }
        Edit::Keep
    });
}
