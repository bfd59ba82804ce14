//! Refuses inputs or outputs that would share a location, and structs whose locations are given only in part.

use crate::codes;
use slang_base::lists::*;
use slang_base::{Diagnostic, Diagnostics};
use slang_ir::{Binding, Field, Module, Type, TypeKind, Varying};

/// `varyings` must be within the limits on their count.
pub fn check_overlaps(module: &Module, varyings: &[Varying], diagnostics: &mut Diagnostics) {
    let mut runs: Vec<((bool, u32), u32, &Varying)> = Vec::new();
    for varying in varyings {
        if let Binding::Location { location, index } = varying.binding {
            runs.push(((varying.output, index), location, varying));
        }
    }
    slang_base::sort_by_key(&mut runs, |&(side, start, _)| (side, start));
    for pair in runs.windows(2) {
        let [(side, start, earlier), (later_side, location, later)] = *pair else { continue };
        if side == later_side && location - start < earlier.filled_locations(module) {
            let message = format!("`{}` is at location {location}, which `{}` takes already", later.name, earlier.name);
            let error = Diagnostic::error(codes::OVERLAPPING_LOCATIONS, later.span, message);
            diagnostics.push(error.with_note(earlier.span, format!("`{}` starts at location {start}", earlier.name)));
        }
    }
}

/// Within one struct, either every field that takes locations says which, or none does.
pub fn check_fields(module: &Module, ty: Type, diagnostics: &mut Diagnostics) {
    let fields = match module.types.kind(ty) {
        TypeKind::Array(element, _) | TypeKind::Patch { element, .. } | TypeKind::MeshOutput { element, .. } => {
            return check_fields(module, element, diagnostics);
        }
        TypeKind::Stream { vertex, .. } => return check_fields(module, vertex, diagnostics),
        _ => module.types.fields(ty),
    };
    let located = || fields.iter().filter(|field| takes_locations(module, field));
    let placed = located().find(|field| field.annotations.varying.location.is_some());
    // A struct that comes first, as a base does, starts at 0 whatever follows it.
    let needs_place = |(position, field): &(usize, &Field)| *position > 0 || module.types.fields(field.ty).is_empty();
    let unplaced = located()
        .enumerate()
        .filter(needs_place)
        .map(|(_, field)| field)
        .find(|field| field.annotations.varying.location.is_none());
    if let (Some(placed), Some(unplaced)) = (placed, unplaced) {
        let message = format!("`{}` needs a `[vk::location]`, since `{}` has one", unplaced.name, placed.name);
        return diagnostics.error(codes::MIXED_LOCATIONS, unplaced.span, message);
    }
    fields.iter().for_each(|field| check_fields(module, field.ty, diagnostics));
}

fn takes_locations(module: &Module, field: &Field) -> bool {
    let ty = module.types.innermost(field.ty);
    match module.types.kind(ty) {
        _ if field.annotations.semantic.is_some_and(|it| it.is_reserved() && !it.is_target()) => false,
        TypeKind::Struct(_) => module.types.fields(ty).iter().any(|field| takes_locations(module, field)),
        _ => !module.types.is_resource(ty),
    }
}
