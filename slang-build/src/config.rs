//! All that a [`Build`](crate::Build) has been told.

use std::path::{Path, PathBuf};

use slang_base::sort;
pub use slang_compiler::Target;
use slang_compiler::{Compiler, EntryRequest, FileSystem, Options, Request, WgslDialect};

use crate::Variant;
use crate::tools::{HAS_NAGA, HAS_SPIRV_TOOLS};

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
    pub exports: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub options: Options,
    pub wgsl_dialect: Option<WgslDialect>,
    pub targets: Vec<Target>,
    /// Those among them that are there by default, and that no glue needs.
    pub unasked_targets: Vec<Target>,
    pub wgpu: Option<u32>,
    pub ash: bool,
    pub metal: bool,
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
        if self.targets.is_empty() {
            self.targets = vec![Target::SpirV, Target::Wgsl];
            self.unasked_targets = self.targets.clone();
        }
        let implied = [(self.wgpu.is_some(), Target::Wgsl), (self.ash, Target::SpirV), (self.metal, Target::Msl)];
        for (_, target) in implied.into_iter().filter(|(is_asked, _)| *is_asked) {
            self.targets.push(target);
            self.unasked_targets.retain(|&other| other != target);
        }
        sort(&mut self.targets);
        self.targets.dedup();
        self.options.advanced.locate_wgsl_lines = HAS_NAGA;
        crate::emit::adjust_options(self);
        if let Some(minor @ 7..) = self.options.advanced.spirv_minor_version {
            return Err(format!("there is no SPIR-V 1.{minor}"));
        }
        let needs = |what: &str, feature: &str| Err(format!("{what} needs the `{feature}` feature of slang-build"));
        match () {
            _ if self.has(Target::Cpu) && !cfg!(feature = "cpu") => needs("`Target::Cpu`", "cpu"),
            _ if self.has(Target::GlslEs) && !HAS_NAGA => needs("`Target::GlslEs`", "naga"),
            _ if self.optimize && !HAS_SPIRV_TOOLS => needs("`optimize`", "spirv-tools"),
            _ => crate::emit::check_options(self),
        }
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

    /// Text that changes whenever an option that bears on one shader's result does.
    pub fn fingerprint(&self) -> String {
        let features = (HAS_NAGA, HAS_SPIRV_TOOLS);
        // The code for hot reload holds absolute paths.
        let place = self.hot_reload.then(|| std::env::current_dir().ok());
        let shared = Self { files: Vec::new(), variants: Vec::new(), entry_points: Vec::new(), ..self.clone() };
        format!("{features:?} {place:?} {shared:?}")
    }
}
