//! Turns a diagnostic into the text that the user reads.

use std::fmt::Write;

use crate::{Diagnostic, Severity, SourceMap, Span};

/// The most characters of a line shown on either side of the caret.
const CONTEXT: usize = 100;

/// The escape sequences that start each kind of text, and the one that ends any.
struct Palette {
    error: &'static str,
    warning: &'static str,
    note: &'static str,
    frame: &'static str,
    bold: &'static str,
    end: &'static str,
}

const PLAIN: Palette = Palette { error: "", warning: "", note: "", frame: "", bold: "", end: "" };
/// rustc's colours.
const COLORS: Palette = Palette {
    error: "\x1b[1;91m",
    warning: "\x1b[1;33m",
    note: "\x1b[1;92m",
    frame: "\x1b[1;94m",
    bold: "\x1b[1m",
    end: "\x1b[0m",
};

impl Diagnostic {
    /// The message with its source lines, ending in a newline.
    pub fn render(&self, sources: &SourceMap) -> String {
        self.render_in(&PLAIN, sources)
    }

    /// The same, for a terminal.
    pub fn render_in_color(&self, sources: &SourceMap) -> String {
        self.render_in(&COLORS, sources)
    }

    fn render_in(&self, palette: &Palette, sources: &SourceMap) -> String {
        let Palette { note: note_color, frame, bold, end, .. } = palette;
        let (color, severity) = match self.severity {
            Severity::Error => (palette.error, "error"),
            Severity::Warning => (palette.warning, "warning"),
        };
        let mut text = format!("{color}{severity}[{}]{end}{bold}: {}{end}\n", self.code, self.message);
        quote(&mut text, sources, self.span, palette, color);
        if let Some(help) = &self.help {
            _ = writeln!(text, "  {frame}={end} {bold}help{end}: {help}");
        }
        for (span, note) in &self.notes {
            _ = match span.is_none() {
                true => writeln!(text, "  {frame}={end} {bold}note{end}: {note}"),
                false => writeln!(text, "{note_color}note{end}: {note}"),
            };
            quote(&mut text, sources, *span, palette, note_color);
        }
        text
    }
}

fn quote(text: &mut String, sources: &SourceMap, span: Span, &Palette { frame, end, .. }: &Palette, color: &str) {
    let Some(place) = sources.locate(span) else { return };
    let column = place.column as usize - 1;
    let hidden = column.saturating_sub(CONTEXT);
    let indent = column - hidden;
    let printable = |character: char| if character.is_control() { ' ' } else { character };
    let line: String = place.line_text.chars().skip(hidden).take(indent + CONTEXT).map(printable).collect();
    let room = line.chars().count().saturating_sub(indent);
    let carets = "^".repeat(sources.snippet(span).chars().take(room).count().max(1));
    let gutter = " ".repeat(place.line.to_string().len());
    _ = writeln!(text, " {frame}-->{end} {}:{}:{}", place.name, place.line, place.column);
    _ = writeln!(text, "{gutter} {frame}|{end}\n{frame}{} |{end} {line}", place.line);
    _ = writeln!(text, "{gutter} {frame}|{end} {:indent$}{color}{carets}{end}", "");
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
