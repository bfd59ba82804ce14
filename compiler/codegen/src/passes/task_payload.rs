//! Moves what a task shader hands to `DispatchMesh` into payload memory.
//!
//! Needs: `specialize`. Leaves: the last argument of each `DispatchMesh` a global in
//! [`AddressSpace::TaskPayload`].

use super::Context;
use slang_base::Map;
use slang_ir::{AddressSpace, Edit, Op, Stage, Value};

pub fn run(cx: &mut Context) {
    let module = &mut cx.module;
    if !module.entry_points.iter().any(|entry| entry.stage == Stage::Task) {
        return;
    }
    let mut copies = Map::default();
    for function in module.functions_with(|inst| inst.op == Op::DispatchMesh) {
        module.rewrite(function, |b, id| {
            let (Op::DispatchMesh, Some(&payload)) = (b.inst(id).op, b.inst(id).args.get(3)) else { return Edit::Keep };
            let ty = b.pointee_of(payload);
            match (payload, b.space_of(payload)) {
                (Value::Global(global), Some(AddressSpace::Workgroup | AddressSpace::TaskPayload)) => {
                    b.module.globals[global].pointer = b.module.types.pointer(ty, AddressSpace::TaskPayload, None);
                }
                _ => {
                    let span = b.draft.span;
                    let add = || b.module.add_global("payload".into(), ty, AddressSpace::TaskPayload, span);
                    let copy = Value::Global(*copies.entry(ty).or_insert_with(add));
                    let value = b.load(payload);
                    b.store(copy, value);
                    b.inst_mut(id).args[3] = copy;
                }
            }
            Edit::Keep
        });
    }
    for function in module.reachable() {
        module.rewrite(function, |b, id| b.follow_base(id));
    }
}
