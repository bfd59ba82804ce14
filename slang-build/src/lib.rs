//! Compiles [Slang](https://shader-slang.org) shaders in `build.rs`, and generates the Rust that matches them.
//!
//! ```no_run
//! use slang_build::{Build, Target};
//!
//! Build::new().dir("shaders").targets([Target::SpirV, Target::Wgsl]).wgpu(30).compile();
//! ```
//!
//! The crate then includes the result, which has a module for each shader:
//!
//! ```text
//! mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }
//! ```

#![warn(missing_docs)]
#![cfg_attr(
    not(all(feature = "ash", feature = "hlsl", feature = "msl", feature = "wgpu")),
    allow(unused, reason = "the model serves the glue for every API")
)]

mod assemble;
mod cache;
mod cargo;
mod compile;
mod config;
#[cfg(feature = "editor")]
#[allow(missing_docs, reason = "public only through `internal`")]
mod editor;
mod emit;
mod error;
#[allow(missing_docs, reason = "public only through `internal`")]
mod generate;
mod items;
mod libraries;
mod manifest;
mod missing_files;
mod model;
mod modules;
mod names;
#[cfg(feature = "cpu")]
mod native;
mod output;
mod pipeline;
mod plan;
mod record;
mod relink;
mod schedule;
mod shaders;
mod stored;
mod summary;
mod tools;
mod variant;

use std::path::Path;

use config::Config;
pub use error::Error;
pub use pipeline::Pipeline;
use slang_base::lists::*;
pub use slang_compiler::reflect::Slot;
pub use slang_compiler::{
    Advanced, BufferLayout, Constant, Diagnostic, LanguageVersion, MatrixLayout, RegisterClass, Stage, Target,
    WgslDialect,
};
use slang_compiler::{DebugLevel, EntryRequest, RegisterShift};
pub use variant::Variant;

/// What to compile, and what to generate for it. Paths are relative to the crate's `Cargo.toml`.
#[derive(Clone, Debug, Default)]
pub struct Build(Config);

impl Build {
    /// No shaders yet, for SPIR-V and WGSL, with no glue.
    pub fn new() -> Self {
        Self::default()
    }

    fn set(&mut self, change: impl FnOnce(&mut Config)) -> &mut Self {
        change(&mut self.0);
        self
    }

    /// Adds every `.slang` file in and below a folder, which `import` then searches too. Each subfolder becomes a
    /// module. A file that starts with `implementing`, or that another `#include`s, is no shader of its own.
    pub fn dir(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.set(|config| config.dirs.push(path.as_ref().into()))
    }

    /// Adds one shader.
    pub fn file(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.set(|config| config.files.push(path.as_ref().into()))
    }

    /// Adds one shader from its text. `path` names its module and is where its imports start; it need not exist. Other
    /// shaders may import it.
    pub fn source(&mut self, path: impl AsRef<Path>, text: impl Into<String>) -> &mut Self {
        self.file(&path).set(|config| config.sources.push((path.as_ref().into(), text.into())))
    }

    /// Leaves a file or a folder out of the shaders that [`Self::dir`] finds. It can still be imported.
    pub fn exclude(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.set(|config| config.excluded.push(path.as_ref().into()))
    }

    /// Makes a function of a file an entry point, as `-entry` and `-stage` do. The file then has only the entry points
    /// that are named so, and need not be added otherwise. The stage may be `None` if the function's attributes give it.
    pub fn entry_point(&mut self, path: impl AsRef<Path>, name: &str, stage: impl Into<Option<Stage>>) -> &mut Self {
        let entry = EntryRequest { name: name.into(), stage: stage.into() };
        self.set(|config| config.entry_points.push((path.as_ref().into(), entry)))
    }

    /// Adds a folder for `import` and `#include` to search.
    pub fn include(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.set(|config| config.options.include_dirs.push(path.as_ref().into()))
    }

    /// Defines a preprocessor macro.
    pub fn define(&mut self, name: impl Into<String>, value: impl Into<String>) -> &mut Self {
        self.set(|config| config.options.defines.push((name.into(), value.into())))
    }

    /// Links the module in a file with every shader. Its `export`s then stand for their `extern` types, functions and
    /// constants, unless a variant links another that exports the same.
    pub fn link(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.set(|config| config.common.links.push(path.as_ref().into()))
    }

    /// Gives an `extern static const` its value in every shader, unless a variant gives another. One in a namespace is
    /// named `outer::inner`.
    pub fn constant(&mut self, name: &str, value: impl Into<Constant>) -> &mut Self {
        self.set(|config| config.common.constants.push((name.into(), value.into())))
    }

    /// Adds languages to generate. With none named, they are SPIR-V and WGSL.
    pub fn targets(&mut self, targets: impl IntoIterator<Item = Target>) -> &mut Self {
        self.set(|config| config.targets.push_all(targets))
    }

    /// Builds a shader several times, each as a submodule, with an enum `Variant` to choose by. The file need not be
    /// added otherwise.
    pub fn variants(&mut self, path: impl AsRef<Path>, variants: impl IntoIterator<Item = Variant>) -> &mut Self {
        self.set(|config| config.variants.push_all(variants.into_iter().map(|variant| (path.as_ref().into(), variant))))
    }

    /// Puts entry points together, from one file or several, as a module with the code and the glue of that pipeline.
    /// Stages that do not fit each other are an error. The files need not be added otherwise.
    pub fn pipeline(&mut self, pipeline: Pipeline) -> &mut Self {
        self.set(|config| config.pipelines.push(pipeline))
    }

    /// Lets values of an interface type hold `ty`, which the host names by `id`.
    pub fn conformance(&mut self, ty: &str, interface: &str, id: u32) -> &mut Self {
        self.set(|config| config.options.advanced.conformances.push(format!("{ty}:{interface}={id}")))
    }

    /// Generates glue for this major version of wgpu, from 27 to 31, and adds [`Target::Wgsl`].
    pub fn wgpu(&mut self, version: u32) -> &mut Self {
        self.set(|config| config.wgpu = Some(version))
    }

    /// Generates glue for ash 0.38, and adds [`Target::SpirV`].
    pub fn ash(&mut self) -> &mut Self {
        self.set(|config| config.ash = true)
    }

    /// Generates a material or compute kernels for Bevy from each shader, for which the crate must depend on
    /// `slang-bevy`. The build then has no other target or glue.
    pub fn bevy(&mut self) -> &mut Self {
        self.set(|config| config.bevy = true)
    }

    /// Generates a struct for each Metal argument buffer, and adds [`Target::Msl`]. It names no Metal crate.
    pub fn metal(&mut self) -> &mut Self {
        self.set(|config| config.metal = true)
    }

    /// As [`Self::metal`], and generates glue for objc2-metal 0.3, which is compiled only for Apple's systems.
    pub fn objc2_metal(&mut self) -> &mut Self {
        self.metal().set(|config| config.objc2_metal = true)
    }

    /// Implements `bytemuck::Pod` for the mirrors.
    pub fn bytemuck(&mut self) -> &mut Self {
        self.set(|config| config.bytemuck = true)
    }

    /// Adds a derive macro, such as `serde::Serialize`, to the plain structs and the enums. A struct that holds a
    /// pointer or a descriptor handle is left out.
    pub fn derive(&mut self, path: impl Into<String>) -> &mut Self {
        self.set(|config| config.derives.push(path.into()))
    }

    /// Uses glam's vectors and matrices in plain structs, where it has the type.
    pub fn glam(&mut self) -> &mut Self {
        self.set(|config| config.glam = true)
    }

    /// Uses mint's vectors and matrices in plain structs, where glam's are not used.
    pub fn mint(&mut self) -> &mut Self {
        self.set(|config| config.mint = true)
    }

    /// Chooses how matrices lie in buffers. The outer index of a Rust matrix follows this order.
    pub fn matrix_layout(&mut self, layout: MatrixLayout) -> &mut Self {
        self.set(|config| config.options.matrix_layout = layout)
    }

    /// Gives each target slangc's layout for it, with a mirror for each, in place of one layout for all.
    pub fn native_layouts(&mut self) -> &mut Self {
        self.set(|config| config.options.buffer_layout = BufferLayout::Native)
    }

    /// Aligns every value to its scalars, which Vulkan allows with the `scalarBlockLayout` feature.
    pub fn scalar_layout(&mut self) -> &mut Self {
        self.set(|config| config.options.buffer_layout = BufferLayout::Scalar)
    }

    /// Chooses the rules for offsets and strides, among all that there are.
    pub fn buffer_layout(&mut self, layout: BufferLayout) -> &mut Self {
        self.set(|config| config.options.buffer_layout = layout)
    }

    /// Adds `by` to each Direct3D register of a class to make its binding, in one space or with `None` in all.
    pub fn register_shift(&mut self, class: RegisterClass, by: i32, space: impl Into<Option<u32>>) -> &mut Self {
        self.advanced(|options| options.register_shifts.push(RegisterShift { class, by, space: space.into() }))
    }

    /// Generates SPIR-V 1.`minor` in place of 1.5, or a later version if the code needs it.
    pub fn spirv_minor_version(&mut self, minor: u8) -> &mut Self {
        self.advanced(|options| options.spirv_minor_version = Some(minor))
    }

    /// Says that the target has a capability, such as `spvRayQueryKHR`.
    pub fn capability(&mut self, name: &str) -> &mut Self {
        self.advanced(|options| options.capabilities.push(name.into()))
    }

    /// Chooses the version of the files that have no `#language`.
    pub fn language_version(&mut self, version: LanguageVersion) -> &mut Self {
        self.advanced(|options| options.language_version = version)
    }

    /// Silences the warning with this number.
    pub fn allow_warning(&mut self, code: u32) -> &mut Self {
        self.advanced(|options| options.disabled_warnings.push(code))
    }

    /// Makes the warning with this number an error.
    pub fn deny_warning(&mut self, code: u32) -> &mut Self {
        self.advanced(|options| options.warnings_as_errors.push(code))
    }

    /// Makes each of the compiler's warnings an error, unless it is allowed.
    pub fn deny_warnings(&mut self) -> &mut Self {
        self.advanced(|options| options.all_warnings_are_errors = true)
    }

    /// Sets any of the rest that slangc's flags can. Those that the glue depends on are then set to what it needs.
    ///
    /// ```
    /// slang_build::Build::new().advanced(|options| options.invert_y = true);
    /// ```
    pub fn advanced(&mut self, change: impl FnOnce(&mut Advanced)) -> &mut Self {
        self.set(|config| change(&mut config.options.advanced))
    }

    /// Chooses who will read the WGSL. The default is a browser when building for WebAssembly, and else naga.
    pub fn wgsl_dialect(&mut self, dialect: WgslDialect) -> &mut Self {
        self.set(|config| config.wgsl_dialect = Some(dialect))
    }

    /// Puts names, lines and source text in the SPIR-V, for tools such as RenderDoc.
    pub fn debug_info(&mut self) -> &mut Self {
        self.set(|config| config.options.advanced.debug = DebugLevel::Full)
    }

    /// Runs the optimiser of SPIRV-Tools over the SPIR-V. Needs the feature `spirv-tools` or `spirv-tools-installed`.
    pub fn optimize(&mut self) -> &mut Self {
        self.set(|config| config.optimize = true)
    }

    /// Gives each shader and the whole build a `watch` function, for which the crate must depend on `slang-compiler` with its `watch`
    /// feature. This puts absolute paths in the program, so it is for development.
    pub fn hot_reload(&mut self) -> &mut Self {
        self.set(|config| config.hot_reload = true)
    }

    /// Lets crates that depend on this one import the modules in a folder. Cargo passes this on only if this crate's
    /// `[package]` has a `links` key, which may be any unique name.
    pub fn export(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.set(|config| config.exports.push(path.as_ref().into()))
    }

    /// Has dependants use this crate's Rust for the modules that it [exports](Self::export), and not generate their own.
    /// `module` is the public path at which this crate includes the generated file, such as `my_crate::shaders`.
    pub fn export_rust(&mut self, module: impl Into<String>) -> &mut Self {
        self.set(|config| config.rust_export = Some(module.into()))
    }

    /// Names the file written in `OUT_DIR`, in place of `shaders.rs`, so that one script can run several builds.
    pub fn output(&mut self, name: impl AsRef<Path>) -> &mut Self {
        self.set(|config| config.output = Some(name.as_ref().into()))
    }

    /// Compiles the shaders and writes the Rust file. Errors go into that file, so that rustc reports them, to
    /// editors too, when the crate includes it.
    ///
    /// # Panics
    ///
    /// If this is not run by Cargo as a build script, the file cannot be written, a folder cannot be exported, or
    /// [`Target::Cpu`] finds no C++ compiler.
    pub fn compile(&self) {
        if let Err(problem) = cargo::run(&self.0) {
            panic!("{problem}");
        }
    }

    /// As [`Self::compile`], but also returns the errors.
    ///
    /// # Errors
    ///
    /// If a shader has errors, an option is wrong, or the file cannot be written.
    pub fn try_compile(&self) -> Result<(), Error> {
        let errors = cargo::run(&self.0).unwrap_or_else(|problem| vec![Diagnostic::error(problem)]);
        if errors.is_empty() { Ok(()) } else { Err(Error::new(errors)) }
    }
}

/// What `slang-macros`, `slang-bevy`, the language server and the tests need beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "editor")]
    pub use crate::editor::{RECORD_EXTENSION, RecordedBuild, rust_field_name, rust_type_name};
    #[cfg(feature = "bevy")]
    pub use crate::emit::bevy;
    pub use crate::generate::{Generated, Site};
    pub use crate::libraries::find_libraries;
    pub use crate::tools::{HAS_NAGA, HAS_SPIRV_TOOLS};

    /// Builds without Cargo's help, and writes nothing but the cache.
    pub fn generate(build: &crate::Build, site: &Site) -> Generated {
        crate::generate::generate(build.0.clone(), site)
    }

    /// The same, but brings the files up to date as a build script would.
    pub fn generate_into(path: &std::path::Path, build: &crate::Build, site: &Site) -> std::io::Result<Generated> {
        crate::generate::generate_into(path, build.0.clone(), site)
    }
}
