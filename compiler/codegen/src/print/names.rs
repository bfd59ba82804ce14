//! Identifiers that are legal in the target and distinct, and otherwise the user's own.

use slang_base::lists::*;
use slang_base::{Map, Set};
use std::sync::OnceLock;

/// Nested generic types make long names, and glslang refuses those of over a thousand characters.
const MAX_LENGTH: usize = 200;

/// The words that a language keeps for itself: keywords, and the types and functions that we may print.
pub struct Reserved {
    /// Lists of words with white space between them. A word also stands for itself with a size: `vec` covers `vec3`.
    lists: &'static [&'static str],
    prefixes: &'static [&'static str],
    /// For the families of words that no list could hold. It must not match a name that ends with an underscore.
    pattern: fn(&str) -> bool,
    table: OnceLock<Set<&'static str>>,
}

impl Reserved {
    pub const fn new(lists: &'static [&'static str], prefixes: &'static [&'static str]) -> Reserved {
        Reserved::with_pattern(lists, prefixes, |_| false)
    }

    pub const fn with_pattern(
        lists: &'static [&'static str],
        prefixes: &'static [&'static str],
        pattern: fn(&str) -> bool,
    ) -> Reserved {
        Reserved { lists, prefixes, pattern, table: OnceLock::new() }
    }

    fn has_word(&self, name: &str) -> bool {
        if (self.pattern)(name) {
            return true;
        }
        let table = self.table.get_or_init(|| self.lists.iter().flat_map(|it| it.split_ascii_whitespace()).collect());
        let stem = match name.as_bytes() {
            [.., b'1'..=b'4', b'x', b'1'..=b'4'] => &name[..name.len() - 3],
            [.., b'1'..=b'4'] => &name[..name.len() - 1],
            _ => return table.contains(name),
        };
        table.contains(name) || table.contains(stem)
    }

    /// Whether `name` may stand just as it is.
    pub fn allows(&self, name: &str) -> bool {
        name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !(name == "_" || name.starts_with("__") || name.starts_with(|first: char| first.is_ascii_digit()))
            && !(self.has_word(name) || self.prefixes.iter().any(|prefix| name.starts_with(prefix)))
    }

    /// `name` in ASCII, with no underscore that is doubled or at either end, and then made legal.
    pub fn legalize(&self, name: &str) -> String {
        let mut legal = String::with_capacity(name.len() + 4);
        let mut gap = false;
        for &byte in name.as_bytes() {
            if !byte.is_ascii_alphanumeric() {
                gap = !legal.is_empty();
                continue;
            }
            if std::mem::take(&mut gap) {
                legal.push('_');
            }
            legal.push(byte as char);
        }
        if !legal.starts_with(|first: char| first.is_ascii_alphabetic())
            || self.prefixes.iter().any(|prefix| legal.starts_with(prefix))
        {
            legal.insert(0, 'v');
        }
        if legal.len() > MAX_LENGTH {
            legal.truncate(legal[..MAX_LENGTH].trim_end_matches('_').len());
        }
        if self.has_word(&legal) {
            legal.push('_');
        }
        legal
    }

    /// A number can make a reserved word of a free one, as it does `M_PI_2`.
    fn legalize_numbered(&self, stem: &str, number: u32) -> String {
        let name = format!("{stem}_{number}");
        if self.has_word(&name) { name + "_" } else { name }
    }
}

/// The names of a module, a function or a struct. Each maps to the last suffix tried after it.
#[derive(Default)]
pub struct Scope(Map<String, u32>);

impl Scope {
    /// Takes `name` just as it is, and tells whether it was free.
    pub fn reserve(&mut self, name: &str) -> bool {
        self.0.insert(name.to_owned(), 0).is_none()
    }

    /// As [`Self::claim`], for a struct's fields, which hide nothing.
    pub fn claim_alone(&mut self, wanted: &str, reserved: &Reserved) -> String {
        self.claim(wanted, reserved, &Scope::default())
    }

    /// A name like `wanted` that neither this scope nor `other` has.
    pub fn claim(&mut self, wanted: &str, reserved: &Reserved, other: &Scope) -> String {
        let stem = reserved.legalize(wanted);
        let mut suffix = self.0.get(&stem).copied().unwrap_or(0);
        let mut name = stem.clone();
        while self.0.contains_key(&name) || other.0.contains_key(&name) {
            suffix += 1;
            name = reserved.legalize_numbered(stem.trim_end_matches('_'), suffix);
        }
        if suffix > 0 {
            self.0.insert(stem, suffix);
        }
        self.0.insert(name.clone(), 0);
        name
    }
}

#[cfg(test)]
mod tests {
    use super::{Reserved, Scope};

    #[test]
    fn names_are_legal_and_distinct() {
        static RESERVED: Reserved = Reserved::new(&["in vec y_1"], &["gl_"]);
        let mut scope = Scope::default();
        let names = ["x", "x", "x_1", "in", "in", "vec3", "gl_x", "__a__b", "é", "y", "y"]
            .map(|wanted| scope.claim_alone(wanted, &RESERVED));
        assert_eq!(names, ["x", "x_1", "x_1_1", "in_", "in_1", "vec3_", "vgl_x", "a_b", "v", "y", "y_1_"]);
    }
}
