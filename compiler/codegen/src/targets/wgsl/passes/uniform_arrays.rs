//! Makes an array of constant buffers one buffer that holds an array, since WebGPU has no arrays of bindings.

use crate::passes::resources::resource_arrays::RESOURCE_ARRAYS_ARE_FLAT;
use crate::passes::{Context, Fact, Pass, Test};
use slang_ir::{AddressSpace, Buffer, BufferKind, Edit, GlobalId, Length, Module, Op, TypeKind, Value};

pub const PASS: Pass =
    Pass::new("uniform arrays", run).needs(&[RESOURCE_ARRAYS_ARE_FLAT]).leaves(&[NO_ARRAYS_OF_UNIFORM_BUFFERS]);

const NO_ARRAYS_OF_UNIFORM_BUFFERS: Fact = Fact {
    claim: "no global is a fixed array of constant buffers",
    test: Test::NoGlobal(|cx, id| buffers_in(&cx.module, id).is_some()),
};

/// The buffer and the length, if the global is a fixed array of constant buffers.
fn buffers_in(module: &Module, id: GlobalId) -> Option<(Buffer, Length)> {
    let TypeKind::Array(element, length @ Length::Fixed(_)) = module.types.kind(module.global_type(id)) else {
        return None;
    };
    let buffer = module.types.as_buffer(element).filter(|buffer| buffer.kind == BufferKind::Constant)?;
    Some((buffer, length))
}

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let mut merged = Vec::new();
    for id in module.globals.handles() {
        let Some((buffer, length)) = buffers_in(module, id) else { continue };
        let element = module.types.intern(TypeKind::Array(buffer.element, length));
        let ty = module.types.intern(TypeKind::Buffer(Buffer { element, ..buffer }));
        module.globals[id].pointer = module.types.pointer(ty, AddressSpace::Handle, None);
        merged.push(Value::Global(id));
    }
    if merged.is_empty() {
        return;
    }
    for function in module.reachable() {
        module.rewrite(function, |b, id| {
            let global = b.draft.function.source_global(Value::Inst(id)).map(Value::Global);
            let (Op::BufferPointer, Some(global)) = (b.inst(id).op, global.filter(|it| merged.contains(it))) else {
                return Edit::Keep;
            };
            let mut step = b.inst(id);
            while step.op != Op::ElementPointer {
                let Some(base) = b.draft.function.inst(step.args[0]) else { return Edit::Keep };
                step = base;
            }
            let (index, buffer) = (step.args[1], b.load(global));
            let array = b.buffer_pointer(buffer);
            Edit::Replace(b.element_pointer(array, index))
        });
    }
    crate::passes::simplify::dead_code::run(cx);
}
