//! Inlines whatever only an entry point itself can do.
//!
//! Leaves: no other function that ends a task shader, sizes a mesh, places GLSL's interlock, or names a varying where
//! those are no globals.

use crate::passes::resources::interlock;
use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::{Context, Pass, simplify};
use slang_ir::{AddressSpace, Module, Op, Target, Value};

pub const PASS: Pass = Pass::new("inline stage operations", run).needs(&[POINTERS_HAVE_SPACES]);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let keeps_globals = !matches!(module.target, Target::Wgsl | Target::Hlsl);
    let mut marked = vec![false; module.functions.len()];
    for id in module.reachable() {
        let mut is_bound = false;
        module.functions[id].for_each_inst(|_, inst| {
            is_bound |= match inst.op {
                Op::DispatchMesh | Op::SetMeshOutputCounts => true,
                Op::Call(callee) => marked[callee.index()] || interlock::is_glsl_bound(module, callee),
                _ => false,
            };
            is_bound |= module.target == Target::Cpp && crate::targets::cpp::suspends(module, inst);
            is_bound |= !keeps_globals && inst.args.iter().any(|&arg| is_stage_data(module, arg));
        });
        if is_bound && !module.entry_points.iter().any(|entry| entry.function == id) {
            marked[id.index()] = true;
            module.functions[id].annotations.calls.force_inline = true;
        }
    }
    if marked.contains(&true) {
        simplify::run(cx);
    }
}

fn is_stage_data(module: &Module, value: Value) -> bool {
    use AddressSpace::*;
    matches!(value, Value::Global(global) if !matches!(module.global_space(global), Private | Workgroup | Handle))
}
