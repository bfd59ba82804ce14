//! Gives the contents of each buffer a type whose bytes, by the target's own rules, are those of its `Layout`.
//!
//! Needs: pointers into buffers specialised by path. Leaves: such pointers point to the stored types, and only what is
//! finally loaded or stored is converted. A device pointer is followed by `BufferPointer`, as a buffer is.

mod forms;
mod places;
mod structs;

use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::{Context, Pass};
use forms::Forms;
use slang_base::{Map, Span};
use slang_ir::{AddressSpace, GlobalId, Module, Op, Shorthand, StructId, Target, Type, TypeKind, Value};

/// What printers need to know of stored types.
#[derive(Default)]
pub struct Storage {
    pub padding: Map<StructId, Padding>,
    /// What each kind of buffer or device pointer holds. Absent where the target cannot express the layout.
    pub contents: Map<TypeKind, Type>,
    /// The contents of the globals in which WGSL's atomics have changed a type.
    pub with_atomics: Map<GlobalId, Type>,
}

pub struct Padding {
    pub leading: u32,
    pub fields: Vec<FieldBytes>,
}

#[derive(Clone, Copy, Default)]
pub struct FieldBytes {
    pub offset: u32,
    pub size: u32,
    /// The padding that must be spelled out after it.
    pub after: u32,
    /// One of Metal's `packed_` vectors.
    pub packed: bool,
}

pub const PASS: Pass = Pass::new("storage", run).needs(&[POINTERS_HAVE_SPACES]).introduces(&[Shorthand::StoredTypes]);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let order = module.reachable();
    let mut forms = Forms::default();
    let mut roots = places::Roots::default();
    let mut index = 0;
    while index < module.types.count() {
        let ty = Type::new(index);
        if let Some(form) = forms.contents(module, ty, &[]) {
            forms.storage.contents.insert(module.types.kind(ty), forms[form].stored);
            roots.by_type.insert(ty, form);
        }
        index += 1;
    }
    if module.target == Target::Wgsl {
        for (global, paths) in atomic_paths(module, &order) {
            let ty = module.global_type(global);
            let form = if module.global_space(global) == AddressSpace::Workgroup {
                forms.shared(module, ty, &paths)
            } else {
                forms.contents(module, module.types.innermost(ty), &paths)
            };
            if let Some(form) = form {
                forms.storage.with_atomics.insert(global, forms[form].stored);
                roots.by_global.insert(global, form);
            }
        }
    }
    let mut faults: Vec<(Span, &str)> = Vec::new();
    for id in order {
        places::rewrite(module, id, &forms, &roots, &mut faults);
    }
    for (span, message) in faults {
        cx.diagnostics.error(crate::codes::UNSUPPORTED, span, message);
    }
    cx.storage = forms.storage;
}

/// For each global, the fields that lead to a plain scalar that an atomic operation reaches.
fn atomic_paths(module: &Module, order: &[slang_ir::FuncId]) -> Vec<(GlobalId, Vec<Vec<u32>>)> {
    let mut found: Vec<(GlobalId, Vec<Vec<u32>>)> = Vec::new();
    for &id in order {
        let function = &module.functions[id];
        function.for_each_inst(|_, inst| {
            let Op::Atomic(_) = inst.op else { return };
            let pointee = module.types.pointee(module.type_of(function, inst.args[0]));
            let Some(global) = function.source_global(inst.args[0]) else { return };
            if matches!(module.types.kind(pointee), TypeKind::Atomic(_)) {
                return;
            }
            let (mut path, mut pointer): (Vec<u32>, Value) = (Vec::new(), inst.args[0]);
            while let Some(step) = function.inst(pointer) {
                match step.op {
                    Op::FieldPointer(index) => path.insert(0, index),
                    Op::Texture(..) => return,
                    _ => {}
                }
                pointer = step.args[0];
            }
            match found.iter_mut().find(|known| known.0 == global) {
                Some(known) => known.1.push(path),
                None => found.push((global, vec![path])),
            }
        });
    }
    found
}
