//! The type of each parameter block and of the loose globals, whose constants say where everything is bound.

use slang_compiler::internal::ir::{Access, BufferKind, Module, TypeKind};

use super::shader::Compiled;
use super::{Generator, put};
use crate::config::Target;
use crate::items::Key;
use crate::model::BindingUse;
use crate::model::Data;
use crate::model::Use;
use crate::model::resources::{Group, Resource, Resources, contents};
use crate::names::{doc, pascal_case};

fn type_name(group: &Group) -> String {
    pascal_case(&group.name) + if group.element.is_some() { "Block" } else { "" }
}

fn register_class(resource: &Resource) -> char {
    let by_access = |access| if access == Access::Read { 't' } else { 'u' };
    match resource.kind {
        TypeKind::Buffer(buffer) => match buffer.kind {
            BufferKind::Texture => 't',
            BufferKind::Structured | BufferKind::ByteAddress => by_access(buffer.access),
            BufferKind::Storage | BufferKind::Append | BufferKind::Consume => 'u',
            _ => 'b',
        },
        TypeKind::Texture(texture) => by_access(texture.access),
        TypeKind::Sampler { .. } => 's',
        _ => 't',
    }
}

impl Generator<'_> {
    /// Defines the mirrors of all buffers and pushed data, whether or not any glue names them.
    pub(super) fn data_types(&mut self, module: &Module, resources: &Resources) {
        for group in &resources.groups {
            for resource in &group.resources {
                if let TypeKind::Buffer(buffer) = resource.kind {
                    let (data, usage) = contents(buffer, resource.annotations.enumeration);
                    self.buffer_mirror(module, data, usage);
                }
            }
            if let (Some(buffer), Some(_), true) = (group.element, group.argument_slot, self.config.metal) {
                self.buffer_mirror(module, Data::new(buffer.element, buffer.layout), Use::of_block(buffer.layout));
            }
        }
        for pushed in &resources.pushed {
            self.buffer_mirror(module, pushed.data, Use::Push);
        }
        self.finish_pointees(module);
    }

    /// Refuses two blocks of push constants that different stages of a pipeline would read from the same bytes.
    pub(super) fn check_pushed(&mut self, compiled: &Compiled) {
        let blocks = &compiled.resources.pushed;
        for (index, later) in blocks.iter().enumerate() {
            if let Some(earlier) = blocks[..index].iter().find(|earlier| earlier.collides_with(later)) {
                let message = format!(
                    "the push constants `{}` and `{}` are read by different stages from the same bytes; \
                     put `[vk::offset({})]` on the first field of `{1}`",
                    earlier.name,
                    later.name,
                    earlier.bytes.end.next_multiple_of(16)
                );
                self.error(later.span, message);
            }
        }
    }

    /// Adds an `impl` block to the group's type, which the first call defines.
    pub(super) fn extend_block(&mut self, group: &Group, members: &str) -> Key {
        let about =
            group.doc.clone().unwrap_or_else(|| format!("Where the parameter block `{}` is bound.", group.name));
        let about = doc("", &about);
        let key = self.own_key(&format!("block {}", group.name));
        self.define(key, crate::items::Owner::Shader, type_name(group), |_, key| {
            format!("{about}#[derive(Clone, Copy, Debug)]\npub struct {key};\n")
        });
        put!(self.items[self.defined[&key]].text, "\nimpl {key} {{\n{members}}}");
        key
    }

    pub(super) fn slots(&mut self, target: Target, group: &Group) {
        let mut text = String::new();
        let (suffix, set) = match target {
            Target::SpirV => ("SPIRV", Some(("SET", "The descriptor set in SPIR-V."))),
            Target::Glsl => ("GLSL", Some(("GLSL_SET", "The descriptor set in GLSL."))),
            Target::Wgsl => ("WGSL", Some(("GROUP", "The bind group in WGSL."))),
            Target::Hlsl => ("HLSL", group.element.map(|_| ("SPACE", "The register space in HLSL."))),
            Target::Msl => ("MSL", None),
            _ => return,
        };
        if let Some((name, about)) = set {
            put!(text, "    /// {about}\n    pub const {name}: u32 = {};", group.set());
        }
        if let Some(slot) = group.argument_slot {
            put!(
                text,
                "    /// The index of the argument buffer in MSL.\n    pub const METAL_BUFFER: u32 = {};",
                slot.index
            );
        }
        for resource in &group.resources {
            let index = resource.slot.index;
            let (ty, value) = match (target, resource.kind) {
                (Target::Hlsl, _) => {
                    let (class, space) = (register_class(resource), resource.slot.space);
                    (
                        "support::Register",
                        format!("support::Register {{ class: '{class}', index: {index}, space: {space} }}"),
                    )
                }
                (Target::Msl, TypeKind::Texture(_)) => {
                    ("support::MetalSlot", format!("support::MetalSlot::Texture({index})"))
                }
                (Target::Msl, TypeKind::Sampler { .. }) => {
                    ("support::MetalSlot", format!("support::MetalSlot::Sampler({index})"))
                }
                (Target::Msl, _) => ("support::MetalSlot", format!("support::MetalSlot::Buffer({index})")),
                _ => ("u32", index.to_string()),
            };
            let name = &resource.name;
            put!(
                text,
                "    /// Where `{name}` is bound in {suffix}.\n    pub const {}_{suffix}: {ty} = {value};",
                name.to_ascii_uppercase()
            );
        }
        self.extend_block(group, &text);
    }

    /// Defines the pair of items through which an API binds a group: the resources, and what holds them once bound.
    /// Shaders share the pair if they write the same text for it. `write` is given the keys of the two.
    pub(super) fn define_group(
        &mut self,
        module: &Module,
        group: &Group,
        suffixes: [&str; 2],
        write: impl Fn(Key, Key) -> [String; 2],
    ) -> Key {
        let definition = group.element.and_then(|buffer| match module.types.kind(buffer.element) {
            TypeKind::Struct(id) => Some(&module.types.structs[id]),
            _ => None,
        });
        let stem = pascal_case(definition.map_or(&group.name, |definition| definition.name.as_str()));
        let owner = self.owner_of(definition.map(|definition| definition.span).unwrap_or_default());
        // Two blocks of one type are one group, unless this very shader compares a texture of only one of them.
        let mut shape = write(Key(0), Key(0)).concat();
        let key_of = |shape: &str, suffix| Key::of(&format!("{owner:?} {stem}{suffix} {shape}"));
        while let Some(&known) = self.defined.get(&key_of(&shape, suffixes[1])) {
            let mut uses = self.items[known].bindings.iter().zip(&group.resources);
            if uses.all(|(used, resource)| used.agrees_with(resource.usage)) {
                break;
            }
            shape.push('\'');
        }
        let [inputs, bound] = suffixes.map(|suffix| key_of(&shape, suffix));
        for ((key, suffix), text) in [inputs, bound].into_iter().zip(suffixes).zip(write(inputs, bound)) {
            self.define(key, owner.clone(), format!("{stem}{suffix}"), |_, _| text);
        }
        let bindings = &mut self.items[self.defined[&bound]].bindings;
        bindings.resize(group.resources.len(), BindingUse::default());
        bindings.iter_mut().zip(&group.resources).for_each(|(used, resource)| used.add(resource.usage));
        bound
    }
}
