//! Moves arrays of resources out of the bind groups in which wgpu does not allow them.
//!
//! That is any group with a uniform buffer or a dynamic offset. Each such group gets a twin that holds its arrays.

use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{Module, Placement, Slot, Type, TypeKind, Types};

use super::Class;
use super::ranges::Taken;

/// What is around a resource.
#[derive(Clone, Copy, Default)]
struct Context {
    is_in_array: bool,
    has_dynamic_offset: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Array,
    ForbidsArrays,
    Other,
}

pub fn separate(module: &mut Module, taken: &mut Taken) {
    let loose_data = module.entry_points.iter().map(|entry| entry.uniform_slot).chain([module.uniform_slot]);
    let mut forbidding: Vec<u32> = loose_data.flatten().mapped(|slot| slot.space);
    each_slot(module, &mut |role, slot| forbidding.push_all((role == Role::ForbidsArrays).then_some(slot.space)));
    let mut twins = Map::default();
    each_slot(module, &mut |role, slot| {
        if role == Role::Array && forbidding.contains(&slot.space) {
            let twin = || taken.allocate(Class::Space, Slot::default(), 1).index;
            slot.space = *twins.entry(slot.space).or_insert_with(twin);
        }
    });
}

fn each_slot(module: &mut Module, visit: &mut dyn FnMut(Role, &mut Slot)) {
    for id in module.globals.handles() {
        let ty = module.global_type(id);
        let global = &mut module.globals[id];
        let context = Context { has_dynamic_offset: global.annotations.rust.dynamic_offset, ..Context::default() };
        if let Some(parameter) = &mut global.parameter {
            walk(&module.types, ty, &mut parameter.placement, context, visit);
        }
    }
}

fn walk(types: &Types, ty: Type, placement: &mut Placement, context: Context, visit: &mut dyn FnMut(Role, &mut Slot)) {
    let role = match types.kind(ty) {
        TypeKind::Array(element, _) => {
            return walk(types, element, placement, Context { is_in_array: true, ..context }, visit);
        }
        TypeKind::Struct(_) => {
            for (field, part) in types.fields(ty).iter().zip(&mut placement.parts) {
                let has_dynamic_offset = context.has_dynamic_offset || field.annotations.rust.dynamic_offset;
                walk(types, field.ty, part, Context { has_dynamic_offset, ..context }, visit);
            }
            return;
        }
        // An array of constant buffers is one buffer in WGSL.
        TypeKind::Buffer(buffer) if buffer.kind.is_constant() => Role::ForbidsArrays,
        _ if context.is_in_array => Role::Array,
        TypeKind::Buffer(_) if context.has_dynamic_offset => Role::ForbidsArrays,
        _ => Role::Other,
    };
    placement.slot.iter_mut().chain(&mut placement.second_slot).for_each(|slot| visit(role, slot));
    if let Some(buffer) = types.as_buffer(ty) {
        let within = Context { has_dynamic_offset: false, ..context };
        placement.parts.iter_mut().for_each(|part| walk(types, buffer.element, part, within, visit));
    }
}
