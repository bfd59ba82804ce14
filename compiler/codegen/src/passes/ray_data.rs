//! Puts ray payloads and attributes in the memory that SPIR-V and GLSL want them in, and avoids copying hit objects.
//!
//! Leaves: the last argument of an intrinsic marked `+@payload` (or its kin) a global of that address space, and the
//! mark gone; no copy of a `HitObject` or `RayQuery` from a local variable.

use super::Context;
use slang_base::{Map, Symbol};
use slang_ir::{AddressSpace, Definition, Direction, Edit, FuncId, Module, Op, Stmt, Type, TypeKind, Value, walk_mut};

const MARKS: [(&str, AddressSpace); 4] = [
    ("+@payload ", AddressSpace::RayPayload),
    ("+@callable ", AddressSpace::CallableData),
    ("+@hitAttribute ", AddressSpace::HitAttribute),
    ("+@hitObjectAttribute ", AddressSpace::HitObjectAttribute),
];

pub fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let mut marked: Map<FuncId, (AddressSpace, Direction)> = Map::default();
    for id in module.functions.handles() {
        let function = &mut module.functions[id];
        let Definition::Intrinsic(intrinsic) = &mut function.definition else { continue };
        let spelling = intrinsic.spelling.as_str();
        let Some((rest, space)) = MARKS.iter().find_map(|&(mark, space)| Some((spelling.strip_prefix(mark)?, space)))
        else {
            continue;
        };
        intrinsic.spelling = Symbol::new(rest);
        let Some(last) = function.params.last_mut() else { continue };
        marked.insert(id, (space, last.direction));
        let ty = if last.direction == Direction::In { last.ty } else { module.types.pointee(last.ty) };
        (last.ty, last.direction) = (module.types.pointer(ty, space, None), Direction::Ref);
    }
    if !marked.is_empty() {
        stage_arguments(module, &marked);
    }
    if !module.types.any(|kind| matches!(kind, TypeKind::HitObject | TypeKind::RayQuery { .. })) {
        return;
    }
    let holders = module.functions_with(|inst| {
        inst.op == Op::Variable && is_object(module, module.types.pointee(inst.ty))
            || inst.op == Op::Load && is_object(module, inst.ty)
    });
    holders.into_iter().for_each(|id| merge_objects(module, id));
}

fn stage_arguments(module: &mut Module, marked: &Map<FuncId, (AddressSpace, Direction)>) {
    let mut globals = Map::default();
    for function in module.functions_with(|inst| matches!(inst.op, Op::Call(callee) if marked.contains_key(&callee))) {
        module.rewrite(function, |b, id| {
            let Op::Call(callee) = b.inst(id).op else { return Edit::Keep };
            let (Some(&(space, direction)), mut args) = (marked.get(&callee), b.inst(id).args.clone()) else {
                return Edit::Keep;
            };
            let Some(given) = args.pop() else { return Edit::Keep };
            let ty = if direction == Direction::In { b.type_of(given) } else { b.pointee_of(given) };
            let name = if matches!(space, AddressSpace::RayPayload | AddressSpace::CallableData) {
                "payload"
            } else {
                "attributes"
            };
            let add = || b.module.add_global(name.into(), ty, space, b.draft.span);
            let staged = Value::Global(*globals.entry((ty, space)).or_insert_with(add));
            if direction != Direction::Out {
                let value = if direction == Direction::In { given } else { b.load(given) };
                b.store(staged, value);
            }
            args.push(staged);
            let result = b.call(callee, args);
            if direction != Direction::In {
                let value = b.load(staged);
                b.store(given, value);
            }
            Edit::Replace(result)
        });
    }
}

fn is_object(module: &Module, ty: Type) -> bool {
    matches!(module.types.kind(ty), TypeKind::HitObject | TypeKind::RayQuery { .. })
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
    super::dead_code::in_function(module, id, &mut super::effects::Effects::default());
}

fn resolve(merged: &Map<Value, Value>, mut value: Value) -> Value {
    while let Some(&next) = merged.get(&value) {
        value = next;
    }
    value
}
