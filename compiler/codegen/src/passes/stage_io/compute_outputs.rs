//! Makes a compute shader's outputs, which nothing can read, private variables.

use crate::passes::stage_io::split_varyings::VARYINGS_ARE_SPLIT;
use crate::passes::{Context, Pass};
use slang_ir::{AddressSpace, Stage};

pub const PASS: Pass = Pass::new("compute outputs", run).needs(&[VARYINGS_ARE_SPLIT]);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    for index in 0..module.entry_points.len() {
        if module.entry_points[index].stage != Stage::Compute {
            continue;
        }
        let outputs: Vec<_> = module.interfaces[index].leaves.extract_if(.., |leaf| leaf.0.output).collect();
        if outputs.is_empty() {
            continue;
        }
        for (_, global) in outputs {
            module.globals[global].pointer =
                module.types.pointer(module.global_type(global), AddressSpace::Private, None);
        }
        for id in module.reachable() {
            module.rewrite(id, |b, id| b.follow_base(id));
        }
    }
}
