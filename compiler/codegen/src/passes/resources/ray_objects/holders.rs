//! Takes apart the structs and arrays that hold ray objects, so that each object is a variable of its own.

use crate::passes::simplify::SIMPLIFIED;
use crate::passes::{Context, Pass};
use slang_base::{Map, Set};
use slang_ir::{Builder, Edit, FuncId, Function, Inst, InstId, Module, Op, Type, TypeKind, Value};

pub const PASS: Pass = Pass::new("holders of ray objects", run).needs(&[SIMPLIFIED]);

fn run(cx: &mut Context) {
    if cx.module.types.any(TypeKind::is_ray_object) {
        super::functions_naming(&cx.module, is_holder).into_iter().for_each(|id| split(&mut cx.module, id));
    }
}

/// Whether `ty` has a ray object inside it.
pub fn is_holder(module: &Module, ty: Type) -> bool {
    let is_object = |part| module.types.kind(part).is_ray_object();
    !is_object(ty) && module.types.contains(ty, &is_object)
}

fn split(module: &mut Module, id: FuncId) {
    module.rewrite(id, access_by_parts);
    crate::passes::simplify::dead_code::in_function(module, id, &mut Default::default());
    let whole = variables_needed_whole(module, &module.functions[id]);
    // The pointers to the parts of each holder that is gone.
    let mut parts: Map<Value, Vec<Value>> = Map::default();
    module.rewrite(id, |b, id| {
        let inst = b.inst(id);
        if inst.op == Op::Variable && !whole.contains(&Value::Inst(id)) {
            declare_parts(b, Value::Inst(id), &mut parts);
        } else if let Some(position) = constant_step(b.module, inst)
            && let Some(parts) = parts.get(&inst.args[0])
        {
            return Edit::Replace(parts[position]);
        }
        Edit::Keep
    });
    crate::passes::simplify::dead_code::in_function(module, id, &mut Default::default());
}

fn access_by_parts(b: &mut Builder, id: InstId) -> Edit {
    let inst = b.inst(id);
    match (inst.op, &inst.args[..]) {
        (Op::Load, &[pointer]) if is_holder(b.module, inst.ty) => Edit::Replace(load(b, pointer)),
        (Op::Store, &[pointer, value]) if is_holder(b.module, b.type_of(value)) => {
            store(b, pointer, value);
            Edit::Remove
        }
        // The holder may just have become a construction, whose parts are known.
        (Op::Field(_) | Op::Element, &[whole, ..]) if is_holder(b.module, b.type_of(whole)) => {
            Edit::Replace(b.emit(inst.op, &inst.args.clone(), inst.ty))
        }
        _ => Edit::Keep,
    }
}

fn load(b: &mut Builder, pointer: Value) -> Value {
    let ty = b.pointee_of(pointer);
    if part_count(b.module, ty).is_none() {
        return b.load(pointer);
    }
    b.construct_with(ty, |b, position, _| {
        let part = b.part_pointer(pointer, position);
        load(b, part)
    })
}

fn store(b: &mut Builder, pointer: Value, value: Value) {
    // A ray object has no zero to be given.
    if matches!(value, Value::Const(_)) && b.kind_of(value).is_ray_object() {
        return;
    }
    let Some(count) = part_count(b.module, b.type_of(value)) else { return b.store(pointer, value) };
    for position in 0..count {
        let place = b.part_pointer(pointer, position);
        let part = b.part(value, position);
        store(b, place, part);
    }
}

/// `None` for what is no holder, or is too long to take apart.
fn part_count(module: &Module, ty: Type) -> Option<u32> {
    const MOST: u32 = 256;
    module.types.part_count(ty).filter(|&count| count <= MOST && is_holder(module, ty))
}

/// The part of a holder that `inst` points to, if that is known.
fn constant_step(module: &Module, inst: &Inst) -> Option<usize> {
    match (inst.op, &inst.args[..]) {
        (Op::FieldPointer(field), _) => Some(field as usize),
        (Op::ElementPointer, &[_, Value::Const(index)]) => usize::try_from(module.constants.as_int(index)?).ok(),
        _ => None,
    }
}

/// Those in which a holder is indexed at run time, or is passed on.
fn variables_needed_whole(module: &Module, function: &Function) -> Set<Value> {
    let mut whole = Set::default();
    function.for_each_inst(&mut |_, inst| {
        for &arg in &inst.args {
            let ty = module.types.pointee(module.type_of(function, arg));
            let is_step = || {
                constant_step(module, inst).zip(part_count(module, ty)).is_some_and(|(at, count)| at < count as usize)
            };
            if is_holder(module, ty) && !is_step() {
                whole.insert(function.root(arg));
            }
        }
    });
    whole
}

fn declare_parts(b: &mut Builder, variable: Value, parts: &mut Map<Value, Vec<Value>>) {
    let ty = b.pointee_of(variable);
    let Some(count) = part_count(b.module, ty) else { return };
    let name = b.draft.function.inst(variable).and_then(|inst| inst.name);
    let mut own = Vec::new();
    for position in 0..count {
        let part_type = b.module.types.part(ty, position);
        let part = b.variable(part_type);
        if let Some(name) = name {
            b.name(part, name);
        }
        declare_parts(b, part, parts);
        own.push(part);
    }
    parts.insert(variable, own);
}
