//! Whether an entry point's code uses any of a parameter's slots.

use slang_codegen::usage::{EntryUsage, Resource, ResourceKind};
use slang_ir::Target;

use crate::binding::{Bound, Class};

/// `None` for a class that has no slots in the code.
pub fn is_used(target: Target, usage: &EntryUsage, bound: &Bound, class: Class) -> Option<bool> {
    let start = bound.start[class];
    let is_among = |first: u32, number: u32| number.checked_sub(first).is_some_and(|it| it < bound.footprint[class]);
    let mut resources = usage.resources.iter().map(|used| used.resource);
    match class {
        Class::Space => Some(resources.any(|resource| is_among(start.index, resource.slot.space))),
        _ if class == Class::Descriptor || class.is_register() => Some(resources.any(|resource| {
            let is_of_class = class == Class::Descriptor || register_class(target, &resource) == class;
            is_of_class && resource.slot.space == start.space && is_among(start.index, resource.slot.index)
        })),
        _ => None,
    }
}

fn register_class(target: Target, resource: &Resource) -> Class {
    let is_metal = target == Target::Msl;
    match resource.kind {
        ResourceKind::UniformBuffer { .. } => Class::Constant,
        ResourceKind::StorageBuffer { .. } | ResourceKind::AccelerationStructure if is_metal => Class::Constant,
        ResourceKind::StorageBuffer { is_writable: true, .. } => Class::Unordered,
        ResourceKind::StorageTexture { .. } if !is_metal => Class::Unordered,
        ResourceKind::Sampler { .. } => Class::Sampler,
        _ => Class::Resource,
    }
}
