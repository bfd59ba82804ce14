//! Refuses each access through a pointer to device memory, which WGSL lacks.

use crate::codes;
use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::{Context, Pass};
use slang_base::lists::*;
use slang_ir::{AddressSpace, Op, TypeKind};

pub const PASS: Pass = Pass::new("check device pointers", run).needs(&[POINTERS_HAVE_SPACES]);

fn run(cx: &mut Context) {
    let module = &cx.module;
    let is_device_pointer = |kind| matches!(kind, TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device);
    if !module.types.any(is_device_pointer) {
        return;
    }
    for function in module.reachable().into_iter().map(|id| &module.functions[id]) {
        let accesses = function.find(&|inst| matches!(inst.op, Op::Load | Op::Store | Op::Atomic(_)));
        let is_indirect = |pointer| is_device_pointer(module.types.kind(module.type_of(function, pointer)));
        if let Some(access) = accesses.into_iter().find(|access| is_indirect(access.args[0])) {
            cx.diagnostics.error(codes::UNSUPPORTED, access.span, "WGSL has no pointers to device memory");
        }
    }
}
