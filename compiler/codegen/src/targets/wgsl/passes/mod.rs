//! The passes that only WGSL needs, and its rules for those that it shares.

pub mod barriers;
pub mod builtin_parameters;
pub mod derivatives;
pub mod device_pointers;
pub mod kept_rays;
pub mod mesh_outputs;
pub mod missing_outputs;
pub mod precise;
pub mod refused_constants;
pub mod uniform_arrays;
pub mod uniformity;
pub mod wide_constants;

use super::is_wide;
use crate::passes::Pass;
use crate::passes::control::nesting::{self, Limits};
use crate::passes::memory::storage::{self, MemoryRules};
use crate::passes::operations::basic_operations::{self, OperationRules};
use crate::passes::operations::idioms;
use crate::passes::stage_io::inline_stage_operations::{self, names_stage_data};
use slang_base::lists::*;
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{Builder, Inst, Op};

/// Inputs are parameters and outputs a local, so only the entry point can name them.
pub const INLINE_STAGE_OPERATIONS: Pass =
    Pass { run: |cx| inline_stage_operations::run(cx, names_stage_data), ..inline_stage_operations::CONTRACT };

pub const BASIC_OPERATIONS: Pass =
    Pass { run: |cx| basic_operations::run(cx, &OPERATIONS), ..basic_operations::CONTRACT };

/// A browser counts each `else if` against the limit of 127, and the pass for exits may add blocks.
pub const NESTING: Pass =
    Pass { run: |cx| nesting::run(cx, Limits { printed: None, chained: Some(100) }), ..nesting::PASS };

pub const STORAGE: Pass = Pass { run: |cx| storage::run(cx, &MEMORY), ..storage::CONTRACT };

pub const IDIOMS: Pass = Pass { run: |cx| idioms::run(cx, |scalar| !is_wide(scalar)), ..idioms::PASS };

const OPERATIONS: OperationRules =
    OperationRules { casts_halves_to_words: true, needs_scalars: works_on_wide_vector, ..OperationRules::COMMON };

const MEMORY: MemoryRules = MemoryRules {
    native_layout: |_, _, _| Layout { rules: Rules::Std430, order: MatrixOrder::RowMajor },
    aligns_uniform_aggregates: true,
    // WebGL wants each uniform block to be a multiple of 16 bytes.
    pads_uniform_blocks: true,
    declares_atomics: true,
    has_vectors_of: |scalar| !is_wide(scalar),
    ..MemoryRules::COMMON
};

/// A vector of 64-bit integers is an array, which has no operators.
fn works_on_wide_vector(b: &Builder, inst: &Inst) -> bool {
    let is_elementwise = matches!(
        inst.op,
        Op::Unary(_) | Op::Binary(_) | Op::Convert | Op::Bitcast | Op::Select | Op::Splat | Op::Swizzle(_)
    );
    let types = inst.args.iter().map(|&arg| b.type_of(arg)).chain([inst.ty]);
    is_elementwise && types.any(|ty| b.module.types.scalar_of(ty).is_some_and(is_wide))
}
