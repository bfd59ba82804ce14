//! Line numbers and source text, for debuggers.

use super::Writer;
use super::grammar::{Op, SourceLanguage, Word};
use super::sections::{MAX_OPERANDS, push, with_string};
use crate::DebugLevel;
use slang_base::{FileId, Map};

#[derive(Default)]
pub struct Files {
    names: Map<FileId, Word>,
    /// The line in force; a new block has none.
    pub line: Option<(Word, u32)>,
}

impl Writer<'_> {
    /// Says that the instructions which follow come from the span in hand.
    pub(super) fn mark_line(&mut self) {
        let Some(sources) = self.options.sources.filter(|_| self.options.debug != DebugLevel::None) else { return };
        let Some(location) = sources.locate(self.span) else { return };
        let file = self.files.names.get(&location.file).copied().unwrap_or_else(|| {
            let file = self.string(&self.options.name_in_code(sources.name(location.file)));
            let text = if self.options.debug == DebugLevel::Full { sources.text(location.file) } else { "" };
            self.source(file, text);
            file
        });
        self.files.names.insert(location.file, file);
        if self.files.line.replace((file, location.line)) != Some((file, location.line)) {
            self.statement(Op::Line, &[file, location.line, location.column]);
        }
    }

    fn source(&mut self, file: Word, mut text: &str) {
        let mut header = vec![SourceLanguage::Slang.word, 1, file];
        if text.is_empty() {
            return push(&mut self.out.sources, Op::Source, &header);
        }
        while !text.is_empty() {
            let mut end = text.len().min(4 * (MAX_OPERANDS - 4));
            while !text.is_char_boundary(end) {
                end -= 1;
            }
            let op = if header.is_empty() { Op::SourceContinued } else { Op::Source };
            push(&mut self.out.sources, op, &with_string(&std::mem::take(&mut header), &text[..end]));
            text = &text[end..];
        }
    }
}
