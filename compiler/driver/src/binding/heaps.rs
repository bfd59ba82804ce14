//! Gives each type of resource that descriptor handles lead to a binding of its own, in the bindless set.
//!
//! slangc's heaps share one binding, which takes an extension in Vulkan and cannot be described to wgpu at all.

use slang_ir::{Buffer, BufferKind, Module, Op, Placement, Slot, Target, Type, TypeKind};

pub fn separate(module: &mut Module) {
    // These have heaps of their own, or need none.
    if matches!(module.target, Target::Hlsl | Target::Msl) {
        return;
    }
    let space = module.bindless_space;
    let mut slots = (0..).map(|index| Slot { index, space });
    for ty in resolved_types(module) {
        let takes_two = match module.types.kind(ty) {
            TypeKind::Texture(texture) => texture.combined && module.target == Target::Wgsl,
            TypeKind::Buffer(Buffer { kind, .. }) => matches!(kind, BufferKind::Append | BufferKind::Consume),
            _ => false,
        };
        let slot = slots.next();
        let second_slot = if takes_two { slots.next() } else { None };
        module.heaps.push((ty, Placement { slot, second_slot, parts: Vec::new() }));
    }
}

/// In the order of the code, each once.
fn resolved_types(module: &Module) -> Vec<Type> {
    let mut types = Vec::new();
    for (_, function) in module.functions.iter() {
        for (_, inst) in function.insts.iter().filter(|(_, inst)| inst.op == Op::ResolveHandle) {
            let is_handle = !module.types.is_resource(module.type_of(function, inst.args[0]));
            if is_handle && module.types.kind(inst.ty) != TypeKind::AccelerationStructure && !types.contains(&inst.ty) {
                types.push(inst.ty);
            }
        }
    }
    types
}
