//! Makes a local variable of each `static` that holds resources, by inlining whatever uses it into the entry point.

use crate::passes::{Context, simplify};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::analysis::Effects;
use slang_ir::{AddressSpace, FuncId, GlobalId, Initializer, Op, Value};

pub fn localize(cx: &mut Context) {
    let module = &cx.module;
    let is_static = |&id: &GlobalId| {
        module.global_space(id) == AddressSpace::Private && module.types.holds_resource(module.global_type(id))
    };
    let statics: Vec<GlobalId> = module.globals.handles().filtered(is_static);
    if statics.is_empty() {
        return;
    }
    let mut users: Vec<FuncId> = Vec::new();
    for id in module.reachable() {
        let mut is_user = false;
        module.functions[id].for_each_inst(&mut |_, inst| {
            is_user |= matches!(inst.op, Op::Call(callee) if users.contains(&callee));
            is_user |= inst.args.iter().any(|arg| matches!(arg, Value::Global(global) if statics.contains(global)));
        });
        users.push_all(is_user.then_some(id));
    }
    simplify::run_inlining(cx, &users);
    for id in cx.module.reachable().into_iter().filter(|id| users.contains(id)) {
        cx.module.rebuild(id, |b, mut body| {
            let mut locals = Map::default();
            for &global in &statics {
                let local = b.variable(b.module.global_type(global));
                if let Initializer::Constant(value) = b.module.globals[global].initializer {
                    b.store(local, Value::Const(value));
                }
                locals.insert(Value::Global(global), local);
            }
            b.draft.function.map_uses(&mut body, &mut |value| locals.get(&value).copied().unwrap_or(value));
            b.draft.block.append(&mut body);
        });
        simplify::in_function(cx, id, &[], &mut Effects::default());
    }
}
