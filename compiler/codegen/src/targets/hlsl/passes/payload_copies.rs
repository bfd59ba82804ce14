//! Copies structs and arrays to and from a task's payload a part at a time, since DXC crashes on some whole ones.

use crate::passes::stage_io::task_payload::PAYLOAD_IS_GLOBAL;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_ir::{AddressSpace, Builder, Edit, Op, Stage, TypeKind, Value};

pub const PASS: Pass =
    Pass::new("payload copies", run).needs(&[PAYLOAD_IS_GLOBAL]).leaves(&[PAYLOADS_ARE_COPIED_IN_PARTS]);

const PAYLOADS_ARE_COPIED_IN_PARTS: Fact = Fact {
    claim: "no struct of a task's payload is loaded or stored whole",
    test: Test::NoInstruction(|cx, function, inst| {
        let types = &cx.module.types;
        let place = || types.as_pointer(cx.module.type_of(function, inst.args[0]));
        matches!(inst.op, Op::Load | Op::Store)
            && place().is_some_and(|it| it.space == AddressSpace::TaskPayload && !types.fields(it.pointee).is_empty())
    }),
};

fn run(cx: &mut Context) {
    let users = cx.module.entry_points.iter().filter(|entry| matches!(entry.stage, Stage::Task | Stage::Mesh));
    for function in cx.module.reachable_from(&users.mapped(|entry| entry.function)) {
        cx.module.rewrite(function, |b, id| match (b.inst(id).op, &b.inst(id).args[..]) {
            (Op::Store, &[place, value]) if b.space_of(place) == Some(AddressSpace::TaskPayload) => {
                store(b, place, value);
                Edit::Remove
            }
            (Op::Load, &[place]) if b.space_of(place) == Some(AddressSpace::TaskPayload) => {
                Edit::Replace(load(b, place))
            }
            _ => Edit::Keep,
        });
    }
}

fn store(b: &mut Builder, place: Value, value: Value) {
    match b.kind_of(value) {
        TypeKind::Struct(_) => {
            for (field, index) in b.parts(value).into_iter().zip(0..) {
                let place = b.field_pointer(place, index);
                store(b, place, field);
            }
        }
        TypeKind::Array(..) => b.for_each_element(value, |b, index, element| {
            let place = b.element_pointer(place, index);
            store(b, place, element);
        }),
        _ => b.store(place, value),
    }
}

fn load(b: &mut Builder, place: Value) -> Value {
    let ty = b.pointee_of(place);
    match b.module.types.kind(ty) {
        TypeKind::Struct(_) => b.construct_with(ty, |b, index, _| {
            let field = b.field_pointer(place, index);
            load(b, field)
        }),
        TypeKind::Array(..) => b.array_with(ty, |b, index| {
            let element = b.element_pointer(place, index);
            load(b, element)
        }),
        _ => b.load(place),
    }
}
