//! What a compilation gives: code and reflection.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::diagnostic::resolve_all;
use crate::prepared::Origin;
use crate::reflect::{self, Reflection};
use crate::worker::on_deep_stack;
use crate::{Diagnostic, Inputs, Severity, codes, reflection};
use slang_base::lists::*;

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
                Cow::Owned(words.iter().mapped(|word| word.to_le_bytes()).into_flattened())
            }
            slang_codegen::Code::Text(text) => Cow::Borrowed(text.as_bytes()),
        }
    }
}

/// A file compiled for one target.
#[derive(Clone)]
pub struct Shader {
    parts: Vec<Code>,
    /// What the reflection and the JSON are written from, if they are ever asked for.
    pub(crate) bound: reflection::Reflection,
    reflection: OnceLock<Reflection>,
    pub(crate) origin: Arc<Origin>,
    files: Vec<PathBuf>,
    warnings: Vec<Diagnostic>,
}

impl Shader {
    pub(crate) fn new(
        parts: Vec<Code>,
        bound: reflection::Reflection,
        origin: Arc<Origin>,
        warnings: Vec<Diagnostic>,
    ) -> Self {
        let files = origin.inputs.files.iter().mapped(|file| file.path.clone());
        Self { parts, bound, reflection: OnceLock::new(), origin, files, warnings }
    }

    /// The code, with each entry point under its own name. Where there are several [`Self::parts`], the first.
    pub fn code(&self) -> &Code {
        static NO_WORDS: Code = Code(slang_codegen::Code::Words(Vec::new()));
        static NO_TEXT: Code = Code(slang_codegen::Code::Text(String::new()));
        let is_binary = self.bound.module.target == slang_ir::Target::SpirV;
        self.parts.first().unwrap_or(if is_binary { &NO_WORDS } else { &NO_TEXT })
    }

    /// The code in pieces. [`Compiler::compile`](crate::Compiler::compile) gives one. A
    /// [`Prepared`](crate::Prepared) shader gives one for each entry point if the target
    /// [is per entry](crate::Target::is_per_entry), and none if there is nothing to run.
    pub fn parts(&self) -> &[Code] {
        &self.parts
    }

    /// The names of the entry points.
    pub fn entry_points(&self) -> impl Iterator<Item = &str> {
        self.bound.module.entry_points.iter().map(|entry| entry.name.as_str())
    }

    /// What a host must know to run the code.
    pub fn reflection(&self) -> &Reflection {
        self.reflection.get_or_init(|| on_deep_stack(|| reflect::describe(&self.bound)))
    }

    /// The parameters, their bindings and their layouts, in the format of slangc's `-reflection-json`.
    #[cfg(feature = "reflection-json")]
    pub fn reflection_json(&self) -> String {
        on_deep_stack(|| self.bound.to_json())
    }

    /// The file itself and all that it imports or includes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The same files with their text, and where others could hide them.
    pub fn inputs(&self) -> &Inputs {
        &self.origin.inputs
    }

    /// What the compiler had to say.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// If there are no entry points, the first function that is written like one but is not marked.
    pub fn unmarked_entry_point(&self) -> Option<&str> {
        self.origin.unmarked_entry_point.map(|(name, _)| name.as_str())
    }

    /// The file that holds a declaration. `None` for the library's, and for those that the compiler has made.
    pub fn file_of(&self, place: reflect::Place) -> Option<&Path> {
        let sources = &self.origin.sources;
        let name = sources.name(sources.file_of(place.0)?);
        (!name.starts_with(crate::session::LINKED_SOURCE)).then(|| Path::new(name))
    }

    /// A diagnostic of the caller's own, such as a validator's, shown at the Slang that `blamed` came from.
    ///
    /// A warning follows the options and `#pragma warning`: it may become an error, or `None`.
    pub fn report(&self, severity: Severity, blamed: Blame, message: impl Into<String>) -> Option<Diagnostic> {
        let module = &self.bound.module;
        let entry_point = |index: usize| module.entry_points.get(index).map(|it| module.functions[it.function].span);
        let span = match blamed {
            Blame::Nothing => None,
            Blame::Place(place) => Some(place.0).filter(|span| !span.is_none()).or_else(|| entry_point(0)),
            Blame::EntryPoint(index) => entry_point(index),
            Blame::UnmarkedEntryPoint => self.origin.unmarked_entry_point.map(|(_, span)| span),
            Blame::WgslLine(line) => {
                let known = (line as usize).checked_sub(1).and_then(|index| self.bound.line_spans.get(index));
                known.copied().filter(|span| !span.is_none()).or_else(|| entry_point(0))
            }
        };
        let mut reported = self.origin.warning_rules.with_same_rules();
        let diagnostic = slang_base::Diagnostic::error(codes::BUILD, span.unwrap_or_default(), message);
        reported.push(slang_base::Diagnostic { severity, ..diagnostic });
        resolve_all(&mut reported, &self.origin.sources, &self.origin.options.advanced).pop()
    }
}

/// What [`Shader::report`] points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blame {
    /// No line.
    Nothing,
    /// A declaration; the first entry point, if the compiler has made it.
    Place(reflect::Place),
    /// The entry point at this index.
    EntryPoint(usize),
    /// The function that [`Shader::unmarked_entry_point`] names.
    UnmarkedEntryPoint,
    /// A line of the code, counted from 1. It needs [`Advanced::locate_wgsl_lines`](crate::Advanced), and is
    /// otherwise the first entry point.
    WgslLine(u32),
}

impl fmt::Debug for Shader {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Shader");
        fields.field("files", &self.files).field("parts", &self.parts).field("warnings", &self.warnings);
        fields.finish_non_exhaustive()
    }
}
