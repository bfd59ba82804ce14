//! The one-call API: a file in, code and reflection out.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::reflection::Reflection;
use crate::session::{EntryRequest, Job, Session};
use crate::{Diagnostic, Error, Options, Target};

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
    pub(crate) reflection: Reflection,
    files: Vec<PathBuf>,
    warnings: Vec<Diagnostic>,
}

impl Shader {
    /// The code, with each entry point under its own name.
    pub fn code(&self) -> &Code {
        &self.code
    }

    /// The names of the entry points.
    pub fn entry_points(&self) -> impl Iterator<Item = &str> {
        self.reflection.module.entry_points.iter().map(|entry| entry.name.as_str())
    }

    /// The parameters, their bindings and their layouts, in the format of slangc's `-reflection-json`.
    pub fn reflection_json(&self) -> String {
        self.reflection.to_json()
    }

    /// The file itself and all that it imports or includes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What the compiler had to say.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// Compiles a file. The work is done on a thread of its own, so the caller's stack may be small.
///
/// # Errors
///
/// Every independent error in the file and its imports. A fault of the compiler's is an error too, never a panic.
pub fn compile(path: impl AsRef<Path>, target: Target, options: &Options) -> Result<Shader, Error> {
    let path = path.as_ref();
    Session::run(options, |session| {
        let entry_points: Vec<_> = options.entry_points.iter().map(|name| EntryRequest::named(name)).collect();
        let compiled = session.load_with(path, &options.advanced.linked_source).and_then(|unit| {
            let output = session.compile(
                &unit,
                &Job {
                    entry_points: &entry_points,
                    type_arguments: &options.advanced.type_arguments,
                    reflect: true,
                    ..Job::new(target)
                },
            )?;
            Some((output.code?, output.reflection?, session.files(&unit)))
        });
        let diagnostics = session.take_diagnostics();
        match compiled {
            Some((code, reflection, files)) if !diagnostics.iter().any(Diagnostic::is_error) => {
                Ok(Shader { code, reflection, files, warnings: diagnostics })
            }
            _ => Err(Error::new(diagnostics)),
        }
    })
}
