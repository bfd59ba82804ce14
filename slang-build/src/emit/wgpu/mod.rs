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

use super::link::{Api, Glue, PipelineGroup, indented};
use super::put;
use super::variants::Choice;
use crate::items::{Item, Key, Owner};
use crate::model::layouts::Layout;
use crate::model::{Pushed, Stages};
use features::Features;
use limits::Limits;

pub struct Wgpu {
    version: Version,
    /// Of all pipelines so far.
    features: Features,
    limits: Limits,
}

impl Wgpu {
    pub fn new(version: u32) -> Self {
        Self { version: Version(version), features: Features::default(), limits: Limits::default() }
    }

    /// The texts of the constants `FEATURES` and `LIMITS`, given what to call each and whose needs they are.
    fn needs(&self, features: &Features, limits: &Limits, names: [&str; 2], whose: &str) -> [String; 2] {
        let (features, limits) = (features::expression(self.version, features), limits.expression(self.version));
        [
            format!(
                "/// What a device must be opened with, for {whose}.\npub const {}: wgpu::Features = {features};\n",
                names[0]
            ),
            format!(
                "/// The least that its limits may be, for {whose}.\npub const {}: wgpu::Limits = {limits};\n",
                names[1]
            ),
        ]
    }

    /// The same as items.
    fn needs_items(
        &self,
        features: &Features,
        limits: &Limits,
        keys: [Key; 2],
        owner: &Owner,
        whose: &str,
    ) -> Vec<Item> {
        let [first, second] = keys.map_each(|key| key.to_string());
        let texts = self.needs(features, limits, [&first, &second], whose);
        let item = |((key, name), text): ((Key, &str), String)| Item::new(key, owner.clone(), name.into(), text);
        keys.into_iter().zip(NEEDS).zip(texts).mapped(item)
    }
}

const NEEDS: [&str; 2] = ["FEATURES", "LIMITS"];

impl Api for Wgpu {
    fn target(&self) -> Target {
        Target::Wgsl
    }

    fn layout_items(&self, layout: &Layout) -> Vec<Item> {
        groups::items(self.version, layout)
    }

    fn add_file(&self, glue: &mut Glue) {
        file::add_groups(self.version, glue);
        let (features, limits) = (features::required(glue, None), Limits::of(glue, None));
        let keys = NEEDS.map_each(|name| glue.unit.task.key(name));
        glue.unit.items.extend(self.needs_items(&features, &limits, keys, &Owner::Shader, "the whole file"));
        file::add_shader(glue);
    }

    fn entry_point(&self, glue: &Glue, entry: usize) -> String {
        let with_shader = if glue.has_file_layout() { file::entry_point(glue, entry) } else { String::new() };
        pipelines::entry_point(self.version, glue, entry) + &with_shader
    }

    fn pipeline(&mut self, glue: &Glue, pipeline: usize) -> (String, Choice) {
        let (features, limits) = (features::required(glue, Some(pipeline)), Limits::of(glue, Some(pipeline)));
        self.features.extend(features.iter().copied());
        self.limits.add(&limits);
        let [features, limits] = self.needs(&features, &limits, NEEDS, "this pipeline");
        let (text, choice) = pipelines::pipeline(self.version, glue, pipeline);
        (format!("\n{features}\n{limits}{text}"), choice)
    }

    fn device_items(&self) -> Vec<Item> {
        let keys = NEEDS.map_each(Key::of);
        self.needs_items(&self.features, &self.limits, keys, &Owner::Device, "every pipeline of the build")
    }
}

/// A constant expression.
fn stages(stages: Stages) -> String {
    let name = |stage| match stage {
        Stage::Vertex => Some("VERTEX"),
        Stage::Fragment => Some("FRAGMENT"),
        Stage::Compute => Some("COMPUTE"),
        Stage::Task => Some("TASK"),
        Stage::Mesh => Some("MESH"),
        _ => None,
    };
    let named = stages.iter().filter_map(name).map(|name| format!("wgpu::ShaderStages::{name}"));
    named.reduce(|all, next| format!("{all}.union({next})")).unwrap_or_else(|| "wgpu::ShaderStages::NONE".into())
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
        put!(text, "{value}.1.iter().for_each(|empty| pass.bind({gap}, empty, &[]));");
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
fn bind_groups_struct(version: Version, name: &str, groups: &[PipelineGroup], whose: &str) -> String {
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
    let calls = indented(&indented(&calls));
    format!(
        "/// Every bind group of {whose}.
#[derive(Clone, Copy, Debug)]
pub struct {name}<'a> {{
{fields}}}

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
