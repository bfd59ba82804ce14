//! Searches `table.txt`, which `tests/spirv_grammar.rs` writes from rspirv's copy of the grammar.
//!
//! Its lines are sorted, and their fields are parted by `|`. `Kind Name|number` gives a name its number, and
//! `Kind number|Name|capabilities|extensions|operands|class` says the rest. As text it costs a user's build nothing.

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
    /// Of an instruction: `Annotation`, `Type`, `Constant` or nothing.
    pub class: &'static str,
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

/// What a row is looked up by, within its kind.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Name(&'a str),
    Number(Word),
}

/// Every shader asks for much the same few rows.
static FOUND: LazyLock<Mutex<Map<(&str, Key), Row>>> = LazyLock::new(Mutex::default);

fn found_before(kind: &str, key: Key) -> Option<Row> {
    let found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    let found: &Map<(&str, Key), Row> = &found;
    found.get(&(kind, key)).copied()
}

fn remember(kind: &'static str, key: Key<'static>, row: Row) -> Row {
    FOUND.lock().unwrap_or_else(PoisonError::into_inner).insert((kind, key), row);
    row
}

pub fn named(kind: &'static str, name: &str) -> Option<Row> {
    found_before(kind, Key::Name(name)).or_else(|| {
        let (name, number) = line_with(&format!("{kind} {name}|"))?[kind.len() + 1..].split_once('|')?;
        // A name that is a number finds a line of the other form, which does not parse.
        Some(remember(kind, Key::Name(name), numbered(kind, number.parse().ok()?)?))
    })
}

pub fn numbered(kind: &'static str, word: Word) -> Option<Row> {
    found_before(kind, Key::Number(word)).or_else(|| {
        let mut fields = line_with(&format!("{kind} {word}|"))?.split('|').skip(1);
        let mut next = || fields.next().unwrap_or("");
        let row = Row { word, name: next(), capabilities: next(), extensions: next(), operands: next(), class: next() };
        Some(remember(kind, Key::Number(word), row))
    })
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
        assert_eq!(line_with(&line[..=line.find('|').unwrap()]), Some(line));
    }
    assert_eq!(named("Op", "Load").map(|row| (row.word, row.name)), Some((61, "Load")));
    assert!(["Loa", "Loads", "61", ""].iter().all(|name| named("Op", name).is_none()));
    assert!(named("A", "b").is_none() && named("z", "b").is_none());
}
