//! Inlines whatever only an entry point itself can do.

use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::{Context, Fact, Pass, Test, simplify};
use slang_base::lists::*;
use slang_ir::{AddressSpace, Inst, Module, Op, Value};

/// Each target runs it with a test of its own.
pub const CONTRACT: Pass = Pass::new("inline stage operations", |cx| run(cx, |_, _| false))
    .needs(&[POINTERS_HAVE_SPACES])
    .leaves(&[MESH_CALLS_ARE_IN_ENTRY_POINTS]);

pub const MESH_CALLS_ARE_IN_ENTRY_POINTS: Fact = Fact {
    claim: "only an entry point ends a task shader or sizes a mesh",
    test: Test::NoInstruction(|cx, function, inst| {
        let is_it = |entry: &slang_ir::EntryPoint| std::ptr::eq(&cx.module.functions[entry.function], function);
        is_mesh_call(inst) && !cx.module.entry_points.iter().any(is_it)
    }),
};

/// `needs_entry_point` tells what else the target allows only there.
pub fn run(cx: &mut Context, needs_entry_point: fn(&Module, &Inst) -> bool) {
    let module = &mut cx.module;
    let mut is_inlined = vec![false; module.functions.len()];
    // Callees come first, so a function that gains such an operation by inlining is inlined in turn.
    for id in module.reachable() {
        let mut has_one = false;
        module.functions[id].for_each_inst(&mut |_, inst| {
            let inlines_one = matches!(inst.op, Op::Call(callee) if is_inlined[callee.index()]);
            has_one |= inlines_one || is_mesh_call(inst) || needs_entry_point(module, inst);
        });
        if has_one && !module.entry_points.iter().any(|entry| entry.function == id) {
            is_inlined[id.index()] = true;
            module.functions[id].annotations.calls.force_inline = true;
        }
    }
    if is_inlined.contains(&true) {
        simplify::run(cx);
    }
}

fn is_mesh_call(inst: &Inst) -> bool {
    matches!(inst.op, Op::DispatchMesh | Op::SetMeshOutputCounts)
}

/// Whether an instruction names an input, an output or a payload, which some targets cannot make globals.
pub fn names_stage_data(module: &Module, inst: &Inst) -> bool {
    use AddressSpace::{Handle, Private, Workgroup};
    let is_stage_data = |global| !matches!(module.global_space(global), Private | Workgroup | Handle);
    inst.args.iter().any(|&arg| matches!(arg, Value::Global(global) if is_stage_data(global)))
}
