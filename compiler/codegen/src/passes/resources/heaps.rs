//! Turns descriptor handles into elements of heaps: unbounded arrays, one for each type of resource.
//!
//! Heaps share the bindings that slangc gives them, for `VK_EXT_mutable_descriptor_type`, unless each has its own.
//! A `__DynamicResource` likewise gets a variable for each type that it is read as.

use super::counters_and_samplers::{Siblings, same_path_to};
use crate::codes;
use crate::passes::simplify::SIMPLIFIED;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_base::{Map, Span};
use slang_ir::{
    AddressSpace, Builder, Edit, GlobalId, Length, Module, Op, Parameter, Placement, Scalar, Slot, Type, TypeKind,
    Value,
};

pub const PASS: Pass = Pass::new("heaps", run).needs(&[SIMPLIFIED]).leaves(&[HANDLES_ARE_INDICES]);

const HANDLES_ARE_INDICES: Fact = Fact {
    claim: "the only handles left to resolve are those of acceleration structures, which are addresses",
    test: Test::NoInstruction(|cx, _, inst| {
        inst.op == Op::ResolveHandle && cx.module.types.kind(inst.ty) != TypeKind::AccelerationStructure
    }),
};

/// The binding after slangc's three, for a target that binds a combined texture's sampler, or a counter, apart.
const HIDDEN_PARTS: u32 = 3;

fn run(cx: &mut Context) {
    let mut heaps = Map::default();
    let mut views = Map::default();
    for function in cx.module.functions_with(&|inst| inst.op == Op::ResolveHandle) {
        cx.module.rewrite(function, |b, id| {
            let inst = b.inst(id);
            let (ty, kind) = (inst.ty, b.module.types.kind(inst.ty));
            if inst.op == Op::ResolveHandle && b.module.types.is_resource(b.type_of(inst.args[0])) {
                return view(b, inst.args[0], ty, &mut views).map(Edit::Replace).unwrap_or_else(|| {
                    let message = "a `__DynamicResource` must be a shader parameter of its own, or an element of one";
                    cx.diagnostics.error(codes::UNRESOLVED_RESOURCE, b.draft.span, message);
                    Edit::Keep
                });
            }
            if inst.op != Op::ResolveHandle || kind == TypeKind::AccelerationStructure {
                return Edit::Keep;
            }
            let handle = inst.args[0];
            // Where the host gave each type a heap of its own, that is the one.
            let chosen = inst.args.get(1).and_then(|&binding| b.as_int(binding)).filter(|_| b.module.heaps.is_empty());
            let heap = *heaps.entry((ty, chosen)).or_insert_with(|| add_heap(b.module, ty, chosen, b.draft.span));
            let words = b.module.types.vector(Scalar::U32, 2);
            let words = b.bitcast(handle, words);
            let index = b.part(words, 0);
            let element = b.element_pointer(Value::Global(heap), index);
            Edit::Replace(b.load(element))
        });
    }
}

fn add_heap(module: &mut Module, resource: Type, chosen_binding: Option<i64>, span: Span) -> GlobalId {
    let (name, index) = match module.types.kind(resource) {
        TypeKind::Sampler { .. } => ("samplerHeap", 0),
        TypeKind::Texture(texture) if texture.combined => ("combinedHeap", 1),
        _ => ("resourceHeap", 2),
    };
    let index = chosen_binding.map_or(index, |binding| binding as u32);
    let placement = match module.heaps.iter().find(|(ty, _)| *ty == resource) {
        Some((_, separate)) => separate.clone(),
        None => {
            let slot = |index| Some(Slot { index, space: module.bindless_space });
            Placement { slot: slot(index), second_slot: slot(HIDDEN_PARTS), ..Default::default() }
        }
    };
    let array = module.types.intern(TypeKind::Array(resource, Length::Unbounded));
    let heap = module.add_global(name.into(), array, AddressSpace::Handle, span);
    module.globals[heap].parameter = Some(Parameter { owner: None, placement });
    heap
}

/// A `__DynamicResource` as a `ty`: the same path, on a global of that type with the same binding.
fn view(b: &mut Builder, resource: Value, ty: Type, views: &mut Siblings) -> Option<Value> {
    let owner = b.draft.function.source_global(resource)?;
    let viewed = same_path_to(b, resource, ty, "view", views)?;
    b.module.globals[views[&(owner, ty)]].parameter = b.module.globals[owner].parameter.clone();
    Some(viewed)
}
