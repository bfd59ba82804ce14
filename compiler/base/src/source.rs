//! Source files, laid end to end in one space of byte offsets so that a span is two numbers.

use std::sync::{Arc, OnceLock};

use crate::Arena;
use crate::lists::*;

/// A range of bytes in a [`SourceMap`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub lo: u32,
    pub hi: u32,
}

impl Span {
    /// No place in the user's code: the standard library, or the command line.
    pub const NONE: Self = Self { lo: 0, hi: 0 };

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.hi == 0
    }

    /// From the start of `self` to the end of `other`; just `self` if `other` ends earlier, as after a macro.
    #[inline(always)]
    pub fn to(self, other: Self) -> Self {
        if self.hi == 0 {
            other
        } else if other.hi > self.hi {
            Self { lo: self.lo, hi: other.hi }
        } else {
            self
        }
    }

    /// Whether `inner` starts within it.
    pub fn contains(self, inner: Self) -> bool {
        !inner.is_none() && self.lo <= inner.lo && inner.lo < self.hi
    }

    /// `self`, unless it is [`Span::NONE`].
    #[inline(always)]
    pub fn or(self, fallback: Self) -> Self {
        if self.hi == 0 { fallback } else { self }
    }
}

crate::handle! {
    /// A file in a [`SourceMap`].
    pub struct FileId;
}

/// Where a span starts, as the user would name the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub file: FileId,
    /// The file's name, or the one given by `#line`.
    pub name: &'a str,
    /// Counts from 1, or from the number given by `#line`.
    pub line: u32,
    /// Counts characters from 1.
    pub column: u32,
    /// The text of the line, without its ending.
    pub line_text: &'a str,
}

#[derive(Clone, Debug)]
struct LineDirective {
    /// The index of the first physical line that is renumbered.
    from_line: u32,
    number: u32,
    name: Option<String>,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: Arc<str>,
    start: u32,
    line_starts: OnceLock<Vec<u32>>,
    directives: Vec<LineDirective>,
    is_included: bool,
}

impl File {
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let (mut starts, mut rest) = (vec![0], self.text.as_bytes());
            while let [byte, after @ ..] = rest {
                if *byte == b'\n' || (*byte == b'\r' && !matches!(after, [b'\n', ..])) {
                    starts.push((self.text.len() - after.len()) as u32);
                }
                rest = after;
            }
            starts
        })
    }

    fn line_index(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset - self.start) - 1
    }
}

/// Every file that a compilation has read.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: Arena<FileId, File>,
    end: u32,
    pub trail: crate::Trail,
}

impl SourceMap {
    pub fn add(&mut self, name: String, text: impl Into<Arc<str>>) -> FileId {
        let text = text.into();
        // The gaps keep offset 0 for `Span::NONE`, and give the end of each file an offset of its own.
        let start = self.end + 1;
        self.end = start + text.len() as u32 + 1;
        self.files.push(File {
            name,
            text,
            start,
            line_starts: OnceLock::new(),
            directives: Vec::new(),
            is_included: false,
        })
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.files[file].name
    }

    pub fn text(&self, file: FileId) -> &Arc<str> {
        &self.files[file].text
    }

    /// Whether the file was read for an `#include`.
    pub fn is_included(&self, file: FileId) -> bool {
        self.files[file].is_included
    }

    pub fn mark_included(&mut self, file: FileId) {
        self.files[file].is_included = true;
    }

    /// The offset of the file's first byte.
    pub fn start(&self, file: FileId) -> u32 {
        self.files[file].start
    }

    /// The files in the order they were read. One that was included twice appears twice.
    pub fn files(&self) -> crate::Handles<FileId> {
        self.files.handles()
    }

    /// A map in which the spans of these files mean the same. It has no other file, and no trail.
    pub fn only(&self, files: &[FileId]) -> Self {
        let mut files = files.to_vec();
        crate::sort(&mut files);
        let mut kept = Self { end: self.end, ..Self::default() };
        for (position, &file) in files.iter().enumerate() {
            if position == 0 || files[position - 1] != file {
                kept.files.push(self.files[file].clone());
            }
        }
        kept
    }

    /// The file in which a span starts.
    pub fn file_of(&self, span: Span) -> Option<FileId> {
        if span.is_none() {
            return None;
        }
        self.files.as_slice().partition_point(|file| file.start <= span.lo).checked_sub(1).map(FileId::new)
    }

    /// The text that a span covers, cut off at the end of its file.
    pub fn snippet(&self, span: Span) -> &str {
        let Some(file) = self.file_of(span) else { return "" };
        let File { text, start, .. } = &self.files[file];
        text.get((span.lo - start) as usize..text.len().min((span.hi - start) as usize)).unwrap_or("")
    }

    /// Records a `#line` directive that ends at `span`. No number restores the file's own numbering and name.
    pub fn renumber_after(&mut self, span: Span, number: Option<u32>, name: Option<String>) {
        let Some(file) = self.file_of(span) else { return };
        let file = &mut self.files[file];
        let from_line = file.line_index(span.lo) as u32 + 1;
        let name = name.or_else(|| number.and(file.directives.last()).and_then(|last| last.name.clone()));
        file.directives.push(LineDirective { from_line, number: number.unwrap_or(from_line + 1), name });
    }

    pub fn locate(&self, span: Span) -> Option<Location<'_>> {
        let location = self.locate_line(span)?;
        let file = &self.files[location.file];
        let offset = (span.lo - file.start - file.line_starts()[file.line_index(span.lo)]) as usize;
        let column = location.line_text.char_indices().take_while(|&(at, _)| at < offset).count() as u32 + 1;
        Some(Location { column, ..location })
    }

    /// The start of the line that holds `span`. Unlike a column, it costs no more in a long line.
    pub fn locate_line(&self, span: Span) -> Option<Location<'_>> {
        let id = self.file_of(span)?;
        let file = &self.files[id];
        let index = file.line_index(span.lo);
        let starts = file.line_starts();
        let (start, end) = (starts[index] as usize, starts.get(index + 1).map_or(file.text.len(), |&at| at as usize));
        let line_text = file.text[start..end].trim_end_matches(['\r', '\n']);
        let index = index as u32;
        let directive = file.directives.iter().rev().find(|directive| directive.from_line <= index);
        let line = directive.map_or(index + 1, |found| found.number.saturating_add(index - found.from_line));
        let name = directive.and_then(|found| found.name.as_deref()).unwrap_or(&file.name);
        Some(Location { file: id, name, line, column: 1, line_text })
    }
}

/// Decodes a file: UTF-8 or UTF-16, with or without a byte-order mark. Bytes that are not UTF-8 are read as Latin-1.
pub fn decode_source(bytes: Vec<u8>) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.chunks_exact(2).mapped(|pair| unit([pair[0], pair[1]])))
    };
    match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7f, 0, _, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0, 1..=0x7f, 0, ..] => utf16(&bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8_or_latin1(rest),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| utf8_or_latin1(error.as_bytes())),
    }
}

fn utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locations_count_characters_and_follow_line_directives() {
        let mut sources = SourceMap::default();
        sources.add("first".into(), "x");
        let file = sources.add("second".into(), "a\r\né b\n#line\nc");
        let start = sources.start(file);
        let at = |offset| Span { lo: start + offset, hi: start + offset + 1 };
        sources.renumber_after(at(8), Some(40), Some("other".into()));
        let place = |offset| sources.locate(at(offset)).map(|found| (found.name, found.line, found.column));
        assert_eq!(place(6), Some(("second", 2, 3)));
        assert_eq!(place(14), Some(("other", 40, 1)));
        assert_eq!(sources.locate(Span::NONE), None);
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let encodings: [&[u8]; 5] =
            [b"a\xc3\xa9", b"\xef\xbb\xbfa\xc3\xa9", b"a\xe9", b"\xff\xfea\0\xe9\0", b"\xfe\xff\0a\0\xe9"];
        for bytes in encodings {
            assert_eq!(decode_source(bytes.to_vec()), "aé");
        }
    }
}
