//! The second step, which sees every shader of the build: adds the glue, and whatever else one shader cannot settle.

mod glue;
mod vertices;

pub use glue::{Api, Glue, PipelineGroup, indented, several};

use slang_base::lists::*;
use slang_base::{Map, Set};

use super::{put, reload, variants};
use crate::config::{Config, Target};
use crate::items::{Item, Key};
use crate::manifest::Manifest;
use crate::model::Linkage;
use crate::model::layouts::{self, Layout, Layouts};
use crate::plan::Task;

/// What goes in the module of one shader, variant or pipeline.
pub struct Unit<'a> {
    pub task: &'a Task,
    pub items: Vec<Item>,
    /// Items of other units that it offers as its own.
    pub offers: Vec<Key>,
    /// Its pipelines, each with the name of a method that would give it, and its type.
    pub pipelines: Vec<variants::Choice>,
}

#[derive(Default)]
pub struct Linked<'a> {
    pub units: Vec<Unit<'a>>,
    /// Those that belong to the build as a whole.
    pub items: Vec<Item>,
    /// The layouts that other crates may use.
    pub exported: Vec<(Target, Layout)>,
    pub warnings: Vec<String>,
}

/// `libraries` are the crates whose Rust this build can use in place of its own.
pub fn link<'a>(config: &Config, shaders: Vec<(&'a Task, Vec<Item>, Linkage)>, libraries: &[&Manifest]) -> Linked<'a> {
    let mut foreign = Map::default();
    for (key, path) in libraries.iter().flat_map(|library| &library.items) {
        foreign.entry(*key).or_insert(path.as_str());
    }
    let unit = |(task, items, linkage)| (Unit { task, items, offers: Vec::new(), pipelines: Vec::new() }, linkage);
    let (units, mut linkages): (Vec<_>, Vec<_>) = shaders.into_iter().map(unit).unzip();
    let mut linked = Linked { units, ..Linked::default() };
    #[cfg(feature = "bevy")]
    if config.bevy {
        linked.items = super::bevy::link(config, &mut linked.units, &linkages);
        return linked;
    }
    vertices::settle(config, &mut linked.units, &mut linkages, &foreign);

    let mut allowances = vec![String::new(); linkages.len()];
    let mut apis: Vec<Box<dyn Api>> = Vec::new();
    #[cfg(feature = "wgpu")]
    apis.push_all(config.wgpu.map(|version| Box::new(super::wgpu::Wgpu::new(version)) as _));
    #[cfg(feature = "ash")]
    apis.push_all(config.ash.then(|| Box::new(super::ash::Ash::default()) as _));
    #[cfg(any(feature = "ash", feature = "wgpu"))]
    for api in &mut apis {
        linked.add_glue(config, &mut **api, &linkages, libraries, &mut allowances);
    }
    for (unit, allowed) in linked.units.iter_mut().zip(allowances) {
        reload::add_allowances(unit, &allowed);
    }
    linked.items.extend(variants::enums(config, &linked.units));

    let has_own_support = Manifest::shared_support(config, libraries).is_none();
    for item in linked.units.iter_mut().flat_map(|unit| &mut unit.items) {
        if let Some(path) = foreign.get(&item.key) {
            item.text.clear();
            put!(item.text, "pub use {path} as {};", item.key);
            if !has_own_support {
                item.support_impls.clear();
            }
        }
    }
    linked
}

impl Linked<'_> {
    fn add_glue(
        &mut self,
        config: &Config,
        api: &mut dyn Api,
        linkages: &[Linkage],
        libraries: &[&Manifest],
        allowances: &mut [String],
    ) {
        let target = api.target();
        let mut places = Vec::new();
        let mut shaders = Vec::new();
        for (place, (unit, linkage)) in self.units.iter().zip(linkages).enumerate() {
            let (task, Some(interface)) = (unit.task, linkage.interface(target)) else { continue };
            places.push(place);
            shaders.push(layouts::Shader {
                home: &task.home,
                linkage,
                interface,
                pipeline_name: task.pipeline.as_ref().map(|pipeline| pipeline.name.as_str()),
                trims_shared_blocks: task.pipeline.as_ref().is_some_and(|pipeline| pipeline.trims_shared_blocks),
            });
        }
        let mut seen = Set::default();
        let exported = libraries.iter().flat_map(|library| &library.layouts);
        let exported = exported.filter(|(own, layout)| *own == target && seen.insert(layout.key));
        let (layouts, placed) = Layouts::settle(target, exported.mapped(|(_, it)| it.clone()), &shaders);

        let mut defined = Set::default();
        for ((place, shader), placed) in places.into_iter().zip(shaders).zip(&placed) {
            let mut glue = Glue {
                shader,
                layouts: &layouts,
                placed,
                unit: &mut self.units[place],
                is_reloaded: config.hot_reload,
            };
            glue.write(api, &mut defined);
            if config.hot_reload {
                allowances[place] += &reload::allowances(&glue);
            }
        }
        // The macro puts one file's module among the user's own items, and that module has all there is to say.
        if !config.inline && placed.iter().any(|shader| !shader.pipelines.is_empty()) {
            self.items.extend(api.device_items());
        }
        self.exported.push_all(layouts.exported().map(|layout| (target, layout.clone())));
        self.warnings.push_all(layouts.unshared.iter().map(|stem| {
            format!(
                "warning: the block `{stem}` has a type of its own here, since a shader uses it in a way that its crate \
                 has not allowed for; there, name the stage in `[rust::visibility]`, or declare a texture that is \
                 compared as a `DepthTexture2D`, or give a storage texture its `[format]`"
            )
        }));
    }
}
