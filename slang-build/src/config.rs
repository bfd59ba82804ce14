//! All that a [`Build`](crate::Build) has been told.

use std::path::{Path, PathBuf};

use slang_base::lists::*;
use slang_base::sort;
pub use slang_compiler::Target;
use slang_compiler::{Compiler, EntryRequest, FileSystem, Options, Request, WgslDialect};

use crate::tools::{HAS_NAGA, HAS_SPIRV_TOOLS};
use crate::{Pipeline, Variant};

#[derive(Clone, Debug, Default)]
pub struct Config {
    pub dirs: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
    pub variants: Vec<(PathBuf, Variant)>,
    /// Files and folders that are no shaders, though they are in one of the `dirs`.
    pub excluded: Vec<PathBuf>,
    /// Text that stands for a file.
    pub sources: Vec<(PathBuf, String)>,
    pub entry_points: Vec<(PathBuf, EntryRequest)>,
    /// The links and constants of every shader.
    pub common: Request,
    pub pipelines: Vec<Pipeline>,
    pub exports: Vec<PathBuf>,
    /// The path of the module that holds the generated Rust, if other crates are to use that.
    pub rust_export: Option<String>,
    /// The folders that this crate and its dependencies export.
    pub libraries: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub options: Options,
    pub wgsl_dialect: Option<WgslDialect>,
    pub targets: Vec<Target>,
    /// Those among them that are there by default, and that no glue needs.
    pub unasked_targets: Vec<Target>,
    pub wgpu: Option<u32>,
    pub ash: bool,
    pub bevy: bool,
    pub metal: bool,
    pub objc2_metal: bool,
    pub bytemuck: bool,
    pub derives: Vec<String>,
    pub glam: bool,
    pub mint: bool,
    pub optimize: bool,
    pub hot_reload: bool,
    /// Everything goes in the shader's own module, as the macro needs when it is given one file.
    pub inline: bool,
}

impl Config {
    /// Fills in what the other options imply, and says what is wrong with them.
    pub fn settle(&mut self) -> Result<(), String> {
        self.targets.push_all(self.bevy.then_some(Target::Wgsl));
        if self.targets.is_empty() {
            self.targets = vec![Target::SpirV, Target::Wgsl];
            self.unasked_targets = self.targets.clone();
        }
        let implied = [(self.wgpu.is_some(), Target::Wgsl), (self.ash, Target::SpirV), (self.metal, Target::Msl)];
        for &(is_asked, target) in &implied {
            if is_asked {
                self.targets.push(target);
                self.unasked_targets.retain(|&other| other != target);
            }
        }
        sort(&mut self.targets);
        self.targets.dedup();
        self.options.advanced.locate_wgsl_lines = HAS_NAGA;
        crate::emit::adjust_options(self);
        if let Some(minor @ 7..) = self.options.advanced.spirv_minor_version {
            return Err(format!("there is no SPIR-V 1.{minor}"));
        }
        self.check_features()?;
        crate::emit::check_options(self)
    }

    fn check_features(&self) -> Result<(), String> {
        let needs = [
            (self.wgpu.is_some(), "wgpu", "wgpu", cfg!(feature = "wgpu")),
            (self.ash, "ash", "ash", cfg!(feature = "ash")),
            (self.has(Target::Msl), "Target::Msl", "msl", cfg!(feature = "msl")),
            (self.has(Target::Hlsl), "Target::Hlsl", "hlsl", cfg!(feature = "hlsl")),
            (self.has(Target::Glsl), "Target::Glsl", "glsl", cfg!(feature = "glsl")),
            (self.has(Target::Cpu), "Target::Cpu", "cpu", cfg!(feature = "cpu")),
            (self.has(Target::GlslEs), "Target::GlslEs", "naga", HAS_NAGA),
            (self.optimize, "optimize", "spirv-tools", HAS_SPIRV_TOOLS),
        ];
        for &(is_asked, what, feature, is_on) in &needs {
            if is_asked && !is_on {
                return Err(format!("`{what}` needs the `{feature}` feature of slang-build"));
            }
        }
        Ok(())
    }

    /// One with the build's options, and its sources in memory.
    pub fn compiler(&self, files: impl FileSystem + 'static) -> Compiler {
        let mut compiler = Compiler::with_files(self.options.clone(), files);
        self.sources.iter().for_each(|(path, text)| compiler.add_source(path, text.as_str()));
        compiler
    }

    /// Whether the file's text was given, so that the disk has nothing to say of it.
    pub fn is_in_memory(&self, file: &Path) -> bool {
        self.sources.iter().any(|(path, _)| path == file)
    }

    pub fn has(&self, target: Target) -> bool {
        self.targets.contains(&target)
    }

    pub fn has_glue(&self, target: Target) -> bool {
        (target == Target::Wgsl && self.wgpu.is_some()) || (target == Target::SpirV && self.ash)
    }

    /// Whether some pipeline of the build has this entry point as a stage.
    pub fn is_in_pipeline(&self, file: &Path, entry_point: &str) -> bool {
        self.pipelines.iter().flat_map(|it| &it.stages).any(|(path, entry)| path == file && entry.name == entry_point)
    }

    /// Whether other crates use the Rust that is generated for what this file declares.
    pub fn exports_rust_of(&self, file: &Path) -> bool {
        let absolute =
            |path: &Path| std::path::absolute(path).map(|path| slang_compiler::tidy_path(&path)).unwrap_or_default();
        self.rust_export.is_some() && self.exports.iter().any(|folder| absolute(file).starts_with(absolute(folder)))
    }

    /// The path of a file within the folder that this crate or a dependency exports it from.
    pub fn in_library<'a>(&self, file: &'a Path) -> Option<&'a Path> {
        self.exports.iter().chain(&self.libraries).find_map(|folder| file.strip_prefix(folder).ok())
    }

    /// A name for a file that is the same in every crate that can import it, and on every system.
    pub fn origin(&self, file: &Path) -> String {
        let in_library = self.in_library(file);
        let parts = in_library.unwrap_or(file).components().map(|part| part.as_os_str().to_string_lossy());
        format!("{}{}", if in_library.is_some() { "library " } else { "" }, parts.into_vec().join("/"))
    }

    /// Text that changes whenever an option that bears on one shader's result does.
    pub fn fingerprint(&self) -> String {
        let features = (HAS_NAGA, HAS_SPIRV_TOOLS);
        // The code for hot reload holds absolute paths.
        let place = self.hot_reload.then(|| std::env::current_dir().ok());
        let shared = Self { files: Vec::new(), variants: Vec::new(), entry_points: Vec::new(), ..self.clone() };
        format!("{features:?} {place:?} {shared:?}")
    }
}
