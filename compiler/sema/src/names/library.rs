//! The standard library: Slang source, of which each declaration is parsed when a look-up first needs it.
//!
//! The index's keys are `name` for a top-level declaration; `Type.member` for an extension, with `*` for an interface
//! or an extension of no one type; `Type:Interface` for an extension that adds a conformance; and `?name` for
//! anything generic.

use crate::lints;
use crate::{DeclId, List, Program, Ty};
use slang_base::Symbol;
use slang_base::lists::*;

include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// The entries of the index that have this key.
fn entries(key: &str) -> &'static [(&'static str, u16)] {
    let (mut low, mut high) = (0, INDEX.len());
    while low < high {
        let middle = (low + high) / 2;
        if INDEX[middle].0 < key { low = middle + 1 } else { high = middle }
    }
    while high < INDEX.len() && INDEX[high].0 == key {
        high += 1;
    }
    &INDEX[low..high]
}

pub(crate) fn has_generic_named(name: Symbol) -> bool {
    !entries(&["?", name.as_str()].concat()).is_empty()
}

pub(crate) fn top_level_names() -> impl Iterator<Item = &'static str> {
    INDEX.iter().map(|entry| entry.0).filter(|key| !key.contains(['.', ':', '?']) && !key.starts_with("__"))
}

pub(crate) fn member_names(head: &str) -> impl Iterator<Item = &'static str> {
    INDEX.iter().filter_map(move |entry| entry.0.strip_prefix(head)?.strip_prefix('.'))
}

pub(crate) fn files() -> &'static [(&'static str, &'static str)] {
    FILES
}

/// The name and text of an item's file, and its bytes there.
pub(crate) fn item_source(item: u16) -> (&'static str, &'static str, std::ops::Range<usize>) {
    let (file, start, end) = ITEMS[item as usize];
    let (name, text) = FILES[file as usize];
    (name, text, start as usize..end as usize)
}

impl Program {
    /// The library's declarations under this key of the index.
    pub(crate) fn library_decls(&mut self, key: &str) -> Vec<DeclId> {
        let mut found = Vec::new();
        for &(_, item) in entries(key) {
            found.push_all(self.library_item(item));
        }
        found
    }

    /// As [`Self::library_decls`], for a key in parts.
    pub(crate) fn library_decls_under(&mut self, parts: &[&str]) -> Vec<DeclId> {
        let mut key = std::mem::take(&mut self.scopes.key);
        key.clear();
        parts.iter().for_each(|part| key.push_str(part));
        let found = self.library_decls(&key);
        self.scopes.key = key;
        found
    }

    fn library_item(&mut self, item: u16) -> Option<DeclId> {
        if let Some(&known) = self.scopes.library_items.get(&item) {
            return known;
        }
        let (_, file, range) = item_source(item);
        let text = &file[range];
        let mut first = None;
        for syntax in slang_syntax::parse_library(text, &mut self.diagnostics) {
            first = first.or(self.declare_named(&syntax, DeclId::ROOT));
        }
        self.scopes.library_items.insert(item, first);
        first
    }

    /// A declaration that the language itself depends on.
    pub fn library_decl(&mut self, name: &'static str) -> DeclId {
        if let Some(&known) = self.scopes.known.get(name) {
            return known;
        }
        let decl = self.library_decls(name).first().copied().unwrap_or_else(|| panic!("the library lacks `{name}`"));
        self.scopes.known.insert(name, decl);
        decl
    }

    /// A library type, with defaults for the arguments after `args`.
    pub fn library_type(&mut self, name: &'static str, args: &[Ty]) -> Ty {
        let decl = self.library_decl(name);
        let mut args = args.to_vec();
        let omitted = self.decls[decl].own_params()[args.len()..].to_vec();
        for param in omitted {
            let default = self.param_default(param).unwrap_or(Ty::ERROR);
            args.push(self.substitute(default, &args.clone()));
        }
        let args: List = self.types.list(&args);
        self.named(decl, args)
    }

    /// Checks the whole library, which a compilation never needs to.
    pub fn check_library(&mut self) {
        for item in 0..ITEMS.len() {
            self.library_item(item as u16);
        }
        lints::check_module(self, crate::ModuleId::LIBRARY);
    }
}
