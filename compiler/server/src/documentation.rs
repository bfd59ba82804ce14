//! A line on each of the common names of the library, the attributes and the semantics.
//!
//! Each line of a table is some names, a colon, and what is said of them all.

const LIBRARY: &str = include_str!("../documentation/library.txt");
const ATTRIBUTES: &str = include_str!("../documentation/attributes.txt");
const SEMANTICS: &str = include_str!("../documentation/semantics.txt");

fn entries(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = table.lines().filter_map(|line| line.split_once(": "));
    rows.flat_map(|(names, text)| names.split(' ').map(move |name| (name, text)))
}

pub fn of_library(name: &str) -> Option<&'static str> {
    static BY_NAME: std::sync::OnceLock<std::collections::HashMap<&str, &str>> = std::sync::OnceLock::new();
    BY_NAME.get_or_init(|| entries(LIBRARY).collect()).get(name).copied()
}

pub fn of_attribute(name: &str) -> Option<&'static str> {
    entries(ATTRIBUTES).find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| text)
}

/// A semantic may be in any case, and have an index at its end.
pub fn of_semantic(name: &str) -> Option<&'static str> {
    let name = name.trim_end_matches(|last: char| last.is_ascii_digit());
    semantics().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| text)
}

pub fn semantics() -> impl Iterator<Item = (&'static str, &'static str)> {
    entries(SEMANTICS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_that_is_described_exists() {
        let files = slang_sema::editor::library_files().iter();
        let words: std::collections::BTreeSet<_> =
            files.flat_map(|(_, text)| slang_syntax::tokens(text, 1)).map(|token| token.spelling()).collect();
        let unknown: Vec<_> = entries(LIBRARY).map(|(name, _)| name).filter(|name| !words.contains(name)).collect();
        assert_eq!(unknown, [""; 0]);
        for (name, _) in entries(ATTRIBUTES) {
            assert!(slang_sema::AttributeKind::SPELLINGS.contains(&name.replace("::", "_").as_str()), "{name}");
        }
    }
}
