//! What a caller may choose about a compilation.

use std::path::PathBuf;

use slang_codegen::DebugLevel;
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{self as ir, DefaultLayouts, Slot};
use slang_syntax::ast::LanguageVersion;

/// The language to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// SPIR-V for Vulkan.
    SpirV,
    /// WGSL for wgpu or a browser: see [`WgslDialect`].
    Wgsl,
    /// The Metal Shading Language.
    Msl,
    /// HLSL for DXC.
    Hlsl,
    /// GLSL for Vulkan.
    Glsl,
    /// C++ that runs compute shaders on the CPU.
    Cpp,
}

impl Target {
    pub(crate) fn to_ir(self) -> ir::Target {
        match self {
            Self::SpirV => ir::Target::SpirV,
            Self::Wgsl => ir::Target::Wgsl,
            Self::Msl => ir::Target::Msl,
            Self::Hlsl => ir::Target::Hlsl,
            Self::Glsl => ir::Target::Glsl,
            Self::Cpp => ir::Target::Cpp,
        }
    }
}

/// How a matrix lies in a buffer, unless its declaration says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MatrixLayout {
    /// `mul(m, v)` in the shader equals `m * v` in glam.
    #[default]
    ColumnMajor,
    /// `mul(v, m)` in the shader equals `m * v` in glam.
    RowMajor,
}

/// The rules for offsets and strides in buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BufferLayout {
    /// The same bytes on every target: std140 for uniform data, std430 for storage and push constants.
    #[default]
    Portable,
    /// Each target's own rules, as slangc follows them.
    Native,
    /// Every value is aligned to its scalars. Vulkan needs the `scalarBlockLayout` feature.
    Scalar,
    /// Direct3D's rules.
    Direct3D,
    /// C's rules.
    C,
}

/// Which reader the WGSL is written for. They differ in a few extensions and in how strict they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WgslDialect {
    /// naga, and so wgpu on native platforms.
    #[default]
    Naga,
    /// A browser's WebGPU.
    Browser,
}

/// Options for [`compile`](crate::compile). The defaults are those of `slang-build`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Folders searched by `import` and `#include`, after that of the file itself.
    pub include_dirs: Vec<PathBuf>,
    /// Preprocessor macros: each name and its replacement.
    pub defines: Vec<(String, String)>,
    /// The entry points to compile. If empty, all that have a `[shader("..")]` attribute.
    pub entry_points: Vec<String>,
    /// How matrices lie in buffers.
    pub matrix_layout: MatrixLayout,
    /// The rules for offsets and strides.
    pub buffer_layout: BufferLayout,
    /// Which reader WGSL is written for.
    pub wgsl_dialect: WgslDialect,
    #[doc(hidden)]
    pub advanced: Advanced,
}

/// The options that exist to match slangc's flags.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Advanced {
    pub language_version: LanguageVersion,
    pub unscoped_enums: bool,
    pub disable_short_circuit: bool,
    pub zero_initialize: bool,
    pub msvc_bit_fields: bool,
    /// Each as `Type:Interface` or `Type:Interface=id`.
    pub conformances: Vec<String>,
    /// For [`compile`](crate::compile): the text of a module to link, and generic arguments.
    pub linked_source: String,
    pub type_arguments: Vec<String>,
    pub capabilities: Vec<String>,
    pub ignore_capabilities: bool,
    pub restrictive_capabilities: bool,
    pub disabled_warnings: Vec<u32>,
    pub warnings_as_errors: Vec<u32>,
    pub all_warnings_are_errors: bool,
    /// Other targets keep their native layouts, as under the `-fvk-use-*-layout` flags.
    pub layout_is_for_vulkan: bool,
    /// Gives parameters slangc's form where that differs by target: see [`slang_lower::Request::follows_slangc`].
    pub follows_slangc: bool,
    pub register_shifts: Vec<RegisterShift>,
    pub globals_slot: Option<Slot>,
    pub bindless_space: u32,
    /// Gives each type of resource a descriptor heap of its own, which generated glue can describe.
    pub separate_heaps: bool,
    /// Gives the `uniform` parameters of each graphics stage their own bytes of the push constants.
    pub separate_push_constants: bool,
    /// Keeps parameter blocks out of register spaces of their own, as before shader model 5.1.
    pub blocks_share_registers: bool,
    /// In WGSL, makes push constants a uniform buffer, for hosts without immediate data.
    pub push_constants_as_uniforms: bool,
    pub spirv_minor_version: Option<u8>,
    /// Names a lone entry point `main` in SPIR-V.
    pub rename_entry_point: bool,
    pub debug: DebugLevel,
    /// See [`slang_codegen::Options::folder_names`].
    pub folder_names: Vec<(PathBuf, String)>,
    pub invert_y: bool,
    /// `-fvk-use-gl-layout`: the structs in byte-address buffers follow std430.
    pub std430_byte_buffers: bool,
    pub direct3d_position_w: bool,
    pub preserve_parameters: bool,
    pub unknown_image_formats: bool,
    /// Adds to the reflection where each line of WGSL came from.
    pub locate_wgsl_lines: bool,
    pub validate_ir: bool,
    pub dump_ir: bool,
}

/// `-fvk-t-shift 10 all`: what to add to a Direct3D register to get a Vulkan binding.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct RegisterShift {
    /// `b`, `t`, `u` or `s`.
    pub class: char,
    pub by: i32,
    /// `None` for all spaces.
    pub space: Option<u32>,
}

impl Options {
    pub(crate) fn layouts(&self, target: ir::Target) -> DefaultLayouts {
        use Rules::*;
        use ir::Target::{Cpp, Hlsl, Msl};
        let is_for_vulkan = matches!(target, ir::Target::SpirV | ir::Target::Glsl);
        let chosen = if self.advanced.layout_is_for_vulkan && !is_for_vulkan {
            BufferLayout::Native
        } else {
            self.buffer_layout
        };
        let [uniform, storage, push_constant] = match (chosen, target) {
            (BufferLayout::Scalar, _) => [Scalar; 3],
            (BufferLayout::C, _) | (BufferLayout::Native, Cpp) => [C; 3],
            (BufferLayout::Direct3D, _) | (BufferLayout::Native, Hlsl) => [D3dConstant, Scalar, D3dConstant],
            (BufferLayout::Native, Msl) => [Metal, C, Metal],
            (BufferLayout::Native | BufferLayout::Portable, _) => [Std140, Std430, Std430],
        };
        let order = match self.matrix_layout {
            MatrixLayout::ColumnMajor => MatrixOrder::ColumnMajor,
            MatrixLayout::RowMajor => MatrixOrder::RowMajor,
        };
        let layout = |rules| Layout { rules, order };
        DefaultLayouts {
            uniform: layout(uniform),
            parameter_block: layout(if target == Msl { MetalArgument } else { uniform }),
            storage: layout(storage),
            push_constant: layout(push_constant),
            entry_buffer: layout(if chosen == BufferLayout::Portable { push_constant } else { uniform }),
            pointer: layout(if storage == C { C } else { Scalar }),
        }
    }
}
