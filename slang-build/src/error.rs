//! Why a build failed.

use std::fmt;

use slang_compiler::Diagnostic;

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
        assert_eq!(super::Diagnostic::error("no shaders").to_string(), "error[E99100]: no shaders");
    }
}
