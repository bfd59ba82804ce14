//! What `using` declarations bring into a scope.

use super::Candidate;
use crate::{DeclId, DeclKind, ModuleId, Program, codes};
use slang_base::{Map, Symbol, limits};
use slang_syntax::ast;
use std::rc::Rc;

/// Namespaces, each with its place in the order of a search.
type Searched = Map<DeclId, usize>;

#[derive(Default)]
pub(crate) struct Usings {
    of_scopes: Map<DeclId, OfScope>,
    /// What each scope's `using`s name, and theirs in turn. It holds until a `using` is added or resolved.
    searched: Map<DeclId, Rc<Searched>>,
    /// The namespaces that have a member of each name.
    declaring: Map<Symbol, Vec<DeclId>>,
    /// How many `using`s are being resolved.
    resolving: u32,
}

#[derive(Default)]
struct OfScope {
    /// Each with the namespace that it names, once that is known.
    written: Vec<(Rc<ast::Decl>, Option<DeclId>)>,
    /// How many of them have been resolved, or are being.
    begun: usize,
}

impl Usings {
    pub fn is_empty(&self) -> bool {
        self.of_scopes.is_empty()
    }

    pub fn add(&mut self, scope: DeclId, syntax: Rc<ast::Decl>) {
        self.of_scopes.entry(scope).or_default().written.push((syntax, None));
        self.searched.clear();
    }

    pub fn note_member(&mut self, namespace: DeclId, name: Symbol) {
        self.declaring.entry(name).or_default().push(namespace);
    }

    /// Undoes [`Self::note_member`].
    pub fn forget_member(&mut self, namespace: DeclId, name: Symbol) {
        if let Some(mut namespaces) = self.declaring.remove(&name) {
            namespaces.retain(|&other| other != namespace);
            if !namespaces.is_empty() {
                self.declaring.insert(name, namespaces);
            }
        }
    }

    /// Leaves only what [`Self::note_member`] was told. The library has no `using`.
    pub fn without_declarations(self) -> Self {
        Self { declaring: self.declaring, ..Self::default() }
    }

    fn resolve(&mut self, scope: DeclId, index: usize, namespace: Option<DeclId>) {
        self.of_scopes.entry(scope).or_default().written[index].1 = namespace;
        self.searched.clear();
    }
}

impl Program {
    /// What the `using`s of a scope bring in, and theirs in turn. An outer namespace is nearer than one within it.
    pub(super) fn used_members(&mut self, context: DeclId, name: Symbol) -> Vec<Candidate> {
        let mut found = Vec::new();
        let usings = &self.scopes.usings;
        // Otherwise each `using` would be resolved within the one before it.
        let is_futile = usings.resolving > 0 && !usings.declaring.contains_key(&name);
        if is_futile || !usings.of_scopes.contains_key(&self.using_scope(context)) {
            return found;
        }
        // Resolving them may declare a namespace of the library's, so it comes first.
        let searched = self.searched_namespaces(context);
        let mut namespaces = self.scopes.usings.declaring.get(&name).cloned().unwrap_or_default();
        namespaces.retain(|namespace| searched.contains_key(namespace));
        slang_base::sort_by_key(&mut namespaces, |namespace| searched[namespace]);
        for namespace in namespaces {
            let depth = self.ancestors(namespace).take(9).count() as u32;
            for member in self.namespace_members(namespace, name) {
                found.push(Candidate { distance: member.distance + depth, ..member });
            }
        }
        found
    }

    fn searched_namespaces(&mut self, context: DeclId) -> Rc<Searched> {
        let scope = self.using_scope(context);
        if let Some(known) = self.scopes.usings.searched.get(&scope) {
            return known.clone();
        }
        let (mut searched, mut queue, mut next) = (Searched::default(), vec![(context, 0)], 0);
        while let Some(&(user, depth)) = queue.get(next) {
            self.check_usings(user);
            next += 1;
            let Some(usings) = self.scopes.usings.of_scopes.get(&self.using_scope(user)) else { continue };
            for (syntax, used) in &usings.written {
                let Some(used) = used.filter(|&used| !searched.contains_key(&self.decls[used].scope)) else { continue };
                if depth == limits::USING_DEPTH {
                    let message = format!("this `using` ends a chain longer than the limit of {}", limits::USING_DEPTH);
                    self.diagnostics.error(codes::LIMIT_EXCEEDED, syntax.span, message);
                    break;
                }
                searched.insert(self.decls[used].scope, queue.len());
                queue.push((used, depth + 1));
            }
        }
        let searched = Rc::new(searched);
        self.scopes.usings.searched.insert(scope, searched.clone());
        searched
    }

    /// All parts of a namespace share their `using`s, while each module has its own.
    pub(super) fn using_scope(&self, scope: DeclId) -> DeclId {
        if self.decls[scope].kind == DeclKind::Namespace { self.decls[scope].scope } else { scope }
    }

    /// Resolves the `using`s in `context`, and reports those that name no namespace.
    pub(crate) fn check_usings(&mut self, context: DeclId) {
        let scope = self.using_scope(context);
        while let Some(usings) = self.scopes.usings.of_scopes.get_mut(&scope)
            && let Some((syntax, _)) = usings.written.get(usings.begun).cloned()
        {
            let index = usings.begun;
            usings.begun += 1;
            if let ast::DeclKind::Using(target) = &syntax.kind {
                self.scopes.usings.resolving += 1;
                let namespace = self.within(context, |program| program.checker().check_namespace(target));
                self.scopes.usings.resolving -= 1;
                self.scopes.usings.resolve(scope, index, namespace);
            }
        }
    }

    /// What `import glsl;` does: the module uses the library's namespace of GLSL's names.
    pub(super) fn use_glsl_names(&mut self, module: ModuleId) {
        let (scope, namespace) = (self.modules[module].decl, self.library_decl("__glsl"));
        let usings = &mut self.scopes.usings;
        usings.add(scope, self.decls[namespace].syntax.clone());
        usings.resolve(scope, usings.of_scopes[&scope].written.len() - 1, Some(namespace));
        self.scopes.glsl_names = Some(namespace);
        self.scopes.has_user_operators = true;
    }
}
