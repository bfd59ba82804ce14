//! Errors and warnings as callers see them: resolved to files and lines, and owning their text.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use slang_base::lists::*;
use slang_base::{Diagnostics, Severity, SourceMap, Span};

use crate::json::{Json, Object};
use crate::{Advanced, Inputs, Target, codes};

/// An error or warning. It displays as the compiler prints it, with the source line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    severity: Severity,
    code: u32,
    message: String,
    range: Option<SourceRange>,
    notes: Vec<Note>,
    help: Vec<String>,
    fix: Option<Fix>,
    rendered: String,
    colored: String,
}

/// An edit that would mend what a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fix {
    /// What to replace, which may be nothing.
    pub range: SourceRange,
    /// What to put there.
    pub replacement: String,
}

/// A stretch of one file. Names and lines follow any `#line` directive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SourceRange {
    /// The file's path, as the search found it.
    pub file: String,
    /// Of its first character.
    pub start: Position,
    /// Just after its last character.
    pub end: Position,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// Counts from 1.
    pub line: u32,
    /// Counts characters from 1.
    pub column: u32,
    /// Counts bytes from the start of the file's text, as UTF-8.
    pub offset: usize,
}

/// More about a diagnostic, such as where an earlier declaration is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Note {
    /// In one line.
    pub message: String,
    /// `None` if it is about no place in the user's code.
    pub range: Option<SourceRange>,
}

impl SourceRange {
    fn of(span: Span, sources: &SourceMap) -> Option<Self> {
        let start = sources.locate(span)?;
        let position = |at: u32| {
            let place = sources.locate(Span { lo: at, hi: at })?;
            Some(Position { line: place.line, column: place.column, offset: (at - sources.start(start.file)) as usize })
        };
        // A span that a macro has stretched may run on into another file.
        let end = span.lo + sources.snippet(span).len() as u32;
        Some(Self { file: start.name.to_owned(), start: position(span.lo)?, end: position(end)? })
    }
}

impl Diagnostic {
    /// An error of the caller's own, which belongs to no line.
    pub fn error(message: impl Into<String>) -> Self {
        Self::resolve(slang_base::Diagnostic::error(codes::BUILD, Span::NONE, message), &SourceMap::default())
    }

    pub(crate) fn resolve(diagnostic: slang_base::Diagnostic, sources: &SourceMap) -> Self {
        let note = |(span, message)| Note { message, range: SourceRange::of(span, sources) };
        Self {
            rendered: diagnostic.render(sources),
            colored: diagnostic.render_in_color(sources),
            fix: diagnostic
                .fix
                .and_then(|fix| Some(Fix { range: SourceRange::of(fix.0, sources)?, replacement: fix.1 })),
            severity: diagnostic.severity,
            code: diagnostic.code.number(),
            message: diagnostic.message,
            range: SourceRange::of(diagnostic.span, sources),
            notes: diagnostic.notes.into_iter().mapped(note),
            help: diagnostic.help.into_iter().into_vec(),
        }
    }

    /// Adds advice that only the caller can give.
    pub fn add_help(&mut self, help: &str) {
        self.rendered += &format!("  = help: {help}\n");
        self.colored += &format!("  = help: {help}\n");
        self.help.push(help.to_owned());
    }

    /// As the options and `#pragma warning` have left it.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// False for a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The number after the `E`, which is slangc's where it has the same diagnostic.
    pub fn code(&self) -> u32 {
        self.code
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file, line and column, the last two counted from 1.
    pub fn location(&self) -> Option<(&str, u32, u32)> {
        self.range.as_ref().map(|range| (range.file.as_str(), range.start.line, range.start.column))
    }

    /// What to underline. `None` if it is about no place in the user's code.
    pub fn range(&self) -> Option<&SourceRange> {
        self.range.as_ref()
    }

    /// The other places and facts that explain it.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// What to do about it.
    pub fn help(&self) -> &[String] {
        &self.help
    }

    /// Where the cure is clear.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }

    /// As it displays, with colours for a terminal.
    pub fn colored(&self) -> &str {
        self.colored.trim_end()
    }

    /// All of it as an object on one line, with the keys `severity`, `code`, `message`, `range`, `notes`, `help`, `fix`
    /// and `rendered`. A `range` or `fix` that it lacks is left out.
    pub fn to_json(&self) -> String {
        let position = |at: Position| {
            Object::default().with("line", at.line).with("column", at.column).with("offset", at.offset as u32)
        };
        let range = |range: &SourceRange| {
            let file = Object::default().with("file", range.file.as_str());
            file.with("start", position(range.start)).with("end", position(range.end))
        };
        let note = |note: &Note| {
            Object::default().with("message", note.message.as_str()).with_some("range", note.range.as_ref().map(range))
        };
        let fix = |fix: &Fix| Object::default().with("range", range(&fix.range)).with("replacement", &*fix.replacement);
        let object = Object::default()
            .with("severity", if self.is_error() { "error" } else { "warning" })
            .with("code", self.code)
            .with("message", self.message.as_str())
            .with_some("range", self.range.as_ref().map(range))
            .with("notes", self.notes.iter().mapped(note))
            .with("help", self.help.clone())
            .with_some("fix", self.fix.as_ref().map(fix))
            .with("rendered", self.to_string());
        let mut text = String::new();
        Json::from(object).write(&mut text, None);
        text
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.rendered.trim_end())
    }
}

/// Empties `diagnostics`, dropping or promoting warnings as the options ask.
pub fn resolve_all(diagnostics: &mut Diagnostics, sources: &SourceMap, options: &Advanced) -> Vec<Diagnostic> {
    let mut resolved = Vec::new();
    for mut diagnostic in diagnostics.take() {
        if diagnostic.severity == Severity::Warning {
            let number = diagnostic.code.number();
            if options.disabled_warnings.contains(&number) {
                continue;
            }
            if options.all_warnings_are_errors || options.warnings_as_errors.contains(&number) {
                diagnostic.severity = Severity::Error;
            }
        }
        resolved.push(Diagnostic::resolve(diagnostic, sources));
    }
    resolved
}

/// Turns a panic into an error that names the shader.
pub(crate) fn catch_internal_error<T>(
    shader: &str,
    step: impl FnOnce() -> T,
) -> Result<T, Box<slang_base::Diagnostic>> {
    catch_unwind(AssertUnwindSafe(step)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let message = format!("internal error while compiling `{shader}`: {}", cause.unwrap_or("unknown cause"));
        let error = slang_base::Diagnostic::error(codes::INTERNAL_ERROR, Span::NONE, message);
        Box::new(error.with_help("this is a bug in the compiler, not in the shader"))
    })
}

/// Why a compilation failed. It displays as all of its diagnostics.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    inputs: Inputs,
    target: Option<Target>,
}

impl Error {
    /// For a caller that gathers the diagnostics of several compilations.
    pub fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Self::with_inputs(diagnostics, Inputs::default())
    }

    pub(crate) fn with_inputs(diagnostics: Vec<Diagnostic>, inputs: Inputs) -> Self {
        Self { diagnostics, inputs, target: None }
    }

    pub(crate) fn for_target(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The target that was being worked on. `None` if the source is wrong for any.
    pub fn target(&self) -> Option<Target> {
        self.target
    }

    /// The files that were read and those that were not found. An edit to one of them may be the cure.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// Every error, and any warnings, in the order found.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.diagnostics.iter().mapped(Diagnostic::to_string).join("\n\n"))
    }
}

/// As `Display`, since `unwrap` and `main` show this form.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_an_error_that_names_the_shader() {
        let error = super::catch_internal_error("blur.slang", || panic!("lost {}", 1)).unwrap_err();
        assert_eq!(error.message, "internal error while compiling `blur.slang`: lost 1");
    }
}
