//! All that a [`Build`](crate::Build) has been told.

use std::path::PathBuf;

use slang_compiler::internal::base::sort;
use slang_compiler::{Options, WgslDialect};

use crate::Variant;
use crate::tools::{HAS_NAGA, HAS_SPIRV_TOOLS};

/// A language to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// `SPIRV`, for Vulkan.
    SpirV,
    /// `WGSL`, for wgpu and browsers.
    Wgsl,
    /// `MSL`, for Metal.
    Msl,
    /// Each entry point's `HLSL`, for DXC.
    Hlsl,
    /// Each entry point's `GLSL`, for Vulkan.
    Glsl,
    /// Each entry point's `GLSL_ES`: version 3.00, for WebGL 2. Needs the `naga` feature.
    GlslEs,
    /// Rust functions that run on the CPU. Needs the `cpu` feature and a C++ compiler.
    Cpu,
}

impl Target {
    /// The name of the constant that holds its code.
    pub(crate) fn constant(self) -> &'static str {
        match self {
            Self::SpirV => "SPIRV",
            Self::Wgsl => "WGSL",
            Self::Msl => "MSL",
            Self::Hlsl => "HLSL",
            Self::Glsl => "GLSL",
            Self::GlslEs => "GLSL_ES",
            Self::Cpu => "CPP",
        }
    }

    /// Whether each entry point has code of its own.
    pub(crate) fn is_per_entry(self) -> bool {
        matches!(self, Self::Hlsl | Self::Glsl | Self::GlslEs)
    }

    /// What the compiler generates on the way to this target.
    pub(crate) fn compiled(self) -> slang_compiler::Target {
        use slang_compiler::Target as Compiled;
        match self {
            Self::SpirV => Compiled::SpirV,
            Self::Wgsl | Self::GlslEs => Compiled::Wgsl,
            Self::Msl => Compiled::Msl,
            Self::Hlsl => Compiled::Hlsl,
            Self::Glsl => Compiled::Glsl,
            Self::Cpu => Compiled::Cpp,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Config {
    pub dirs: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
    pub variants: Vec<(PathBuf, Variant)>,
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
        self.options.advanced.separate_heaps = self.wgpu.is_some() || self.ash || self.has(Target::Cpu);
        self.options.advanced.separate_push_constants = self.ash;
        let needs = |what: &str, feature: &str| Err(format!("{what} needs the `{feature}` feature of slang-build"));
        match () {
            _ if self.has(Target::Cpu) && !cfg!(feature = "cpu") => needs("`Target::Cpu`", "cpu"),
            _ if self.has(Target::GlslEs) && !HAS_NAGA => needs("`Target::GlslEs`", "naga"),
            _ if self.optimize && !HAS_SPIRV_TOOLS => needs("`optimize`", "spirv-tools"),
            _ => crate::emit::check_options(self),
        }
    }

    pub fn has(&self, target: Target) -> bool {
        self.targets.contains(&target)
    }

    /// Text that changes whenever an option that bears on one shader's result does.
    pub fn fingerprint(&self) -> String {
        let features = (HAS_NAGA, HAS_SPIRV_TOOLS);
        format!("{features:?} {:?}", Self { files: Vec::new(), variants: Vec::new(), ..self.clone() })
    }
}
