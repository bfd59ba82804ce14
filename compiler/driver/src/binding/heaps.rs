//! Gives each type of resource that descriptor handles lead to a binding of its own, in the bindless set.
//!
//! slangc's heaps share one binding, which takes an extension in Vulkan and cannot be described to wgpu at all.

use slang_base::lists::*;
use slang_ir::{Access, Buffer, BufferKind, Module, Op, Placement, Slot, Target, Texture, Type, TypeKind};

use crate::reflect::Heap;

/// Each heap has room for a second binding, so that its own is the same on every target.
const BINDINGS_PER_HEAP: u32 = 2;

/// `listed` has the ids of the heaps that come first, whether or not this module has them.
pub fn separate(module: &mut Module, types: Vec<Type>, listed: &[String]) {
    let mut heaps = types.into_iter().mapped(|ty| (heap_of(module, ty).id, ty));
    slang_base::sort_by_key(&mut heaps, |(id, _)| id.clone());
    let mut order = listed.to_vec();
    for (id, ty) in heaps {
        let place = order.iter().position(|known| *known == id).unwrap_or_else(|| {
            order.push(id);
            order.len() - 1
        });
        let takes_two = match module.types.kind(ty) {
            TypeKind::Texture(texture) => texture.combined && module.target == Target::Wgsl,
            TypeKind::Buffer(Buffer { kind, .. }) => matches!(kind, BufferKind::Append | BufferKind::Consume),
            _ => false,
        };
        let slot = |second| Slot { index: place as u32 * BINDINGS_PER_HEAP + second, space: module.bindless_space };
        let placement = Placement { slot: Some(slot(0)), second_slot: takes_two.then(|| slot(1)), parts: Vec::new() };
        module.heaps.push((ty, placement));
    }
}

/// The types that need a heap, each once.
pub fn resolved_types(module: &Module) -> Vec<Type> {
    let mut types = Vec::new();
    // These have heaps of their own, or need none.
    if matches!(module.target, Target::Hlsl | Target::Msl) {
        return types;
    }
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

pub fn heap_of(module: &Module, resource: Type) -> Heap {
    let (name, details) = match module.types.kind(resource) {
        TypeKind::Buffer(Buffer { kind, access, element, layout }) => {
            let family = match (kind, access) {
                (BufferKind::Constant, _) => "constants",
                (_, Access::Read) => "buffers",
                _ => "rw_buffers",
            };
            let declaring = match module.types.kind(module.types.innermost(element)) {
                TypeKind::Struct(id) => module.types.structs[id].module,
                _ => None,
            };
            let rules = (layout != module.layouts.storage && layout != module.layouts.uniform).then_some(layout.rules);
            (format!("{family}_{}", element_name(module, element)), format!("{kind:?} {declaring:?} {rules:?}"))
        }
        TypeKind::Texture(texture) => {
            let Texture { access, depth, format, .. } = texture;
            (texture_name(module, texture), format!("{access:?} {depth} {format:?}"))
        }
        TypeKind::Sampler { comparison: true } => ("comparison_samplers".into(), String::new()),
        TypeKind::Sampler { comparison: false } => ("samplers".into(), String::new()),
        _ => ("acceleration_structures".into(), String::new()),
    };
    Heap { id: format!("{name} {details}"), name }
}

fn element_name(module: &Module, ty: Type) -> String {
    let types = &module.types;
    match types.kind(types.innermost(ty)) {
        TypeKind::Struct(id) => types.structs[id].name.to_string(),
        TypeKind::Vector(scalar, count) => format!("{}{count}", scalar.name()),
        _ => types.scalar_of(ty).map_or("value", |scalar| scalar.name()).to_owned(),
    }
}

fn texture_name(module: &Module, texture: Texture) -> String {
    let word = |applies: bool, word: &'static str| if applies { word } else { "" };
    let texel = Some(element_name(module, texture.texel)).filter(|texel| texel != "float4");
    [
        word(texture.access != Access::Read, "rw_"),
        word(texture.combined, "combined_"),
        "textures_",
        ["1d", "2d", "3d", "cube", "buffer", "subpass"][texture.shape as usize],
        word(texture.multisampled, "_ms"),
        word(texture.arrayed, "_array"),
        &texel.map_or(String::new(), |texel| format!("_{texel}")),
    ]
    .concat()
}
