//! Makes an array of constant buffers one buffer that holds an array, since WebGPU has no arrays of bindings.
//!
//! Needs: resources specialised, in arrays of one dimension.

use crate::passes::resources::resource_arrays::RESOURCE_ARRAYS_ARE_FLAT;
use crate::passes::{Context, Pass};
use slang_ir::{AddressSpace, Buffer, BufferKind, Edit, Length, Op, TypeKind, Value};

pub const PASS: Pass = Pass::new("uniform arrays", run).needs(&[RESOURCE_ARRAYS_ARE_FLAT]);

fn run(cx: &mut Context) {
    let (module, mut merged) = (&mut cx.module, Vec::new());
    for id in module.globals.handles() {
        let TypeKind::Array(element, length @ Length::Fixed(_)) = module.types.kind(module.global_type(id)) else {
            continue;
        };
        let TypeKind::Buffer(buffer @ Buffer { kind: BufferKind::Constant, .. }) = module.types.kind(element) else {
            continue;
        };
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
