//! Finds the members of a type: its own, its base's, its extensions' and its interfaces'.

use super::Candidate;
use crate::{DeclId, DeclKind, List, Program, Ty, TyKind};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_syntax::ast::{CONSTRUCTOR, ModifierKind};

// The distances of a type's members, by where they are declared. Its own are at 0.
/// What a generic type's constraints promise may be met by the type itself, so no extension can be nearer.
const FROM_OWN_BOUND: u32 = 0;
const FROM_ENCLOSING_EXTENSION: u32 = 1;
const FROM_EXTENSION: u32 = 2;

/// Added for each step of inheritance.
const FROM_BASE: u32 = 4;
/// An extension of every type that meets a constraint says less than any base does.
const FROM_BLANKET_EXTENSION: u32 = 10_000;
/// Less up to `MOST_DERIVED`, so that a derived interface's members are nearer than those that it inherits.
const FROM_INTERFACE: u32 = 20_000;
const MOST_DERIVED: u32 = 20;
/// Added for each scope that a look-up leaves, so that it outweighs all of the above.
pub(super) const FROM_OUTER_SCOPE: u32 = 30_000;

impl Program {
    /// The nearest come first.
    pub(crate) fn members(&mut self, ty: Ty, name: Symbol) -> Vec<Candidate> {
        self.members_seen_from(ty, name, None)
    }

    /// `inside` is the type or extension whose body asks, and whose members need no matching.
    pub(crate) fn members_seen_from(&mut self, ty: Ty, name: Symbol, inside: Option<DeclId>) -> Vec<Candidate> {
        let mut found = Vec::new();
        let is_opaque = self.is_opaque(ty);
        if let Some(scope) = inside.filter(|&scope| self.decls[scope].kind != DeclKind::Struct) {
            let in_extension = self.decls[scope].kind == DeclKind::Extension;
            let distance = if in_extension { FROM_ENCLOSING_EXTENSION } else { 0 };
            found = self.own_members(scope, name);
            found.iter_mut().for_each(|candidate| *candidate = Candidate { distance, owner: Some(ty), ..*candidate });
            let may_hide_requirement = in_extension && is_opaque && !self.decls[scope].is_library();
            if found.first().is_some_and(|first| !self.decls[first.decl].is_callable()) && !may_hide_requirement {
                return found;
            }
        }
        let providers = self.implemented_members(ty, name, &mut found);
        let is_extended = is_opaque && found.iter().any(|member| self.is_in_user_extension(member.decl));
        let only_defaults = !is_opaque && !found.is_empty();
        if (!is_opaque && name.as_str() == CONSTRUCTOR) || (only_defaults && !self.decls[found[0].decl].is_callable()) {
            return found;
        }
        let implemented = found.len();
        for interface in providers {
            if self.decls[interface].kind != DeclKind::Interface {
                continue;
            }
            let mut members = self.members_named(interface, name);
            members.retain(|&member| !only_defaults || self.has_default(member));
            if members.is_empty() {
                continue;
            }
            for conformance in self.conformances(ty, interface).iter() {
                let outer = self.requirement_args(conformance.interface, ty);
                let distance = if is_extended && self.is_bound_by(ty, interface) {
                    FROM_OWN_BOUND
                } else {
                    FROM_INTERFACE - self.inheritance_depth(interface).min(MOST_DERIVED)
                };
                self.add_candidates(
                    &members,
                    Candidate { decl: interface, outer, distance, owner: Some(ty) },
                    &mut found,
                );
            }
        }
        if found.len() > implemented {
            slang_base::sort_by_key(&mut found, |candidate| candidate.distance);
        }
        found
    }

    /// Whether only its interfaces are known of it, so that its own members are not.
    pub(crate) fn is_opaque(&self, ty: Ty) -> bool {
        self.is_abstract(ty) || self.is_interface(ty)
    }

    /// Whether an opaque type conforms by its own constraints, rather than through an extension.
    pub(crate) fn is_bound_by(&mut self, ty: Ty, interface: DeclId) -> bool {
        self.is_opaque(ty)
            && self
                .all_bounds(ty)
                .iter()
                .any(|&bound| self.as_named(bound, DeclKind::Interface).is_some_and(|(decl, _)| decl == interface))
    }

    pub(crate) fn is_in_user_extension(&self, member: DeclId) -> bool {
        let decl = &self.decls[member];
        !decl.is_library() && decl.parent.is_some_and(|parent| self.decls[parent].kind == DeclKind::Extension)
    }

    /// Adds the members that are not requirements. Gives the extensions and interfaces that have the name.
    pub(crate) fn implemented_members(&mut self, ty: Ty, name: Symbol, found: &mut Vec<Candidate>) -> Vec<DeclId> {
        if let TyKind::Named(decl, outer) = self.types.kind(ty)
            && self.decls[decl].kind != DeclKind::Interface
        {
            let members = self.declared_in(decl, name);
            self.add_candidates(members, Candidate { decl, outer, distance: 0, owner: Some(ty) }, found);
            if members.first().is_some_and(|&first| !self.decls[first].is_callable()) {
                return Vec::new();
            }
        }
        let (providers, own) = (self.providers(ty, name), found.len());
        for &extension in &providers {
            if self.decls[extension].kind == DeclKind::Extension
                && let Some(outer) = self.match_extension(extension, ty)
            {
                let target = self.self_type(extension);
                let distance = if self.is_abstract(target) { FROM_BLANKET_EXTENSION } else { FROM_EXTENSION };
                let members = self.declared_in(extension, name);
                self.add_candidates(members, Candidate { decl: extension, outer, distance, owner: Some(ty) }, found);
            }
        }
        if name.as_str() != CONSTRUCTOR
            && let Some(base) = self.base_struct(ty)
        {
            let mut inherited = Vec::new();
            self.implemented_members(base, name, &mut inherited);
            for candidate in inherited {
                let distance = candidate.distance + FROM_BASE;
                self.add_candidates(&[candidate.decl], Candidate { distance, ..candidate }, found);
            }
        }
        if found.len() > own || found.first().is_some_and(|first| first.distance > 0) {
            slang_base::sort_by_key(found, |candidate| candidate.distance);
        }
        providers
    }

    fn add_candidates(&self, members: &[DeclId], like: Candidate, found: &mut Vec<Candidate>) {
        let earlier = found.len();
        found.reserve(members.len());
        for &decl in members {
            // What the library keeps to itself is no part of the language, so to the user's code it is not there.
            let member = &self.decls[decl];
            if member.is_library() && member.has(ModifierKind::Private) && !self.decls[self.view.decl].is_library() {
                continue;
            }
            if earlier == 0 || !found[..earlier].iter().any(|known| known.decl == decl && known.outer == like.outer) {
                found.push(Candidate { decl, ..like });
            }
        }
    }

    fn providers(&mut self, ty: Ty, name: Symbol) -> Vec<DeclId> {
        let mut providers = self.user_extensions(ty, Some(name));
        self.add_library_providers(ty, name, &mut providers);
        providers
    }

    /// Whether a requirement comes with a definition.
    pub(crate) fn has_default(&self, requirement: DeclId) -> bool {
        let decl = &self.decls[requirement];
        decl.is_defined() || decl.members.iter().any(|&accessor| self.decls[accessor].is_defined())
    }

    /// The arguments that an interface's members take: its own, then `This`.
    pub(crate) fn requirement_args(&mut self, interface: Ty, this: Ty) -> List {
        let mut args = self.types.parts(self.types.kind(interface));
        args.push(this);
        self.types.list(&args)
    }

    /// The names of a type's members, to suggest one in place of a misspelling.
    pub(crate) fn member_names(&mut self, ty: Ty) -> Vec<&'static str> {
        let mut names = self.library_member_names(ty);
        for owner in self.direct_bases(ty).into_iter().chain([ty]) {
            if let TyKind::Named(decl, _) = self.types.kind(owner) {
                names.push_all(self.decls[decl].members.iter().map(|&member| self.decls[member].name.as_str()));
            }
        }
        names
    }
}
