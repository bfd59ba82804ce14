//! Moves what a task shader hands to `DispatchMesh` into payload memory.

use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{
    AddressSpace, Barrier, BarrierScope, Edit, Function, GlobalId, Inst, Module, Op, Stage, Target, Type, Value,
};

pub const PASS: Pass = Pass::new("task payload", run).needs(&[POINTERS_HAVE_SPACES]).leaves(&[PAYLOAD_IS_GLOBAL]);

pub const PAYLOAD_IS_GLOBAL: Fact = Fact {
    claim: "what a task shader dispatches is a global in payload memory",
    test: Test::NoInstruction(dispatches_from_elsewhere),
};

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    if !module.entry_points.iter().any(|entry| entry.stage == Stage::Task) {
        return;
    }
    // MSL and WGSL have no atomics in payload memory, so there such a payload stays where it is, and is copied.
    let pinned =
        if matches!(module.target, Target::Msl | Target::Wgsl) { reached_by_atomics(module) } else { Vec::new() };
    let mut copies = Map::default();
    for function in module.functions_with(&|inst| inst.op == Op::DispatchMesh) {
        module.rewrite(function, |b, id| {
            let (Op::DispatchMesh, Some(&payload)) = (b.inst(id).op, b.inst(id).args.get(3)) else { return Edit::Keep };
            let ty = b.pointee_of(payload);
            match (payload, b.space_of(payload)) {
                (Value::Global(global), Some(AddressSpace::Workgroup | AddressSpace::TaskPayload))
                    if !pinned.contains(&global) =>
                {
                    b.module.globals[global].pointer = b.module.types.pointer(ty, AddressSpace::TaskPayload, None);
                }
                (_, space) => {
                    if space == Some(AddressSpace::Workgroup) {
                        let barrier = Barrier {
                            wait: Some(BarrierScope::Workgroup),
                            workgroup_memory: true,
                            ..Barrier::default()
                        };
                        b.emit(Op::Barrier(barrier), &[], Type::VOID);
                    }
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

fn dispatches_from_elsewhere(cx: &Context, _: &Function, inst: &Inst) -> bool {
    match (inst.op, inst.args.get(3)) {
        (Op::DispatchMesh, Some(&Value::Global(payload))) => {
            cx.module.global_space(payload) != AddressSpace::TaskPayload
        }
        (op, payload) => op == Op::DispatchMesh && payload.is_some(),
    }
}

fn reached_by_atomics(module: &Module) -> Vec<GlobalId> {
    let mut globals = Vec::new();
    for id in module.reachable() {
        let function = &module.functions[id];
        function.for_each_inst(&mut |_, inst| {
            if let Op::Atomic(_) = inst.op {
                globals.push_all(function.source_global(inst.args[0]));
            }
        });
    }
    globals
}
