//! Refuses the offsets of `[vk::offset]` and `packoffset` that no target could keep.

use slang_base::lists::*;
use slang_base::{Diagnostics, Set};
use slang_ir::layout::{Layout, Rules};
use slang_ir::{AddressSpace, Field, Module, Type, TypeKind};

use crate::codes;

pub fn check(module: &Module, diagnostics: &mut Diagnostics) {
    let has_offset = |field: &Field| field.annotations.offset.is_some();
    if !module.types.structs.iter().any(|(_, definition)| definition.fields.iter().any(has_offset)) {
        return;
    }
    let mut pending: Vec<(Type, Layout)> = Vec::new();
    for kind in module.types.kinds() {
        match kind {
            TypeKind::Buffer(buffer) => pending.push((buffer.element, buffer.layout)),
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device => {
                pending.push((pointer.pointee, pointer.layout.unwrap_or(module.layouts.pointer)));
            }
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Handle => {
                pending.push((pointer.pointee, module.layouts.uniform))
            }
            _ => {}
        }
    }
    let mut seen = Set::default();
    while let Some((ty, layout)) = pending.pop() {
        let fields = module.types.fields(module.types.innermost(ty));
        if !seen.insert((ty, layout)) {
            continue;
        }
        pending.push_all(fields.iter().map(|field| (field.ty, layout.within(field))));
        if fields.iter().any(has_offset)
            && let Some((field, problem)) = find_fault(module, fields, layout)
        {
            return diagnostics.error(codes::BAD_OFFSET, field.span, format!("`{}` {problem}", field.name));
        }
    }
}

fn find_fault<'a>(module: &Module, fields: &'a [Field], layout: Layout) -> Option<(&'a Field, String)> {
    let mut placed: Vec<(u32, &Field)> = layout.fields(module, fields).offsets.into_iter().zip(fields).into_vec();
    slang_base::sort_by_key(&mut placed, |&(offset, _)| offset);
    let mut earlier: Option<(u32, &Field)> = None;
    for (offset, field) in placed {
        let mut extent = layout.within(field).extent(module, field.ty);
        if extent.size == 0 {
            continue;
        }
        // A vector may lie wherever its elements may, within one register of 16 bytes.
        if let TypeKind::Vector(scalar, _) = module.types.kind(field.ty)
            && (offset % 16 + extent.size <= 16 || matches!(layout.rules, Rules::Metal | Rules::MetalArgument))
        {
            extent.align = layout.extent(module, Type::scalar(scalar)).align;
        }
        if offset % extent.align != 0 {
            return Some((field, format!("cannot start at byte {offset}, which is no multiple of {}", extent.align)));
        }
        if let Some((end, other)) = earlier.filter(|&(end, _)| end > offset) {
            return Some((field, format!("starts at byte {offset}, but `{}` runs to byte {end}", other.name)));
        }
        earlier = Some((offset.saturating_add(layout.within(field).occupied(module, field.ty)), field));
    }
    None
}
