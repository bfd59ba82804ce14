//! A shader's code for one target, with its reflection.

use slang_compiler::internal::{self, Reflection};
use slang_compiler::{Code, Shader};

use crate::config::Target;

/// A shader compiled for one target.
pub struct Artifact {
    pub target: Target,
    pub reflection: Reflection,
    pub words: Vec<u32>,
    /// One for the whole shader, or one for each entry point.
    pub texts: Vec<String>,
}

impl Artifact {
    pub fn new(target: Target, shader: &Shader) -> Self {
        let words = shader.code().as_spirv().unwrap_or_default().to_vec();
        let texts = shader.parts().iter().filter_map(Code::as_text).map(str::to_owned).collect();
        Self { target, reflection: internal::bound(shader).clone(), words, texts }
    }
}
