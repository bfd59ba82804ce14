//! Makes a compute shader's outputs, which nothing can read, private variables.

use super::split_varyings::VARYINGS_ARE_SPLIT;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_ir::{AddressSpace, Module, Stage, Varying};

pub const PASS: Pass =
    Pass::new("compute outputs", run).needs(&[VARYINGS_ARE_SPLIT]).leaves(&[KERNELS_HAVE_NO_OUTPUTS]);

const KERNELS_HAVE_NO_OUTPUTS: Fact = Fact {
    claim: "no compute shader has an output",
    test: Test::Module(|cx| {
        let entries = cx.module.entry_points.iter().zip(&cx.module.interfaces);
        entries.all(|(entry, interface)| !interface.leaves.iter().any(|leaf| is_compute_output(entry.stage, &leaf.0)))
    }),
};

fn is_compute_output(stage: Stage, varying: &Varying) -> bool {
    stage == Stage::Compute && varying.output
}

fn run(cx: &mut Context) {
    keep_private(&mut cx.module, is_compute_output);
}

/// Takes the varyings that pass `test` out of their interfaces. The shader can still write them, and read them back.
pub fn keep_private(module: &mut Module, test: fn(Stage, &Varying) -> bool) {
    let mut dropped = Vec::new();
    for (entry, interface) in module.entry_points.iter().zip(&mut module.interfaces) {
        dropped.push_all(interface.leaves.extract_if(.., |leaf| test(entry.stage, &leaf.0)).map(|leaf| leaf.1));
    }
    if dropped.is_empty() {
        return;
    }
    for global in dropped {
        module.globals[global].pointer = module.types.pointer(module.global_type(global), AddressSpace::Private, None);
    }
    for id in module.reachable() {
        module.rewrite(id, |b, id| b.follow_base(id));
    }
}
