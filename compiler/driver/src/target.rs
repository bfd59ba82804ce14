//! The languages that can be generated.

use slang_ir as ir;

/// The language to generate. `slang-build` has the same type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// SPIR-V for Vulkan.
    SpirV,
    /// WGSL for wgpu or a browser: see [`WgslDialect`](crate::WgslDialect).
    Wgsl,
    /// The Metal Shading Language.
    Msl,
    /// HLSL for DXC.
    Hlsl,
    /// GLSL for Vulkan.
    Glsl,
    /// GLSL ES 3.00, for WebGL 2. Only `slang-build` makes it, from WGSL, with its feature `naga`.
    GlslEs,
    /// C++ that runs compute shaders on the CPU. `slang-build` wraps it in Rust functions, with its feature `cpu`.
    Cpu,
}

impl Target {
    /// Another name for [`Self::Cpu`].
    #[allow(non_upper_case_globals, reason = "it stands where a case does")]
    pub const Cpp: Self = Self::Cpu;

    /// Its name in capitals, as `slang-build` names the constant that holds the code: `SPIRV`, `GLSL_ES`.
    pub fn constant(self) -> &'static str {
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

    /// Whether the tools that read it take one entry point at a time, so that each should be compiled apart.
    pub fn is_per_entry(self) -> bool {
        matches!(self, Self::Hlsl | Self::Glsl | Self::GlslEs)
    }

    /// What the compiler generates on the way to this target.
    #[must_use]
    pub fn compiled(self) -> Self {
        if self == Self::GlslEs { Self::Wgsl } else { self }
    }

    /// The Cargo feature of `slang-compiler` that it needs, if that is off. All are on by default.
    pub fn missing_feature(self) -> Option<&'static str> {
        let (feature, is_on) = match self {
            Self::SpirV | Self::Wgsl | Self::GlslEs => return None,
            Self::Msl => ("msl", cfg!(feature = "msl")),
            Self::Hlsl => ("hlsl", cfg!(feature = "hlsl")),
            Self::Glsl => ("glsl", cfg!(feature = "glsl")),
            Self::Cpu => ("cpu", cfg!(feature = "cpu")),
        };
        (!is_on).then_some(feature)
    }

    pub(crate) fn to_ir(self) -> ir::Target {
        match self {
            Self::SpirV => ir::Target::SpirV,
            Self::Wgsl | Self::GlslEs => ir::Target::Wgsl,
            Self::Msl => ir::Target::Msl,
            Self::Hlsl => ir::Target::Hlsl,
            Self::Glsl => ir::Target::Glsl,
            Self::Cpu => ir::Target::Cpp,
        }
    }

    pub(crate) fn from_ir(target: ir::Target) -> Self {
        match target {
            ir::Target::SpirV => Self::SpirV,
            ir::Target::Wgsl => Self::Wgsl,
            ir::Target::Msl => Self::Msl,
            ir::Target::Hlsl => Self::Hlsl,
            ir::Target::Glsl => Self::Glsl,
            ir::Target::Cpp => Self::Cpu,
        }
    }
}
