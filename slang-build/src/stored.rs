//! Writes plain data as text and reads it back, for the cache and for what a library crate tells its dependants.

use std::hash::Hash;
use std::path::PathBuf;

use slang_base::{Map, Set, Symbol};

/// Ends each word.
const END: char = '\u{2}';

pub type Words<'a> = std::str::Split<'a, char>;

pub fn words(text: &str) -> Words<'_> {
    text.split(END)
}

pub trait Stored: Sized {
    fn put(&self, text: &mut String);

    /// `None` if the text is not what `put` wrote.
    fn take(words: &mut Words) -> Option<Self>;

    fn to_text(&self) -> String {
        let mut text = String::new();
        self.put(&mut text);
        text
    }

    fn from_text(text: &str) -> Option<Self> {
        Self::take(&mut words(text))
    }
}

/// A comment in a shader may hold any character, and loses the one that means something here.
pub fn put_word(word: &str, text: &mut String) {
    match word.contains(END) {
        true => text.push_str(&word.replace(END, " ")),
        false => text.push_str(word),
    }
    text.push(END);
}

macro_rules! as_words {
    ($($ty:ty),*) => {$(
        impl Stored for $ty {
            fn put(&self, text: &mut String) {
                text.push_str(&self.to_string());
                text.push(END);
            }

            fn take(words: &mut Words) -> Option<Self> {
                words.next()?.parse().ok()
            }
        }
    )*};
}
as_words!(bool, u32, u64, usize);

impl Stored for String {
    fn put(&self, text: &mut String) {
        put_word(self, text);
    }

    fn take(words: &mut Words) -> Option<Self> {
        words.next().map(Self::from)
    }
}

/// For the few names that the glue has built in, which are interned when they are read.
impl Stored for &'static str {
    fn put(&self, text: &mut String) {
        put_word(self, text);
    }

    fn take(words: &mut Words) -> Option<Self> {
        Some(Symbol::new(words.next()?).as_str())
    }
}

impl Stored for PathBuf {
    fn put(&self, text: &mut String) {
        put_word(&self.to_string_lossy(), text);
    }

    fn take(words: &mut Words) -> Option<Self> {
        words.next().map(Self::from)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn put(&self, text: &mut String) {
        self.len().put(text);
        for item in self {
            item.put(text);
        }
    }

    fn take(words: &mut Words) -> Option<Self> {
        let mut items = Vec::new();
        for _ in 0..usize::take(words)? {
            items.push(T::take(words)?);
        }
        Some(items)
    }
}

impl<K: Stored + Hash + Eq, V: Stored> Stored for Map<K, V> {
    fn put(&self, text: &mut String) {
        self.len().put(text);
        for (key, value) in self.iter() {
            key.put(text);
            value.put(text);
        }
    }

    fn take(words: &mut Words) -> Option<Self> {
        let mut map = Self::default();
        for _ in 0..usize::take(words)? {
            map.insert(K::take(words)?, V::take(words)?);
        }
        Some(map)
    }
}

impl<T: Stored + Hash + Eq> Stored for Set<T> {
    fn put(&self, text: &mut String) {
        self.len().put(text);
        for item in self.iter() {
            item.put(text);
        }
    }

    fn take(words: &mut Words) -> Option<Self> {
        let mut set = Self::default();
        for _ in 0..usize::take(words)? {
            set.insert(T::take(words)?);
        }
        Some(set)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn put(&self, text: &mut String) {
        self.is_some().put(text);
        if let Some(value) = self {
            value.put(text);
        }
    }

    fn take(words: &mut Words) -> Option<Self> {
        if bool::take(words)? { T::take(words).map(Some) } else { Some(None) }
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn put(&self, text: &mut String) {
        self.0.put(text);
        self.1.put(text);
    }

    fn take(words: &mut Words) -> Option<Self> {
        Some((A::take(words)?, B::take(words)?))
    }
}

impl Stored for [u32; 3] {
    fn put(&self, text: &mut String) {
        self.iter().for_each(|number| number.put(text));
    }

    fn take(words: &mut Words) -> Option<Self> {
        Some([u32::take(words)?, u32::take(words)?, u32::take(words)?])
    }
}

/// Implements [`Stored`] for a struct or an enum, given all its fields or cases.
macro_rules! stored {
    (struct $ty:ty { 0 }) => {
        impl $crate::stored::Stored for $ty {
            fn put(&self, text: &mut String) {
                $crate::stored::Stored::put(&self.0, text);
            }

            fn take(words: &mut $crate::stored::Words) -> Option<Self> {
                Some(Self($crate::stored::Stored::take(words)?))
            }
        }
    };
    (struct $ty:ty { $($(#[$condition:meta])? $field:ident),* }) => {
        impl $crate::stored::Stored for $ty {
            fn put(&self, text: &mut String) {
                $($(#[$condition])? $crate::stored::Stored::put(&self.$field, text);)*
            }

            fn take(words: &mut $crate::stored::Words) -> Option<Self> {
                Some(Self { $($(#[$condition])? $field: $crate::stored::Stored::take(words)?),* })
            }
        }
    };
    (enum $ty:ty { $($case:ident $(($($part:ident),*))? $({ $($field:ident),* })?),* }) => {
        impl $crate::stored::Stored for $ty {
            fn put(&self, text: &mut String) {
                match self {$(
                    Self::$case $(($($part),*))? $({ $($field),* })? => {
                        $crate::stored::put_word(stringify!($case), text);
                        $($($crate::stored::Stored::put($part, text);)*)?
                        $($($crate::stored::Stored::put($field, text);)*)?
                    }
                )*}
            }

            fn take(words: &mut $crate::stored::Words) -> Option<Self> {
                match words.next()? {
                    $(stringify!($case) => {
                        $($(let $part = $crate::stored::Stored::take(words)?;)*)?
                        $($(let $field = $crate::stored::Stored::take(words)?;)*)?
                        Some(Self::$case $(($($part),*))? $({ $($field),* })?)
                    })*
                    _ => None,
                }
            }
        }
    };
}

/// Stores each type as one word, given how to write it and how to read it.
macro_rules! stored_as_word {
    ($($ty:ty: $write:expr, $read:expr;)*) => {$(
        impl $crate::stored::Stored for $ty {
            fn put(&self, text: &mut String) {
                let write: fn($ty) -> String = $write;
                $crate::stored::put_word(&write(*self), text);
            }

            fn take(words: &mut $crate::stored::Words) -> Option<Self> {
                let read: fn(&str) -> Option<$ty> = $read;
                read(words.next()?)
            }
        }
    )*};
}
pub(crate) use {stored, stored_as_word};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_is_read_back_and_what_is_cut_short_is_not() {
        let value = vec![(7_u32, Some(String::from("two\nlines"))), (0, None)];
        let text = value.to_text();
        assert_eq!(Stored::from_text(&text), Some(value));
        assert_eq!(<Vec<(u32, Option<String>)>>::from_text(&text[..text.len() - 3]), None);
        assert_eq!(String::from_text(&String::from("b\u{2}c").to_text()).unwrap(), "b c");
    }
}
