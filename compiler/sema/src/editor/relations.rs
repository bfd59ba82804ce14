//! Which declarations belong together, and where those of the library are written.

use crate::names::library;
use crate::{DeclId, DeclKind, ModuleId, Program};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_syntax::ast::{self, ModifierKind};
use std::ops::Range;
use std::rc::Rc;

fn children(decl: &ast::Decl) -> &[Rc<ast::Decl>] {
    use ast::DeclKind::*;
    match &decl.kind {
        Struct(body) | Class(body) | Interface(body) | Enum(body) | Extension { body, .. } => &body.members,
        Namespace(members) | Buffer(_, members) => members,
        Subscript { accessors, .. } | Property { accessors, .. } => accessors,
        _ => &[],
    }
}

/// The declaration in `located` that stands where `wanted` does in `original`.
fn counterpart<'a>(original: &Rc<ast::Decl>, located: &'a ast::Decl, wanted: &Rc<ast::Decl>) -> Option<&'a ast::Decl> {
    if Rc::ptr_eq(original, wanted) {
        return Some(located);
    }
    children(original)
        .iter()
        .zip(children(located))
        .find_map(|(original, located)| counterpart(original, located, wanted))
}

/// The name and text of each of the library's files.
pub fn library_files() -> &'static [(&'static str, &'static str)] {
    library::files()
}

impl Program {
    /// The name and text of the library's file that has a declaration, and the bytes of its name there.
    pub fn library_source(&self, decl: DeclId) -> Option<(&'static str, &'static str, Range<usize>)> {
        let outermost = self.ancestors(decl).take_while(|&outer| outer != DeclId::ROOT).last()?;
        let (&item, _) = self.scopes.library_items.iter().find(|(_, first)| **first == Some(outermost))?;
        let (name, text, range) = library::item_source(item);
        let located = slang_syntax::parse_library_at(text, range);
        let span = counterpart(&self.decls[outermost].syntax, located.first()?, &self.decls[decl].syntax)?.span;
        Some((name, text, span.lo as usize..span.hi as usize))
    }

    /// Makes later questions see all of these modules at once.
    pub fn view_together(&mut self, modules: &[ModuleId]) {
        self.link(modules, &mut Vec::new());
        self.link = None;
    }

    /// The user's declarations that have this name.
    pub fn decls_named(&self, name: &str) -> Vec<DeclId> {
        let name = Symbol::new(name);
        self.decls.iter().filter(|(_, decl)| decl.name == name && !decl.is_library()).mapped(|(id, _)| id)
    }

    /// Whether they declare one thing: a prototype and its definition, an `extern` and its `export`, or a namespace.
    pub fn are_twins(&mut self, first: DeclId, second: DeclId) -> bool {
        let (a, b) = (&self.decls[first], &self.decls[second]);
        let scope = |decl: &crate::Decl| decl.parent.map(|parent| self.decls[parent].scope);
        if a.name != b.name || a.kind != b.kind || scope(a) != scope(b) {
            return false;
        }
        let is_linked = a.has(ModifierKind::Extern) && b.has(ModifierKind::Export);
        match a.kind {
            DeclKind::Namespace => true,
            DeclKind::Function => {
                let is_prototype = !a.is_defined() && self.modules[b.module].reachable.contains(a.module);
                (is_linked || is_prototype) && self.same_parameters(first, second)
            }
            _ => is_linked,
        }
    }

    /// Whether `member` is how its type meets `requirement`, which is a member of an interface.
    pub fn implements(&mut self, member: DeclId, requirement: DeclId) -> bool {
        let (Some(interface), Some(owner)) = (self.requiring_interface(requirement), self.decls[member].parent) else {
            return false;
        };
        if owner == interface
            || self.decls[member].name != self.decls[requirement].name
            || !self.adopts(owner, interface)
        {
            return false;
        }
        if !self.decls[member].is_callable() || !self.decls[requirement].is_callable() {
            return true;
        }
        // A type that stands for `This` or for an associated type may be anything.
        let (own, required) = (self.signature(member), self.signature(requirement));
        let (own, required) = (own.explicit_params(), required.explicit_params());
        own.len() == required.len()
            && own.iter().zip(required).all(|(own, required)| own.ty == required.ty || self.types.is_open(required.ty))
    }

    /// Whether a type, or the type of an extension, conforms to an interface.
    pub fn adopts(&mut self, owner: DeclId, interface: DeclId) -> bool {
        if self.enclosing_type(owner) != Some(owner) || owner == interface {
            return false;
        }
        let ty = self.self_type(owner);
        !self.types.has_error(ty) && !self.conformances(ty, interface).is_empty()
    }
}
