//! What a compilation gives: code and reflection.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::reflect::{self, Reflection};
use crate::{Diagnostic, Inputs, reflection};

/// Generated code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code(pub(crate) slang_codegen::Code);

impl Code {
    /// The words, if this is SPIR-V.
    pub fn as_spirv(&self) -> Option<&[u32]> {
        match &self.0 {
            slang_codegen::Code::Words(words) => Some(words),
            slang_codegen::Code::Text(_) => None,
        }
    }

    /// The source, unless this is SPIR-V.
    pub fn as_text(&self) -> Option<&str> {
        match &self.0 {
            slang_codegen::Code::Words(_) => None,
            slang_codegen::Code::Text(text) => Some(text),
        }
    }

    /// What a file of it holds: UTF-8, or little-endian words.
    pub fn to_bytes(&self) -> Cow<'_, [u8]> {
        match &self.0 {
            slang_codegen::Code::Words(words) => {
                let mut bytes = Vec::with_capacity(words.len() * 4);
                for word in words {
                    bytes.extend_from_slice(&word.to_le_bytes());
                }
                Cow::Owned(bytes)
            }
            slang_codegen::Code::Text(text) => Cow::Borrowed(text.as_bytes()),
        }
    }
}

/// A file compiled for one target.
#[derive(Clone, Debug)]
pub struct Shader {
    code: Code,
    reflection: Reflection,
    /// What the JSON is written from, if it is ever asked for.
    bound: reflection::Reflection,
    files: Vec<PathBuf>,
    inputs: Inputs,
    warnings: Vec<Diagnostic>,
}

impl Shader {
    pub(crate) fn new(code: Code, bound: reflection::Reflection, inputs: Inputs, warnings: Vec<Diagnostic>) -> Self {
        let files = inputs.files.iter().map(|file| file.path.clone()).collect();
        Self { code, reflection: reflect::describe(&bound), bound, files, inputs, warnings }
    }

    /// The code, with each entry point under its own name.
    pub fn code(&self) -> &Code {
        &self.code
    }

    /// The names of the entry points.
    pub fn entry_points(&self) -> impl Iterator<Item = &str> {
        self.reflection.entry_points.iter().map(|entry| entry.name.as_str())
    }

    /// What a host must know to run the code.
    pub fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    /// The parameters, their bindings and their layouts, in the format of slangc's `-reflection-json`.
    pub fn reflection_json(&self) -> String {
        self.bound.to_json()
    }

    /// The file itself and all that it imports or includes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The same files with their text, and where others could hide them.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// What the compiler had to say.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
