//! Generated Rust, in pieces that shaders can share.
//!
//! An item has a key made from all that defines it, so two shaders that reach the same struct make the same item.
//! Names are known only when all items are put together. Until then an item's text has a [`Placeholder`] for each.

use std::fmt;
use std::path::{Path, PathBuf};

use slang_base::lists::*;

use crate::stored::stored;

/// Starts and ends a placeholder in an item's text.
const MARK: char = '\u{1}';

/// An item's identity. It displays as the placeholder for the item's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

impl Key {
    pub fn of(description: &str) -> Self {
        Self(crate::cache::hash(description.as_bytes()))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Placeholder::Name(*self).fmt(formatter)
    }
}

/// A list of keys that is stored as one word, since most such lists are only carried from one build to the next.
#[derive(Default)]
pub struct Keys(String);

impl Keys {
    const DIGITS: usize = 16;

    pub fn push(&mut self, key: Key) {
        self.0 += &format!("{:01$x}", key.0, Self::DIGITS);
    }

    /// Two are equal if their keys are.
    pub fn spellings(&self) -> Vec<&str> {
        (0..self.0.len() / Self::DIGITS).mapped(|index| &self.0[index * Self::DIGITS..][..Self::DIGITS])
    }
}

#[derive(Clone, Copy)]
pub enum Placeholder {
    /// The name of an item, which is imported if it is in another module.
    Name(Key),
    /// The path to an item, which is not imported.
    Path(Key),
    /// The item's `literal`.
    Literal,
}

impl fmt::Display for Placeholder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = match *self {
            Self::Name(key) => ('#', key.0),
            Self::Path(key) => ('/', key.0),
            Self::Literal => ('l', 0),
        };
        write!(formatter, "{MARK}{kind}{number}{MARK}")
    }
}

impl Placeholder {
    /// `text` is what stands between the marks.
    fn parse(text: &str) -> Option<Self> {
        let (kind, number) = text.split_at_checked(1)?;
        let key = Key(number.parse().ok()?);
        Some(match kind {
            "#" => Self::Name(key),
            "/" => Self::Path(key),
            _ => Self::Literal,
        })
    }
}

/// Each run of plain text, with the placeholder that follows it.
pub fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<Placeholder>)> {
    let mut parts = text.split(MARK);
    std::iter::from_fn(move || Some((parts.next()?, parts.next().and_then(Placeholder::parse))))
}

/// Whose module holds an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// That of the shader or variant, which shares the item with none.
    Shader,
    /// That of the file which declares it.
    File(PathBuf),
    /// That of the build's descriptor heap.
    Heap,
    /// The same module, for the types that mark handles. Unlike the heap, they are the same in every build.
    HeapMarkers,
}

impl Owner {
    /// Spells the path in one way, since it goes into keys. Windows knows one file as `lib/a` and as `lib\a`.
    pub fn file(path: &Path) -> Self {
        Self::File(path.components().collect())
    }
}

pub struct Item {
    pub key: Key,
    pub owner: Owner,
    /// The name that it gets if that is free.
    pub name: String,
    pub text: String,
    /// A shader's code, which is neither indented nor searched for placeholders.
    pub literal: String,
    /// If the item is a module, what is in it. `text` then comes before the module, as its comment does.
    pub body: Option<String>,
    /// Its implementations of the traits in `support`, which another crate with a `support` of its own repeats.
    pub support_impls: String,
    /// It is the function of its module that the `watch` or the `plugin` of the whole build calls.
    pub is_hook: bool,
}

impl Item {
    pub fn new(key: Key, owner: Owner, name: String, text: String) -> Self {
        Self {
            key,
            owner,
            name,
            text,
            literal: String::new(),
            body: None,
            support_impls: String::new(),
            is_hook: false,
        }
    }

    /// Gives `add` each item that it calls by its name.
    pub fn add_references(&self, add: &mut dyn FnMut(Key)) {
        for text in [&self.text, self.body.as_deref().unwrap_or_default()] {
            for piece in pieces(text) {
                if let (_, Some(Placeholder::Name(key))) = piece {
                    add(key);
                }
            }
        }
    }
}

stored! { struct Key { 0 } }
stored! { enum Owner { Shader, File(path), Heap, HeapMarkers } }
stored! { struct Item { key, owner, name, text, literal, body, support_impls, is_hook } }
stored! { struct Keys { 0 } }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_spellings_of_a_path_make_one_key() {
        let key = |path: &str| Key::of(&format!("{:?}", Owner::file(Path::new(path))));
        let native = ["shaders", "lib", "light.slang"].join(std::path::MAIN_SEPARATOR_STR);
        assert_eq!([key("shaders/lib/light.slang"), key("shaders//lib/./light.slang")], [key(&native); 2]);
    }
}
