//! Where a WESL declaration is, as `[wesl::import]` says it.

use std::fmt;

use crate::Symbol;

/// Such as `package::noise::simplex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeslPath {
    /// `package` for the program's own.
    pub package: Symbol,
    /// The names from there on, with `/` between, as in the path of the module's file. `None` for the package's root.
    pub module: Option<Symbol>,
    /// The declaration's name.
    pub item: Symbol,
}

impl WeslPath {
    /// `None` unless it is two names or more, with `::` between.
    pub fn parse(text: &str) -> Option<Self> {
        let mut names = Vec::new();
        for name in text.split("::") {
            let is_word = name.chars().all(|it| it.is_alphanumeric() || it == '_');
            names.push((is_word && name.starts_with(|first: char| !first.is_numeric())).then_some(name)?);
        }
        let [package, modules @ .., item] = &names[..] else { return None };
        let module = if modules.is_empty() { None } else { Some(Symbol::new(&modules.join("/"))) };
        Some(Self { package: Symbol::new(package), module, item: Symbol::new(item) })
    }
}

impl fmt::Display for WeslPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let module = self.module.map_or(String::new(), |module| module.as_str().replace('/', "::") + "::");
        write!(formatter, "{}::{module}{}", self.package, self.item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_cut_into_its_parts_and_written_as_it_was() {
        let modules = ["package::noise::cells::worley", "bevy::tone"].map(|text| {
            let path = WeslPath::parse(text).unwrap();
            assert_eq!(path.to_string(), text);
            path.module.map(Symbol::as_str)
        });
        assert_eq!(modules, [Some("noise/cells"), None]);
        assert_eq!(["alone", "a::", "a::2b", "a::b c"].map(WeslPath::parse), [None; 4]);
    }
}
