//! The passes that only GLSL needs, and its rules for those that it shares.

pub mod specialized_arrays;

use crate::passes::Pass;
use crate::passes::memory::storage::{self, MemoryRules};
use crate::passes::operations::basic_operations::{self, OperationRules};
use crate::passes::stage_io::inline_stage_operations;
use slang_ir::layout::{Layout, Rules};
use slang_ir::{BinaryOp, Builder, Inst, Module, Op, Role, Value};

pub const INLINE_STAGE_OPERATIONS: Pass =
    Pass { run: |cx| inline_stage_operations::run(cx, is_end_of_interlock), ..inline_stage_operations::CONTRACT };

pub const BASIC_OPERATIONS: Pass =
    Pass { run: |cx| basic_operations::run(cx, &OPERATIONS), ..basic_operations::CONTRACT };

pub const STORAGE: Pass = Pass { run: |cx| storage::run(cx, &MEMORY), ..storage::CONTRACT };

const OPERATIONS: OperationRules = OperationRules { replace: signed_remainder, ..OperationRules::COMMON };

const MEMORY: MemoryRules = MemoryRules {
    // A block says which of these three layouts it has.
    native_layout: |_, wanted, _| match wanted.rules {
        Rules::Std140 | Rules::Std430 => wanted,
        _ => Layout { rules: Rules::Scalar, ..wanted },
    },
    holds_only_blocks: true,
    // It has a `bool` in buffers, but glslang makes invalid SPIR-V of a copy of a struct that holds one.
    has_byte_bools: false,
    ..MemoryRules::COMMON
};

/// Only `main` may begin or end the interlock.
fn is_end_of_interlock(module: &Module, inst: &Inst) -> bool {
    let Op::Call(callee) = inst.op else { return false };
    matches!(module.functions[callee].role(), Some(Role::BeginInterlock | Role::EndInterlock))
}

/// GLSL leaves `%` of a negative number undefined.
fn signed_remainder(b: &mut Builder, _: &OperationRules, inst: &Inst) -> Option<Value> {
    let (Op::Binary(BinaryOp::Remainder), &[dividend, divisor]) = (inst.op, &inst.args[..]) else { return None };
    b.module.types.scalar_of(inst.ty).filter(|scalar| scalar.is_signed())?;
    let quotient = b.binary(BinaryOp::Divide, dividend, divisor);
    let whole = b.binary(BinaryOp::Multiply, quotient, divisor);
    Some(b.binary(BinaryOp::Subtract, dividend, whole))
}
