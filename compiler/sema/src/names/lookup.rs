//! Finds what an unqualified name means, from the innermost declaration outwards.

use super::extensions::Extensions;
use super::library;
use super::usings::Usings;
use crate::db::decl::Lazy;
use crate::{DeclId, DeclKind, List, ModuleId, Program, Ty, Visibility, codes};
use slang_base::lists::*;
use slang_base::{Map, Set, Symbol};
use slang_syntax::ast::{self, LanguageVersion, ModifierKind};
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Scopes {
    /// The members of each scope, from all modules together and sorted by module.
    pub names: Map<(DeclId, Symbol), Vec<DeclId>>,
    /// The keys under which that has the user's declarations.
    pub user_names: Vec<(DeclId, Symbol)>,
    pub extensions: Extensions,
    pub usings: Usings,
    /// `static_assert`s outside functions, and where each stands.
    pub assertions: Vec<(DeclId, Rc<ast::Decl>)>,
    pub generic_names: Set<Symbol>,
    /// By the canonical path of its first file and, once it is whole, by the path at which that was read.
    pub module_of_path: Map<PathBuf, ModuleId>,
    pub library_items: Map<u16, Option<DeclId>>,
    pub known: Map<&'static str, DeclId>,
    /// Names such as `half` that the user has declared too, and so cannot be taken for the built-in type at sight.
    pub redeclared_numeric_names: Vec<Symbol>,
    pub has_user_operators: bool,
    pub has_user_aliases: bool,
    /// The library's namespace of GLSL's names, once a module has asked for it.
    pub glsl_names: Option<DeclId>,
    /// The functions marked `[ForwardDerivativeOf]` and the like.
    pub reverse_associations: Vec<DeclId>,
    /// The declarations whose constraints are being resolved.
    pub resolving_constraints: Vec<DeclId>,
    pub has_user_attributes: bool,
    pub attribute_kinds: Map<Symbol, Option<crate::AttributeKind>>,
    pub has_target_overloads: bool,
    /// How many modules after the library are only shells.
    pub unloaded_modules: usize,
}

/// A declaration that a name may mean.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub decl: DeclId,
    /// The arguments of the declarations around it.
    pub outer: List,
    /// Between overloads that fit equally well, the nearer wins.
    pub distance: u32,
    /// For a member: the type that has it, which may be a base of the type searched.
    pub owner: Option<Ty>,
}

// The distances of a namespace's members, by where they are declared.
const OWN: u32 = 0;
const IMPORTED: u32 = 10;
const FROM_LIBRARY: u32 = 20;
const INACCESSIBLE: u32 = 30;

fn add_globals(mut decls: &[DeclId], distance: u32, found: &mut Vec<Candidate>) {
    found.reserve(decls.len());
    while let &[decl, ref rest @ ..] = decls {
        found.push(Candidate { decl, outer: List::EMPTY, distance, owner: None });
        decls = rest;
    }
}

/// Keeps the first candidate for each declaration.
pub(crate) fn drop_repeats(candidates: &mut Vec<Candidate>) {
    if (1..candidates.len()).any(|index| candidates[index - 1].decl >= candidates[index].decl) {
        let mut seen = Set::default();
        candidates.retain(|candidate| seen.insert(candidate.decl));
    }
}

impl slang_syntax::Surroundings for Program {
    fn has_generic(&self, name: Symbol) -> bool {
        self.scopes.generic_names.contains(&name) || library::has_generic_named(name)
    }

    fn is_type(&mut self, first: Symbol, rest: &[Symbol]) -> bool {
        let mut found = self.lookup(first).first().copied();
        for &name in rest {
            let Some(scope) = found else { break };
            let members = match &self.decls[scope.decl] {
                decl if decl.kind == DeclKind::Namespace => self.qualified_members(scope.decl, name),
                decl if decl.is_type() && decl.own_params().is_empty() => {
                    let ty = self.type_of_decl(scope.decl, scope.outer);
                    self.members(ty, name)
                }
                _ => Vec::new(),
            };
            found = members.first().copied();
        }
        found.is_some_and(|found| self.decls[found.decl].is_type())
    }
}

impl Program {
    pub(crate) fn declared_in(&self, scope: DeclId, name: Symbol) -> &[DeclId] {
        self.scopes.names.get(&(scope, name)).map_or(&[], Vec::as_slice)
    }

    /// Those of [`Self::declared_in`] that one module declares.
    pub(crate) fn declared_by(&self, module: ModuleId, scope: DeclId, name: Symbol) -> &[DeclId] {
        let rest = self.starting_at_module(self.declared_in(scope, name), module);
        &rest[..rest.len() - self.after_module(rest, module).len()]
    }

    /// Of declarations that are sorted by module, those of this module and the later ones.
    fn starting_at_module<'a>(&self, decls: &'a [DeclId], module: ModuleId) -> &'a [DeclId] {
        let is_earlier = |decl: &DeclId| self.decls[*decl].module.index() < module.index();
        match decls {
            [.., last] if is_earlier(last) => &[],
            [first, ..] if is_earlier(first) => &decls[decls.partition_point(is_earlier)..],
            _ => decls,
        }
    }

    fn after_module<'a>(&self, decls: &'a [DeclId], module: ModuleId) -> &'a [DeclId] {
        self.starting_at_module(decls, ModuleId::new(module.index() + 1))
    }

    /// A copy of [`Self::declared_in`], to go through while asking other things.
    pub(crate) fn members_named(&self, scope: DeclId, name: Symbol) -> Vec<DeclId> {
        self.declared_in(scope, name).to_vec()
    }

    /// Functions overload across scopes; anything else hides what lies further out.
    pub(crate) fn lookup(&mut self, name: Symbol) -> Vec<Candidate> {
        let mut found: Vec<Candidate> = Vec::new();
        let (mut next, mut distance) = (Some(self.view.decl), 0u32);
        while let Some(scope) = next {
            let mut here = self.lookup_in(scope, name);
            // In `typedef Foo Foo` or `Light Light`, the type is not the name being declared.
            if matches!(self.decls[self.view.decl].ty, Lazy::Busy) {
                here.retain(|candidate| candidate.decl != self.view.decl);
            }
            for candidate in &mut here {
                candidate.distance = candidate.distance.saturating_add(distance);
            }
            if here.first().is_some_and(|first| !self.decls[first.decl].is_callable()) {
                if found.is_empty() {
                    return here;
                }
                break;
            }
            if found.is_empty() {
                found = here
            } else {
                found.append(&mut here)
            }
            next = self.decls[scope].parent;
            distance = distance.saturating_add(super::members::FROM_OUTER_SCOPE);
        }
        drop_repeats(&mut found);
        found
    }

    fn lookup_in(&mut self, scope: DeclId, name: Symbol) -> Vec<Candidate> {
        let decl = &self.decls[scope];
        for &param in &decl.params[decl.outer_count as usize..] {
            if self.decls[param].name == name {
                return vec![Candidate { decl: param, outer: List::EMPTY, distance: 0, owner: None }];
            }
        }
        let mut found = match decl.kind {
            DeclKind::Module | DeclKind::Namespace => self.namespace_members(scope, name),
            DeclKind::Struct | DeclKind::Interface | DeclKind::Enum | DeclKind::Extension
                if decl.buffer.is_none() && !self.view.is_in_header_of(scope) =>
            {
                let ty = self.self_type(scope);
                self.members_seen_from(ty, name, Some(scope))
            }
            _ if decl.members.is_empty() => Vec::new(),
            DeclKind::Property | DeclKind::Subscript => Vec::new(),
            _ => self.own_members(scope, name),
        };
        // A namespace hides all else. Asking anyway would resolve each `using` within the one before it.
        let is_settled = found.first().is_some_and(|own| self.decls[own.decl].kind == DeclKind::Namespace);
        if !self.scopes.usings.is_empty() && !is_settled {
            found.extend(self.used_members(scope, name));
        }
        found
    }

    /// The members that `scope` itself declares, as seen from inside it.
    pub(crate) fn own_members(&mut self, scope: DeclId, name: Symbol) -> Vec<Candidate> {
        let members = self.members_named(scope, name);
        let outer = if members.is_empty() { List::EMPTY } else { self.identity_list(scope) };
        members.into_iter().mapped(|decl| Candidate { decl, outer, distance: 0, owner: None })
    }

    /// The members of a namespace, or of the global scope, that the current module can see; the nearest first.
    pub(crate) fn namespace_members(&mut self, namespace: DeclId, name: Symbol) -> Vec<Candidate> {
        let scope = self.decls[namespace].scope;
        let mut all = self.declared_in(scope, name);
        // The library's functions of one name are loaded together, and come first.
        if scope == DeclId::ROOT && !matches!(all, [first, ..] if self.decls[*first].is_library()) {
            self.load_library_name(name);
            all = self.declared_in(scope, name);
        }
        let current = self.decls[self.view.decl].module;
        let visible = &self.modules[current].visible;
        let mut rest = self.after_module(all, ModuleId::LIBRARY);
        let library = &all[..all.len() - rest.len()];
        let (mut found, mut has_imported) = (Vec::new(), false);
        while let [first, ..] = rest {
            let module = self.decls[*first].module;
            if !visible.contains(module) {
                // Thousands of other shaders may each have a `main`.
                rest = visible.first_after(module).map_or(&[], |next| self.starting_at_module(rest, next));
                continue;
            }
            let later = self.after_module(rest, module);
            let members = &rest[..rest.len() - later.len()];
            if module == current {
                add_globals(members, OWN, &mut found);
            } else {
                has_imported = true;
                for &decl in members {
                    add_globals(&[decl], if self.is_accessible(decl) { IMPORTED } else { INACCESSIBLE }, &mut found);
                }
            }
            rest = later;
        }
        add_globals(library, if current == ModuleId::LIBRARY { OWN } else { FROM_LIBRARY }, &mut found);
        if has_imported {
            slang_base::sort_by_key(&mut found, |candidate| (candidate.distance, candidate.decl));
        }
        found
    }

    /// A namespace's or a module's members, and those that its own `using`s bring in. Functions overload across them.
    pub(crate) fn qualified_members(&mut self, namespace: DeclId, name: Symbol) -> Vec<Candidate> {
        let mut found = self.namespace_members(namespace, name);
        if found.is_empty() {
            found = self.used_members(namespace, name);
        } else if self.decls[found[0].decl].is_callable() {
            let used = self.used_members(namespace, name);
            found.push_all(used.into_iter().filter(|candidate| self.decls[candidate.decl].is_callable()));
            drop_repeats(&mut found);
        }
        found
    }

    /// Whether its module is the current one or imported by it, however indirectly.
    pub(crate) fn is_reachable(&self, decl: DeclId) -> bool {
        self.current_module().reachable.contains(self.decls[decl].module)
    }

    pub fn visibility(&self, id: DeclId) -> Visibility {
        let decl = &self.decls[id];
        if decl.has(ModifierKind::Private) {
            return Visibility::Private;
        } else if decl.has(ModifierKind::Internal) {
            return Visibility::Internal;
        }
        let module = &self.modules[decl.module];
        if decl.has(ModifierKind::Public) || module.is_public_by_default || decl.kind == DeclKind::Namespace {
            return Visibility::Public;
        }
        let Some(parent) = decl.parent else { return Visibility::Public };
        match self.decls[parent].kind {
            DeclKind::Interface | DeclKind::Enum | DeclKind::Property | DeclKind::Subscript => self.visibility(parent),
            _ if matches!(decl.kind, DeclKind::TypeParam | DeclKind::ValueParam) => Visibility::Public,
            DeclKind::Struct => match self.decls[parent].buffer {
                Some(variable) => self.visibility(variable),
                None if module.version >= LanguageVersion::V2026 => self.visibility(parent).max(Visibility::Internal),
                None => Visibility::Internal,
            },
            _ => Visibility::Internal,
        }
    }

    pub(crate) fn is_accessible(&self, decl: DeclId) -> bool {
        let same_module = self.decls[decl].module == self.decls[self.view.decl].module;
        match self.visibility(decl) {
            _ if self.view.sees_everything => true,
            Visibility::Public => true,
            Visibility::Internal => same_module,
            Visibility::Private => {
                let owner = self.decls[decl].parent.map(|parent| self.extended_decl(parent));
                self.ancestors(self.view.decl).any(|scope| Some(self.extended_decl(scope)) == owner)
            }
        }
    }

    /// The type that an extension extends; any other declaration as it is.
    fn extended_decl(&self, decl: DeclId) -> DeclId {
        match (&self.decls[decl].ty, self.decls[decl].kind) {
            (Lazy::Done(target), DeclKind::Extension) => match self.types.kind(*target) {
                crate::TyKind::Named(extended, _) => extended,
                _ => decl,
            },
            _ => decl,
        }
    }

    /// `decl` and the declarations around it, outwards.
    pub fn ancestors(&self, decl: DeclId) -> impl Iterator<Item = DeclId> {
        std::iter::successors(Some(decl), |&inner| self.decls[inner].parent)
    }

    pub(crate) fn check_access(&mut self, decl: DeclId, span: slang_base::Span) {
        if !self.decls[decl].is_library() && !self.is_accessible(decl) {
            let reach = if self.visibility(decl) == Visibility::Private { "its type" } else { "its module" };
            let what = match self.decls[decl].kind {
                DeclKind::Constructor => "this constructor".into(),
                _ => format!("`{}`", self.qualified_name(decl)),
            };
            let message = format!("{what} is not accessible outside {reach}");
            let error = slang_base::Diagnostic::error(codes::NOT_VISIBLE, span, message);
            self.report(error.with_note(self.decls[decl].span, "declared here; `public` would open it"));
        }
    }

    /// Every name in scope but the locals, to suggest one in place of a misspelling.
    pub(crate) fn names_in_scope(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        let modules = self.current_module().visible.to_vec().into_iter().map(|module| self.modules[module].decl);
        for scope in self.ancestors(self.view.decl).chain(modules) {
            let decl = &self.decls[scope];
            names.push_all(
                decl.members.iter().chain(decl.params.iter()).map(|&member| self.decls[member].name.as_str()),
            );
        }
        names.push_all(["float", "float2", "float3", "float4", "float3x3", "float4x4", "int", "uint", "uint3", "bool"]);
        names.push_all(library::top_level_names());
        names
    }
}
