//! Flattens arrays of arrays of resources, since Vulkan and WebGPU bind arrays of one dimension only.

use crate::passes::resources::specialize::RESOURCES_ARE_PATHS;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Map;
use slang_ir::{AddressSpace, BinaryOp, Builder, Edit, Length, Module, Op, Scalar, Type, TypeKind, Value};
use slang_ir::{GlobalId, layout::default_length};

pub const PASS: Pass =
    Pass::new("resource arrays", run).needs(&[RESOURCES_ARE_PATHS]).leaves(&[RESOURCE_ARRAYS_ARE_FLAT]);

pub const RESOURCE_ARRAYS_ARE_FLAT: Fact =
    Fact { claim: "no shader parameter is an array of arrays", test: Test::NoGlobal(is_nested_array) };

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let mut flattened = Vec::new();
    for id in module.globals.handles() {
        let ty = module.global_type(id);
        let TypeKind::Array(element, length) = module.types.kind(ty) else { continue };
        let resource = module.types.innermost(ty);
        if module.global_space(id) == AddressSpace::Handle && element != resource {
            let length = if length == Length::Unbounded { length } else { Length::Fixed(flat_length(module, ty)) };
            let flat = module.types.intern(TypeKind::Array(resource, length));
            module.globals[id].pointer = module.types.pointer(flat, AddressSpace::Handle, None);
            flattened.push(Value::Global(id));
        }
    }
    if flattened.is_empty() {
        return;
    }
    for function in module.functions_with(&|inst| inst.args.first().is_some_and(|base| flattened.contains(base))) {
        let mut rows: Map<Value, Row> = Map::default();
        module.rewrite(function, |b, id| {
            let (Op::Load | Op::ElementPointer, ty) = (b.inst(id).op, b.inst(id).ty) else { return Edit::Keep };
            let base = b.inst(id).args[0];
            let whole = flattened.contains(&base).then(|| Row { global: base, start: b.uint(0) });
            let Some(mut row) = whole.or_else(|| rows.get(&base).copied()) else { return Edit::Keep };
            let Some(&index) = b.inst(id).args.get(1) else {
                return Edit::Replace(gather(b, row.global, row.start, ty));
            };
            let element = b.module.types.pointee(ty);
            row.start = advance(b, row.start, index, element);
            if !b.module.types.is_resource(element) {
                rows.insert(Value::Inst(id), row);
                return Edit::Remove;
            }
            Edit::Replace(b.element_pointer(row.global, row.start))
        });
    }
}

fn is_nested_array(cx: &Context, global: GlobalId) -> bool {
    let types = &cx.module.types;
    let TypeKind::Array(element, _) = types.kind(cx.module.global_type(global)) else { return false };
    cx.module.global_space(global) == AddressSpace::Handle && types.innermost(element) != element
}

/// What stands for a pointer to an inner array.
#[derive(Clone, Copy)]
struct Row {
    global: Value,
    /// The position of its first resource in the flattened global.
    start: Value,
}

/// Loads a whole inner array, for a target that can hold one.
fn gather(b: &mut Builder, global: Value, start: Value, ty: Type) -> Value {
    if b.module.types.is_resource(ty) {
        let pointer = b.element_pointer(global, start);
        return b.load(pointer);
    }
    b.construct_with(ty, |b, index, element| {
        let index = b.uint(index);
        let start = advance(b, start, index, element);
        gather(b, global, start, element)
    })
}

/// How many resources a value of `ty` holds.
pub fn flat_length(module: &Module, ty: Type) -> u32 {
    match module.types.kind(ty) {
        TypeKind::Array(element, length) => default_length(module, length).saturating_mul(flat_length(module, element)),
        _ => 1,
    }
}

/// The position of the first resource of element `index`, in an array of `element` that starts at `start`.
pub fn advance(b: &mut Builder, start: Value, index: Value, element: Type) -> Value {
    let (index, stride) = (b.convert(index, Scalar::U32), b.uint(flat_length(b.module, element)));
    let offset = b.binary(BinaryOp::Multiply, index, stride);
    b.binary(BinaryOp::Add, start, offset)
}
