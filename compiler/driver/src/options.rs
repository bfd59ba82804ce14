//! What a caller may choose about a compilation.

use std::path::PathBuf;

use slang_codegen::DebugLevel;
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{self as ir, DefaultLayouts, Slot};
use slang_syntax::ast::LanguageVersion;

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

/// Options for a [`Compiler`](crate::Compiler). The defaults are those of `slang-build`.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// The rest of what slangc's flags can say.
    pub advanced: Advanced,
}

/// The options that few programs need. Each names the flag of slangc's that it stands for.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Advanced {
    /// `-std`: the version of the files that have no `#language`.
    pub language_version: LanguageVersion,
    /// `-unscoped-enum`
    pub unscoped_enums: bool,
    /// `-disable-short-circuit`
    pub disable_short_circuit: bool,
    /// `-zero-initialize`
    pub zero_initialize: bool,
    /// `-msvc-style-bitfield-packing`
    pub msvc_bit_fields: bool,
    /// `-conformance`: each as `Type:Interface` or `Type:Interface=id`.
    pub conformances: Vec<String>,
    /// `-capability`
    pub capabilities: Vec<String>,
    /// `-ignore-capabilities`
    pub ignore_capabilities: bool,
    /// `-restrictive-capability-check`
    pub restrictive_capabilities: bool,
    /// `-warnings-disable`
    pub disabled_warnings: Vec<u32>,
    /// `-warnings-as-errors`
    pub warnings_as_errors: Vec<u32>,
    /// `-warnings-as-errors all`
    pub all_warnings_are_errors: bool,
    /// Other targets keep their native layouts, as under the `-fvk-use-*-layout` flags.
    pub layout_is_for_vulkan: bool,
    /// Gives parameters slangc's form where that differs by target, as the command line does.
    pub follows_slangc: bool,
    /// `-fvk-b-shift` and its kin.
    pub register_shifts: Vec<RegisterShift>,
    /// `-fvk-bind-globals`: where the buffer of loose plain data is bound.
    pub globals_slot: Option<Slot>,
    /// `-bindless-space-index`: the first set that descriptor handles may use.
    pub bindless_space: u32,
    /// Gives each type of resource a descriptor heap of its own, which wgpu and core Vulkan can describe.
    pub separate_heaps: bool,
    /// With `separate_heaps`, the [ids](crate::reflect::Heap::id) of the heaps that come first, in this order. Shaders
    /// that are given one list agree on their bindings. Any others follow, in the order of their ids.
    pub heaps: Vec<String>,
    /// In WGSL, moves arrays of resources out of a bind group that has a uniform buffer or a dynamic offset, as wgpu
    /// demands.
    pub separate_arrays: bool,
    /// Gives the `uniform` parameters of each graphics stage their own bytes of the push constants.
    pub separate_push_constants: bool,
    /// The major version of the naga that will read the WGSL, if that is not the latest.
    pub naga_version: Option<u32>,
    /// Writes WGSL for an engine that has entry points and bind groups of its own, and completes the code with them.
    ///
    /// A vertex or fragment shader is then a plain function. It takes its [inputs](crate::reflect::EntryPoint::inputs)
    /// in order, a system value in the type that WGSL gives it, and returns its outputs as the fields `output0`,
    /// `output1` and so on. Groups and bindings count from the constants `first__group` and `first__binding`, which the
    /// engine defines. No other name that the compiler chooses has two underscores in a row.
    pub wgsl_for_linking: bool,
    /// Keeps parameter blocks out of register spaces of their own, as before shader model 5.1.
    pub blocks_share_registers: bool,
    /// In WGSL, makes push constants a uniform buffer, for hosts without immediate data.
    pub push_constants_as_uniforms: bool,
    /// `-profile spirv_1_N`: the least version of SPIR-V 1, which is 5 by default.
    pub spirv_minor_version: Option<u8>,
    /// Names a lone entry point `main` in SPIR-V.
    pub rename_entry_point: bool,
    /// `-g0` to `-g2`.
    pub debug: DebugLevel,
    /// Folders, and what stands for each in the file names that the code holds.
    pub folder_names: Vec<(PathBuf, String)>,
    /// `-fvk-invert-y`
    pub invert_y: bool,
    /// `-fvk-use-gl-layout`: the structs in byte-address buffers follow std430.
    pub std430_byte_buffers: bool,
    /// `-fvk-use-dx-position-w`
    pub direct3d_position_w: bool,
    /// `-preserve-params`
    pub preserve_parameters: bool,
    /// `-default-image-format-unknown`
    pub unknown_image_formats: bool,
    /// Remembers where each line of WGSL came from, for [`Shader::report`](crate::Shader::report).
    pub locate_wgsl_lines: bool,
    /// `-validate-ir`: checks the compiler's own work after each pass.
    #[cfg(feature = "unstable")]
    pub validate_ir: bool,
    /// `-dump-ir`: prints the program to standard error after each pass.
    #[cfg(feature = "unstable")]
    pub dump_ir: bool,
}

/// `-fvk-t-shift 10 all`: what to add to a Direct3D register to get a Vulkan binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterShift {
    /// The registers that it moves.
    pub class: RegisterClass,
    /// How far.
    pub by: i32,
    /// `None` for all spaces.
    pub space: Option<u32>,
}

/// The letter in `register(t0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterClass {
    /// Constant buffers.
    B,
    /// Textures and buffers that are only read.
    T,
    /// Textures and buffers that may be written.
    U,
    /// Samplers.
    S,
}

impl RegisterClass {
    pub(crate) fn letter(self) -> char {
        match self {
            Self::B => 'b',
            Self::T => 't',
            Self::U => 'u',
            Self::S => 's',
        }
    }
}

impl Options {
    /// These options with more macros.
    #[must_use]
    pub fn with_defines(&self, defines: &[(String, String)]) -> Self {
        Self { defines: [&self.defines, defines].concat(), ..self.clone() }
    }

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
