//! Forgets the user's modules, and keeps what has been worked out about the library.

use super::{Module, Scopes};
use crate::db::Viewpoint;
use crate::db::decl::Lazy;
use crate::{DeclId, ModuleId, Program};
use slang_base::{Diagnostics, SourceMap};
use std::mem::take;

impl Program {
    /// Afterwards it answers as a new program would, only sooner. It must have reported no error, since one that cuts
    /// a query short may leave a declaration of the library's unfinished.
    ///
    /// Types name declarations by their handles, so a small shell of each stays behind.
    pub fn unload_modules(&mut self) {
        let blank = self.decls[DeclId::ROOT].syntax.clone();
        for index in self.scopes.unloaded_modules + 1..self.modules.len() {
            let (id, version) = (ModuleId::new(index), self.options.preprocess.language_version);
            let shell = Module::new(id, self.modules[id].decl, version);
            for id in std::mem::replace(&mut self.modules[id], shell).decls {
                let decl = &mut self.decls[id];
                (decl.syntax, decl.marks, decl.members) = (blank.clone(), Vec::new(), Vec::new());
                (decl.signature, decl.body) = (Lazy::Unset, Lazy::Unset);
                self.stored_fields.remove(&id);
            }
        }
        let mut old = take(&mut self.scopes);
        for key in old.user_names {
            let Some(twins) = old.names.get_mut(&key) else { continue };
            twins.retain(|&twin| self.decls[twin].is_library());
            if twins.is_empty() {
                old.names.remove(&key);
                old.usings.forget_member(key.0, key.1);
            }
        }
        old.reverse_associations.retain(|&function| self.decls[function].is_library());
        self.scopes = Scopes {
            names: old.names,
            usings: old.usings.without_declarations(),
            library_items: old.library_items,
            known: old.known,
            reverse_associations: old.reverse_associations,
            attribute_kinds: old.attribute_kinds,
            unloaded_modules: self.modules.len() - 1,
            ..Scopes::default()
        };
        self.conformances.forget();
        self.linked_assertions.clear();
        (self.sources, self.diagnostics) = (SourceMap::default(), Diagnostics::default());
        (self.needs, self.link, self.view) = (Default::default(), None, Viewpoint::new(DeclId::ROOT));
    }
}
