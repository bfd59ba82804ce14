//! An invocation's place in its wave, which wgpu tells only to workgroups of one dimension.

use crate::WgslDialect;
use crate::print::{Expr, Printer, Subject};
use slang_base::lists::*;
use slang_ir::{Function, GroupSide};

pub const LANE_INDEX: &str = "subgroup_invocation_id";

/// Counts the lanes before this one: those that run, and then those that were never started.
const FIND_LANE: &str = "() -> u32 {
    var started = subgroupBallot(true);
    var lane = subgroupExclusiveAdd(1u);
    for (var word = 0u; word < 4u; word++) {
        for (var idle = ~started[word]; idle != 0u; idle &= idle - 1u) {
            if word * 32u + firstTrailingBit(idle) > lane {
                return lane;
            }
            lane++;
        }
    }
    return lane;
}";

/// What stands in for a built-in input that `entry` cannot take. It is right only at the entry point's start.
pub fn in_place_of(p: &mut Printer, entry: &Function, builtin: &str) -> Option<Expr> {
    let is_linear = entry.annotations.workgroup_size()[1..].iter().all(|size| *size == GroupSide::Fixed(1));
    match builtin {
        _ if is_linear || p.options.wgsl_dialect != WgslDialect::Naga => None,
        LANE_INDEX => {
            Some(Expr::call(&p.helper("find_lane", Subject::Module, |_, name| format!("fn {name}{FIND_LANE}")), &[]))
        }
        "subgroup_id" => Some(p.lacks("index of a wave, with wgpu, in a workgroup of several dimensions")),
        _ => None,
    }
}
