//! Finds the user's extensions and interfaces that may matter to a type, without going through those of other types.

use crate::{DeclId, DeclKind, ModuleId, Program, Ty, TyKind};
use slang_base::{Map, Set, Symbol};

#[derive(Default)]
pub(crate) struct Extensions {
    /// By the struct or enum that they extend, and by the name of a member. No name stands for a conformance. No type
    /// stands for any, or for one that is not known yet; interfaces are there too.
    lists: Map<(Option<DeclId>, Option<Symbol>), Vec<DeclId>>,
    /// The names of the members of extensions.
    pub names: Set<Symbol>,
}

impl Extensions {
    pub fn add_provider(&mut self, provider: DeclId, kind: DeclKind, member: Symbol) {
        if kind == DeclKind::Extension {
            self.names.insert(member);
        }
        self.add(None, Some(member), provider);
    }

    pub fn add_conforming(&mut self, extension: DeclId) {
        self.add(None, None, extension);
    }

    fn add(&mut self, extended: Option<DeclId>, member: Option<Symbol>, decl: DeclId) {
        let list = self.lists.entry((extended, member)).or_default();
        if list.last() != Some(&decl) {
            list.push(decl);
        }
    }

    /// Whether something that is not for just one struct or enum has a member of this name.
    pub fn may_give_any_type(&self, member: Symbol) -> bool {
        self.lists.contains_key(&(None, Some(member)))
    }

    #[cfg(feature = "editor")]
    pub fn member_names(&self) -> impl Iterator<Item = Symbol> {
        self.lists.keys().filter_map(|key| key.1)
    }
}

impl Program {
    /// Those in reach that have this member, or with no name, that add a conformance. The oldest comes first.
    pub(crate) fn user_extensions(&self, ty: Ty, member: Option<Symbol>) -> Vec<DeclId> {
        let (lists, mut found) = (&self.scopes.extensions.lists, Vec::new());
        if lists.is_empty() {
            return found;
        }
        found.extend_from_slice(lists.get(&(None, member)).map_or(&[], Vec::as_slice));
        if let TyKind::Named(decl, _) = self.types.kind(ty)
            && let Some(own) = lists.get(&(Some(decl), member))
        {
            found.extend_from_slice(own);
            slang_base::sort(&mut found);
            found.dedup();
        }
        found.retain(|&decl| self.is_reachable(decl));
        found
    }

    /// Files a module's extensions under the types that they extend. Nothing may be in the middle of being resolved.
    pub(crate) fn file_extensions(&mut self, module: ModuleId) {
        let (mut filed, mut members) = (Set::default(), Set::default());
        for extension in self.modules[module].decls.clone() {
            if self.decls[extension].kind != DeclKind::Extension {
                continue;
            }
            let target = self.declared_type(extension);
            let TyKind::Named(extended, _) = self.types.kind(target) else { continue };
            if self.decls[extended].is_linked || self.decls[extended].kind == DeclKind::Interface {
                continue;
            }
            filed.insert(extension);
            if self.decls[extension].declares_bases() {
                members.insert(None);
                self.scopes.extensions.add(Some(extended), None, extension);
            }
            for &member in &self.decls[extension].members {
                members.insert(Some(self.decls[member].name));
                self.scopes.extensions.add(Some(extended), Some(self.decls[member].name), extension);
            }
        }
        for &member in members.iter() {
            if let Some(unfiled) = self.scopes.extensions.lists.get_mut(&(None, member)) {
                unfiled.retain(|decl| !filed.contains(decl));
            }
        }
    }
}
