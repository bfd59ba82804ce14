//! The passes that only the CPU target needs, and its rules for those that it shares.

pub mod meetings;

use crate::passes::Pass;
use crate::passes::memory::storage::{self, MemoryRules};
use crate::passes::operations::basic_operations::{self, OperationRules};
use crate::passes::operations::idioms;
use crate::passes::stage_io::inline_stage_operations;
use slang_ir::layout::{Layout, MatrixOrder, Rules};

/// Only the kernel itself is a coroutine, so only it can wait.
pub const INLINE_STAGE_OPERATIONS: Pass =
    Pass { run: |cx| inline_stage_operations::run(cx, meetings::is_meeting), ..inline_stage_operations::CONTRACT };

pub const BASIC_OPERATIONS: Pass =
    Pass { run: |cx| basic_operations::run(cx, &OPERATIONS), ..basic_operations::CONTRACT };

pub const STORAGE: Pass = Pass { run: |cx| storage::run(cx, &MEMORY), ..storage::CONTRACT };

/// The runtime's vectors are made of scalars alone, and mix with none.
pub const IDIOMS: Pass = Pass { run: |cx| idioms::run(cx, |_| false), ..idioms::PASS };

const OPERATIONS: OperationRules = OperationRules { checks_indices: true, ..OperationRules::COMMON };

const MEMORY: MemoryRules = MemoryRules {
    native_layout: |_, _, _| Layout { rules: Rules::C, order: MatrixOrder::RowMajor },
    has_byte_bools: true,
    ..MemoryRules::COMMON
};
