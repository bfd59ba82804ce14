//! Writes plain data as text and reads it back, for the cache and for what a library crate tells its dependants.

use std::path::PathBuf;

/// Ends each word.
const END: char = '\u{2}';

pub type Words<'a> = std::str::Split<'a, char>;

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
        Self::take(&mut text.split(END))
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
        self.iter().for_each(|item| item.put(text));
    }

    fn take(words: &mut Words) -> Option<Self> {
        let mut items = Vec::new();
        for _ in 0..usize::take(words)? {
            items.push(T::take(words)?);
        }
        Some(items)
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
    (struct $ty:ty { $($field:tt),* }) => {
        impl $crate::stored::Stored for $ty {
            fn put(&self, text: &mut String) {
                $($crate::stored::Stored::put(&self.$field, text);)*
            }

            fn take(words: &mut $crate::stored::Words) -> Option<Self> {
                Some(Self { $($field: $crate::stored::Stored::take(words)?),* })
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
pub(crate) use stored;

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
