//! Finds and reads the files of modules, and has each module checked once it is whole.

use crate::lints;
use crate::{ModuleId, Program, codes};
use slang_base::{Diagnostic, Span, Symbol};
use slang_syntax::ast::{self, LanguageVersion, ModifierKind};
use std::path::{Path, PathBuf};

/// Lasts while one module is loaded, with all that it imports.
pub(super) struct Loader<'a> {
    pub db: &'a mut Program,
    /// How many `import`s have led to the file that is being read.
    pub depth: usize,
}

impl Loader<'_> {
    /// `None` if one of the files cannot be read.
    pub(super) fn load(&mut self, paths: &[&Path]) -> Option<ModuleId> {
        self.db.link = None;
        let first = self.db.files.canonical(paths.first()?);
        if let Some(&known) = self.db.scopes.module_of_path.get(&first) {
            return Some(known);
        }
        let errors = self.db.diagnostics.error_count();
        let name = paths[0].file_stem().unwrap_or_default().to_string_lossy();
        let module = self.db.add_module(&name);
        self.db.scopes.module_of_path.insert(first.clone(), module);
        self.db.modules[module].is_loading = true;
        let found = paths.iter().all(|path| self.read_into(module, path, None));
        self.db.modules[module].is_loading = false;
        if !found {
            self.db.scopes.module_of_path.remove(&first);
            return None;
        }
        // After a syntax error or a missing import, names go missing, and each use would be one more error.
        if self.db.diagnostics.error_count() == errors && !self.db.has_errors(module) {
            self.db.conformances.forget();
            self.db.unmark_hidden_attributes(module);
            lints::check_module(self.db, module);
        }
        self.db.modules[module].has_errors = self.db.diagnostics.error_count() > errors;
        Some(module)
    }

    /// `included_at` is the `__include` that asked for the file.
    fn read_into(&mut self, module: ModuleId, path: &Path, included_at: Option<Span>) -> bool {
        let known_files = self.db.sources.files().len();
        // An included file is in its module's language.
        let version = self.db.modules[module].version;
        let default = std::mem::replace(&mut self.db.options.preprocess.language_version, version);
        let options = &self.db.options.preprocess;
        let parsed =
            slang_syntax::parse_file(path, options, &*self.db.files, &mut self.db.sources, &mut self.db.diagnostics);
        self.db.options.preprocess.language_version = default;
        self.db.modules[module].files.extend(self.db.sources.files().skip(known_files));
        self.db.modules[module].paths.push(self.db.files.canonical(path));
        let Some(file) = parsed else { return false };
        self.db.scopes.generic_names.extend(file.generic_names.iter().copied());
        match (file.language_version, included_at) {
            (Some(own), None) => self.db.modules[module].version = own,
            (Some(own), Some(span)) if own != version => {
                let message = format!("`{}` has another `#language` than its module", path.display());
                self.db.diagnostics.error(codes::MIXED_LANGUAGE_VERSIONS, span, message);
            }
            _ => {}
        }
        self.check_file_header(module, path, &file, included_at);
        let owner = self.db.modules[module].decl;
        for decl in &file.decls {
            match &decl.kind {
                ast::DeclKind::Import(target) => self.import(module, path, target, decl.has(ModifierKind::Exported)),
                ast::DeclKind::Include(target) => self.include(module, path, target),
                _ => self.db.declare(decl, owner),
            }
        }
        true
    }

    fn check_file_header(&mut self, module: ModuleId, path: &Path, file: &ast::SourceFile, included_at: Option<Span>) {
        let owner = self.db.modules[module].decl;
        match (file.decls.first().map(|decl| (&decl.kind, decl)), included_at) {
            (Some((ast::DeclKind::Module(name), decl)), None) => {
                self.db.decls[owner].syntax = decl.clone();
                self.db.decls[owner].marks = self.db.marks_among(&decl.attributes);
                self.db.modules[module].is_public_by_default = decl.has(ModifierKind::Public);
                if let Some(stem) = Path::new(&name.path).file_stem() {
                    self.db.decls[owner].name = Symbol::new(&stem.to_string_lossy());
                }
            }
            (Some((ast::DeclKind::Implementing(name), _)), Some(_)) => {
                let primary = self.find_module_file(path, name).ok().map(|found| self.db.files.canonical(&found));
                let stem = Path::new(&name.path).file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
                let wanted = self.db.decls[owner].name;
                if primary.as_ref() != self.db.modules[module].paths.first()
                    && !stem.eq_ignore_ascii_case(&wanted.as_str().replace('-', "_"))
                {
                    let message = format!("this file implements `{}`, but `{wanted}` includes it", name.path);
                    self.db.diagnostics.error(codes::WRONG_MODULE_IMPLEMENTED, name.span, message);
                }
            }
            (Some((ast::DeclKind::Implementing(name), _)), None) if self.depth > 0 => {
                let message = "this file is part of another module; import that one instead";
                self.db.diagnostics.error(codes::NOT_ALLOWED_HERE, name.span, message);
            }
            (_, Some(span)) => {
                let message = format!("`{}` must start with `implementing` to be included", path.display());
                self.db.diagnostics.error(codes::MISSING_IMPLEMENTING, span, message);
            }
            _ if self.db.modules[module].version >= LanguageVersion::V2025 => {
                self.db.modules[module].is_public_by_default = false;
            }
            _ => {}
        }
    }

    fn import(&mut self, module: ModuleId, from: &Path, target: &ast::ModulePath, re_export: bool) {
        if !target.quoted && target.path == "glsl" {
            let message = "GLSL-syntax input is not supported: write the shader in Slang's own syntax";
            return self.db.diagnostics.error(codes::NOT_SUPPORTED, target.span, message);
        }
        if self.depth > slang_base::limits::IMPORT_DEPTH {
            let message = format!("imports nest more than {} deep", slang_base::limits::IMPORT_DEPTH);
            return self.db.diagnostics.error(codes::LIMIT_EXCEEDED, target.span, message);
        }
        let Some(path) = self.locate_module(from, target) else { return };
        self.depth += 1;
        let loaded = self.load(&[&path]);
        self.depth -= 1;
        let Some(imported) = loaded else { return };
        if self.db.modules[imported].is_loading {
            let message = format!("`{}` imports itself, directly or through other modules", target.path);
            return self.db.diagnostics.error(codes::RECURSIVE_IMPORT, target.span, message);
        }
        self.db.add_import(module, imported, re_export);
    }

    fn include(&mut self, module: ModuleId, from: &Path, target: &ast::ModulePath) {
        self.db.modules[module].is_public_by_default =
            self.db.decls[self.db.modules[module].decl].has(ModifierKind::Public);
        let Some(path) = self.locate_module(from, target) else { return };
        if !self.db.modules[module].paths.contains(&self.db.files.canonical(&path)) {
            self.read_into(module, &path, Some(target.span));
        }
    }

    fn locate_module(&mut self, from: &Path, target: &ast::ModulePath) -> Option<PathBuf> {
        // `#include` may have brought the declaration from another folder.
        let written_in = self.db.sources.file_of(target.span).map(|file| PathBuf::from(self.db.sources.name(file)));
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
                self.db.diagnostics.push(error.with_help(format!("searched {}", shown.join(", "))));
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
        folders.extend(self.db.options.preprocess.include_dirs.iter().cloned());
        for name in [name.clone(), name.replace('_', "-"), target.path.clone()] {
            if let Some(path) = folders.iter().map(|folder| folder.join(&name)).find(|path| self.db.files.exists(path))
            {
                return Ok(path);
            }
        }
        Err(folders)
    }
}
