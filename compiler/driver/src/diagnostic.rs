//! Errors and warnings as callers see them: resolved to files and lines, and owning their text.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use slang_base::{Diagnostics, Severity, SourceMap, Span};

use crate::codes;
use crate::options::Advanced;

/// An error or warning. It displays as the compiler prints it, with the source line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    is_error: bool,
    code: u32,
    message: String,
    location: Option<(String, u32, u32)>,
    rendered: String,
}

impl Diagnostic {
    #[doc(hidden)]
    pub fn resolve(diagnostic: slang_base::Diagnostic, sources: &SourceMap) -> Self {
        Self {
            is_error: diagnostic.severity == Severity::Error,
            code: diagnostic.code.number(),
            location: sources.locate(diagnostic.span).map(|place| (place.name.to_owned(), place.line, place.column)),
            rendered: diagnostic.render(sources),
            message: diagnostic.message,
        }
    }

    /// Adds advice that only the caller can give.
    #[doc(hidden)]
    pub fn add_help(&mut self, help: &str) {
        self.rendered += &format!("  = help: {help}\n");
    }

    /// False for a warning.
    pub fn is_error(&self) -> bool {
        self.is_error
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
        self.location.as_ref().map(|(file, line, column)| (file.as_str(), *line, *column))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.rendered.trim_end())
    }
}

/// Empties `diagnostics`, dropping or promoting warnings as the options ask.
pub(crate) fn resolve_all(diagnostics: &mut Diagnostics, sources: &SourceMap, options: &Advanced) -> Vec<Diagnostic> {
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
}

impl Error {
    #[doc(hidden)]
    pub fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics }
    }

    /// Every error, and any warnings, in the order found.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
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
