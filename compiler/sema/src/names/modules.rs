//! Finds, reads and checks modules and the files that they include.

use crate::decl::blank_syntax;
use crate::{DeclId, DeclKind, Program, codes};
use slang_base::{Diagnostic, FileId, Span, Symbol, handle};
use slang_syntax::ast::{self, LanguageVersion, ModifierKind};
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
    /// Sorted: itself, what it imports, and what those re-export.
    pub visible: Vec<ModuleId>,
    /// Sorted: itself and all that it imports, however indirectly. Extensions and conformances come from these.
    pub reachable: Vec<ModuleId>,
    pub imports: Vec<ModuleId>,
    exported: Vec<ModuleId>,
    paths: Vec<PathBuf>,
    files: Vec<FileId>,
    is_loading: bool,
    has_errors: bool,
}

/// Keeps `into` sorted. A module that has just been loaded is the newest, so most go at the end.
fn merge(into: &mut Vec<ModuleId>, more: &[ModuleId]) {
    for &module in more {
        if into.last() < Some(&module) {
            into.push(module);
        } else if let Err(position) = into.binary_search(&module) {
            into.insert(position, module);
        }
    }
}

impl Program {
    /// Reads and checks the module in a file, and all that it imports. `None` if the file cannot be read.
    pub fn load(&mut self, path: &Path) -> Option<ModuleId> {
        self.load_together(&[path])
    }

    /// As [`Self::load`], for one module made of several files.
    pub fn load_together(&mut self, paths: &[&Path]) -> Option<ModuleId> {
        self.link = None;
        let first = self.files.canonical(paths.first()?);
        if let Some(&known) = self.scopes.module_of_path.get(&first) {
            return Some(known);
        }
        let errors = self.diagnostics.error_count();
        let name = paths[0].file_stem().unwrap_or_default().to_string_lossy();
        let module = self.add_module(&name);
        self.scopes.module_of_path.insert(first.clone(), module);
        self.modules[module].is_loading = true;
        let found = paths.iter().all(|path| self.read_into(module, path, None));
        self.modules[module].is_loading = false;
        if !found {
            self.scopes.module_of_path.remove(&first);
            return None;
        }
        // After a syntax error or a missing import, names go missing, and each use would be one more error.
        if self.diagnostics.error_count() == errors && !self.has_errors(module) {
            self.conformances.forget();
            self.unmark_hidden_attributes(module);
            self.check_module(module);
        }
        self.modules[module].has_errors = self.diagnostics.error_count() > errors;
        Some(module)
    }

    pub(crate) fn add_module(&mut self, name: &str) -> ModuleId {
        let id = self.modules.next_handle();
        let syntax = Rc::new(blank_syntax(ast::DeclKind::Empty, Span::NONE));
        let decl = self.add_decl(Symbol::new(name), DeclKind::Module, None, id, syntax);
        self.decls[decl].scope = DeclId::ROOT;
        let mut visible = vec![ModuleId::LIBRARY];
        merge(&mut visible, &[id]);
        self.modules.push(Module {
            decl,
            version: self.options.preprocess.language_version,
            is_public_by_default: true,
            reachable: visible.clone(),
            visible,
            imports: Vec::new(),
            exported: vec![id],
            paths: Vec::new(),
            files: Vec::new(),
            is_loading: false,
            has_errors: false,
        })
    }

    /// `included_at` is the `__include` that asked for the file.
    fn read_into(&mut self, module: ModuleId, path: &Path, included_at: Option<Span>) -> bool {
        let known_files = self.sources.files().len();
        // An included file is in its module's language.
        let version = self.modules[module].version;
        let default = std::mem::replace(&mut self.options.preprocess.language_version, version);
        let options = &self.options.preprocess;
        let parsed = slang_syntax::parse_file(path, options, &*self.files, &mut self.sources, &mut self.diagnostics);
        self.options.preprocess.language_version = default;
        self.modules[module].files.extend(self.sources.files().skip(known_files));
        self.modules[module].paths.push(self.files.canonical(path));
        let Some(file) = parsed else { return false };
        self.scopes.generic_names.extend(file.generic_names.iter().copied());
        match (file.language_version, included_at) {
            (Some(own), None) => self.modules[module].version = own,
            (Some(own), Some(span)) if own != version => {
                let message = format!("`{}` has another `#language` than its module", path.display());
                self.diagnostics.error(codes::MIXED_LANGUAGE_VERSIONS, span, message);
            }
            _ => {}
        }
        self.check_file_header(module, path, &file, included_at);
        let owner = self.modules[module].decl;
        for decl in &file.decls {
            match &decl.kind {
                ast::DeclKind::Import(target) => self.import(module, path, target, decl.has(ModifierKind::Exported)),
                ast::DeclKind::Include(target) => self.include(module, path, target),
                _ => self.declare(decl, owner),
            }
        }
        true
    }

    fn check_file_header(&mut self, module: ModuleId, path: &Path, file: &ast::SourceFile, included_at: Option<Span>) {
        let owner = self.modules[module].decl;
        match (file.decls.first().map(|decl| (&decl.kind, decl)), included_at) {
            (Some((ast::DeclKind::Module(name), decl)), None) => {
                self.decls[owner].syntax = decl.clone();
                self.decls[owner].marks = self.marks_among(&decl.attributes);
                self.modules[module].is_public_by_default = decl.has(ModifierKind::Public);
                if let Some(stem) = Path::new(&name.path).file_stem() {
                    self.decls[owner].name = Symbol::new(&stem.to_string_lossy());
                }
            }
            (Some((ast::DeclKind::Implementing(name), _)), Some(_)) => {
                let primary = self.find_module_file(path, name).ok().map(|found| self.files.canonical(&found));
                let stem = Path::new(&name.path).file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
                let wanted = self.decls[owner].name;
                if primary.as_ref() != self.modules[module].paths.first()
                    && !stem.eq_ignore_ascii_case(&wanted.as_str().replace('-', "_"))
                {
                    let message = format!("this file implements `{}`, but `{wanted}` includes it", name.path);
                    self.diagnostics.error(codes::WRONG_MODULE_IMPLEMENTED, name.span, message);
                }
            }
            (Some((ast::DeclKind::Implementing(name), _)), None) if self.depth > 0 => {
                let message = "this file is part of another module; import that one instead";
                self.diagnostics.error(codes::NOT_ALLOWED_HERE, name.span, message);
            }
            (_, Some(span)) => {
                let message = format!("`{}` must start with `implementing` to be included", path.display());
                self.diagnostics.error(codes::MISSING_IMPLEMENTING, span, message);
            }
            _ if self.modules[module].version >= LanguageVersion::V2025 => {
                self.modules[module].is_public_by_default = false;
            }
            _ => {}
        }
    }

    fn import(&mut self, module: ModuleId, from: &Path, target: &ast::ModulePath, re_export: bool) {
        if !target.quoted && target.path == "glsl" {
            let message = "GLSL-syntax input is not supported: write the shader in Slang's own syntax";
            return self.diagnostics.error(codes::NOT_SUPPORTED, target.span, message);
        }
        if self.depth as usize > slang_base::limits::IMPORT_DEPTH {
            let message = format!("imports nest more than {} deep", slang_base::limits::IMPORT_DEPTH);
            return self.diagnostics.error(codes::LIMIT_EXCEEDED, target.span, message);
        }
        let Some(path) = self.locate_module(from, target) else { return };
        self.depth += 1;
        let loaded = self.load(&path);
        self.depth -= 1;
        let Some(imported) = loaded else { return };
        if self.modules[imported].is_loading {
            let message = format!("`{}` imports itself, directly or through other modules", target.path);
            return self.diagnostics.error(codes::RECURSIVE_IMPORT, target.span, message);
        }
        self.add_import(module, imported, re_export);
    }

    pub(crate) fn add_import(&mut self, module: ModuleId, imported: ModuleId, re_export: bool) {
        let (exported, reachable) = (self.modules[imported].exported.clone(), self.modules[imported].reachable.clone());
        let importer = &mut self.modules[module];
        importer.imports.push(imported);
        merge(&mut importer.visible, &exported);
        merge(&mut importer.reachable, &reachable);
        if re_export {
            merge(&mut importer.exported, &exported);
        }
    }

    fn include(&mut self, module: ModuleId, from: &Path, target: &ast::ModulePath) {
        self.modules[module].is_public_by_default = self.decls[self.modules[module].decl].has(ModifierKind::Public);
        let Some(path) = self.locate_module(from, target) else { return };
        if !self.modules[module].paths.contains(&self.files.canonical(&path)) {
            self.read_into(module, &path, Some(target.span));
        }
    }

    fn locate_module(&mut self, from: &Path, target: &ast::ModulePath) -> Option<PathBuf> {
        // `#include` may have brought the declaration from another folder.
        let written_in = self.sources.file_of(target.span).map(|file| PathBuf::from(self.sources.name(file)));
        let found = written_in.and_then(|file| self.find_module_file(&file, target).ok());
        match found.ok_or(()).or_else(|()| self.find_module_file(from, target)) {
            Ok(path) => Some(path),
            Err(folders) => {
                let shown: Vec<_> =
                    folders.iter().map(|folder| format!("`{}`", Path::new(".").join(folder).display())).collect();
                let error = Diagnostic::error(
                    codes::CANNOT_OPEN_FILE,
                    target.span,
                    format!("cannot find module `{}`", target.path),
                );
                self.diagnostics.push(error.with_help(format!("searched {}", shown.join(", "))));
                None
            }
        }
    }

    /// The file, or the folders that lack it.
    fn find_module_file(&self, from: &Path, target: &ast::ModulePath) -> Result<PathBuf, Vec<PathBuf>> {
        let mut name = target.path.replace('\\', "/");
        if !name.ends_with(".slang") {
            name += ".slang";
        }
        let mut folders = vec![from.parent().unwrap_or(Path::new("")).to_path_buf()];
        folders.extend(self.options.preprocess.include_dirs.iter().cloned());
        for name in [name.clone(), name.replace('_', "-"), target.path.clone()] {
            if let Some(path) = folders.iter().map(|folder| folder.join(&name)).find(|path| self.files.exists(path)) {
                return Ok(path);
            }
        }
        Err(folders)
    }

    /// Whether the module, or one that it imports, had an error. Errors are reported only on the first load.
    pub fn has_errors(&self, module: ModuleId) -> bool {
        self.modules[module].reachable.iter().any(|&part| self.modules[part].has_errors)
    }

    /// Every file that was read for the module and its imports.
    pub fn dependencies(&self, module: ModuleId) -> Vec<FileId> {
        self.modules[module].reachable.iter().flat_map(|&part| self.modules[part].files.iter().copied()).collect()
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
        let mut found = Vec::new();
        collect(self, self.modules[module].decl, &mut found);
        found
    }

    /// A module's own members, then those of its namespaces, and so on inwards, which is how slangc binds them.
    pub fn members_by_depth(&self, module: ModuleId) -> Vec<DeclId> {
        let (decls, mut members, mut next) = (&self.decls, Vec::new(), 0);
        // Each scope is all the places where one namespace is opened.
        let mut scopes = vec![vec![self.modules[module].decl]];
        while let Some(openings) = scopes.get(next).cloned() {
            let first_inner = scopes.len();
            for &member in openings.iter().flat_map(|&opening| &decls[opening].members) {
                if decls[member].kind != DeclKind::Namespace {
                    members.push(member);
                } else if let Some(same) =
                    scopes[first_inner..].iter_mut().find(|it| decls[it[0]].name == decls[member].name)
                {
                    same.push(member);
                } else {
                    scopes.push(vec![member]);
                }
            }
            next += 1;
        }
        members
    }

    pub(crate) fn current_module(&self) -> &Module {
        &self.modules[self.decls[self.frame.decl].module]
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
        self.is_modern_decl(self.frame.decl)
    }

    /// Whether it is the user's, in language version 2025 or later.
    pub fn is_modern_decl(&self, decl: DeclId) -> bool {
        !self.decls[decl].is_library() && self.modules[self.decls[decl].module].version >= LanguageVersion::V2025
    }
}
