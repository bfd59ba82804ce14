//! Takes resources out of structs and constant buffers, and drops what is empty.

mod functions;
mod shapes;
mod statics;

use crate::passes::resources::uniforms::DATA_IS_IN_BUFFERS;
use crate::passes::simplify::SIMPLIFIED;
use crate::passes::simplify::dead_code;
use crate::passes::{Context, Fact, Pass, Test, simplify};
use shapes::Shapes;
use slang_base::lists::*;
use slang_base::{Map, Symbol};
use slang_ir::analysis::Effects;
use slang_ir::{
    AddressSpace, Annotations, BufferKind, Global, GlobalId, Initializer, Module, Parameter, Placement, Type, TypeKind,
    Value,
};

/// What becomes of a `ParameterBlock`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    /// A constant buffer, and its resources beside it.
    Split,
    /// It stays whole, as a Metal argument buffer.
    Keep,
}

pub const PASS: Pass =
    Pass::new("split resources", run).needs(&[DATA_IS_IN_BUFFERS, SIMPLIFIED]).leaves(&[RESOURCES_STAND_ALONE]);

pub const RESOURCES_STAND_ALONE: Fact = Fact {
    claim: "each shader parameter is a resource or an array of them, and no other global holds one",
    test: Test::NoGlobal(is_mixed),
};

fn run(cx: &mut Context) {
    statics::localize(cx);
    let module = &mut cx.module;
    let Some(shapes) = Shapes::split(module, cx.abilities.parameter_blocks) else { return };
    let globals = split_globals(module, &shapes);
    renumber_varyings(module, &shapes);
    let mut effects = Effects::default();
    for id in cx.module.reachable() {
        if functions::split(cx, id, &shapes, &globals) {
            simplify::in_function(cx, id, &[], &mut effects);
        }
    }
    dead_code::prune(&mut cx.module);
}

fn is_mixed(cx: &Context, global: GlobalId) -> bool {
    let types = &cx.module.types;
    let ty = cx.module.global_type(global);
    match cx.module.global_space(global) {
        AddressSpace::Handle => !types.is_resource(types.innermost(ty)),
        AddressSpace::Private => types.holds_resource(ty),
        _ => false,
    }
}

/// Gives the pieces of each global that comes apart.
fn split_globals(module: &mut Module, shapes: &Shapes) -> Map<Value, Vec<Value>> {
    let mut pieces = Map::default();
    for id in module.globals.handles() {
        if let Initializer::Constant(value) = module.globals[id].initializer {
            module.globals[id].initializer = Initializer::Constant(shapes.constant(module, value));
        }
        if !shapes.comes_apart(&module.types, module.globals[id].pointer) {
            continue;
        }
        let (global, ty) = (module.globals[id].clone(), module.global_type(id));
        let shape = shapes.of(&module.types, ty);
        let mut members = Vec::new();
        let placement = module.globals[id].parameter.take().map(|parameter| parameter.placement).unwrap_or_default();
        // A loose parameter keeps its own name, though it has become a field.
        let name = if global.annotations.gathers_loose_data { "" } else { global.name.as_str() };
        list_members(module, shapes, ty, &placement, name, &global.annotations, &mut members);
        let mut values: Vec<Value> = shape.has_data.then_some(Value::Global(id)).into_iter().into_vec();
        for (resource, member) in shape.resources.into_iter().zip(members) {
            let owner = global.parameter.as_ref().and_then(|parameter| parameter.owner);
            let piece = Global {
                name: if member.name.is_empty() { global.name } else { Symbol::new(&member.name) },
                module: global.module,
                pointer: module.types.pointer(resource, module.global_space(id), None),
                initializer: Initializer::None,
                parameter: Some(Parameter { owner, placement: member.placement })
                    .filter(|_| global.parameter.is_some()),
                annotations: member.annotations,
                span: global.span,
            };
            values.push(Value::Global(module.globals.push(piece)));
        }
        pieces.insert(Value::Global(id), values);
    }
    pieces
}

/// What one resource of a parameter keeps when it becomes a parameter of its own.
struct Member {
    name: String,
    placement: Placement,
    annotations: Annotations,
}

/// Lists each resource of `ty`, in the order of its shape.
fn list_members(
    module: &Module,
    shapes: &Shapes,
    ty: Type,
    placement: &Placement,
    name: &str,
    annotations: &Annotations,
    members: &mut Vec<Member>,
) {
    if shapes.of(&module.types, ty).resources.is_empty() {
        return;
    }
    let unplaced = Placement::default();
    let part = |index: usize| placement.parts.get(index).unwrap_or(&unplaced);
    let itself = || Member { name: name.into(), placement: placement.clone(), annotations: annotations.clone() };
    let ty = module.types.innermost(ty);
    match module.types.kind(ty) {
        TypeKind::Struct(_) => {
            for (index, field) in shapes.fields(&module.types, ty).iter().enumerate() {
                let separator = if name.is_empty() { "" } else { "_" };
                let name = format!("{name}{separator}{}", field.name.as_str());
                list_members(module, shapes, field.ty, part(index), &name, &field.annotations, members);
            }
        }
        TypeKind::Buffer(buffer) if buffer.kind.holds_parameters() && !shapes.is_kept(buffer) => {
            members.push_all(shapes.of(&module.types, buffer.element).has_data.then(itself));
            let first = members.len();
            list_members(module, shapes, buffer.element, part(0), name, annotations, members);
            if buffer.kind == BufferKind::ParameterBlock {
                members[first..].iter_mut().for_each(|member| member.annotations.was_in_block = true);
            }
        }
        _ => members.push(itself()),
    }
}

/// The paths of varyings skip the fields that are gone.
fn renumber_varyings(module: &mut Module, shapes: &Shapes) {
    let mut interfaces = std::mem::take(&mut module.interfaces);
    for interface in &mut interfaces {
        for varying in &mut interface.varyings {
            let Some(&(_, whole)) = interface.wholes.iter().find(|whole| whole.0 == varying.origin) else { continue };
            let mut ty = module.global_type(whole);
            if let TypeKind::Stream { vertex, .. } = module.types.kind(ty) {
                ty = vertex;
            } else if varying.arrayed.is_some() {
                ty = module.types.element(ty).unwrap_or(ty);
            }
            for index in &mut varying.path {
                let Some(field) = shapes.fields(&module.types, ty).get(*index as usize).map(|field| field.ty) else {
                    ty = module.types.part(ty, *index);
                    continue;
                };
                *index = shapes.locate(ty, *index).0;
                ty = field;
            }
        }
    }
    module.interfaces = interfaces;
}
