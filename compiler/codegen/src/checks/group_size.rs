//! Refuses a workgroup that is larger than the target's language allows. A device may have lower limits of its own.

use crate::codes;
use crate::passes::{Context, Pass};
use slang_base::lists::*;
use slang_ir::{GroupSide, Stage, Target};

pub const PASS: Pass = Pass::new("check group size", run);

struct Limit {
    sides: [u32; 3],
    threads: u64,
}

fn limit(target: Target, stage: Stage) -> Option<Limit> {
    Some(match (target, stage) {
        (Target::Hlsl, Stage::Mesh | Stage::Task) => Limit { sides: [128; 3], threads: 128 },
        (Target::Hlsl, _) => Limit { sides: [1024, 1024, 64], threads: 1024 },
        // These are glslang's.
        (Target::Glsl, Stage::Mesh | Stage::Task) => Limit { sides: [128; 3], threads: u64::MAX },
        (Target::Glsl, _) => Limit { sides: [1024, 1024, 64], threads: u64::MAX },
        // This is naga's.
        (Target::Wgsl, _) => Limit { sides: [16_384; 3], threads: u64::MAX },
        (Target::SpirV | Target::Msl | Target::Cpp, _) => return None,
    })
}

fn run(cx: &mut Context) {
    let module = &cx.module;
    for entry in module.entry_points.iter().filter(|entry| entry.stage.has_workgroups()) {
        let threads = module.functions[entry.function].annotations.stage.threads;
        let Some(((size, span), limit)) = threads.zip(limit(module.target, entry.stage)) else { continue };
        let size = size.map_each(|side| match side {
            GroupSide::Fixed(count) => count,
            GroupSide::Specialized(count) => module.default_value(count).unwrap_or(1) as u32,
        });
        if size.iter().zip(limit.sides).any(|(&side, greatest)| side == 0 || side > greatest) {
            let [x, y, z] = limit.sides;
            let message = format!("on this target a group is from 1 by 1 by 1 to {x} by {y} by {z} threads");
            cx.diagnostics.error(codes::GROUP_TOO_LARGE, span, message);
        } else if size.iter().map(|&side| u64::from(side)).product::<u64>() > limit.threads {
            let message = format!("on this target a group has at most {} threads", limit.threads);
            cx.diagnostics.error(codes::GROUP_TOO_LARGE, span, message);
        }
    }
}
