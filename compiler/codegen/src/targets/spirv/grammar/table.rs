//! Searches `table.txt`, which `tests/spirv_grammar.rs` writes from rspirv's copy of the grammar.
//!
//! Its lines are sorted, and their fields are parted by `|`. `Kind Name|number` gives a name its number, and
//! `Kind number|Name|capabilities|extensions|operands` says the rest. As text it costs a user's build nothing.

use super::{Capability, Word};
use slang_base::Map;
use slang_base::lists::*;
use std::sync::{LazyLock, Mutex, PoisonError};

static TABLE: &str = include_str!("table.txt");

/// An instruction or an enumerant. Each list has spaces between its items.
#[derive(Clone, Copy)]
pub struct Row {
    pub word: Word,
    pub name: &'static str,
    capabilities: &'static str,
    extensions: &'static str,
    /// The kind of each, and after it `?` if it is optional or `*` if it may be repeated.
    pub operands: &'static str,
}

impl Row {
    /// Any one of them allows it.
    pub fn capabilities(&self) -> Vec<Capability> {
        let mut capabilities = Vec::new();
        for number in self.capabilities.split_terminator(' ') {
            capabilities.push_all(number.parse().ok().and_then(Capability::from_u32));
        }
        capabilities
    }

    /// Any one of them brings it.
    pub fn extensions(&self) -> Vec<&'static str> {
        self.extensions.split_terminator(' ').into_vec()
    }
}

pub fn named(kind: &str, name: &str) -> Option<Row> {
    // A name that is a number finds a line of the other form, which does not parse.
    numbered(kind, fields(&format!("{kind} {name}|"))?.parse().ok()?)
}

pub fn numbered(kind: &str, word: Word) -> Option<Row> {
    let mut fields = fields(&format!("{kind} {word}|"))?.split('|');
    let mut next = || fields.next().unwrap_or("");
    Some(Row { word, name: next(), capabilities: next(), extensions: next(), operands: next() })
}

/// The rest of the line that starts with `key`.
fn fields(key: &str) -> Option<&'static str> {
    // Every shader asks for much the same few.
    static FOUND: LazyLock<Mutex<Map<&str, &str>>> = LazyLock::new(Mutex::default);
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&rest) = found.get(key) {
        return Some(rest);
    }
    let (key, rest) = line_with(key)?.split_at(key.len());
    found.insert(key, rest);
    Some(rest)
}

fn line_with(key: &str) -> Option<&'static str> {
    let bytes = TABLE.as_bytes();
    // Each is the start of a line.
    let (mut low, mut high) = (0, bytes.len());
    while low < high {
        let mut start = (low + high) / 2;
        while start > low && bytes[start - 1] != b'\n' {
            start -= 1;
        }
        let mut end = start;
        while bytes[end] != b'\n' {
            end += 1;
        }
        let line = &TABLE[start..end];
        match line.strip_prefix(key) {
            Some(_) => return Some(line.trim_end_matches('\r')),
            None if line < key => low = end + 1,
            None => high = start,
        }
    }
    None
}

#[test]
fn every_line_is_found_by_its_key_and_nothing_else_is() {
    for line in TABLE.lines() {
        let (key, rest) = line.split_at(line.find('|').unwrap() + 1);
        assert_eq!(fields(key), Some(rest));
    }
    assert_eq!(named("Op", "Load").map(|row| (row.word, row.name)), Some((61, "Load")));
    assert!(["Loa", "Loads", "61", ""].iter().all(|name| named("Op", name).is_none()));
    assert!(named("A", "b").is_none() && named("z", "b").is_none());
}
