//! The declarations of buffers, textures and samplers.

use super::extensions::{is_before_naga, is_browser};
use super::textures::{storage_texture_type, texture_type};
use crate::print::{Printer, Subject};
use crate::usage::{Resource, ResourceKind};
use slang_ir::{Access, Buffer, BufferKind, GlobalId, Length, Texture, Type, TypeKind};

/// `usage` is `None` for push constants, which have no binding.
pub fn declare(p: &mut Printer, id: GlobalId, usage: Option<Resource>) {
    let name = p.name_global(id);
    let (resource, lengths) = p.peel_arrays(p.module.global_type(id));
    let (space, element) = match (p.module.types.kind(resource), usage.map(|it| it.kind)) {
        (TypeKind::Buffer(buffer), _) => {
            (buffer_space(p, buffer, usage.is_some()), buffer_contents(p, id, buffer, !lengths.is_empty()))
        }
        (TypeKind::Texture(texture), Some(ResourceKind::StorageTexture { format, access, .. })) => {
            ("", storage_texture_type(p, texture, format, access))
        }
        (TypeKind::Texture(texture), _) => {
            ("", texture_type(p, Texture { depth: usage.map_or(texture.depth, Resource::is_depth_texture), ..texture }))
        }
        _ => ("", p.type_name(resource)),
    };
    let type_name = match lengths[..] {
        [] => element,
        [Length::Unbounded] => format!("binding_array<{element}>"),
        [length] => format!("binding_array<{element}, {}>", p.length(length)),
        _ => p.lacks_word("arrays of arrays of resources"),
    };
    let slot = p.module.slot_of(id);
    let binding = slot.map(|slot| super::linking::binding(p, slot)).unwrap_or_default();
    let coherence = coherence(p, id, resource);
    p.line(format!("{binding}{coherence}var{space} {name}: {type_name};"));
}

fn coherence(p: &mut Printer, id: GlobalId, resource: Type) -> &'static str {
    match p.module.types.kind(resource) {
        _ if !p.module.globals[id].annotations.memory.coherent => {}
        TypeKind::Buffer(Buffer { access: Access::Read, .. })
        | TypeKind::Texture(Texture { access: Access::Read, .. }) => {}
        // It takes a feature of the device, which only the glue for a known version would ask for.
        TypeKind::Buffer(_) if !is_browser(p) && p.options.naga_version >= Some(29) => return "@coherent ",
        _ => p.ignores("`globallycoherent` here: only atomics are sure to reach other workgroups"),
    }
    ""
}

fn buffer_space(p: &Printer, buffer: Buffer, has_binding: bool) -> &'static str {
    match buffer.kind {
        BufferKind::PushConstant if !has_binding && is_before_naga(p, 28) => "<push_constant>",
        BufferKind::PushConstant if !has_binding => "<immediate>",
        BufferKind::Constant | BufferKind::ParameterBlock | BufferKind::PushConstant => "<uniform>",
        _ if buffer.access == Access::Read => "<storage, read>",
        _ => "<storage, read_write>",
    }
}

fn buffer_contents(p: &mut Printer, id: GlobalId, buffer: Buffer, is_in_array: bool) -> String {
    let contents = p.storage.with_atomics.get(&id).copied().unwrap_or_else(|| p.contents(TypeKind::Buffer(buffer)));
    let (kind, contents_name) = (p.module.types.kind(contents), p.type_name(contents));
    if !is_in_array || matches!(kind, TypeKind::Struct(_)) {
        return contents_name;
    }
    // Each buffer of a binding array must hold a struct.
    if let Some(global) = p.globals.get_mut(&id) {
        global.member = Some("items".to_owned());
    }
    p.helper("Items", Subject::Type(kind), |_, name| format!("struct {name} {{ items: {contents_name} }}"))
}
