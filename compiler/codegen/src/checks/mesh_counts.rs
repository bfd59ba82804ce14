//! Refuses a mesh shader that promises more vertices or primitives than it has room for.

use crate::codes;
use crate::passes::simplify::SIMPLIFIED;
use crate::passes::stage_io::entry_points::INTERFACES_ARE_GLOBALS;
use crate::passes::{Context, Pass};
use slang_ir::{Op, Stage, Value};

pub const PASS: Pass = Pass::new("check mesh counts", run).needs(&[INTERFACES_ARE_GLOBALS, SIMPLIFIED]);

fn run(cx: &mut Context) {
    let module = &cx.module;
    for (entry, interface) in module.entry_points.iter().zip(&module.interfaces) {
        if entry.stage != Stage::Mesh {
            continue;
        }
        for function in module.reachable_from(&[entry.function]) {
            module.functions[function].for_each_inst(&mut |_, inst| {
                let counts = if inst.op == Op::SetMeshOutputCounts { &inst.args[..] } else { &[] };
                for (&count, (of_primitives, what)) in counts.iter().zip([(false, "vertices"), (true, "primitives")]) {
                    if let (Value::Const(count), Some(room)) = (count, interface.mesh_room(of_primitives))
                        && let Some(count) = module.constants.as_int(count).filter(|&count| count > i64::from(room))
                    {
                        let message = format!("this mesh has room for {room} {what}, not {count}");
                        cx.diagnostics.error(codes::UNSUPPORTED, inst.span, message);
                    }
                }
            });
        }
    }
}
