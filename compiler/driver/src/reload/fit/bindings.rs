//! Whether the host's layouts and bind groups serve the new code.

use super::data::Place;
use super::{Comparison, predecessor};
use crate::Target;
use crate::reflect::{
    Binding, BufferKind, EntryPoint, Feature, Reflection, Resource, ResourceKind, ResourceUse, SampleType, Slot, Type,
};
use crate::reload::BindingUse;

fn slot_name(slot: Option<Slot>) -> String {
    slot.map_or("the push constants".into(), |slot| format!("binding {} of set {}", slot.index, slot.space))
}

fn is_same_resource(left: &Resource, right: &Resource) -> bool {
    left.slot == right.slot && std::mem::discriminant(&left.kind) == std::mem::discriminant(&right.kind)
}

fn is_compared(kind: ResourceKind) -> bool {
    matches!(
        kind,
        ResourceKind::SampledTexture { sample_type: SampleType::Depth, .. }
            | ResourceKind::Sampler { comparison: true }
    )
}

fn is_used(binding: &Binding, reflection: &Reflection) -> bool {
    let uses = |entry: &EntryPoint| match binding.ty {
        Type::Buffer { kind: BufferKind::PushConstant, .. } if binding.slot.is_none() => pushes(entry),
        Type::Buffer { kind: BufferKind::ShaderRecord, .. } if binding.slot.is_none() => true,
        _ => entry.resources.iter().any(|used| binding.declares(&used.resource)),
    };
    reflection.entry_points.iter().any(uses)
}

fn pushes(entry: &EntryPoint) -> bool {
    entry.features.contains(&Feature::PushConstants)
}

impl Comparison<'_> {
    /// The declarations, whichever entry point uses them.
    pub(super) fn bindings(&mut self) {
        let lists = [&self.old.bindings[..], &self.new.bindings[..]];
        for new in lists[1] {
            let name = &new.name;
            let is_in_place = |old: &Binding| old.slot == new.slot;
            let Some(old) = predecessor(new, lists, |binding| &binding.name, is_in_place) else {
                if is_used(new, self.new) {
                    self.refuse(format!("`{name}` is new, so the program binds nothing to it"));
                }
                continue;
            };
            if (old.slot, old.second_slot) != (new.slot, new.second_slot) && is_used(new, self.new) {
                self.refuse(format!("`{name}` has moved from {} to {}", slot_name(old.slot), slot_name(new.slot)));
            }
            if old.count != new.count {
                self.refuse(format!("the length of `{name}` has changed"));
            }
            if old.rust != new.rust {
                self.refuse(format!("the `[rust::…]` attributes of `{name}` have changed"));
            }
            self.types(&Place::named(name), &old.ty, &new.ty);
        }
    }

    /// What one entry point uses, against what the layouts show it.
    pub(super) fn uses(&mut self, old: &EntryPoint, new: &EntryPoint) {
        new.resources.iter().for_each(|used| self.use_of(old, used));
        // wgpu shows immediate data to all stages, and Vulkan a range to those that it names.
        let shares_range = |other: &&EntryPoint| self.new.target == Target::Wgsl || other.stage == old.stage;
        let is_shown = match self.host.has_layout_for_each_entry_point {
            true => pushes(old),
            false => self.old.entry_points.iter().filter(shares_range).any(pushes),
        };
        if pushes(new) && !is_shown {
            self.refuse(format!("`{}` uses push constants, which its layout does not show it", new.name));
        }
    }

    fn use_of(&mut self, entry: &EntryPoint, used: &ResourceUse) {
        let resource = &used.resource;
        let binding = self.new.bindings.iter().find(|binding| binding.declares(resource));
        let name = binding.map_or_else(|| slot_name(Some(resource.slot)), |binding| format!("`{}`", binding.name));
        let (mut allowed, old_kind) = self.allowed(resource);
        let is_here =
            |it: &&(String, Target, Slot, _)| (&it.0, it.1, it.2) == (&entry.name, self.old.target, resource.slot);
        let is_shown = match self.host.shown.iter().find(is_here) {
            _ if !self.host.has_layout_for_each_entry_point => allowed.stages.contains(&entry.stage),
            Some((.., own)) => {
                allowed = own.clone();
                true
            }
            None => entry.resources.iter().any(|old| is_same_resource(&old.resource, resource)),
        };
        if !is_shown {
            return self.refuse(format!("`{}` uses {name}, which its layout does not show it", entry.name));
        }
        // Only WebGPU's layouts say how a texture is used.
        if self.new.target != Target::Wgsl {
            return;
        }
        let is_texture = matches!(resource.kind, ResourceKind::SampledTexture { .. });
        match (is_compared(resource.kind), allowed.is_compared) {
            (true, false) => self.refuse(format!("{name} is used in comparisons, which its layout is not for")),
            (false, true) => self.refuse(format!("{name} is no longer used in comparisons, which its layout is for")),
            (false, false) if is_texture && used.operations.samples && !allowed.is_sampled => {
                self.refuse(format!("a sampler reads {name}, which its layout has as unfilterable"));
            }
            _ => {}
        }
        let mut old_uses = self.old.entry_points.iter().flat_map(|entry| &entry.resources);
        if used.operations.gathers_integers
            && !old_uses.any(|old| is_same_resource(&old.resource, resource) && old.operations.gathers_integers)
        {
            self.refuse(format!("{name} gathers integers, and its layout has it as filtering"));
        }
        if matches!(resource.kind, ResourceKind::StorageTexture { .. }) && old_kind != Some(resource.kind) {
            self.refuse(format!("{name} needs another access or format than its layout has"));
        }
    }

    /// What the layouts allow at a resource's slot, and what the old code declared there.
    fn allowed(&self, resource: &Resource) -> (BindingUse, Option<ResourceKind>) {
        let is_here = |(target, slot, _): &&(Target, Slot, _)| (*target, *slot) == (self.old.target, resource.slot);
        let shared = self.host.layouts.iter().find(is_here);
        let mut allowed = shared.map(|(.., allowed)| allowed.clone()).unwrap_or_default();
        let mut kind = None;
        for entry in &self.old.entry_points {
            for used in entry.resources.iter().filter(|used| is_same_resource(&used.resource, resource)) {
                allowed.stages.push(entry.stage);
                allowed.is_sampled |= used.operations.samples;
                allowed.is_compared = is_compared(used.resource.kind);
                kind = Some(used.resource.kind);
            }
        }
        (allowed, kind)
    }
}
