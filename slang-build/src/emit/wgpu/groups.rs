//! Typed bind groups.

use slang_compiler::internal::ir::{Access, BufferKind, Module, Scalar, Shape, Texture, TypeKind};
use slang_compiler::internal::usage::{ResourceKind, StorageAccess};

use crate::emit::shader::Compiled;
use crate::emit::types::plain::described;
use crate::emit::{Generator, put};
use crate::items::{Key, Placeholder};
use crate::model::Use;
use crate::model::resources::{Count, Group, Resource, contents};

/// How one resource is declared, given and bound.
struct Binding {
    layout: String,
    field_type: String,
    /// A `wgpu::BindingResource`, with `$` for the field.
    resource: String,
    is_dynamic: bool,
}

fn dimension(texture: Texture) -> &'static str {
    match (texture.shape, texture.arrayed) {
        (Shape::D1 | Shape::Buffer, _) => "D1",
        (Shape::D3, _) => "D3",
        (Shape::Cube, false) => "Cube",
        (Shape::Cube, true) => "CubeArray",
        (_, false) => "D2",
        (_, true) => "D2Array",
    }
}

/// `None` for a storage texture that the code does not use, whose format nothing has settled.
///
/// `index` is the resource's place in its group.
fn texture_layout(module: &Module, resource: &Resource, index: usize, texture: Texture) -> Option<String> {
    let dimension = format!("view_dimension: wgpu::TextureViewDimension::{}", dimension(texture));
    if texture.access != Access::Read {
        let Some(ResourceKind::StorageTexture { format: Some(format), access, .. }) = resource.declared else {
            return None;
        };
        let access = match access {
            StorageAccess::Write => "WriteOnly",
            StorageAccess::ReadWrite => "ReadWrite",
            StorageAccess::Atomic => "Atomic",
        };
        return Some(format!(
            "StorageTexture {{
    access: wgpu::StorageTextureAccess::{access},
    format: wgpu::TextureFormat::{format:?},
    {dimension},
}}"
        ));
    }
    let is_never_filtered = texture.multisampled || resource.annotations.rust.unfilterable;
    let sample_type = match module.types.scalar_of(texture.texel).unwrap_or(Scalar::F32) {
        _ if texture.depth => "Depth".into(),
        scalar if scalar.is_float() && is_never_filtered => Placeholder::UnfilteredSampleType(index).to_string(),
        scalar if scalar.is_float() => Placeholder::FloatSampleType(index).to_string(),
        scalar => if scalar.is_signed() { "Sint" } else { "Uint" }.into(),
    };
    Some(format!(
        "Texture {{
    sample_type: wgpu::TextureSampleType::{sample_type},
    {dimension},
    multisampled: {},
}}",
        texture.multisampled
    ))
}

impl Generator<'_> {
    /// Defines the type of each bind group, and gives its index and that type.
    pub(super) fn bind_groups(&mut self, compiled: &Compiled) -> Vec<(u32, Key)> {
        let (mut groups, mut fields, mut calls) = (Vec::new(), String::new(), String::new());
        for group in &compiled.resources.groups {
            let resources = group.resources.iter().enumerate();
            let bindings: Vec<_> = resources.map(|(index, resource)| self.binding(compiled, resource, index)).collect();
            self.check_arrays(compiled.module, group);
            let key = self.define_group(compiled.module, group, ["Resources", "Group"], |inputs, bound| {
                group_text(group, &bindings, inputs, bound)
            });
            let (name, offsets) = (&group.name, bindings.iter().flatten().filter(|binding| binding.is_dynamic).count());
            let (parameter, argument) =
                if offsets == 0 { (String::new(), "[]") } else { (format!(", offsets: [u32; {offsets}]"), "offsets") };
            let block = self.extend_block(
                group,
                &format!(
                    "    /// Binds the group at its index.
    pub fn set(pass: &mut impl support::Pass, group: &{key}{parameter}) {{
        pass.bind(Self::GROUP, group.raw(), &{argument});
    }}
"
                ),
            );
            if offsets == 0 {
                put!(fields, "    /// Group {}.\n    pub {name}: &'a {key},", group.set());
                put!(calls, "        {block}::set(pass, self.{name});");
            } else {
                put!(
                    fields,
                    "    /// Group {}, and its dynamic offsets.\n    pub {name}: (&'a {key}, [u32; {offsets}]),",
                    group.set()
                );
                put!(calls, "        {block}::set(pass, self.{name}.0, self.{name}.1);");
            }
            groups.push((group.set(), key));
        }
        if !groups.is_empty() {
            self.define_own("BindGroups", |_, key| {
                format!(
                    "/// Every bind group of the shader.
#[derive(Clone, Copy, Debug)]
pub struct {key}<'a> {{
{fields}}}

impl {key}<'_> {{
    /// Binds each group at its index.
    pub fn set(&self, pass: &mut impl support::Pass) {{
{calls}    }}
}}"
                )
            });
        }
        groups
    }

    /// Warns of a bind group that wgpu will refuse to create.
    fn check_arrays(&mut self, module: &Module, group: &Group) {
        let is_uniform =
            |it: &Resource| matches!(it.kind, TypeKind::Buffer(buffer) if contents(buffer, None).1 == Use::Uniform);
        let mut resources = group.resources.iter();
        let array = resources.clone().find(|it| it.count != Count::One);
        let other = resources.find(|it| is_uniform(it) || it.annotations.rust.dynamic_offset);
        let Some((array, other)) = array.zip(other) else { return };
        let span = array.span.or(module.functions[module.entry_points[0].function].span);
        let message = format!(
            "wgpu allows no uniform buffer or dynamic offset, such as `{}`, in a bind group with the array `{}`; \
             give the array a `ParameterBlock` of its own",
            other.name, array.name
        );
        self.diagnostics.warning(crate::error::CODE, span, message);
    }

    /// `None` for a resource that needs no binding.
    fn binding(&mut self, compiled: &Compiled, resource: &Resource, index: usize) -> Option<Binding> {
        let (layout, ty, variant) = match resource.kind {
            TypeKind::Buffer(_) => return self.buffer_binding(compiled.module, resource),
            TypeKind::Texture(texture) => {
                (texture_layout(compiled.module, resource, index, texture)?, "TextureView", "TextureView")
            }
            TypeKind::Sampler { comparison } => {
                // The sampler of a combined texture compares if the code of any shader does.
                let compares = if comparison { "true".into() } else { Placeholder::IsCompared(index).to_string() };
                let filters = !resource.annotations.rust.unfilterable;
                (format!("Sampler(support::sampler_type({compares}, {filters}))"), "Sampler", "Sampler")
            }
            _ => ("AccelerationStructure { vertex_return: false }".into(), "Tlas", "AccelerationStructure"),
        };
        let variant = format!("{variant}{}($)", if resource.count == Count::One { "" } else { "Array" });
        Some(Binding {
            layout,
            field_type: resource.count.of(&format!("&'a wgpu::{ty}")),
            resource: variant,
            is_dynamic: false,
        })
    }

    fn buffer_binding(&mut self, module: &Module, resource: &Resource) -> Option<Binding> {
        let TypeKind::Buffer(buffer) = resource.kind else { return None };
        let (data, usage) = contents(buffer, resource.annotations.enumeration);
        let mirror = self.buffer_mirror(module, data, usage)?;
        let is_uniform = matches!(buffer.kind, BufferKind::Constant | BufferKind::ParameterBlock);
        let is_dynamic = resource.annotations.rust.dynamic_offset && resource.count == Count::One;
        let is_read_only = buffer.access == Access::Read;
        let ty = if is_uniform { "Uniform".into() } else { format!("Storage {{ read_only: {is_read_only} }}") };
        let size = if is_uniform { format!("wgpu::BufferSize::new({})", mirror.size) } else { "None".into() };
        let layout = format!(
            "Buffer {{
    ty: wgpu::BufferBindingType::{ty},
    has_dynamic_offset: {is_dynamic},
    min_binding_size: {size},
}}"
        );
        let typed = |wrapper: &str| format!("&'a support::{wrapper}<{}>", mirror.name);
        let (field_type, value) = match (is_dynamic, is_uniform) {
            (true, true) => (typed("DynamicBuffer"), "Buffer($.binding())"),
            (true, false) => ("wgpu::BufferBinding<'a>".into(), "Buffer($)"),
            _ => (
                resource.count.of(&typed(if is_uniform { "UniformBuffer" } else { "ArrayBuffer" })),
                match resource.count {
                    Count::One => "Buffer($.raw().as_entire_buffer_binding())",
                    _ => "BufferArray(&support::whole_buffers($.iter().map(|buffer| buffer.raw())))",
                },
            ),
        };
        Some(Binding { layout, field_type, resource: value.into(), is_dynamic })
    }
}

fn group_text(group: &Group, bindings: &[Option<Binding>], inputs: Key, bound: Key) -> [String; 2] {
    let (mut fields, mut layouts, mut entries) = (String::new(), String::new(), String::new());
    for (index, (resource, binding)) in group.resources.iter().zip(bindings).enumerate() {
        let (Some(binding), name, slot) = (binding, &resource.name, resource.slot.index) else { continue };
        let count = if resource.count == Count::One {
            "None".into()
        } else {
            format!("core::num::NonZeroU32::new({})", resource.count.descriptors())
        };
        put!(fields, "{}    pub {name}: {},", described("    ", &resource.annotations, name), binding.field_type);
        put!(
            layouts,
            "        wgpu::BindGroupLayoutEntry {{\n            binding: {slot},\n            visibility: {},",
            Placeholder::WgpuStages(index)
        );
        put!(
            layouts,
            "            ty: wgpu::BindingType::{},\n            count: {count},\n        }},",
            binding.layout.replace('\n', "\n            ")
        );
        let value = binding.resource.replace('$', &format!("resources.{name}"));
        put!(entries, "                wgpu::BindGroupEntry {{\n                    binding: {slot},");
        put!(entries, "                    resource: wgpu::BindingResource::{value},\n                }},");
    }
    let (lifetime, any) = if fields.is_empty() { ("", "") } else { ("<'a>", "<'_>") };
    let inputs_text = format!(
        "/// What a `{bound}` is made from.\n#[derive(Clone, Debug)]\npub struct {inputs}{lifetime} {{\n{fields}}}"
    );
    let bound_text = format!(
        "/// A bind group that every shader with these parameters can use.
#[derive(Clone, Debug)]
pub struct {bound}(wgpu::BindGroup);

impl {bound} {{
    /// Each is visible to the stages that use it, in any of those shaders.
    pub const LAYOUT_ENTRIES: &'static [wgpu::BindGroupLayoutEntry] = &[
{layouts}    ];

    /// Creates the layout. wgpu treats equal layouts as one.
    pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {{
        let (label, entries) = (Some(\"{bound}\"), Self::LAYOUT_ENTRIES);
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {{ label, entries }})
    }}

    /// Creates the bind group.
    pub fn new(device: &wgpu::Device, resources: {inputs}{any}) -> Self {{
        Self(device.create_bind_group(&wgpu::BindGroupDescriptor {{
            label: Some(\"{bound}\"),
            layout: &Self::layout(device),
            entries: &[
{entries}            ],
        }}))
    }}

    /// The untyped bind group.
    pub fn raw(&self) -> &wgpu::BindGroup {{
        &self.0
    }}
}}"
    );
    [inputs_text, bound_text]
}
