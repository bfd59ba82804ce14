//! Places in a file, as bytes and as the protocol counts them.

use std::ops;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

/// Both count from 0, and `character` counts UTF-16 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

/// A range of a file. The path is canonical.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub path: PathBuf,
    pub range: Range,
}

pub struct Text {
    pub text: Arc<str>,
    line_starts: Vec<usize>,
}

impl Text {
    pub fn new(text: Arc<str>) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let line_starts = std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect();
        Self { text, line_starts }
    }

    /// A position beyond the end of its line, or of the text, is at that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else { return self.text.len() };
        let mut units = 0;
        let is_there = |character: char| {
            units += character.len_utf16() as u32;
            units > position.character || matches!(character, '\r' | '\n')
        };
        self.text[start..].find(is_there).map_or(self.text.len(), |at| start + at)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let character = self.text[self.line_starts[line]..offset].encode_utf16().count();
        Position { line: line as u32, character: character as u32 }
    }

    pub fn range(&self, bytes: ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// The text with edits made that do not overlap, given in order.
    pub fn edited<'a>(&self, edits: impl IntoIterator<Item = (Range, &'a str)>) -> String {
        let (mut edited, mut copied) = (String::new(), 0);
        for (range, replacement) in edits {
            let start = self.offset(range.start).max(copied);
            edited.extend([&self.text[copied..start], replacement]);
            copied = self.offset(range.end).max(start);
        }
        edited + &self.text[copied..]
    }
}

/// A document that is no file, such as `untitled:Untitled-1`, gets a path that is none either.
pub fn path_of(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file://") else { return uri.replace(['/', '\\', ':'], "_").into() };
    let decoded = percent_decode_str(rest).decode_utf8_lossy();
    match decoded.strip_prefix('/') {
        Some(from_drive) if cfg!(windows) => from_drive.into(),
        Some(_) => decoded.as_ref().into(),
        None => format!("//{decoded}").into(),
    }
}

pub fn uri_of(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let mut text = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        text = text.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/");
        text = text.strip_prefix("//").map_or_else(|| format!("/{text}"), str::to_owned);
    }
    format!("file://{}", utf8_percent_encode(&text, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units_and_any_line_ending() {
        let text = Text::new("a\r\né😀b\rc\n".into());
        for (offset, line, character) in [(0, 0, 0), (1, 0, 1), (3, 1, 0), (5, 1, 1), (9, 1, 3), (11, 2, 0), (13, 3, 0)]
        {
            assert_eq!(text.position(offset), Position { line, character });
            assert_eq!(text.offset(Position { line, character }), offset);
        }
        let beyond = [(0, 9), (1, 2), (9, 0)].map(|(line, character)| text.offset(Position { line, character }));
        assert_eq!(beyond, [1, 5, 13]);
    }

    #[cfg(unix)]
    #[test]
    fn a_path_survives_its_uri() {
        let path = Path::new("/my shaders/größe#1.slang");
        assert_eq!(uri_of(path), "file:///my%20shaders/gr%C3%B6%C3%9Fe%231.slang");
        assert_eq!(path_of(&uri_of(path)), path);
    }
}
