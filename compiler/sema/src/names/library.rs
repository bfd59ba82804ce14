//! The standard library: Slang source, of which each declaration is parsed when a look-up first needs it.

use super::library_key::{NO_OWNER, Role, bucket};
use crate::lints;
use crate::{DeclId, List, Program, Ty, TyKind};
use slang_base::Symbol;
use slang_base::lists::*;

include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// A role, the hash code of an owner's name, a range of `NAMES`, and the item that has that role for that name.
struct Entry(Role, u32, u16, u16, u16);

impl Entry {
    fn name(&self) -> &'static str {
        &NAMES[self.2 as usize..self.3 as usize]
    }
}

/// Gives `visit` each item that has this role, in the order of the library's text.
fn each_item(role: Role, owner: u32, name: Symbol, visit: &mut dyn FnMut(u16)) {
    let bucket = bucket(role, owner, name.hash_code());
    let (mut at, end) = (BUCKETS[bucket] as usize, BUCKETS[bucket + 1] as usize);
    while at < end {
        let entry @ &Entry(its_role, its_owner, from, to, item) = &ENTRIES[at];
        let may_match =
            its_role as u8 == role as u8 && its_owner == owner && (to - from) as usize == name.as_str().len();
        if may_match && entry.name() == name.as_str() {
            visit(item);
        }
        at += 1;
    }
}

pub(crate) fn has_generic_named(name: Symbol) -> bool {
    let mut found = false;
    each_item(Role::Generic, NO_OWNER, name, &mut |_| found = true);
    found
}

/// In alphabetical order.
fn names(role: Role, owner: u32) -> Vec<&'static str> {
    let mut names = ENTRIES.iter().filter_mapped(|entry| (entry.0 == role && entry.1 == owner).then(|| entry.name()));
    slang_base::sort(&mut names);
    names
}

pub(crate) fn top_level_names() -> impl Iterator<Item = &'static str> {
    names(Role::Global, NO_OWNER).into_iter().filter(|name| !name.starts_with("__"))
}

/// Those of interfaces, and of extensions of no one type.
#[cfg(feature = "editor")]
pub(crate) fn names_of_any_types_members() -> Vec<&'static str> {
    names(Role::Member, NO_OWNER)
}

#[cfg(feature = "editor")]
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
    /// Declares what the library has of this name at the top level, and gives the first of it.
    pub(crate) fn load_library_name(&mut self, name: Symbol) -> Option<DeclId> {
        let mut first = None;
        each_item(Role::Global, NO_OWNER, name, &mut |item| first = first.or(self.library_item(item)));
        first
    }

    /// Adds the library's extensions and interfaces that may give `ty` a member of this name.
    pub(crate) fn add_library_providers(&mut self, ty: Ty, member: Symbol, found: &mut Vec<DeclId>) {
        self.add_library_items(Role::Member, ty, member, found);
    }

    /// Adds the library's extensions that may make `ty` conform to one of its interfaces.
    pub(crate) fn add_library_conformers(&mut self, ty: Ty, interface: DeclId, found: &mut Vec<DeclId>) {
        self.add_library_items(Role::Conformance, ty, self.decls[interface].name, found);
    }

    fn add_library_items(&mut self, role: Role, ty: Ty, name: Symbol, found: &mut Vec<DeclId>) {
        let owner = self.library_owner(ty);
        let mut add = |item| found.push_all(self.library_item(item));
        if let Some(owner) = owner {
            each_item(role, owner, name, &mut add);
        }
        each_item(role, NO_OWNER, name, &mut add);
    }

    /// The names that the library's extensions give to this type, or to other instances of it.
    pub(crate) fn library_member_names(&self, ty: Ty) -> Vec<&'static str> {
        self.library_owner(ty).map_or_else(Vec::new, |owner| names(Role::Member, owner))
    }

    fn library_owner(&self, ty: Ty) -> Option<u32> {
        match self.types.kind(ty) {
            TyKind::Vector(..) => Some(const { Symbol::hash_code_of("vector") }),
            TyKind::Matrix(..) => Some(const { Symbol::hash_code_of("matrix") }),
            TyKind::Array(..) => Some(const { Symbol::hash_code_of("Array") }),
            TyKind::Named(decl, _) if self.decls[decl].is_library() => Some(self.decls[decl].name.hash_code()),
            _ => None,
        }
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
        let decl = self.load_library_name(Symbol::new(name)).unwrap_or_else(|| panic!("the library lacks `{name}`"));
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
