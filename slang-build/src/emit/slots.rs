//! The type of each parameter block and of the loose globals, whose constants say where everything is bound.

use slang_base::lists::*;
use slang_compiler::reflect::{Access, BufferKind, Reflection, Type};

use super::{Generator, put};
use crate::config::Target;
use crate::items::{Key, Owner};
use crate::model::Contents;
use crate::model::resources::{Group, Resource, Resources, Source};
use crate::names::{doc, pascal_case};

pub fn register_class(ty: &Type) -> char {
    let by_access = |access| if access == Access::Read { 't' } else { 'u' };
    match *ty {
        Type::Buffer { kind, access, .. } => match kind {
            BufferKind::Texture => 't',
            BufferKind::Structured | BufferKind::ByteAddress => by_access(access),
            BufferKind::Storage | BufferKind::Append | BufferKind::Consume => 'u',
            _ => 'b',
        },
        Type::Texture(texture) => by_access(texture.access),
        Type::Sampler { .. } => 's',
        _ => 't',
    }
}

/// The type and the value of the constant that says where a resource is bound.
fn slot_constant(target: Target, resource: &Resource) -> (&'static str, String) {
    let (index, space) = (resource.slot.index, resource.slot.space);
    let metal = |case: &str| ("support::MetalSlot", format!("support::MetalSlot::{case}({index})"));
    match (target, &resource.ty) {
        (Target::Hlsl, _) => {
            let class = register_class(&resource.ty);
            ("support::Register", format!("support::Register {{ class: '{class}', index: {index}, space: {space} }}"))
        }
        (Target::Msl, _) if resource.count.is_unbounded() => metal("Buffer"),
        (Target::Msl, Type::Texture(_)) => metal("Texture"),
        (Target::Msl, Type::Sampler { .. }) => metal("Sampler"),
        (Target::Msl, _) => metal("Buffer"),
        _ => ("u32", index.to_string()),
    }
}

impl Generator<'_> {
    /// Defines the mirrors of all buffers and pushed data, whether or not any glue names them.
    pub(super) fn data_types(&mut self, reflection: &Reflection, resources: &Resources) {
        let mut buffers = Vec::new();
        for group in &resources.groups {
            buffers.push_all(group.resources.iter().map(|resource| &resource.ty));
            if let (Source::Block(block), Some(_), true) = (group.source, group.argument_slot, self.config.metal) {
                buffers.push(&reflection.blocks[block].ty);
            }
        }
        buffers.push_all(resources.pushed.iter().map(|pushed| &pushed.ty));
        for contents in buffers.into_iter().filter_map(Contents::of) {
            self.buffer_mirror(reflection, contents);
            contents.tail(reflection).map(|tail| self.buffer_mirror(reflection, tail.items));
        }
        self.finish_pointees(reflection);
    }

    pub(super) fn block_key(&self, group: &Group) -> Key {
        self.task.key(&format!("block {}", group.name))
    }

    /// Adds one target's constants to the group's type, which the first call defines.
    pub(super) fn slots(&mut self, target: Target, group: &Group) {
        let is_block = matches!(group.source, Source::Block(_));
        let set = match target {
            Target::SpirV => Some(("SET", "The descriptor set in SPIR-V.")),
            Target::Glsl => Some(("GLSL_SET", "The descriptor set in GLSL.")),
            Target::Wgsl => Some(("GROUP", "The bind group in WGSL.")),
            Target::Hlsl => is_block.then_some(("SPACE", "The register space in HLSL.")),
            Target::Msl => None,
            _ => return,
        };
        let mut text = String::new();
        if let Some((name, about)) = set {
            put!(text, "    /// {about}\n    pub const {name}: u32 = {};", group.set());
        }
        if let Some(slot) = group.argument_slot {
            put!(text, "    /// The index of the argument buffer in MSL.");
            put!(text, "    pub const METAL_BUFFER: u32 = {};", slot.index);
        }
        let suffix = target.constant();
        for resource in &group.resources {
            let (ty, value) = slot_constant(target, resource);
            put!(text, "    /// Where `{}` is bound in {suffix}.", resource.name);
            put!(text, "    pub const {}_{suffix}: {ty} = {value};", resource.name.to_uppercase());
        }

        let usual = || format!("Where the parameter block `{}` is bound.", group.name);
        let about = doc("", &group.doc.clone().unwrap_or_else(usual));
        let name = pascal_case(&group.name) + if is_block { "Block" } else { "" };
        let key = self.define(self.block_key(group), Owner::Shader, name, |_, key| {
            format!("{about}#[derive(Clone, Copy, Debug)]\npub struct {key};\n")
        });
        put!(self.item(key).text, "\nimpl {key} {{\n{text}}}");
    }
}
