//! A shader's code for one target, with its reflection.

use slang_compiler::internal::{BackEnd, Lowered, Reflection};
use slang_compiler::{Code, Target as Compiled};

use crate::config::{Config, Target};
use crate::tools;

/// A shader compiled for one target.
pub struct Artifact {
    pub target: Target,
    pub reflection: Reflection,
    pub words: Vec<u32>,
    /// One for the whole shader, or one for each entry point.
    pub texts: Vec<String>,
}

impl Artifact {
    /// `None` after an error, which it has reported.
    pub fn generate(config: &Config, target: Target, lowered: Lowered, back_end: &mut BackEnd) -> Option<Self> {
        let (module, mut reflection) = (lowered.module, lowered.reflection?);
        let has_exports = target.compiled() == Compiled::Cpp && !module.exports.is_empty();
        let codes = if matches!(target.compiled(), Compiled::Hlsl | Compiled::Glsl) {
            let alone = |index| back_end.generate(module.clone(), Some(&mut reflection), Some(index));
            (0..module.entry_points.len()).map(alone).collect::<Option<_>>()?
        } else if has_exports || !module.entry_points.is_empty() {
            vec![back_end.generate(module, Some(&mut reflection), None)?]
        } else {
            Vec::new()
        };
        let mut artifact = Self::new(target, reflection, &codes);
        tools::finish(config, &mut artifact).map_err(|refusal| refusal.report(&mut back_end.diagnostics)).ok()?;
        Some(artifact)
    }

    fn new(target: Target, reflection: Reflection, codes: &[Code]) -> Self {
        let words = codes.iter().find_map(Code::as_spirv).unwrap_or_default().to_vec();
        Self { target, reflection, words, texts: codes.iter().filter_map(Code::as_text).map(str::to_owned).collect() }
    }
}
