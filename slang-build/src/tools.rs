//! The outside tools behind Cargo features: naga and SPIRV-Tools.

use slang_compiler::Diagnostic;
use slang_compiler::internal::base::SourceMap;

use crate::config::Config;
use crate::rust::Artifact;

/// Validates the artifact's code, and replaces it where a tool has the last word.
#[allow(unused_variables, clippy::unnecessary_wraps, reason = "without the features there is nothing to do")]
pub fn finish(config: &Config, artifact: &mut Artifact, sources: &SourceMap) -> Result<(), Diagnostic> {
    match artifact.target {
        _ if artifact.reflection.entry_points.is_empty() => Ok(()),
        #[cfg(feature = "naga")]
        crate::Target::Wgsl | crate::Target::GlslEs => with_naga::finish(config, artifact, sources),
        #[cfg(feature = "spirv-tools")]
        crate::Target::SpirV => with_spirv_tools::finish(config, artifact, sources),
        _ => Ok(()),
    }
}

#[cfg(feature = "naga")]
mod with_naga;
#[cfg(feature = "spirv-tools")]
mod with_spirv_tools;
