//! Turns a diagnostic into the text that the user reads.

use std::fmt::Write;

use crate::{Diagnostic, Severity, SourceMap, Span};

/// The most characters of a line shown on either side of the caret.
const CONTEXT: usize = 100;

impl Diagnostic {
    /// The message with its source lines, ending in a newline.
    pub fn render(&self, sources: &SourceMap) -> String {
        let severity = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        let mut text = format!("{severity}[{}]: {}\n", self.code, self.message);
        quote(&mut text, sources, self.span);
        if let Some(help) = &self.help {
            _ = writeln!(text, "  = help: {help}");
        }
        for (span, note) in &self.notes {
            _ = writeln!(text, "{}note: {note}", if span.is_none() { "  = " } else { "" });
            quote(&mut text, sources, *span);
        }
        text
    }
}

fn quote(text: &mut String, sources: &SourceMap, span: Span) {
    let Some(place) = sources.locate(span) else { return };
    let column = place.column as usize - 1;
    let hidden = column.saturating_sub(CONTEXT);
    let indent = column - hidden;
    let printable = |character: char| if character.is_control() { ' ' } else { character };
    let line: String = place.line_text.chars().skip(hidden).take(indent + CONTEXT).map(printable).collect();
    let room = line.chars().count().saturating_sub(indent);
    let carets = "^".repeat(sources.snippet(span).chars().take(room).count().max(1));
    let gutter = " ".repeat(place.line.to_string().len());
    _ = writeln!(text, " --> {}:{}:{}", place.name, place.line, place.column);
    _ = writeln!(text, "{gutter} |\n{} | {line}\n{gutter} | {:indent$}{carets}", place.line, "");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_quotes_its_line() {
        let mut sources = SourceMap::default();
        let file = sources.add("a.slang".into(), "int a;\nint b = colr;\n");
        let lo = sources.start(file) + 15;
        let error = Diagnostic::error(crate::codes::UNDEFINED_NAME, Span { lo, hi: lo + 4 }, "undefined")
            .with_help("did you mean `color`?");
        let expected = "error[E30015]: undefined\n --> a.slang:2:9\n  |\n2 | int b = colr;\n  |         ^^^^\n  \
                        = help: did you mean `color`?\n";
        assert_eq!(error.render(&sources), expected);
    }
}
