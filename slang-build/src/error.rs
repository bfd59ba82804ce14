//! Why a build failed.

use std::fmt;

use slang_compiler::Diagnostic;
use slang_compiler::internal::base::{self, SourceMap, Span};

use crate::config::Config;

/// The code of every diagnostic that this crate reports itself.
pub const CODE: base::Code = base::codes::BUILD;

/// Why a build failed. It displays as all of its errors, with their source lines.
#[derive(Clone)]
pub struct Error(slang_compiler::Error);

impl Error {
    pub(crate) fn new(errors: Vec<Diagnostic>) -> Self {
        Self(slang_compiler::Error::new(errors))
    }

    /// Every error, in the order found.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.0.diagnostics()
    }
}

/// An error that belongs to no line of any shader.
pub fn error(message: String) -> Diagnostic {
    Diagnostic::resolve(base::Diagnostic::error(CODE, Span::NONE, message), &SourceMap::default())
}

/// A warning as it is printed, unless the build has turned these off.
pub fn warning(config: &Config, message: String, help: &str, span: Span, sources: &SourceMap) -> Option<String> {
    let warning = base::Diagnostic::warning(CODE, span, message).with_help(help);
    let is_wanted = !config.options.advanced.disabled_warnings.contains(&CODE.number());
    is_wanted.then(|| Diagnostic::resolve(warning, sources).to_string())
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, formatter)
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    #[test]
    fn an_error_of_the_build_has_its_code_and_no_line() {
        assert_eq!(super::error("no shaders".into()).to_string(), "error[E99100]: no shaders");
    }
}
