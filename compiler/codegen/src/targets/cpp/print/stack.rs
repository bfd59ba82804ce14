//! How much stack a call may take, so that the host can run it on a thread that has enough.

use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{Function, Module, Op, Type, Value};

const VALUE_LAYOUT: Layout = Layout { rules: Rules::C, order: MatrixOrder::RowMajor };

/// A C++ compiler may copy each value to pass or return it, and again where it inlines a function.
const COPIES: u64 = 4;

/// For the runtime's own frames.
const RUNTIME_BYTES: u64 = 32 << 10;

/// A generous bound. Nothing recurses, so no function is on the stack twice.
pub fn bytes(module: &Module) -> u64 {
    let frames = module.functions.iter().map(|(_, function)| frame_bytes(module, function));
    frames.fold(0, u64::saturating_add).saturating_mul(COPIES).saturating_add(RUNTIME_BYTES)
}

/// As if every variable and every value had a place of its own.
fn frame_bytes(module: &Module, function: &Function) -> u64 {
    let size = |ty: Type| u64::from(VALUE_LAYOUT.extent(module, ty).size);
    let mut bytes: u64 = function.params.iter().map(|param| size(param.ty)).sum();
    function.for_each_inst(&mut |_, inst| {
        bytes += size(if inst.op == Op::Variable { module.types.pointee(inst.ty) } else { inst.ty });
    });
    function.for_each_use(&mut |value| {
        if let Value::Const(constant) = value {
            bytes += size(module.constants[constant].ty);
        }
    });
    bytes
}
