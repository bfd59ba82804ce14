//! Typed bind groups.

use slang_base::lists::*;
use slang_compiler::Target;
use slang_compiler::reflect::{SampleType, Shape};

use super::Version;
use crate::emit::put;
use crate::emit::types::plain::described;
use crate::items::{Item, Key};
use crate::model::layouts::Layout;
use crate::model::{Count, Descriptor, GroupKind, Member, View};

/// A storage texture that nothing uses has no format, and so no binding.
pub fn is_bound(member: &Member) -> bool {
    !matches!(member.descriptor, Descriptor::StorageTexture { .. }) || member.format().is_some()
}

/// The struct that a layout's bind group is made from.
pub fn resources_key(layout: &Layout) -> Key {
    Key::of(&format!("resources of {}", layout.key))
}

fn dimension(view: View) -> &'static str {
    match (view.shape, view.is_array) {
        (Shape::D1 | Shape::Buffer, _) => "D1",
        (Shape::D3, _) => "D3",
        (Shape::Cube, false) => "Cube",
        (Shape::Cube, true) => "CubeArray",
        (_, false) => "D2",
        (_, true) => "D2Array",
    }
}

/// How one member is declared, given and bound.
struct Binding {
    /// A case of `wgpu::BindingType`.
    ty: String,
    /// What the type of its field does not say.
    note: Option<String>,
    /// The type that gives one resource.
    given: String,
    /// A case of `wgpu::BindingResource`.
    resource: String,
}

fn variant(name: &str, fields: &[String]) -> String {
    format!("{name} {{\n{}}}", fields.iter().mapped(|field| format!("    {field},\n")).concat())
}

/// An unfilterable binding takes every float format, so it is the choice unless some shader samples the texture.
fn texture_sample_type(member: &Member, declared: SampleType, is_unfilterable: bool) -> (&'static str, &'static str) {
    match declared {
        SampleType::Sint => ("Sint", "signed integers"),
        SampleType::Uint => ("Uint", "unsigned integers"),
        _ if declared == SampleType::Depth || member.usage.is_compared => ("Depth", "depths"),
        _ if member.usage.is_sampled && !is_unfilterable => {
            ("Float { filterable: true }", "floats that can be filtered")
        }
        _ => ("Float { filterable: false }", "floats or depths"),
    }
}

fn binding(member: &Member) -> Binding {
    let field = format!("resources.{}", member.name);
    let handle = |ty: String, note: Option<String>, given: &str, case: &str| Binding {
        ty,
        note,
        given: format!("&'a wgpu::{given}"),
        resource: format!("{case}{}({field})", if member.count == Count::One { "" } else { "Array" }),
    };
    let view_dimension = |view| format!("view_dimension: wgpu::TextureViewDimension::{}", dimension(view));
    match member.descriptor {
        Descriptor::Uniform { .. } | Descriptor::Storage { .. } => buffer_binding(member, &field),
        Descriptor::Texture { view, sample_type, is_unfilterable, .. } => {
            let (sample_type, texels) = texture_sample_type(member, sample_type, is_unfilterable);
            let sample_type = format!("sample_type: wgpu::TextureSampleType::{sample_type}");
            let ty = variant(
                "Texture",
                &[sample_type, view_dimension(view), format!("multisampled: {}", view.is_multisampled)],
            );
            let samples = if view.is_multisampled { "multisampled " } else { "" };
            handle(
                ty,
                Some(format!("A {samples}`{}` view of {texels}.", dimension(view))),
                "TextureView",
                "TextureView",
            )
        }
        Descriptor::StorageTexture { view, is_write_only, .. } => {
            let access = match is_write_only || member.usage.is_only_written {
                true => "WriteOnly",
                false if member.usage.is_only_read => "ReadOnly",
                false if member.usage.is_atomic => "Atomic",
                false => "ReadWrite",
            };
            let format = member.format().map_or(String::new(), |format| format!("{format:?}"));
            let note = format!("A `{}` view of `{format}` for `{access}` storage.", dimension(view));
            let access = format!("access: wgpu::StorageTextureAccess::{access}");
            let ty = variant(
                "StorageTexture",
                &[access, format!("format: wgpu::TextureFormat::{format}"), view_dimension(view)],
            );
            handle(ty, Some(note), "TextureView", "TextureView")
        }
        Descriptor::Sampler { is_comparison, is_unfilterable } => {
            // The sampler of a combined texture compares if the code of any shader does.
            let kind =
                match (is_comparison || member.usage.is_compared, is_unfilterable || member.usage.gathers_integers) {
                    (true, _) => "Comparison",
                    (false, true) => "NonFiltering",
                    (false, false) => "Filtering",
                };
            handle(
                format!("Sampler(wgpu::SamplerBindingType::{kind})"),
                Some(format!("A `{kind}` sampler.")),
                "Sampler",
                "Sampler",
            )
        }
        Descriptor::AccelerationStructure => {
            handle("AccelerationStructure { vertex_return: false }".into(), None, "Tlas", "AccelerationStructure")
        }
    }
}

fn buffer_binding(member: &Member, field: &str) -> Binding {
    let is_dynamic = member.descriptor.is_dynamic();
    let layout = |kind: String, size: String| {
        let fields = [format!("ty: wgpu::BufferBindingType::{kind}"), format!("has_dynamic_offset: {is_dynamic}")];
        variant("Buffer", &[&fields[..], &[format!("min_binding_size: {size}")]].concat())
    };
    // `owned` gives a `support::BufferPart`, from which the binding borrows.
    let (ty, given, owned) = match &member.descriptor {
        Descriptor::Storage { element, header, is_writable, .. } => {
            let ty = layout(format!("Storage {{ read_only: {} }}", !is_writable), "None".into());
            match header {
                _ if is_dynamic => {
                    let given = "wgpu::BufferBinding<'a>".into();
                    return Binding { ty, note: None, given, resource: format!("Buffer({field})") };
                }
                Some((header, least)) => {
                    (ty, format!("TailBuffer<{header}, {element}>"), Some(format!("bound({least})")))
                }
                None => (ty, format!("ArrayBuffer<{element}>"), Some("bound(device)".into())),
            }
        }
        Descriptor::Uniform { mirror, size, .. } => {
            let wrapper = if is_dynamic { "DynamicBuffer" } else { "UniformBuffer" };
            // WGSL may round any other size up, and wgpu then checks it at each draw.
            let least = if size.is_multiple_of(16) { format!("wgpu::BufferSize::new({size})") } else { "None".into() };
            (layout("Uniform".into(), least), format!("{wrapper}<{mirror}>"), None)
        }
        _ => Default::default(),
    };
    let resource = match (member.count, owned) {
        (Count::One, Some(owned)) => format!("Buffer({field}.{owned}.binding())"),
        (Count::One, None) => format!("Buffer({field}.binding())"),
        (_, Some(owned)) => format!(
            "BufferArray(&support::BufferPart::bindings(&support::Vec::from_iter({field}.iter().map(|it| it.{owned}))))"
        ),
        (_, None) => format!("BufferArray(&support::Vec::from_iter({field}.iter().map(|it| it.binding())))"),
    };
    Binding { ty, note: None, given: format!("&'a support::{given}"), resource }
}

pub fn items(version: Version, layout: &Layout) -> Vec<Item> {
    let members = layout.members.iter().filter(|member| is_bound(member));
    let bindings = members.mapped(|member| (member, binding(member)));
    let (resources, group) = (resources_key(layout), layout.key);
    let item = |key, suffix: &str, text| Item::new(key, layout.owner.clone(), format!("{}{suffix}", layout.stem), text);
    let mut items = vec![
        item(resources, "Resources", resources_text(&bindings, resources, group)),
        item(group, "Group", group_text(version, &bindings, resources, group)),
    ];
    if layout.kind == GroupKind::Heap && !bindings.is_empty() {
        let contents = Key::of(&format!("contents of {group}"));
        items.push(item(contents, "Contents", heap_contents_text(&bindings, contents, resources)));
    }
    items
}

fn resources_text(bindings: &[(&Member, Binding)], resources: Key, group: Key) -> String {
    let mut fields = String::new();
    for (member, binding) in bindings {
        fields += &described("    ", member.doc.as_deref(), &member.name);
        if let Some(note) = &binding.note {
            put!(fields, "    ///\n    /// {note}");
        }
        put!(fields, "    pub {}: {},", member.name, crate::emit::link::several(member.count, &binding.given));
    }
    let lifetime = if bindings.is_empty() { "" } else { "<'a>" };
    format!(
        "/// What a `{group}` is made from.\n#[derive(Clone, Debug)]\npub struct {resources}{lifetime} {{\n{fields}}}"
    )
}

fn group_text(version: Version, bindings: &[(&Member, Binding)], resources: Key, group: Key) -> String {
    let mut layouts = String::new();
    let mut entries = String::new();
    for (member, Binding { ty, resource, .. }) in bindings {
        let (number, visibility) = (member.binding, super::stages(member.visibility(Target::Wgsl)));
        let count = match member.count {
            Count::One => "None".into(),
            several => format!("core::num::NonZeroU32::new({})", several.descriptors()),
        };
        put!(
            layouts,
            "        wgpu::BindGroupLayoutEntry {{
            binding: {number},
            visibility: {visibility},
            ty: wgpu::BindingType::{},
            count: {count},
        }},",
            ty.replace('\n', "\n            ")
        );
        put!(
            entries,
            "            wgpu::BindGroupEntry {{ binding: {number}, resource: wgpu::BindingResource::{resource} }},"
        );
    }
    let any = if bindings.is_empty() { "" } else { "<'_>" };
    let [empty_field, empty, no_empty] = match version.binds_gaps() {
        true => [", #[doc(hidden)] pub Option<wgpu::BindGroup>", ", Some(support::empty_group(device))", ", None"],
        false => [""; 3],
    };
    format!(
        "/// A bind group that every pipeline with these parameters can use.
#[derive(Clone, Debug)]
pub struct {group}(wgpu::BindGroup{empty_field});

impl {group} {{
    /// Each is visible to the stages that use it, in any of those pipelines.
    pub const LAYOUT_ENTRIES: &'static [wgpu::BindGroupLayoutEntry] = &[
{layouts}    ];

    /// Creates the layout. wgpu treats equal layouts as one.
    pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {{
        support::create_bind_group_layout(device, \"{group}\", Self::LAYOUT_ENTRIES)
    }}

    /// Creates the bind group.
    pub fn new(device: &wgpu::Device, resources: {resources}{any}) -> Self {{
        Self::labelled(device, \"{group}\", resources)
    }}

    /// As `new`, with a label of your own.
    pub fn labelled(device: &wgpu::Device, label: &str, resources: {resources}{any}) -> Self {{
        Self(support::create_bind_group(device, label, &Self::layout(device), &[
{entries}        ]){empty})
    }}

    /// Says that `group` has this layout.
    pub fn from_raw(group: wgpu::BindGroup) -> Self {{
        Self(group{no_empty})
    }}

    /// The untyped bind group.
    pub fn raw(&self) -> &wgpu::BindGroup {{
        &self.0
    }}
}}"
    )
}

/// The struct that gathers what goes in the heap, and hands out the handles.
fn heap_contents_text(bindings: &[(&Member, Binding)], contents: Key, resources: Key) -> String {
    let mut fields = String::new();
    let mut borrowed = String::new();
    let mut methods = String::new();
    for (member, binding) in bindings {
        put!(fields, "    {}: support::Vec<{}>,", member.name, binding.given);
        put!(borrowed, "            {0}: &self.{0},", member.name);
    }
    // A combined texture and its sampler have one handle, and so has a buffer with its counter.
    for together in bindings.chunk_by(|(left, _), (right, _)| left.handle == right.handle) {
        let (Some(marker), name) = (together[0].0.handle, &together[0].0.name) else { continue };
        let parameters: String =
            together.iter().mapped(|(member, it)| format!(", {}: {}", member.name, it.given)).concat();
        put!(methods, "\n    /// Adds to `{name}`.");
        put!(methods, "    pub fn add_{name}(&mut self{parameters}) -> support::DescriptorHandle<{marker}> {{");
        together.iter().for_each(|(member, _)| put!(methods, "        self.{0}.push({0});", member.name));
        put!(methods, "        support::DescriptorHandle::new(self.{name}.len() as u32 - 1)\n    }}");
    }
    format!(
        "/// Gathers the resources of the descriptor heap, and gives the handle of each.
#[derive(Clone, Debug, Default)]
pub struct {contents}<'a> {{
{fields}}}

impl<'a> {contents}<'a> {{
    /// All that has been added. wgpu wants something in each array.
    pub fn resources(&self) -> {resources}<'_> {{
        {resources} {{
{borrowed}        }}
    }}
{methods}}}"
    )
}
