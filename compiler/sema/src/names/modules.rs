//! Modules, and what each can see of the others.

use super::module_set::ModuleSet;
use crate::db::decl::blank_syntax;
use crate::{DeclId, DeclKind, Program};
use slang_base::lists::*;
use slang_base::{FileId, Map, Set, Span, Symbol, handle};
use slang_syntax::ast::{self, LanguageVersion};
use std::path::{Path, PathBuf};
use std::rc::Rc;

handle!(
    pub struct ModuleId;
);

impl ModuleId {
    pub const LIBRARY: ModuleId = ModuleId::new(0);
}

impl DeclId {
    /// The library's module, whose scope every module shares.
    pub(crate) const ROOT: DeclId = DeclId::new(0);
    /// No declaration: marks the search for a converting constructor among the open questions.
    pub(crate) const CONVERSION: DeclId = DeclId::new(u32::MAX as usize);
}

pub(crate) struct Module {
    pub decl: DeclId,
    pub version: LanguageVersion,
    /// Without a `module` declaration or any access modifier, everything is public.
    pub is_public_by_default: bool,
    /// Itself, what it imports, and what those re-export.
    pub visible: ModuleSet,
    /// Itself and all that it imports, however indirectly. Extensions and conformances come from these.
    pub reachable: ModuleSet,
    /// Whether one of those has an extension that adds a conformance.
    pub sees_extended_conformances: bool,
    pub imports: Vec<ModuleId>,
    /// Its declarations at any depth, the hidden ones too. The library lists none.
    pub decls: Vec<DeclId>,
    /// Those in the bodies of its functions.
    pub string_literals: Vec<Symbol>,
    exported: ModuleSet,
    pub(super) paths: Set<PathBuf>,
    pub(super) files: Vec<FileId>,
    pub(super) is_loading: bool,
    pub(super) has_errors: bool,
    pub(super) losses: super::damage::Losses,
}

impl Module {
    pub(super) fn new(id: ModuleId, decl: DeclId, version: LanguageVersion) -> Module {
        let mut exported = ModuleSet::default();
        exported.insert(id);
        let mut visible = exported.clone();
        visible.insert(ModuleId::LIBRARY);
        Module {
            decl,
            version,
            is_public_by_default: true,
            reachable: visible.clone(),
            visible,
            sees_extended_conformances: false,
            imports: Vec::new(),
            decls: Vec::new(),
            string_literals: Vec::new(),
            exported,
            paths: Set::default(),
            files: Vec::new(),
            is_loading: false,
            has_errors: false,
            losses: Default::default(),
        }
    }
}

impl Program {
    /// Reads and checks the module in a file, and all that it imports. `None` if the file cannot be read.
    pub fn load(&mut self, path: &Path) -> Option<ModuleId> {
        self.load_together(&[path])
    }

    /// Checks a module that has been declared whole, with all that it imports.
    pub(crate) fn check_loaded(&mut self, module: ModuleId) {
        let known = self.diagnostics.len();
        self.conformances.forget();
        crate::lints::check_module(self, module);
        self.drop_consequences_of_losses(known, module);
    }

    pub(crate) fn add_module(&mut self, name: &str) -> ModuleId {
        let id = self.modules.next_handle();
        let syntax = Rc::new(blank_syntax(ast::DeclKind::Empty, Span::NONE));
        let decl = self.add_decl(Symbol::new(name), DeclKind::Module, None, id, syntax);
        self.decls[decl].scope = DeclId::ROOT;
        self.modules.push(Module::new(id, decl, self.options.preprocess.language_version))
    }

    pub(crate) fn add_import(&mut self, module: ModuleId, imported: ModuleId, re_export: bool) {
        let (exported, reachable) = (self.modules[imported].exported.clone(), self.modules[imported].reachable.clone());
        let brings_conformances = self.modules[imported].sees_extended_conformances;
        let importer = &mut self.modules[module];
        importer.sees_extended_conformances |= brings_conformances;
        importer.imports.push(imported);
        importer.visible.insert_all(&exported);
        importer.reachable.insert_all(&reachable);
        if re_export {
            importer.exported.insert_all(&exported);
        }
    }

    /// Whether the module, or one that it imports, had an error. Errors are reported only on the first load.
    pub fn has_errors(&self, module: ModuleId) -> bool {
        self.modules[module].reachable.to_vec().iter().any(|&part| self.modules[part].has_errors)
    }

    /// Every file that was read for the module and its imports.
    pub fn dependencies(&self, module: ModuleId) -> Vec<FileId> {
        self.modules[module].reachable.to_vec().iter().flat_mapped(|&part| self.modules[part].files.iter().copied())
    }

    /// Each string that the modules' functions mention, once.
    pub fn string_literals(&self, modules: &[ModuleId]) -> Vec<Symbol> {
        let mut seen = slang_base::Set::default();
        let all = modules.iter().flat_map(|&module| self.modules[module].string_literals.iter().copied());
        all.filtered(|&text| seen.insert(text))
    }

    /// The module's declarations at any depth, in the order in which they were made.
    pub fn decls_of(&self, module: ModuleId) -> &[DeclId] {
        &self.modules[module].decls
    }

    /// The files that were read for the module itself.
    pub fn files_of(&self, module: ModuleId) -> &[FileId] {
        &self.modules[module].files
    }

    pub fn module_name(&self, module: ModuleId) -> Symbol {
        self.decls[self.modules[module].decl].name
    }

    /// The module's declarations in order, with those of its namespaces in their place.
    pub fn module_members(&self, module: ModuleId) -> Vec<DeclId> {
        fn collect(program: &Program, scope: DeclId, found: &mut Vec<DeclId>) {
            for &member in &program.decls[scope].members {
                match program.decls[member].kind {
                    DeclKind::Namespace => collect(program, member, found),
                    _ => found.push(member),
                }
            }
        }
        let mut found = Vec::with_capacity(self.decls[self.modules[module].decl].members.len());
        collect(self, self.modules[module].decl, &mut found);
        found
    }

    /// A module's own members, then those of its namespaces, and so on inwards, which is how slangc binds them.
    pub fn members_by_depth(&self, module: ModuleId) -> Vec<DeclId> {
        let (decls, mut members, mut next) = (&self.decls, Vec::new(), 0);
        // Each scope is all the places where one namespace is opened.
        let mut scopes = vec![vec![self.modules[module].decl]];
        while let Some(openings) = scopes.get(next).cloned() {
            let mut inner: Map<Symbol, usize> = Map::default();
            for &member in openings.iter().flat_map(|&opening| &decls[opening].members) {
                if decls[member].kind != DeclKind::Namespace {
                    members.push(member);
                } else if let Some(&same) = inner.get(&decls[member].name) {
                    scopes[same].push(member);
                } else {
                    inner.insert(decls[member].name, scopes.len());
                    scopes.push(vec![member]);
                }
            }
            next += 1;
        }
        members
    }

    pub(crate) fn current_module(&self) -> &Module {
        &self.modules[self.decls[self.view.decl].module]
    }

    /// The end of the module's first file, where what it lacks is reported.
    pub(crate) fn end_of(&self, module: ModuleId) -> Span {
        let end = self.modules[module]
            .files
            .first()
            .map(|&file| self.sources.start(file) + self.sources.text(file).len() as u32);
        end.map_or(Span::NONE, |end| Span { lo: end, hi: end })
    }

    pub(crate) fn is_modern(&self) -> bool {
        self.is_modern_decl(self.view.decl)
    }

    /// Whether it is the user's, in language version 2025 or later.
    pub fn is_modern_decl(&self, decl: DeclId) -> bool {
        !self.decls[decl].is_library() && self.modules[self.decls[decl].module].version >= LanguageVersion::V2025
    }

    /// As [`Self::load`], for one module made of several files.
    pub fn load_together(&mut self, paths: &[&Path]) -> Option<ModuleId> {
        super::loader::Loader::load(self, paths)
    }
}
