//! The passes that only Metal needs, and its rules for those that it shares.

pub mod block_references;
pub mod buffer_lengths;

use crate::passes::Pass;
use crate::passes::memory::storage::{self, MemoryRules};
use crate::passes::operations::basic_operations::{self, FloatAtomic, OperationRules};
use crate::passes::stage_io::inline_stage_operations;
use slang_base::lists::*;
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{AddressSpace, AtomicOp, Builder, Inst, Op, TypeKind, Value};

pub const INLINE_STAGE_OPERATIONS: Pass =
    Pass { run: |cx| inline_stage_operations::run(cx, |_, _| false), ..inline_stage_operations::CONTRACT };

pub const BASIC_OPERATIONS: Pass =
    Pass { run: |cx| basic_operations::run(cx, &OPERATIONS), ..basic_operations::CONTRACT };

pub const STORAGE: Pass = Pass { run: |cx| storage::run(cx, &MEMORY), ..storage::CONTRACT };

const OPERATIONS: OperationRules = OperationRules { replace: missing_atomic, ..OperationRules::COMMON };

const MEMORY: MemoryRules = MemoryRules {
    native_layout: |_, _, _| Layout { rules: Rules::MetalArgument, order: MatrixOrder::RowMajor },
    wraps_addresses: true,
    has_packed_vectors: true,
    has_byte_bools: true,
    ..MemoryRules::COMMON
};

fn missing_atomic(b: &mut Builder, rules: &OperationRules, inst: &Inst) -> Option<Value> {
    let Op::Atomic(_) = inst.op else { return None };
    // Each element of a vector is atomic by itself.
    if let TypeKind::Vector(..) = b.module.types.kind(inst.ty) {
        return Some(b.construct_with(inst.ty, |b, index, ty| {
            let mut parts = vec![b.part_pointer(inst.args[0], index)];
            parts.push_all(inst.args[1..].iter().map(|&operand| b.part(operand, index)));
            rules.emit(b, inst.op, parts, ty)
        }));
    }
    // An atomic float can be added to, but not compared, and only in a device's memory.
    let atomic = FloatAtomic::of(b, inst)?;
    let is_shared = b.space_of(inst.args[0]) == Some(AddressSpace::Workgroup);
    (is_shared || matches!(atomic.op, AtomicOp::Min | AtomicOp::Max)).then(|| atomic.on_integers(b))
}
