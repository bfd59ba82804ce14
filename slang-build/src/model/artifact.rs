//! A shader's code for one target, with its reflection.

use slang_base::lists::*;
use slang_compiler::reflect::Reflection;
use slang_compiler::{Code, Shader, Target};

/// A shader compiled for one target.
pub struct Artifact {
    pub target: Target,
    /// A copy, to which the generator adds the structs that it makes up.
    pub reflection: Reflection,
    pub words: Vec<u32>,
    /// One for the whole shader, or one for each entry point.
    pub texts: Vec<String>,
}

impl Artifact {
    pub fn new(target: Target, shader: &Shader) -> Self {
        let words = shader.code().as_spirv().unwrap_or_default().to_vec();
        let texts = shader.parts().iter().filter_map(Code::as_text).mapped(str::to_owned);
        Self { target, reflection: shader.reflection().clone(), words, texts }
    }

    /// Only the first target lists the defaults of fields, and a struct must be the same one in all.
    pub fn take_defaults_from(&mut self, first: &Reflection) {
        for source in first.structs.iter().filter(|it| it.fields.iter().any(|field| field.default.is_some())) {
            let copies = self.reflection.structs.iter_mut();
            for copy in copies.filter(|it| (&it.name, &it.module) == (&source.name, &source.module)) {
                for (field, listed) in copy.fields.iter_mut().zip(&source.fields) {
                    field.default.clone_from(&listed.default);
                }
            }
        }
    }
}
