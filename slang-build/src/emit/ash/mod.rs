//! Glue for ash.

mod features;
mod file;
mod limits;
mod pipelines;
mod sets;

use slang_base::lists::*;
use slang_compiler::{Stage, Target};

use super::link::{Api, Glue, PipelineGroup, indented};
use super::put;
use super::variants::Choice;
use crate::items::{Item, Key, Owner};
use crate::model::layouts::Layout;
use crate::model::{Pushed, Stages};
use features::DeviceFeatures;
use limits::Limits;

/// What some pipelines need of a device.
#[derive(Default)]
struct DeviceNeeds {
    features: DeviceFeatures,
    limits: Limits,
}

const NEEDS: [&str; 3] = ["VULKAN_EXTENSIONS", "VULKAN_FEATURES", "VULKAN_NEEDS"];

impl DeviceNeeds {
    /// Those of a pipeline, or with `None` of the whole file.
    fn of(glue: &Glue, pipeline: Option<usize>) -> Self {
        Self { features: DeviceFeatures::of(glue, pipeline), limits: Limits::of(glue, pipeline) }
    }

    /// The texts of the [`NEEDS`], given what to call each and whose needs they are.
    fn texts(&self, [extensions, features, needs]: [&str; 3], whose: &str) -> [String; 3] {
        let limits = indented(&self.limits.expression());
        let enable = match &*self.features.enable("request") {
            "" => "support::no_features".into(),
            statements => format!("|request| {{\n{}    }}", indented(&indented(statements))),
        };
        [
            format!(
                "/// The device extensions beyond Vulkan 1.3, for {whose}.\npub const {extensions}: &[&core::ffi::CStr] = {};\n",
                self.features.extensions()
            ),
            format!(
                "/// The features, by the names of ash's fields, for {whose}.\npub const {features}: &[&str] = {};\n",
                self.features.names()
            ),
            format!(
                "/// All that a device must have, for {whose}.
pub const {needs}: support::VulkanNeeds = support::VulkanNeeds {{
    extensions: {extensions},
    features: {features},
    newer_features: {},
    limits: {},
    vertex_waves: {},
    enable: {enable},
}};
",
                self.features.unknown_names(),
                limits.trim(),
                self.features.has_vertex_waves
            ),
        ]
    }

    /// The same as items.
    fn items(&self, keys: [Key; 3], owner: &Owner, whose: &str) -> Vec<Item> {
        let names = keys.map_each(|key| key.to_string());
        let texts = self.texts(names.each_ref().map_each(String::as_str), whose);
        let item = |((key, name), text): ((Key, &str), String)| Item::new(key, owner.clone(), name.into(), text);
        keys.into_iter().zip(NEEDS).zip(texts).mapped(item)
    }
}

#[derive(Default)]
pub struct Ash {
    /// Of all pipelines so far.
    needs: DeviceNeeds,
}

impl Api for Ash {
    fn target(&self) -> Target {
        Target::SpirV
    }

    fn layout_items(&self, layout: &Layout) -> Vec<Item> {
        sets::items(layout)
    }

    fn add_file(&self, glue: &mut Glue) {
        let needs = DeviceNeeds::of(glue, None);
        let keys = NEEDS.map_each(|name| glue.unit.task.key(name));
        glue.unit.items.extend(needs.items(keys, &Owner::Shader, "the whole file"));
        glue.unit.define("enable_vulkan_features", |key| {
            format!(
                "/// Turns on the features needed, apart from those of extensions.
pub fn {key}(features: &mut support::VulkanFeatures) {{
{}}}",
                indented(&needs.features.enable_core("features"))
            )
        });
        file::add(glue);
    }

    fn entry_point(&self, glue: &Glue, entry: usize) -> String {
        let with_shader = if glue.has_file_layout() { file::entry_point(glue, entry) } else { String::new() };
        pipelines::entry_point(&glue.shader.linkage.entry_points[entry]) + &with_shader
    }

    fn pipeline(&mut self, glue: &Glue, pipeline: usize) -> (String, Choice) {
        let needs = DeviceNeeds::of(glue, Some(pipeline));
        self.needs.features.add(&needs.features);
        self.needs.limits.add(&needs.limits);
        let (text, choice) = pipelines::pipeline(glue, pipeline);
        (format!("\n{}{text}", needs.texts(NEEDS, "this pipeline").join("\n")), choice)
    }

    fn device_items(&self) -> Vec<Item> {
        self.needs.items(NEEDS.map_each(Key::of), &Owner::Device, "every pipeline of the build")
    }
}

fn stage_flag(stage: Stage) -> String {
    let name = match stage {
        Stage::Vertex => "VERTEX",
        Stage::Hull => "TESSELLATION_CONTROL",
        Stage::Domain => "TESSELLATION_EVALUATION",
        Stage::Geometry => "GEOMETRY",
        Stage::Fragment => "FRAGMENT",
        Stage::Compute => "COMPUTE",
        Stage::Task => "TASK_EXT",
        Stage::Mesh => "MESH_EXT",
        Stage::RayGeneration => "RAYGEN_KHR",
        Stage::Intersection => "INTERSECTION_KHR",
        Stage::AnyHit => "ANY_HIT_KHR",
        Stage::ClosestHit => "CLOSEST_HIT_KHR",
        Stage::Miss => "MISS_KHR",
        Stage::Callable => "CALLABLE_KHR",
    };
    format!("vk::ShaderStageFlags::{name}")
}

/// A slice of their flags.
fn stages(stages: Stages) -> String {
    match stages {
        Stages::ALL => "&[vk::ShaderStageFlags::ALL]".into(),
        _ => format!("&[{}]", stages.iter().mapped(stage_flag).join(", ")),
    }
}

/// A `support::SetBindings` for each set, with commas between.
fn set_bindings(sets: &[Option<&Layout>]) -> String {
    let bindings = |layout: &Layout| format!("({0}::BINDINGS, {0}::BINDING_FLAGS)", layout.key);
    sets.iter().mapped(|set| set.map_or("(&[], &[])".into(), bindings)).join(", ")
}

/// A literal for the name of an entry point.
fn c_string(name: &str) -> String {
    format!("c{name:?}")
}

/// The parameter for a set's dynamic offsets, if it has any, and the expression for them.
fn dynamic_offsets(group: &PipelineGroup) -> (String, &'static str) {
    match group.dynamic_offsets() {
        0 => (String::new(), "&[]"),
        count => (format!(", offsets: [u32; {count}]"), "&offsets"),
    }
}

/// An expression for the bytes to push, given the parameter `value`.
fn pushed_bytes(pushed: &Pushed) -> String {
    format!("&support::as_bytes(&value.into())[{}..]", pushed.bytes.start)
}

/// The lines of a slice of `vk::SpecializationMapEntry`, and an expression for the bytes of each of `constants`.
fn specialization(glue: &Glue) -> (String, Vec<String>) {
    let mut entries = String::new();
    let mut offset = 0;
    for value in &glue.shader.interface.specialized {
        put!(
            entries,
            "vk::SpecializationMapEntry {{ constant_id: {}, offset: {offset}, size: {} }},",
            value.id,
            value.size
        );
        offset += value.size;
    }
    (entries, glue.shader.interface.specialized.iter().mapped(|value| format!("support::as_bytes(&{})", value.stored)))
}
