//! Gives a buffer's counter, and a combined texture's sampler, a global of its own at the parameter's second slot.

use crate::codes;
use crate::passes::resources::specialize::RESOURCES_ARE_PATHS;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::{Map, Symbol};
use slang_ir::{
    Access, AddressSpace, Buffer, BufferKind, Builder, Edit, GlobalId, InstId, Module, Op, Parameter, Placement,
    Scalar, Texture, TextureOp, TextureOperand, Type, TypeKind, Types, Value,
};
use slang_ir::{Function, Inst, layout::Layout};

pub const PASS: Pass =
    Pass::new("counters and samplers", run).needs(&[RESOURCES_ARE_PATHS]).leaves(&[HIDDEN_PARTS_ARE_BOUND]);

const HIDDEN_PARTS_ARE_BOUND: Fact = Fact {
    claim: "a counter or a sampler that the target binds apart has a global of its own",
    test: Test::NoInstruction(uses_hidden_part),
};

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let mut siblings = Map::default();
    if !cx.abilities.has_counted_buffers {
        for function in module.functions_with(&|inst| inst.op == Op::CounterPointer) {
            module.rewrite(function, |b, id| {
                if b.inst(id).op != Op::CounterPointer {
                    return Edit::Keep;
                }
                let buffer = b.inst(id).args[0];
                if matches!(b.kind_of(buffer), TypeKind::Buffer(it) if it.kind == BufferKind::Structured) {
                    let message = "on this target only an append or consume buffer has a binding for its counter";
                    cx.diagnostics.error(codes::UNSUPPORTED, b.draft.span, message);
                }
                split_counter(b, buffer, &mut siblings).map_or(Edit::Keep, Edit::Replace)
            });
        }
    }
    if !cx.abilities.has_combined_textures
        && module.types.any(|kind| matches!(kind, TypeKind::Texture(texture) if texture.combined))
    {
        let functions = module.reachable();
        for &function in &functions {
            module.rewrite(function, |b, id| {
                add_sampler(b, id, &mut siblings);
                Edit::Keep
            });
        }
        for id in module.globals.handles() {
            module.globals[id].pointer = uncombined(module, module.globals[id].pointer);
        }
        for function in functions {
            for id in module.functions[function].insts.handles() {
                module.functions[function].insts[id].ty = uncombined(module, module.functions[function].insts[id].ty);
            }
        }
    }
}

fn uses_hidden_part(cx: &Context, _: &Function, inst: &Inst) -> bool {
    match inst.op {
        Op::CounterPointer => !cx.abilities.has_counted_buffers,
        Op::Texture(TextureOp::Sample | TextureOp::Gather | TextureOp::LevelOfDetail, operands) => {
            !cx.abilities.has_combined_textures && !operands.has(TextureOperand::Sampler)
        }
        _ => false,
    }
}

/// The globals that have been made, by their owner and type.
pub type Siblings = Map<(GlobalId, Type), GlobalId>;

fn split_counter(b: &mut Builder, buffer: Value, siblings: &mut Siblings) -> Option<Value> {
    let ty = counter_type(&mut b.module.types, b.module.layouts.storage);
    let counter = counter_in_block(b, buffer, ty).or_else(|| same_path_to(b, buffer, ty, "counter", siblings))?;
    let contents = b.buffer_pointer(counter);
    Some(b.part_pointer(contents, 0))
}

pub fn counter_type(types: &mut Types, layout: Layout) -> Type {
    let element = types.intern(TypeKind::Atomic(Scalar::I32));
    types.intern(TypeKind::Buffer(Buffer { kind: BufferKind::Structured, element, access: Access::ReadWrite, layout }))
}

/// An argument buffer holds a struct of the buffer and its counter.
fn counter_in_block(b: &mut Builder, buffer: Value, counter: Type) -> Option<Value> {
    let function = &b.draft.function;
    let field = function.inst(buffer).filter(|it| it.op == Op::Load)?.args[0];
    let pair = function.inst(field).filter(|it| it.op == Op::FieldPointer(0))?.args[0];
    b.module.types.fields(b.pointee_of(pair)).get(1).filter(|second| second.ty == counter)?;
    let pointer = b.field_pointer(pair, 1);
    Some(b.load(pointer))
}

fn add_sampler(b: &mut Builder, id: InstId, siblings: &mut Siblings) -> Option<()> {
    let Op::Texture(op @ (TextureOp::Sample | TextureOp::Gather | TextureOp::LevelOfDetail), operands) = b.inst(id).op
    else {
        return None;
    };
    let texture = *b.inst(id).args.first().filter(|_| !operands.has(TextureOperand::Sampler))?;
    let ty = b.module.types.intern(TypeKind::Sampler { comparison: operands.has(TextureOperand::Compare) });
    let sampler = sampler_in_heap(b, texture, ty).or_else(|| same_path_to(b, texture, ty, "sampler", siblings))?;
    b.inst_mut(id).op = Op::Texture(op, operands.with(TextureOperand::Sampler));
    b.inst_mut(id).args.as_list().insert(1, sampler);
    Some(())
}

/// Where handles are still resolved, the second half of a combined texture's handle names its sampler.
fn sampler_in_heap(b: &mut Builder, texture: Value, sampler: Type) -> Option<Value> {
    let handle = b.draft.function.inst(texture).filter(|source| source.op == Op::ResolveHandle)?.args[0];
    let words = b.module.types.vector(Scalar::U32, 2);
    let words = b.bitcast(handle, words);
    let swapped = b.swizzle(words, &[1, 0]);
    let handle_type = b.module.types.intern(TypeKind::DescriptorHandle(sampler));
    let handle = b.bitcast(swapped, handle_type);
    Some(b.emit(Op::ResolveHandle, &[handle], sampler))
}

/// Follows the path of `resource` again, from a global that has the same arrays around a `ty`.
pub fn same_path_to(
    b: &mut Builder,
    resource: Value,
    ty: Type,
    suffix: &str,
    siblings: &mut Siblings,
) -> Option<Value> {
    let Value::Global(owner) = resource else {
        let mut inst = b.draft.function.inst(resource)?.clone();
        if !matches!(inst.op, Op::Load | Op::ElementPointer | Op::Element | Op::NonUniform) {
            return None;
        }
        inst.args[0] = same_path_to(b, inst.args[0], ty, suffix, siblings)?;
        return Some(b.emit_derived(inst.op, &inst.args.clone(), inst.ty));
    };
    let global = *siblings.entry((owner, ty)).or_insert_with(|| {
        let arrays = replace_innermost(b.module, b.module.global_type(owner), ty);
        let original = &b.module.globals[owner];
        let name = Symbol::new(&format!("{}_{suffix}", original.name.as_str()));
        let parameter = original.parameter.as_ref().map(|parameter| Parameter {
            owner: parameter.owner,
            placement: Placement { slot: parameter.placement.second_slot, ..Default::default() },
        });
        let global = b.module.add_global(name, arrays, AddressSpace::Handle, original.span);
        b.module.globals[global].parameter = parameter;
        global
    });
    Some(Value::Global(global))
}

fn replace_innermost(module: &mut Module, ty: Type, innermost: Type) -> Type {
    match module.types.kind(ty) {
        TypeKind::Array(element, length) => {
            let element = replace_innermost(module, element, innermost);
            module.types.intern(TypeKind::Array(element, length))
        }
        TypeKind::Pointer(pointer) => {
            let pointee = replace_innermost(module, pointer.pointee, innermost);
            module.types.pointer(pointee, pointer.space, pointer.layout)
        }
        _ => innermost,
    }
}

fn uncombined(module: &mut Module, ty: Type) -> Type {
    match module.types.kind(module.types.innermost(module.types.pointee(ty))) {
        TypeKind::Texture(texture) if texture.combined => {
            let plain = module.types.intern(TypeKind::Texture(Texture { combined: false, ..texture }));
            replace_innermost(module, ty, plain)
        }
        _ => ty,
    }
}
