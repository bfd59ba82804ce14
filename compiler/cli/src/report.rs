//! How diagnostics are printed.

use std::io::{IsTerminal, Write};

use slang_compiler::Diagnostic;

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// One object on each line.
    pub is_json: bool,
    /// `None` leaves it to whether a person is reading.
    pub is_colored: Option<bool>,
}

impl Style {
    pub fn print(self, diagnostic: &Diagnostic) {
        let mut stderr = std::io::stderr();
        let is_for_person =
            || stderr.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let text = match self.is_colored.unwrap_or_else(is_for_person) {
            _ if self.is_json => diagnostic.to_json(),
            true => diagnostic.colored().to_owned(),
            false => diagnostic.to_string(),
        };
        _ = stderr.write_all(format!("{text}\n").as_bytes());
    }
}
