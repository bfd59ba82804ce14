//! Generates the Rust, in two steps.
//!
//! [`generate`] makes the items of one shader that depend on no other: its types, its constants and its code. [`link`]
//! adds the glue for each API, which depends on what all the shaders of the build have in common.
//!
//! Each method of a trait is `#[inline]`, since rustc else makes its machine code even if nothing calls it.

#[cfg(feature = "ash")]
mod ash;
#[cfg(feature = "bevy")]
pub mod bevy;
#[cfg(any(feature = "cpu", feature = "editor"))]
pub mod cpu;
#[cfg(feature = "hlsl")]
mod direct3d;
mod entry_points;
#[cfg(any(feature = "ash", feature = "wgpu"))]
mod interface;
mod link;
#[cfg(feature = "msl")]
mod metal;
pub mod reload;
mod shader;
mod slots;
mod support;
mod types;
mod variants;
#[cfg(feature = "wgpu")]
mod wgpu;

#[cfg(any(feature = "ash", feature = "wgpu"))]
pub use link::{DeviceNeeds, device_constants};
pub use link::{Fact, Linked, Unit, link};
pub use support::{support, support_parts};

use slang_base::Map;
use slang_base::lists::*;
use slang_compiler::reflect::{LayoutRules, Place, StructId};
use slang_compiler::{Blame, Diagnostic, Severity, Shader};

use crate::config::{Config, Target};
use crate::items::{Item, Key, Owner};
use crate::model::{Artifact, Linkage};
use crate::names::is_path;
use crate::plan::Task;

/// `format!`, with a newline after it, onto the end of a `String`.
macro_rules! put {
    ($text:expr) => { $text.push('\n') };
    ($text:expr, $($format:tt)+) => {{
        use $crate::emit::PutLine as _;
        $text.put_line(format_args!($($format)+));
    }};
}
use put;

/// What `put!` calls. One call is less for rustc to compile than a string made, added and dropped.
trait PutLine {
    fn put_line(&mut self, line: std::fmt::Arguments);
}

impl PutLine for String {
    fn put_line(&mut self, line: std::fmt::Arguments) {
        std::fmt::Write::write_fmt(self, line).expect("a string takes any text");
        self.push('\n');
    }
}

/// Implements `Copy` and `Clone` for a type, with `'_` for any lifetime. rustc takes twice as long over their derives.
fn copy_impls(ty: &dyn std::fmt::Display) -> String {
    format!("impl Copy for {ty} {{}}\nimpl Clone for {ty} {{ #[inline] fn clone(&self) -> Self {{ *self }} }}\n")
}

struct Generator<'a> {
    config: &'a Config,
    task: &'a Task,
    /// For its sources, which are those of every target.
    shader: &'a Shader,
    items: Vec<Item>,
    /// The index of each item, including those whose text is still being written.
    defined: Map<Key, usize>,
    /// Of each target's structs: see [`Generator::identity`].
    identities: Map<(Target, StructId, bool), Key>,
    plain_structs: Map<Key, Option<types::plain::Plain>>,
    struct_mirrors: Map<Key, types::mirrors::Mirror>,
    /// The structs behind pointers, whose mirrors wait because they may hold that very pointer. Each has its stride.
    pointees: Vec<(StructId, u32, LayoutRules)>,
    diagnostics: Vec<Diagnostic>,
}

pub struct Generated {
    pub items: Vec<Item>,
    pub linkage: Linkage,
    pub diagnostics: Vec<Diagnostic>,
}

/// `shader` is that of any one of the artifacts.
pub fn generate(config: &Config, task: &Task, shader: &Shader, artifacts: Vec<Artifact>) -> Generated {
    let mut generator = Generator {
        config,
        task,
        shader,
        items: Vec::new(),
        defined: Map::default(),
        identities: Map::default(),
        plain_structs: Map::default(),
        struct_mirrors: Map::default(),
        pointees: Vec::new(),
        diagnostics: Vec::new(),
    };
    let linkage = match config.bevy {
        #[cfg(feature = "bevy")]
        true => generator.bevy_shader(),
        _ => generator.shader(artifacts),
    };
    Generated { items: generator.items, linkage, diagnostics: generator.diagnostics }
}

impl Generator<'_> {
    /// Defines an item, unless that has been done. `write` is given the key, by which the text names the item.
    fn define(&mut self, key: Key, owner: Owner, name: String, write: impl FnOnce(&mut Self, Key) -> String) -> Key {
        if self.begin_item(key, owner, name) {
            let text = write(self, key);
            self.item(key).text = text;
        }
        key
    }

    /// Whether it is new.
    fn begin_item(&mut self, key: Key, owner: Owner, name: String) -> bool {
        let is_new = !self.defined.contains_key(&key);
        if is_new {
            self.defined.insert(key, self.items.len());
            self.items.push(Item::new(key, owner, name, String::new()));
        }
        is_new
    }

    fn define_own(&mut self, name: &str, write: impl FnOnce(&mut Self, Key) -> String) -> Key {
        self.define(self.task.key(name), Owner::Shader, name.into(), write)
    }

    fn item(&mut self, key: Key) -> &mut Item {
        &mut self.items[self.defined[&key]]
    }

    /// The module of the file that holds a declaration; for what the compiler made up, that of the shader's file.
    fn owner_of(&self, place: Place) -> Owner {
        Owner::file(self.shader.file_of(place).unwrap_or(&self.task.home))
    }

    /// The same as it goes into keys.
    fn origin_of(&self, place: Place) -> String {
        self.config.origin(self.shader.file_of(place).unwrap_or(&self.task.home))
    }

    fn error(&mut self, place: Place, message: impl Into<String>) {
        self.diagnostics.push_all(self.shader.report(Severity::Error, Blame::Place(place), message));
    }
}

/// The function of the whole build that calls each module's hook, which is given as the module's path and its name.
pub fn root_function(config: &Config, hooks: &[(String, String)]) -> String {
    match config.bevy {
        #[cfg(feature = "bevy")]
        true => bevy::plugin_of_all(hooks),
        _ if hooks.is_empty() => String::new(),
        _ => reload::watch_all(hooks),
    }
}

/// Asks of the compiler what the glue needs.
pub fn adjust_options(config: &mut Config) {
    let has_glue = config.wgpu.is_some() || config.ash || config.has(Target::Cpu);
    let advanced = &mut config.options.advanced;
    advanced.separate_heaps = has_glue;
    advanced.separate_arrays = config.wgpu.is_some();
    advanced.separate_push_constants = config.ash;
    advanced.naga_version = config.wgpu;
    // The glue finds each entry point under its own name, and pushes push constants.
    advanced.rename_entry_point = false;
    advanced.push_constants_as_uniforms = false;
    #[cfg(feature = "bevy")]
    if config.bevy {
        bevy::adjust_config(config);
    }
}

/// What is wrong with the options that shape the Rust.
pub fn check_options(config: &Config) -> Result<(), String> {
    if let Some(path) = config.derives.iter().find(|path| !is_path(path)) {
        return Err(format!("`derive` takes the path of one derive macro, such as `serde::Serialize`, not `{path}`"));
    }
    if let Some(path) = config.rust_export.as_ref().filter(|path| !is_path(path)) {
        return Err(format!("`export_rust` takes the path of a module, such as `my_crate::shaders`, not `{path}`"));
    }
    if config.rust_export.is_some() && config.exports.is_empty() {
        return Err("`export_rust` needs a folder of modules to `export`".into());
    }
    if config.bevy {
        #[cfg(feature = "bevy")]
        return bevy::check_config(config);
        #[cfg(not(feature = "bevy"))]
        return Err("`bevy` needs `slang-bevy` among the crate's `[dependencies]`".into());
    }
    #[cfg(feature = "wgpu")]
    config.wgpu.map_or(Ok(()), wgpu::check_version)?;
    Ok(())
}
