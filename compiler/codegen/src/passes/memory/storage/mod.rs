//! Gives the contents of each buffer a type whose bytes, by the target's own rules, are those of its `Layout`.
//!
//! Needs: pointers into buffers specialised by path. Leaves: such pointers point to the stored types, and only what is
//! finally loaded or stored is converted. A device pointer is followed by `BufferPointer`, as a buffer is.

mod forms;
mod places;
mod structs;

use crate::passes::operations::basic_operations::OPERATIONS_ARE_BASIC;
use crate::passes::resources::specialize::POINTERS_HAVE_SPACES;
use crate::passes::{Context, Fact, Pass, Test};
use forms::Forms;
use slang_base::lists::*;
use slang_base::{Map, Span};
use slang_ir::layout::Layout;
use slang_ir::{AddressSpace, GlobalId, Module, Op, Scalar, Shorthand, StructId, Type, TypeKind, Value};

/// What printers need to know of stored types.
#[derive(Default)]
pub struct Storage {
    pub padding: Map<StructId, Padding>,
    /// What each kind of buffer or device pointer holds. Absent where the target cannot express the layout.
    pub contents: Map<TypeKind, Type>,
    /// The contents of the globals that are declared with atomic types, though the IR has plain ones.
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

/// Each target runs it with rules of its own.
pub const CONTRACT: Pass = Pass::new("storage", |cx| run(cx, &MemoryRules::COMMON))
    .needs(&[POINTERS_HAVE_SPACES, OPERATIONS_ARE_BASIC])
    .leaves(&[OFFSETS_ARE_IN_BYTES])
    .introduces(&[Shorthand::StoredTypes]);

const OFFSETS_ARE_IN_BYTES: Fact = Fact {
    claim: "no device pointer is offset by elements, whose size in the target need not be their stride",
    test: Test::NoInstruction(|cx, _, inst| {
        let is_stored = |kind| cx.storage.contents.contains_key(&kind);
        inst.op == Op::OffsetPointer && is_stored(cx.module.types.kind(inst.ty))
    }),
};

/// How a target lays out memory, and what it allows there.
pub struct MemoryRules {
    /// The layout that it gives unasked to memory that should have `wanted`, in a uniform buffer or in any other.
    pub native_layout: fn(module: &Module, wanted: Layout, is_uniform: bool) -> Layout,
    /// Whether structs and arrays in a uniform buffer must lie on 16 bytes, though its layout does not put them there.
    pub aligns_uniform_aggregates: bool,
    /// Whether a buffer must be the fields of a struct, which cannot be read whole.
    pub holds_only_blocks: bool,
    /// Whether a matrix or an array must be in a struct to be a buffer's element.
    pub wraps_bare_elements: bool,
    /// Whether a pointer or a resource must be in a struct to be pointed to.
    pub wraps_addresses: bool,
    /// Whether the struct in a uniform buffer must spell out the padding at its end.
    pub pads_uniform_blocks: bool,
    /// Whether it has vectors that are aligned only as their elements are.
    pub has_packed_vectors: bool,
    /// Whether its `bool` is a byte that may lie in buffers. Any other `bool` is stored as an integer.
    pub has_byte_bools: bool,
    /// Whether all that atomic operations reach must be declared an atomic integer.
    pub declares_atomics: bool,
    /// If it has none of an element, an array stands in for them.
    pub has_vectors_of: fn(Scalar) -> bool,
}

impl MemoryRules {
    pub const COMMON: MemoryRules = MemoryRules {
        native_layout: |_, wanted, _| wanted,
        aligns_uniform_aggregates: false,
        holds_only_blocks: false,
        wraps_bare_elements: false,
        wraps_addresses: false,
        pads_uniform_blocks: false,
        has_packed_vectors: false,
        has_byte_bools: false,
        declares_atomics: false,
        has_vectors_of: |_| true,
    };
}

pub fn run(cx: &mut Context, rules: &'static MemoryRules) {
    let module = &mut cx.module;
    let order = module.reachable();
    let mut forms = Forms::new(rules);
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
    if rules.declares_atomics {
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
        function.for_each_inst(&mut |_, inst| {
            let Op::Atomic(_) = inst.op else { return };
            let pointee = module.types.pointee(module.type_of(function, inst.args[0]));
            let Some(global) = function.source_global(inst.args[0]) else { return };
            // In a buffer every `Atomic` has a stored form anyway.
            let is_shared = module.global_space(global) == AddressSpace::Workgroup;
            if matches!(module.types.kind(pointee), TypeKind::Atomic(scalar) if !(is_shared && scalar.is_float())) {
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
