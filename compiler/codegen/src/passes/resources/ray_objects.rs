//! Avoids copying ray queries and hit objects, which no target can.

use crate::passes::simplify::SIMPLIFIED;
use crate::passes::{Context, Pass};
use slang_base::Map;
use slang_ir::{FuncId, Module, Op, Stmt, Type, TypeKind, Value, walk_mut};

pub const PASS: Pass = Pass::new("ray objects", run).needs(&[SIMPLIFIED]);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    if !module.types.any(TypeKind::is_ray_object) {
        return;
    }
    let holders = module.functions_with(|inst| {
        inst.op == Op::Variable && is_object(module, module.types.pointee(inst.ty))
            || inst.op == Op::Load && is_object(module, inst.ty)
    });
    holders.into_iter().for_each(|id| merge_objects(module, id));
}

fn is_object(module: &Module, ty: Type) -> bool {
    module.types.kind(ty).is_ray_object()
}

/// Makes one variable of those that an object is copied between, since none can be copied.
fn merge_objects(module: &mut Module, id: FuncId) {
    let function = &module.functions[id];
    let is_variable = |value| function.inst(value).is_some_and(|inst| inst.op == Op::Variable);
    let is_whole = |value| is_variable(value) || function.inst(value).is_none();
    let (mut merged, mut copies, mut variables) = (Map::default(), Vec::new(), Vec::new());
    function.for_each_inst(|id, inst| match inst.op {
        Op::Variable if is_object(module, module.types.pointee(inst.ty)) => variables.push(id),
        Op::Store if is_object(module, module.type_of(function, inst.args[1])) => {
            let Some(load) = function.inst(inst.args[1]).filter(|load| load.op == Op::Load) else {
                return copies.extend(matches!(inst.args[1], Value::Const(_)).then_some(id));
            };
            let [target, source] = [inst.args[0], load.args[0]].map(|place| resolve(&merged, place));
            if target != source && is_variable(target) && is_whole(source) {
                merged.insert(target, source);
            } else if target != source && is_variable(source) && is_whole(target) {
                merged.insert(source, target);
            } else if target != source {
                return;
            }
            copies.push(id);
        }
        _ => {}
    });
    module.rebuild(id, |b, mut body| {
        let keep = |block: &mut Vec<Stmt>| {
            block.retain(|stmt| !matches!(stmt, Stmt::Eval(id) if copies.contains(id) || variables.contains(id)));
        };
        keep(&mut body);
        walk_mut(&mut body, &mut |stmt| stmt.for_each_block_mut(keep));
        b.draft.function.map_uses(&mut body, |value| resolve(&merged, value));
        b.draft.block.extend(variables.iter().map(|&variable| Stmt::Eval(variable)).chain(body));
    });
    crate::passes::simplify::dead_code::in_function(module, id, &mut crate::passes::effects::Effects::default());
}

fn resolve(merged: &Map<Value, Value>, mut value: Value) -> Value {
    while let Some(&next) = merged.get(&value) {
        value = next;
    }
    value
}
