//! Generates the Rust items of one shader from its reflection.

pub mod ash;
pub mod cpu;
mod entry_points;
pub mod reload;
mod shader;
mod slots;
mod types;
mod variants;
pub mod wgpu;

pub use variants::variant_enum;

use std::path::Path;

use slang_compiler::Inputs;
use slang_compiler::internal::LINKED_SOURCE;
use slang_compiler::internal::base::{Diagnostics, Map, SourceMap, Span};
use slang_compiler::internal::ir::{self, Type};

use crate::config::{Config, Target};
use crate::items::{Item, Key, Owner};
use crate::model::Artifact;
use crate::names::is_path;
use crate::plan::Task;

/// `format!`, with a newline after it, onto the end of a `String`.
macro_rules! put {
    ($text:expr) => { $text.push('\n') };
    ($text:expr, $($format:tt)+) => {{
        $text.push_str(&format!($($format)+));
        $text.push('\n');
    }};
}
use put;

struct Generator<'a> {
    config: &'a Config,
    task: &'a Task,
    inputs: &'a Inputs,
    sources: &'a SourceMap,
    items: Vec<Item>,
    /// The index of each item, including those whose text is still being written.
    defined: Map<Key, usize>,
    /// Of the types of each target's module: see [`Generator::identity`].
    identities: Map<(ir::Target, Type, bool), Key>,
    plain_structs: Map<Key, Option<types::plain::Plain>>,
    struct_mirrors: Map<Key, types::mirrors::Mirror>,
    /// The structs behind pointers, whose mirrors wait because they may hold that very pointer.
    pointees: Vec<(Type, ir::layout::Layout)>,
    diagnostics: &'a mut Diagnostics,
}

pub fn generate(
    config: &Config,
    task: &Task,
    inputs: &Inputs,
    artifacts: Vec<Artifact>,
    sources: &SourceMap,
    diagnostics: &mut Diagnostics,
) -> Vec<Item> {
    let mut generator = Generator {
        config,
        task,
        inputs,
        sources,
        items: Vec::new(),
        defined: Map::default(),
        identities: Map::default(),
        plain_structs: Map::default(),
        struct_mirrors: Map::default(),
        pointees: Vec::new(),
        diagnostics,
    };
    generator.shader(artifacts);
    generator.items
}

impl Generator<'_> {
    /// Defines an item, unless that has been done. `write` is given the key, by which the text names the item.
    fn define(&mut self, key: Key, owner: Owner, name: String, write: impl FnOnce(&mut Self, Key) -> String) -> Key {
        if !self.defined.contains_key(&key) {
            let index = self.items.len();
            self.defined.insert(key, index);
            self.items.push(Item::new(key, owner, name, String::new()));
            self.items[index].text = write(self, key);
        }
        key
    }

    /// The key of the item called `name` that belongs to this shader alone.
    fn own_key(&self, name: &str) -> Key {
        Key::of(&format!(
            "{} {:?} {name}",
            self.task.path.display(),
            self.task.variant.as_ref().map(|variant| &variant.name)
        ))
    }

    fn define_own(&mut self, name: &str, write: impl FnOnce(&mut Self, Key) -> String) -> Key {
        self.define(self.own_key(name), Owner::Shader, name.into(), write)
    }

    /// The module of the file that holds `span`; for what the compiler made up, that of the shader's file.
    fn owner_of(&self, span: Span) -> Owner {
        let file = self
            .sources
            .file_of(span)
            .map(|file| self.sources.name(file))
            .filter(|name| !name.starts_with(LINKED_SOURCE));
        Owner::file(file.map_or(&*self.task.path, Path::new))
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.error(crate::error::CODE, span, message);
    }
}

/// Asks of the compiler what the glue needs.
pub fn adjust_options(config: &mut Config) {
    let has_glue = config.wgpu.is_some() || config.ash || config.has(Target::Cpu);
    let advanced = &mut config.options.advanced;
    advanced.separate_heaps = has_glue;
    advanced.separate_push_constants = config.ash;
    advanced.naga_version = config.wgpu;
    // The glue finds each entry point under its own name, and pushes push constants.
    advanced.rename_entry_point = false;
    advanced.push_constants_as_uniforms = false;
}

/// What is wrong with the options that shape the Rust.
pub fn check_options(config: &Config) -> Result<(), String> {
    if let Some(path) = config.derives.iter().find(|path| !is_path(path)) {
        return Err(format!("`derive` takes the path of one derive macro, such as `serde::Serialize`, not `{path}`"));
    }
    config.wgpu.map_or(Ok(()), wgpu::check_version)
}

/// The contents of the module `support`.
pub fn support(config: &Config) -> String {
    let parts = [
        (config.ash, "use ash::vk;\n"),
        (true, include_str!("../../support/bytes.rs")),
        (true, include_str!("../../support/numbers.rs")),
        (true, include_str!("../../support/enums.rs")),
        (true, include_str!("../../support/addresses.rs")),
        (true, include_str!("../../support/vertices.rs")),
        (config.has(Target::Msl), include_str!("../../support/metal.rs")),
        (config.has(Target::Hlsl), include_str!("../../support/direct3d.rs")),
        (config.has(Target::Cpu), include_str!("../../support/cpu.rs")),
        (config.wgpu.is_some(), include_str!("../../support/wgpu.rs")),
        (config.ash, include_str!("../../support/ash.rs")),
    ];
    parts.iter().filter(|(wanted, _)| *wanted).map(|(_, text)| *text).collect::<Vec<_>>().join("\n")
}
