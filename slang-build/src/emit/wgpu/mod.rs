//! Glue for wgpu.

mod features;
mod file;
mod groups;
mod limits;
mod pipelines;
mod version;

pub use features::refusals;
pub use version::{Version, check_version};

use slang_base::lists::*;
use slang_compiler::reflect::Feature;
use slang_compiler::{Stage, Target};

use super::link::{Api, DeviceNeeds, Glue, PipelineGroup, indented};
use super::variants::Choice;
use super::{copy_impls, put};
use crate::items::Item;
use crate::model::layouts::Layout;
use crate::model::{Pushed, Stages};
use crate::stored::stored;
use features::Features;
use limits::Limits;

/// What some pipelines need of a device.
#[derive(Default)]
pub struct Needs {
    features: Features,
    limits: Limits,
}
stored! { struct Needs { features, limits } }

impl Needs {
    /// Those of a pipeline, or with `None` of the whole file.
    fn of(glue: &Glue, pipeline: Option<usize>) -> Self {
        Self { features: features::required(glue, pipeline), limits: Limits::of(glue, pipeline) }
    }

    pub fn add(&mut self, other: &Self) {
        self.features.extend(other.features.iter().copied());
        self.limits.add(&other.limits);
    }

    fn features(&self, version: Version, name: &str) -> String {
        let value = features::expression(version, &self.features);
        format!("/// What a device must be opened with.\npub const {name}: wgpu::Features = {value};\n")
    }

    fn limits(&self, version: Version, name: &str) -> String {
        let value = self.limits.expression(version);
        format!("/// The least that the device's limits may be.\npub const {name}: wgpu::Limits = {value};\n")
    }
}

impl Api for Version {
    fn target(&self) -> Target {
        Target::Wgsl
    }

    fn layout_items(&self, layout: &Layout) -> Vec<Item> {
        groups::items(layout)
    }

    fn add_file(&self, glue: &mut Glue) {
        file::add_groups(*self, glue);
        let needs = Needs::of(glue, None);
        glue.define_for_all("FEATURES", &|name| needs.features(*self, name));
        glue.define_for_all("LIMITS", &|name| needs.limits(*self, name));
        file::add_shader(glue);
    }

    fn entry_point(&self, glue: &Glue, entry: usize) -> String {
        let with_shader = if glue.has_file_layout() { file::entry_point(glue, entry) } else { String::new() };
        pipelines::entry_point(*self, glue, entry) + &with_shader
    }

    fn pipeline(&self, glue: &mut Glue, pipeline: usize) -> (String, Choice) {
        let needs = Needs::of(glue, Some(pipeline));
        glue.unit.needs.get_or_insert_default().wgpu.add(&needs);
        let features = glue.once(pipeline, "FEATURES", &needs.features(*self, "FEATURES"));
        let limits = glue.once(pipeline, "LIMITS", &needs.limits(*self, "LIMITS"));
        let (text, choice) = pipelines::pipeline(*self, glue, pipeline);
        (features + &limits + &text, choice)
    }

    fn device_constants(&self, needs: &DeviceNeeds) -> String {
        format!("\n{}\n{}", needs.wgpu.features(*self, "FEATURES"), needs.wgpu.limits(*self, "LIMITS"))
    }
}

/// A constant expression.
fn stages(stages: Stages) -> String {
    let is_drawn = stages.has(Stage::Vertex) && stages.has(Stage::Fragment);
    let mut text = String::new();
    for stage in stages.iter() {
        let name = match stage {
            Stage::Vertex if is_drawn => "VERTEX_FRAGMENT",
            Stage::Vertex => "VERTEX",
            Stage::Fragment if !is_drawn => "FRAGMENT",
            Stage::Compute => "COMPUTE",
            Stage::Task => "TASK",
            Stage::Mesh => "MESH",
            _ => continue,
        };
        let flag = format!("wgpu::ShaderStages::{name}");
        text = if text.is_empty() { flag } else { format!("{text}.union({flag})") };
    }
    if text.is_empty() { "wgpu::ShaderStages::NONE".into() } else { text }
}

/// Without the feature there can be no immediate data, so it is left out where no code reads any.
fn immediates<'a>(glue: &Glue<'a, '_>, pipeline: Option<usize>) -> Vec<&'a Pushed> {
    let is_in_code = glue.shader.interface.needs.features.contains(&Feature::PushConstants);
    if is_in_code { glue.pushed(pipeline) } else { Vec::new() }
}

fn immediate_size(glue: &Glue, pipeline: Option<usize>) -> u32 {
    immediates(glue, pipeline).iter().map(|pushed| pushed.bytes.end).max().unwrap_or(0)
}

/// The function that sets one block among `all`. wgpu wants the padding before the first block set too.
fn immediates_setter(function: &str, Pushed { name, mirror, bytes, .. }: &Pushed, all: &[&Pushed]) -> String {
    let start = if all.iter().all(|other| other.bytes.start >= bytes.start) { 0 } else { bytes.start };
    format!(
        "/// Sets the immediate data `{name}`.
pub fn {function}(pass: &mut impl support::Pass, value: impl Into<{mirror}>) {{
    pass.push({start}, &support::as_bytes(&value.into())[{start}..]);
}}
"
    )
}

/// The lines that bind `value`, a `group` among `all`, along with any empty groups that belong just before it.
fn bind(version: Version, value: &str, offsets: &str, group: &PipelineGroup, all: &[PipelineGroup]) -> String {
    let set = group.group.set;
    let mut text = format!("pass.bind({set}, {value}.raw(), &{offsets});\n");
    let is_gap = |index: &u32| version.binds_gaps() && all.iter().all(|other| other.group.set != *index);
    for gap in (0..set).rev().take_while(is_gap) {
        put!(text, "{value}.empty.iter().for_each(|empty| pass.bind({gap}, empty, &[]));");
    }
    text
}

/// The function that binds one group among `all`.
fn group_setter(version: Version, function: &str, group: &PipelineGroup, all: &[PipelineGroup]) -> String {
    let (parameter, offsets) = match group.dynamic_offsets() {
        0 => (String::new(), "[]"),
        count => (format!(", offsets: [u32; {count}]"), "offsets"),
    };
    format!(
        "/// Binds `{}` at its index.
pub fn {function}(pass: &mut impl support::Pass, group: &{}{parameter}) {{
{}}}
",
        group.name,
        group.layout.key,
        indented(&bind(version, "group", offsets, group, all))
    )
}

/// The struct that holds all the groups.
fn bind_groups_struct(version: Version, name: &str, groups: &[PipelineGroup]) -> String {
    if PipelineGroup::are_globals_alone(groups) {
        let group = groups[0].layout.key;
        return format!("/// Every bind group.\npub type {name}<'a> = support::GlobalsAloneGroups<'a, {group}>;\n");
    }
    let mut fields = String::new();
    let mut calls = String::new();
    for group in groups {
        let (name, key, set) = (&group.name, group.layout.key, group.group.set);
        match group.dynamic_offsets() {
            0 => {
                put!(fields, "    /// Group {set}.\n    pub {name}: &'a {key},");
                calls += &bind(version, &format!("self.{name}"), "[]", group, groups);
            }
            count => {
                put!(
                    fields,
                    "    /// Group {set}, and its dynamic offsets.\n    pub {name}: (&'a {key}, [u32; {count}]),"
                );
                calls += &bind(version, &format!("self.{name}.0"), &format!("self.{name}.1"), group, groups);
            }
        }
    }
    let (calls, copy) = (indented(&indented(&calls)), copy_impls(&format_args!("{name}<'_>")));
    format!(
        "/// Every bind group.
#[derive(Debug)]
pub struct {name}<'a> {{
{fields}}}

{copy}
impl {name}<'_> {{
    /// Binds each group at its index.
    pub fn set(&self, pass: &mut impl support::Pass) {{
{calls}    }}
}}
"
    )
}

/// A slice of the entries of each group's layout.
fn group_layouts(glue: &Glue, pipeline: Option<usize>) -> String {
    let entries = |set: Option<&Layout>| set.map_or("&[]".into(), |layout| format!("{}::LAYOUT_ENTRIES", layout.key));
    format!("&[{}]", glue.sets(pipeline).into_iter().mapped(entries).join(", "))
}

/// An entry of `PipelineCompilationOptions::constants` for each override in the code; wgpu refuses any other.
fn overrides(glue: &Glue) -> Vec<String> {
    let declared = glue.shader.interface.specialized.iter().filter(|value| value.is_declared);
    declared.mapped(|value| format!("(\"{}\", {} as f64)", value.id, value.number))
}
