//! Typed bind groups.

use slang_base::lists::*;
use slang_compiler::Target;
use slang_compiler::reflect::{SampleType, Shape};

use crate::emit::types::plain::described;
use crate::emit::{copy_impls, put};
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

/// How one member is declared and given.
struct Binding {
    /// Its `wgpu::BindGroupLayoutEntry`, in terms of `support::layout_entry`.
    entry: String,
    /// What the type of its field does not say.
    note: Option<String>,
    /// The type that gives one resource.
    given: String,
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
    let place = format!("{}, {}", member.binding, super::stages(member.visibility(Target::Wgsl)));
    let (entry, note, given) = match &member.descriptor {
        Descriptor::Uniform { mirror, size, is_dynamic } => {
            // WGSL may round any other size up, and wgpu then checks it at each draw.
            let least = if size.is_multiple_of(16) { *size } else { 0 };
            let wrapper = if *is_dynamic { "DynamicBuffer" } else { "UniformBuffer" };
            (format!("uniform({place}, {least})"), None, format!("&'a support::{wrapper}<{mirror}>"))
        }
        Descriptor::Storage { element, header, is_writable, is_dynamic, .. } => {
            let given = match header {
                _ if *is_dynamic => "wgpu::BufferBinding<'a>".into(),
                Some((header, _)) => format!("&'a support::TailBuffer<{header}, {element}>"),
                None => format!("&'a support::ArrayBuffer<{element}>"),
            };
            (format!("storage({place}, {})", !is_writable), None, given)
        }
        &Descriptor::Texture { view, sample_type, is_unfilterable, .. } => {
            let ((ty, texels), dimension) =
                (texture_sample_type(member, sample_type, is_unfilterable), dimension(view));
            let mut entry =
                format!("texture({place}, wgpu::TextureSampleType::{ty}, wgpu::TextureViewDimension::{dimension})");
            if view.is_multisampled {
                entry = format!("multisampled(support::layout_entry::{entry})");
            }
            let samples = if view.is_multisampled { "multisampled " } else { "" };
            (entry, Some(format!("A {samples}`{dimension}` view of {texels}.")), "&'a wgpu::TextureView".into())
        }
        &Descriptor::StorageTexture { view, is_write_only, .. } => {
            let access = match is_write_only || member.usage.is_only_written {
                true => "WriteOnly",
                false if member.usage.is_only_read => "ReadOnly",
                false if member.usage.is_atomic => "Atomic",
                false => "ReadWrite",
            };
            let (format, dimension) = (member.format().map_or(String::new(), |it| format!("{it:?}")), dimension(view));
            let entry = format!(
                "of({place}, wgpu::BindingType::StorageTexture {{
            access: wgpu::StorageTextureAccess::{access},
            format: wgpu::TextureFormat::{format},
            view_dimension: wgpu::TextureViewDimension::{dimension},
        }})"
            );
            let note = format!("A `{dimension}` view of `{format}` for `{access}` storage.");
            (entry, Some(note), "&'a wgpu::TextureView".into())
        }
        &Descriptor::Sampler { is_comparison, is_unfilterable } => {
            // The sampler of a combined texture compares if the code of any shader does.
            let kind =
                match (is_comparison || member.usage.is_compared, is_unfilterable || member.usage.gathers_integers) {
                    (true, _) => "Comparison",
                    (false, true) => "NonFiltering",
                    (false, false) => "Filtering",
                };
            let entry = format!("sampler({place}, wgpu::SamplerBindingType::{kind})");
            (entry, Some(format!("A `{kind}` sampler.")), "&'a wgpu::Sampler".into())
        }
        Descriptor::AccelerationStructure => {
            let entry = format!("of({place}, wgpu::BindingType::AccelerationStructure {{ vertex_return: false }})");
            (entry, None, "&'a wgpu::Tlas".into())
        }
    };
    let entry = match member.count {
        _ if member.descriptor.is_dynamic() => format!("dynamic(support::layout_entry::{entry})"),
        Count::One => entry,
        several => format!("array({}, support::layout_entry::{entry})", several.descriptors()),
    };
    Binding { entry, note, given }
}

pub fn items(layout: &Layout) -> Vec<Item> {
    let members = layout.members.iter().filter(|member| is_bound(member));
    let bindings = members.mapped(|member| (member, binding(member)));
    let (resources, group) = (resources_key(layout), layout.key);
    let item = |key, suffix: &str, text| Item::new(key, layout.owner.clone(), format!("{}{suffix}", layout.stem), text);
    let lasting = if bindings.is_empty() { "" } else { "<'static>" };
    let alias = format!(
        "/// A bind group that every pipeline with these parameters can use.
pub type {group} = support::TypedGroup<{resources}{lasting}>;"
    );
    let mut items =
        vec![item(resources, "Resources", resources_text(&bindings, resources, group)), item(group, "Group", alias)];
    if layout.kind == GroupKind::Heap && !bindings.is_empty() {
        let contents = Key::of(&format!("contents of {group}"));
        items.push(item(contents, "Contents", heap_contents_text(&bindings, contents, resources)));
    }
    items
}

fn resources_text(bindings: &[(&Member, Binding)], resources: Key, group: Key) -> String {
    let (mut fields, mut entries, mut values) = (String::new(), String::new(), Vec::new());
    for (Member { name, doc, count, descriptor, .. }, binding) in bindings {
        fields += &described("    ", doc.as_deref(), name);
        if let Some(note) = &binding.note {
            put!(fields, "    ///\n    /// {note}");
        }
        put!(fields, "    pub {name}: {},", crate::emit::link::several(*count, &binding.given));
        put!(entries, "        support::layout_entry::{},", binding.entry);
        values.push(match descriptor {
            Descriptor::Storage { header: Some((_, least)), is_dynamic: false, .. } => {
                format!("&support::WithLeastBytes(self.{name}, {least})")
            }
            _ => format!("&self.{name}"),
        });
    }
    let (lifetime, any) = if bindings.is_empty() { ("", "") } else { ("<'a>", "<'_>") };
    // A `wgpu::BufferBinding` cannot be copied.
    let (derive, copy) = match bindings.iter().any(|(member, _)| member.descriptor.is_dynamic()) {
        true => ("Clone, Debug", String::new()),
        false => ("Debug", copy_impls(&format_args!("{resources}{any}")) + "\n"),
    };
    format!(
        "/// What a `{group}` is made from.
#[derive({derive})]
pub struct {resources}{lifetime} {{
{fields}}}

{copy}impl support::GroupResources for {resources}{any} {{
    type Borrowing<'a> = {resources}{lifetime};
    const LABEL: &'static str = \"{group}\";
    const ENTRIES: &'static [wgpu::BindGroupLayoutEntry] = &[
{entries}    ];

    #[inline]
    fn fill(&self, group: support::NewGroup<'_>) -> wgpu::BindGroup {{
        group.with(&[{}])
    }}
}}",
        values.join(", ")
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
