//! The passes that only HLSL needs, and its rules for those that it shares.

pub mod buffer_lists;
pub mod direct3d_rules;
pub mod first_values;
pub mod matrix_inputs;
pub mod mesh_outputs;
mod operations;
pub mod payload_access;
pub mod payload_copies;
pub mod semantics;
pub mod single_dispatch;
pub mod static_aggregates;
pub mod tessellation_factors;
pub mod uniform_constants;
pub mod unrolling;

use crate::passes::Pass;
use crate::passes::memory::storage::{self, MemoryRules};
use crate::passes::operations::basic_operations;
use crate::passes::stage_io::inline_stage_operations::{self, names_stage_data};
use slang_ir::layout::{Layout, Rules};

/// Inputs and outputs stay parameters, so only the entry point can name them.
pub const INLINE_STAGE_OPERATIONS: Pass =
    Pass { run: |cx| inline_stage_operations::run(cx, names_stage_data), ..inline_stage_operations::CONTRACT };

pub const BASIC_OPERATIONS: Pass =
    Pass { run: |cx| basic_operations::run(cx, &operations::RULES), ..basic_operations::CONTRACT };

pub const STORAGE: Pass = Pass { run: |cx| storage::run(cx, &MEMORY), ..storage::CONTRACT };

const MEMORY: MemoryRules = MemoryRules {
    // One `#pragma` gives the order of all matrices.
    native_layout: |module, _, is_uniform| Layout {
        rules: if is_uniform { Rules::D3dConstant } else { Rules::C },
        order: module.layouts.uniform.order,
    },
    holds_only_blocks: true,
    wraps_bare_elements: true,
    // It has a `bool` in buffers, but DXC can make invalid SPIR-V of a struct that is read with one.
    has_byte_bools: false,
    ..MemoryRules::COMMON
};
