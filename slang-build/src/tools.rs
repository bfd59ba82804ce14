//! The outside tools behind Cargo features: naga and SPIRV-Tools.

#[cfg(feature = "naga")]
mod with_naga;
#[cfg(any(feature = "spirv-tools", feature = "spirv-tools-installed"))]
mod with_spirv_tools;

use slang_compiler::{Blame, Diagnostic, Severity, Shader};

use crate::config::Config;
use crate::model::Artifact;

/// Whether the feature is on.
pub const HAS_NAGA: bool = cfg!(feature = "naga");
/// Whether either of its features is on.
pub const HAS_SPIRV_TOOLS: bool = cfg!(any(feature = "spirv-tools", feature = "spirv-tools-installed"));

/// Where in the shader a tool objects, and why.
pub struct Refusal(Blame, String);

impl Refusal {
    pub fn report(self, shader: &Shader) -> Option<Diagnostic> {
        shader.report(Severity::Error, self.0, self.1)
    }
}

fn has_imports(shader: &Shader) -> bool {
    shader.reflection().entry_points.iter().any(|entry| !entry.imports.is_empty())
}

/// Validates the artifact's code, and replaces it where a tool has the last word.
#[allow(unused_variables, clippy::unnecessary_wraps, reason = "without the features there is nothing to do")]
pub fn finish(config: &Config, shader: &Shader, artifact: &mut Artifact) -> Result<(), Refusal> {
    match artifact.target {
        // The naga at hand would refuse the spellings that these older ones demand.
        crate::Target::Wgsl if config.wgpu.is_some_and(|version| version < 30) => Ok(()),
        _ if shader.parts().is_empty() => Ok(()),
        // This is WESL, which is whole only once an engine has linked it.
        crate::Target::Wgsl if config.bevy || has_imports(shader) => Ok(()),
        #[cfg(feature = "naga")]
        crate::Target::Wgsl | crate::Target::GlslEs => with_naga::finish(shader, artifact),
        #[cfg(any(feature = "spirv-tools", feature = "spirv-tools-installed"))]
        crate::Target::SpirV => with_spirv_tools::finish(config, artifact),
        _ => Ok(()),
    }
}
