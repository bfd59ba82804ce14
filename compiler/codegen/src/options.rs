//! What a caller may choose about the generated code.

use std::path::{Path, PathBuf};

use slang_base::SourceMap;
use slang_base::lists::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum DebugLevel {
    /// Names of types, globals and functions only.
    #[default]
    None,
    /// Names of locals too, and line numbers.
    Lines,
    /// The source text too.
    Full,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WgslDialect {
    /// What naga, and so wgpu, takes.
    #[default]
    Naga,
    Browser,
}

/// What is done with the IR after each pass. Nothing is, without the feature `inspect`.
#[derive(Clone, Copy, Default)]
pub struct Inspection {
    pub validates: bool,
    /// To standard error.
    pub dumps: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The minor version of SPIR-V 1; by default 5. It rises if the shader needs more.
    pub spirv_minor_version: Option<u8>,
    /// Makes it an error for a version that was asked for to rise.
    pub spirv_version_is_limit: bool,
    /// Writes hit objects with NVIDIA's SPIR-V extension, rather than the one for all vendors.
    pub nvidia_reordering: bool,
    /// Uses Vulkan's memory model in SPIR-V, as cooperative types do unasked.
    pub vulkan_memory_model: bool,
    /// Keeps the name of a lone entry point in SPIR-V, which is otherwise `main`.
    pub keep_entry_point_names: bool,
    pub debug: DebugLevel,
    /// The files that spans refer to, for debug information and line numbers.
    pub sources: Option<&'a SourceMap>,
    /// Folders, and the names that the code gives them in place of their paths. The first that fits is used.
    pub folder_names: &'a [(PathBuf, String)],
    pub inspection: Inspection,
    pub wgsl_dialect: WgslDialect,
    /// The major version of the naga that will read the WGSL, if that is not the latest.
    pub naga_version: Option<u32>,
    /// Writes WGSL that other code completes: see `Advanced::wgsl_for_linking` in the driver.
    pub wgsl_for_linking: bool,
    /// Negates the `y` of an output `SV_Position`.
    pub invert_y: bool,
    /// Gives a fragment shader's `SV_Position` the `w` that Direct3D does: the reciprocal of Vulkan's.
    pub direct3d_position_w: bool,
    /// Lays out the structs that byte-address buffers load and store by std430, rather than by their scalars.
    pub std430_byte_buffers: bool,
    /// Finds where each line of text came from.
    pub locate_lines: bool,
    /// Fills in [`crate::Generated::entry_points`] and [`crate::Generated::requirements`].
    pub describe_usage: bool,
    /// Keeps shader parameters that nothing uses.
    pub preserve_parameters: bool,
    /// Gives storage textures without a `[format]` the unknown format, rather than one that follows from the texel.
    pub unknown_image_formats: bool,
}

impl Options<'_> {
    /// What debug information and faults call a file.
    pub(crate) fn name_in_code(&self, file: &str) -> String {
        let renamed = self.folder_names.iter().find_map(|(folder, name)| {
            let parts = Path::new(file).strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy());
            Some(format!("{name}{}", parts.into_vec().join("/")))
        });
        renamed.unwrap_or_else(|| file.replace(std::path::MAIN_SEPARATOR, "/"))
    }
}
