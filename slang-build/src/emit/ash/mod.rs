//! Glue for ash.

mod features;
mod file;
mod limits;
mod pipelines;
mod sets;

use slang_base::lists::*;
use slang_compiler::{Stage, Target};

use super::link::{Api, DeviceNeeds, Glue, PipelineGroup, indented};
use super::put;
use super::variants::Choice;
use crate::items::Item;
use crate::model::layouts::Layout;
use crate::model::{Pushed, Stages};
use crate::stored::stored;
use features::DeviceFeatures;
use limits::Limits;

/// What some pipelines need of a device.
#[derive(Default)]
pub struct Needs {
    features: DeviceFeatures,
    limits: Limits,
}
stored! { struct Needs { features, limits } }

/// The name of each constant that says so, and how it is defined under a name.
type NeedsConstant = (&'static str, fn(&Needs, &str) -> String);
const NEEDS: [NeedsConstant; 3] =
    [("VULKAN_EXTENSIONS", Needs::extensions), ("VULKAN_FEATURES", Needs::features), ("VULKAN_NEEDS", Needs::all)];

impl Needs {
    /// Those of a pipeline, or with `None` of the whole file.
    fn of(glue: &Glue, pipeline: Option<usize>) -> Self {
        Self { features: DeviceFeatures::of(glue, pipeline), limits: Limits::of(glue, pipeline) }
    }

    pub fn add(&mut self, other: &Self) {
        self.features.add(&other.features);
        self.limits.add(&other.limits);
    }

    fn extensions(&self, name: &str) -> String {
        let list = self.features.extensions();
        if list.is_empty() {
            return nothing_needed("EXTENSIONS", name);
        }
        format!(
            "/// The device extensions needed beyond Vulkan 1.3.\npub const {name}: &[&core::ffi::CStr] = &[{list}];\n"
        )
    }

    fn features(&self, name: &str) -> String {
        let list = self.features.names();
        if list.is_empty() {
            return nothing_needed("FEATURES", name);
        }
        format!("/// The features needed, by the names of ash's fields.\npub const {name}: &[&str] = &[{list}];\n")
    }

    fn all(&self, name: &str) -> String {
        let (features, mut fields) = (&self.features, String::new());
        let lists = [features.extensions(), features.names(), features.unknown_names()];
        for (field, list) in ["extensions", "features", "newer_features"].iter().zip(&lists) {
            if !list.is_empty() {
                put!(fields, "{field}: &[{list}],");
            }
        }
        put!(fields, "limits: {},", self.limits.expression());
        if features.has_vertex_waves {
            fields += "vertex_waves: true,\n";
        }
        let statements = features.enable("request");
        if !statements.is_empty() {
            put!(fields, "enable: |request| {{\n{}}},", indented(&statements));
        }
        format!(
            "/// All that a device must have.
pub const {name}: support::VulkanNeeds = support::VulkanNeeds {{
{}    ..support::VulkanNeeds::NONE
}};
",
            indented(&fields)
        )
    }
}

/// Most shaders need nothing, and a `use` costs rustc much less than a definition.
fn nothing_needed(item: &str, name: &str) -> String {
    format!("pub use self::support::nothing_needed::{item} as {name};\n")
}

pub struct Ash;

impl Api for Ash {
    fn target(&self) -> Target {
        Target::SpirV
    }

    fn layout_items(&self, layout: &Layout) -> Vec<Item> {
        sets::items(layout)
    }

    fn add_file(&self, glue: &mut Glue) {
        let needs = Needs::of(glue, None);
        for (name, write) in NEEDS {
            glue.define_for_all(name, &|name| write(&needs, name));
        }
        let statements = needs.features.enable_core("features");
        glue.unit.define("enable_vulkan_features", &|key| {
            if statements.is_empty() {
                return nothing_needed("enable_features", &key.to_string());
            }
            format!(
                "/// Turns on the features needed, apart from those of extensions.
pub fn {key}(features: &mut support::VulkanFeatures) {{
{}}}",
                indented(&statements)
            )
        });
        file::add(glue);
    }

    fn entry_point(&self, glue: &Glue, entry: usize) -> String {
        let with_shader = if glue.has_file_layout() { file::entry_point(glue, entry) } else { String::new() };
        pipelines::entry_point(&glue.shader.linkage.entry_points[entry]) + &with_shader
    }

    fn pipeline(&self, glue: &mut Glue, pipeline: usize) -> (String, Choice) {
        let needs = Needs::of(glue, Some(pipeline));
        glue.unit.needs.get_or_insert_default().ash.add(&needs);
        let constants = NEEDS.map_each(|(name, write)| glue.once(pipeline, name, &write(&needs, name)));
        let (text, choice) = pipelines::pipeline(glue, pipeline);
        (constants.concat() + &text, choice)
    }

    fn device_constants(&self, needs: &DeviceNeeds) -> String {
        NEEDS.map_each(|(name, write)| format!("\n{}", write(&needs.ash, name))).concat()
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

/// A constant expression for their flags.
fn stages(stages: Stages) -> String {
    match &stages.iter().mapped(stage_flag)[..] {
        _ if stages == Stages::ALL => "vk::ShaderStageFlags::ALL".into(),
        [] => "vk::ShaderStageFlags::empty()".into(),
        [only] => only.clone(),
        flags => format!("support::all_stages(&[{}])", flags.join(", ")),
    }
}

/// A `support::SetBindings` for each set, with commas between.
fn set_bindings(sets: &[Option<&Layout>]) -> String {
    let bindings = |layout: &Layout| format!("{}::LAYOUT", layout.key);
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
