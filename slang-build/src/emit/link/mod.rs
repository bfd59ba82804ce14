//! The second step, which sees several shaders: adds the glue, and whatever else one shader cannot settle.

#[cfg(any(feature = "ash", feature = "wgpu"))]
mod apis;
#[cfg(any(feature = "ash", feature = "wgpu"))]
mod glue;
mod vertices;

#[cfg(any(feature = "ash", feature = "wgpu"))]
pub use {
    apis::{DeviceNeeds, device_constants},
    glue::{Api, Glue, PipelineGroup, indented, several},
};

use slang_base::Map;

use super::{reload, variants};
use crate::config::Config;
use crate::items::{Item, Key, Owner};
use crate::manifest::Manifest;
use crate::model::Linkage;
use crate::plan::Task;

/// What goes in the module of one shader, variant or pipeline.
pub struct Unit<'a> {
    pub task: &'a Task,
    pub items: Vec<Item>,
    /// Items that it brings to other modules, and offers as its own only through `offers`.
    pub unoffered: Vec<Item>,
    /// Items of other modules that it offers as its own.
    pub offers: Vec<Key>,
    /// Its pipelines, each with the name of a method that would give it, and its type.
    pub pipelines: Vec<variants::Choice>,
    /// What they need together.
    #[cfg(any(feature = "ash", feature = "wgpu"))]
    pub needs: Option<DeviceNeeds>,
    /// The calls that tell hot reload what its layouts allow.
    pub allowances: String,
}

impl Unit<'_> {
    pub fn item(&mut self, key: Key) -> Option<&mut Item> {
        self.items.iter_mut().find(|item| item.key == key)
    }

    pub fn extend_module(&mut self, module: Key, text: &str) {
        if let Some(Item { body: Some(body), .. }) = self.item(module) {
            body.push_str(text);
        }
    }

    /// `write` is given the key, by which the text names the item.
    pub fn define(&mut self, name: &str, write: &dyn Fn(Key) -> String) -> Key {
        let key = self.task.key(name);
        self.items.push(Item::new(key, Owner::Shader, name.into(), write(key)));
        key
    }
}

/// Something of a module on which the text of the shaders that share it depends: see [`crate::relink`].
pub struct Fact {
    pub subject: Key,
    pub key: Key,
    pub hash: Key,
}

#[derive(Default)]
pub struct Linked<'a> {
    pub units: Vec<Unit<'a>>,
    /// Those that belong to all the variants of a file.
    pub items: Vec<Item>,
    /// The layouts that other crates may use.
    #[cfg(any(feature = "ash", feature = "wgpu"))]
    pub exported: Vec<(crate::config::Target, crate::model::layouts::Layout)>,
    pub facts: Vec<Fact>,
    /// Each with the subject that it is about.
    pub warnings: Vec<(Key, String)>,
}

/// The items that other crates have, and that this build takes in place of its own.
pub struct Foreign<'a> {
    paths: Map<Key, &'a str>,
    /// Their `support` is this build's too.
    shares_support: bool,
}

impl Foreign<'_> {
    fn has(&self, key: Key) -> bool {
        self.paths.contains_key(&key)
    }

    /// Makes the item a `use` of another crate's, if there is one.
    fn stand_in(&self, item: &mut Item) -> bool {
        let Some(path) = self.paths.get(&item.key) else { return false };
        item.text = format!("pub use {path} as {};", item.key);
        if self.shares_support {
            item.support_impls.clear();
        }
        true
    }
}

/// `libraries` are the crates whose Rust this build can use in place of its own.
pub fn link<'a>(config: &Config, shaders: Vec<(&'a Task, Vec<Item>, Linkage)>, libraries: &[&Manifest]) -> Linked<'a> {
    let (mut linked, mut linkages) = (Linked::default(), Vec::new());
    for (task, items, linkage) in shaders {
        linked.units.push(Unit {
            task,
            items,
            unoffered: Vec::new(),
            offers: Vec::new(),
            pipelines: Vec::new(),
            #[cfg(any(feature = "ash", feature = "wgpu"))]
            needs: None,
            allowances: String::new(),
        });
        linkages.push(linkage);
    }
    #[cfg(feature = "bevy")]
    if config.bevy {
        linked.items = super::bevy::link(&mut linked.units, &linkages);
        return linked;
    }
    let shares_support = Manifest::shared_support(config, libraries).is_some();
    let mut foreign = Foreign { paths: Map::default(), shares_support };
    for library in libraries {
        for (key, path) in &library.items {
            foreign.paths.entry(*key).or_insert(path);
        }
    }
    vertices::settle(config, &mut linked.units, &mut linkages, &foreign);
    for unit in &mut linked.units {
        for item in &mut unit.items {
            foreign.stand_in(item);
        }
    }
    #[cfg(any(feature = "ash", feature = "wgpu"))]
    for api in apis::of(config) {
        linked.add_glue(config, &*api, &linkages, libraries, &foreign);
    }
    for unit in &mut linked.units {
        reload::add_allowances(unit);
    }
    linked.items = variants::enums(config, &linked.units);
    linked
}
