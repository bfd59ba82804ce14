//! The catalogue of diagnostics: each code, with its number and its one meaning.
//!
//! A number is slangc's where slangc has the same diagnostic under a number that it gives to nothing else. The others
//! start at 98000, with a hundred for each topic, so that two people who add codes seldom want the same one:
//!
//! | From | Topic | From | Topic | From | Topic |
//! | --- | --- | --- | --- | --- | --- |
//! | 98000 | syntax, preprocessor | 98300 | stages | 98600 | expressions, statements |
//! | 98100 | names, declarations | 98400 | resources | 98700 | differentiation |
//! | 98200 | generics, interfaces | 98500 | attributes | 98800 | capabilities |

use std::fmt;

/// Which diagnostic this is. Only the catalogue can make one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code(u32);

impl Code {
    /// What follows the `E`, and what `#pragma warning` and the command line call it by.
    pub fn number(self) -> u32 {
        self.0
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "E{:05}", self.0)
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// What the catalogue says of one code.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub code: Code,
    /// The name of its constant.
    pub name: &'static str,
    /// What is wrong with a program that gets it.
    pub meaning: &'static str,
}

/// Declares a constant for each code of a topic, and lists them all in `ENTRIES`.
macro_rules! catalogue {
    ($($name:ident = $number:literal: $meaning:literal;)*) => {
        use super::{Code, Entry};

        $(#[doc = $meaning] pub const $name: Code = Code($number);)*

        pub(super) const ENTRIES: &[Entry] = &[$(Entry { code: $name, name: stringify!($name), meaning: $meaning }),*];
    };
}

mod attributes;
mod capabilities;
mod declarations;
mod differentiation;
mod expressions;
mod generics;
mod interfaces;
mod invocation;
mod names;
mod preprocessor;
mod resources;
mod stages;
mod statements;
mod syntax;

pub use attributes::*;
pub use capabilities::*;
pub use declarations::*;
pub use differentiation::*;
pub use expressions::*;
pub use generics::*;
pub use interfaces::*;
pub use invocation::*;
pub use names::*;
pub use preprocessor::*;
pub use resources::*;
pub use stages::*;
pub use statements::*;
pub use syntax::*;

/// Each topic's name and codes, in the order in which a compilation meets them.
pub const TOPICS: &[(&str, &[Entry])] = &[
    ("invocation", invocation::ENTRIES),
    ("preprocessor", preprocessor::ENTRIES),
    ("syntax", syntax::ENTRIES),
    ("names", names::ENTRIES),
    ("declarations", declarations::ENTRIES),
    ("attributes", attributes::ENTRIES),
    ("expressions", expressions::ENTRIES),
    ("statements", statements::ENTRIES),
    ("generics", generics::ENTRIES),
    ("interfaces", interfaces::ENTRIES),
    ("differentiation", differentiation::ENTRIES),
    ("capabilities", capabilities::ENTRIES),
    ("stages", stages::ENTRIES),
    ("resources", resources::ENTRIES),
];

/// Every code, by topic.
pub fn all() -> impl Iterator<Item = &'static Entry> {
    TOPICS.iter().flat_map(|(_, entries)| *entries)
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_codes_share_a_number_a_name_or_a_meaning() {
        for (index, entry) in super::all().enumerate() {
            for earlier in super::all().take(index) {
                assert_ne!(entry.code, earlier.code, "{} and {}", entry.name, earlier.name);
                assert_ne!(entry.name, earlier.name);
                assert_ne!(entry.meaning, earlier.meaning);
            }
        }
    }
}
