//! Linking: which `export` or specialization argument each `extern` stands for.

use crate::db::Viewpoint;
use crate::{AttributeKind, DeclId, DeclKind, List, ModuleId, Program, Ty, codes};
use slang_base::lists::*;
use slang_base::{Map, Set, Span};
use slang_syntax::ast::{self, ModifierKind};

#[derive(Default)]
pub(crate) struct Link {
    definitions: Map<DeclId, DeclId>,
    /// The arguments of global generic parameters.
    arguments: Map<DeclId, Ty>,
}

impl Program {
    /// Makes all later queries answer for the program made of `roots`, and gives its modules, the roots first.
    /// Global generic parameters take their arguments from the front of `specializations`.
    pub fn link(&mut self, roots: &[ModuleId], specializations: &mut Vec<String>) -> Vec<ModuleId> {
        self.link = None;
        let whole = self.add_module("linked");
        for &root in roots {
            self.add_import(whole, root, false);
        }
        let modules = self.with_imports(roots);
        self.modules[whole].visible = self.modules[whole].reachable.clone();
        self.view = Viewpoint::new(self.modules[whole].decl);
        self.view.sees_everything = true;
        let members: Vec<DeclId> = modules.iter().flat_mapped(|&module| self.module_members(module));
        let mut link = Link::default();
        for &decl in &members {
            let is_parameter = matches!(
                self.decls[decl].syntax.kind,
                ast::DeclKind::GlobalTypeParam { .. } | ast::DeclKind::GlobalValueParam(_)
            );
            if is_parameter && !specializations.is_empty() {
                let argument = self.parse_argument(&specializations.remove(0));
                link.arguments.insert(decl, argument);
            } else if self.decls[decl].has(ModifierKind::Extern)
                && let Some(definition) = self.exported_twin(decl, &modules)
            {
                link.definitions.insert(decl, definition);
            }
        }
        self.link = Some(link);
        modules
    }

    /// Breadth first, which is the order in which slangc binds their parameters.
    pub fn with_imports(&self, roots: &[ModuleId]) -> Vec<ModuleId> {
        let mut seen = Set::default();
        let mut modules: Vec<ModuleId> = roots.iter().copied().filtered(|&root| seen.insert(root));
        let mut next = 0;
        while let Some(&module) = modules.get(next) {
            modules.push_all(self.modules[module].imports.iter().copied().filter(|&import| seen.insert(import)));
            next += 1;
        }
        modules
    }

    /// The first of `modules` that exports one counts, whichever was loaded first.
    fn exported_twin(&mut self, decl: DeclId, modules: &[ModuleId]) -> Option<DeclId> {
        let scope = self.decls[self.decls[decl].parent?].scope;
        let mut twins = self.members_named(scope, self.decls[decl].name);
        twins.retain(|&twin| twin != decl && self.decls[twin].has(ModifierKind::Export) && self.is_reachable(twin));
        slang_base::sort_by_key(&mut twins, |&twin| modules.iter().position(|&it| it == self.decls[twin].module));
        twins.into_iter().find(|&twin| !self.decls[decl].is_callable() || self.same_parameters(decl, twin))
    }

    /// Checks a type or value given on the command line.
    pub fn parse_argument(&mut self, text: &str) -> Ty {
        let syntax = slang_syntax::parse_type(text.trim_matches('"'), &mut self.diagnostics);
        self.checker().generic_argument(&syntax)
    }

    /// The declaration that defines `decl`: its `export`, or the definition that follows a prototype.
    pub fn definition(&mut self, decl: DeclId) -> DeclId {
        if let Some(&definition) = self.link.as_ref().and_then(|link| link.definitions.get(&decl)) {
            return definition;
        }
        let prototype = &self.decls[decl];
        if prototype.kind != DeclKind::Function || prototype.is_defined() || prototype.is_library() {
            return decl;
        }
        let scope = prototype.parent.map_or(decl, |parent| self.decls[parent].scope);
        let mut twins = self.members_named(scope, prototype.name);
        twins.retain(|&twin| self.decls[twin].kind == DeclKind::Function && self.decls[twin].is_defined());
        twins.retain(|&twin| !self.decls[twin].is_library() && self.is_reachable(twin));
        twins.into_iter().find(|&twin| self.same_parameters(decl, twin)).unwrap_or(decl)
    }

    /// The functions among which `__specialized_for_target` chooses in place of `decl`; mostly none.
    pub fn target_overloads(&mut self, decl: DeclId) -> Vec<DeclId> {
        let Some(parent) = self.decls[decl].parent.filter(|_| self.scopes.has_target_overloads) else {
            return Vec::new();
        };
        let mut twins = self.members_named(self.decls[parent].scope, self.decls[decl].name);
        twins.retain(|&twin| self.decls[twin].kind == DeclKind::Function && self.decls[twin].is_defined());
        twins.retain(|&twin| self.decls[twin].module == self.decls[decl].module && self.same_parameters(decl, twin));
        if twins.iter().any(|&twin| self.decls[twin].is_marked(AttributeKind::SpecializedForTarget)) {
            twins
        } else {
            Vec::new()
        }
    }

    /// The argument of a global generic parameter.
    pub(crate) fn linked_argument(&self, decl: DeclId) -> Option<Ty> {
        self.link.as_ref()?.arguments.get(&decl).copied()
    }

    /// What an `extern` type stands for, if it is not itself.
    pub(crate) fn linked_type(&mut self, decl: DeclId, args: List) -> Option<Ty> {
        self.link.as_ref()?;
        if let Some(argument) = self.linked_argument(decl) {
            return Some(argument);
        }
        let definition = self.definition(decl);
        let syntax = self.decls[definition].syntax.clone();
        let alias = match &syntax.kind {
            ast::DeclKind::Struct(ast::Aggregate { alias: Some(alias), .. }) => alias,
            _ => return (definition != decl).then(|| self.named(definition, args)),
        };
        let target = self.within(definition, |program| program.checker().check_type(alias));
        if self.depth > slang_base::limits::INSTANTIATION_DEPTH {
            let message = format!("`{}` is defined as itself", self.decls[decl].name);
            self.error(codes::CYCLIC_REFERENCE, syntax.span.or(Span::NONE), message);
            return Some(Ty::ERROR);
        }
        self.depth += 1;
        let target = self.substitute(target, &self.types.items(args));
        self.depth -= 1;
        Some(target)
    }

    /// The user's `export` of a function that the library lets them replace.
    pub fn user_override(&mut self, decl: DeclId) -> Option<DeclId> {
        let twins = self.members_named(DeclId::ROOT, self.decls[decl].name);
        twins.into_iter().find(|&twin| {
            self.decls[twin].has(ModifierKind::Export) && self.decls[twin].params.len() == 1 && self.is_reachable(twin)
        })
    }

    /// The `static_assert`s outside functions that could not be decided before linking: each condition and its error.
    pub fn open_assertions(&self) -> Vec<(Ty, slang_base::Diagnostic)> {
        let reachable = self.linked_assertions.iter().filter(|entry| self.is_reachable(entry.0));
        reachable.mapped(|(_, value, span, message)| {
            (*value, slang_base::Diagnostic::error(codes::STATIC_ASSERTION, *span, message))
        })
    }

    /// What keeps a function or a variable from some stage of `target`: a `[require]` of its own, or of a type in it.
    pub fn restrictions(&mut self, id: DeclId, target: slang_base::Target) -> Vec<crate::lints::Restriction> {
        crate::lints::restrictions(self, id, target)
    }
}
