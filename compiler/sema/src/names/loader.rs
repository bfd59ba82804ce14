//! Finds and reads the files of modules, and has each module checked once it is whole.

use crate::{ModuleId, Program, codes};
use slang_base::lists::*;
use slang_base::{Diagnostic, Span, Symbol};
use slang_syntax::Predefined;
use slang_syntax::ast::{self, LanguageVersion, ModifierKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// After one of these, all or the rest of some file has not been read.
const OF_LOST_FILES: [slang_base::Code; 7] = [
    codes::CANNOT_OPEN_FILE,
    codes::INCLUDE_NOT_FOUND,
    codes::CYCLIC_INCLUDE,
    codes::RECURSIVE_IMPORT,
    codes::UNCLOSED_MACRO_ARGUMENTS,
    codes::NOT_SUPPORTED,
    codes::LIMIT_EXCEEDED,
];

/// Lasts while one module is loaded, with all that it imports.
pub(super) struct Loader<'a> {
    db: &'a mut Program,
    /// What is left to do, the next last. A chain of imports may be longer than the stack could follow.
    steps: Vec<Step>,
    /// The modules that have been begun and not finished, each imported by the one before.
    open: Vec<OpenModule>,
    predefined: Predefined,
}

struct OpenModule {
    id: ModuleId,
    canonical_path: PathBuf,
    /// The path as the search found it.
    read_at: PathBuf,
    /// How many errors there were before it was begun.
    errors: usize,
    is_readable: bool,
}

enum Step {
    /// A file of the innermost open module, and the `__include` that asks for it.
    Read(PathBuf, Option<Span>),
    /// The declarations that are left of one of its files.
    Declare(PathBuf, std::vec::IntoIter<Rc<ast::Decl>>),
    Finish,
    /// Follows the loading of the file that an `import` names.
    Import {
        canonical_path: PathBuf,
        target: ast::ModulePath,
        re_export: bool,
    },
}

impl Program {
    /// The canonical path, which takes a system call for each folder; or `path` itself if a module was read there.
    fn module_key(&self, path: &Path) -> PathBuf {
        if self.scopes.module_of_path.contains_key(path) { path.to_owned() } else { self.files.canonical(path) }
    }
}

impl Loader<'_> {
    /// `None` if one of the files cannot be read.
    pub(super) fn load(db: &mut Program, paths: &[&Path]) -> Option<ModuleId> {
        db.link = None;
        let first = db.module_key(paths.first()?);
        let mut loader = Loader { db, steps: Vec::new(), open: Vec::new(), predefined: Predefined::default() };
        loader.begin(paths, first.clone());
        while let Some(step) = loader.steps.pop() {
            loader.take_and_note_losses(step);
        }
        loader.loaded(&first)
    }

    fn loaded(&self, canonical_path: &PathBuf) -> Option<ModuleId> {
        self.db.scopes.module_of_path.get(canonical_path).copied()
    }

    /// The canonical path is that of the first file.
    fn begin(&mut self, paths: &[&Path], canonical_path: PathBuf) {
        if self.db.scopes.module_of_path.contains_key(&canonical_path) {
            return;
        }
        let id = self.db.add_module(&paths[0].file_stem().unwrap_or_default().to_string_lossy());
        self.db.scopes.module_of_path.insert(canonical_path.clone(), id);
        self.db.modules[id].is_loading = true;
        self.db.modules[id].paths.insert(canonical_path.clone());
        for path in &paths[1..] {
            self.db.modules[id].paths.insert(self.db.files.canonical(path));
        }
        let (read_at, errors) = (paths[0].to_owned(), self.db.diagnostics.error_count());
        self.open.push(OpenModule { id, canonical_path, read_at, errors, is_readable: true });
        self.steps.push(Step::Finish);
        self.steps.push_all(paths.iter().rev().map(|path| Step::Read(path.to_path_buf(), None)));
    }

    fn take_and_note_losses(&mut self, step: Step) {
        let (module, known) = (self.open[self.open.len() - 1].id, self.db.diagnostics.len());
        let is_checking = matches!(step, Step::Finish);
        self.take(step);
        let losses = &mut self.db.modules[module].losses;
        losses.declarations.append(&mut self.db.diagnostics.damage);
        let said = self.db.diagnostics.iter().skip(known);
        losses.lacks_file |= !is_checking && said.any(|diagnostic| OF_LOST_FILES.contains(&diagnostic.code));
    }

    fn take(&mut self, step: Step) {
        let innermost = self.open.len() - 1;
        let module = self.open[innermost].id;
        match step {
            Step::Read(path, included_at) => match self.read_into(module, &path, included_at) {
                Some(decls) => self.steps.push(Step::Declare(path, decls.into_iter())),
                None => self.open[innermost].is_readable &= included_at.is_some(),
            },
            Step::Declare(path, decls) => self.declare(module, path, decls),
            Step::Finish => {
                let finished = self.open.remove(innermost);
                self.finish(&finished);
            }
            Step::Import { canonical_path, target, re_export } => match self.loaded(&canonical_path) {
                Some(imported) if self.db.modules[imported].is_loading => {
                    let message = format!("`{}` imports itself, directly or through other modules", target.path);
                    self.db.diagnostics.error(codes::RECURSIVE_IMPORT, target.span, message);
                }
                Some(imported) => self.db.add_import(module, imported, re_export),
                None => {}
            },
        }
    }

    /// Stops at the first declaration that names another file, which is read before the rest.
    fn declare(&mut self, module: ModuleId, path: PathBuf, mut decls: std::vec::IntoIter<Rc<ast::Decl>>) {
        let owner = self.db.modules[module].decl;
        while let Some(decl) = decls.next() {
            let (ast::DeclKind::Import(target) | ast::DeclKind::Include(target)) = &decl.kind else {
                self.db.declare(&decl, owner);
                continue;
            };
            if let Some(modifier) = decl.modifiers.iter().find(|modifier| modifier.kind != ModifierKind::Exported) {
                let message = "this takes no modifier but `__exported`, which passes a module on to importers";
                self.db.diagnostics.error(codes::MODIFIER_NOT_ALLOWED, modifier.span, message);
            }
            self.steps.push(Step::Declare(path.clone(), decls));
            return match decl.kind {
                ast::DeclKind::Import(_) => self.import(&path, target, decl.has(ModifierKind::Exported)),
                _ => self.include(module, &path, target),
            };
        }
    }

    fn finish(&mut self, &OpenModule { id, ref canonical_path, ref read_at, errors, is_readable }: &OpenModule) {
        self.db.modules[id].is_loading = false;
        if !is_readable {
            self.db.scopes.module_of_path.remove(canonical_path);
            return;
        }
        // A flood of errors is cut short, after which no error could show that the module is unfit.
        let is_flooded = self.db.diagnostics.error_count() >= slang_base::limits::DIAGNOSTICS;
        let is_given_up = is_flooded || self.db.modules[id].has_errors;
        self.db.unmark_hidden_attributes(id);
        if !self.db.has_index() && !is_given_up {
            self.db.check_loaded(id);
        }
        self.db.scopes.module_of_path.insert(read_at.clone(), id);
        self.db.modules[id].has_errors = is_given_up || self.db.diagnostics.error_count() > errors;
    }

    /// Gives the file's declarations, unless it cannot be read.
    fn read_into(&mut self, module: ModuleId, path: &Path, included_at: Option<Span>) -> Option<Vec<Rc<ast::Decl>>> {
        let known_files = self.db.sources.files().len();
        // An included file is in its module's language.
        let version = self.db.modules[module].version;
        let default = std::mem::replace(&mut self.db.options.preprocess.language_version, version);
        let Program { options, files, sources, diagnostics, .. } = self.db;
        let parsed =
            slang_syntax::parse_file(path, &options.preprocess, &mut self.predefined, &**files, sources, diagnostics);
        self.db.options.preprocess.language_version = default;
        self.db.modules[module].files.push_all(self.db.sources.files().skip(known_files));

        let file = parsed?;
        self.db.scopes.generic_names.extend(file.generic_names.iter().copied());
        match (file.language_version, included_at) {
            (Some(own), None) => self.db.modules[module].version = own,
            (Some(own), Some(span)) if own != version => {
                let message = format!("`{}` has another `#language` than its module", path.display());
                self.db.diagnostics.error(codes::MIXED_LANGUAGE_VERSIONS, span, message);
            }
            _ => {}
        }
        if file.has_glsl_version {
            self.db.use_glsl_names(module);
        }
        self.check_file_header(module, path, &file, included_at);
        let mut decls = Vec::new();
        for decl in file.decls {
            hoist_imports(&decl, &mut decls);
            decls.push(decl);
        }
        Some(decls)
    }

    fn check_file_header(&mut self, module: ModuleId, path: &Path, file: &ast::SourceFile, included_at: Option<Span>) {
        if let Some(late) = file.decls.iter().skip(1).find(|decl| matches!(decl.kind, ast::DeclKind::Implementing(_))) {
            self.db.diagnostics.error(codes::NOT_ALLOWED_HERE, late.span, "`implementing` must come first in its file");
        }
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
                self.db.sources.trail.files.push_all(primary.clone().map(|primary| (name.span, primary)));
                let stem = Path::new(&name.path).file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
                let wanted = self.db.decls[owner].name;
                if primary.as_ref() != self.db.modules[module].paths.iter().next()
                    && !stem.eq_ignore_ascii_case(&wanted.as_str().replace('-', "_"))
                {
                    let message = format!("this file implements `{}`, but `{wanted}` includes it", name.path);
                    self.db.diagnostics.error(codes::WRONG_MODULE_IMPLEMENTED, name.span, message);
                }
            }
            (Some((ast::DeclKind::Implementing(name), _)), None) if self.db.has_index() && self.open.len() == 1 => {
                // An editor that has opened a part goes on to the whole.
                let primary = self.find_module_file(path, name).ok();
                self.db.sources.trail.files.push_all(primary.map(|primary| (name.span, primary)));
            }
            (Some((ast::DeclKind::Implementing(name), _)), None) if self.open.len() > 1 => {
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

    fn import(&mut self, from: &Path, target: &ast::ModulePath, re_export: bool) {
        if !target.quoted && target.path == "glsl" {
            return self.db.use_glsl_names(self.open[self.open.len() - 1].id);
        }
        if self.open.len() > slang_base::limits::IMPORT_DEPTH {
            let message = format!("imports nest more than {} deep", slang_base::limits::IMPORT_DEPTH);
            return self.db.diagnostics.error(codes::LIMIT_EXCEEDED, target.span, message);
        }
        let Some(path) = self.locate_module(from, target) else { return };
        self.db.sources.trail.files.push((target.span, path.clone()));
        let canonical_path = self.db.module_key(&path);
        self.steps.push(Step::Import { canonical_path: canonical_path.clone(), target: target.clone(), re_export });
        self.begin(&[&path], canonical_path);
    }

    fn include(&mut self, module: ModuleId, from: &Path, target: &ast::ModulePath) {
        self.db.modules[module].is_public_by_default =
            self.db.decls[self.db.modules[module].decl].has(ModifierKind::Public);
        let Some(path) = self.locate_module(from, target) else { return };
        self.db.sources.trail.files.push((target.span, path.clone()));
        if self.db.modules[module].paths.insert(self.db.files.canonical(&path)) {
            self.steps.push(Step::Read(path, Some(target.span)));
        }
    }

    fn locate_module(&mut self, from: &Path, target: &ast::ModulePath) -> Option<PathBuf> {
        if target.path.ends_with(ast::MISSING_NAME) {
            let importer = self.open[self.open.len() - 1].id;
            self.db.modules[importer].losses.lacks_file = true;
            return None;
        }
        // `#include` may have brought the declaration from another folder.
        let written_in = self.db.sources.file_of(target.span).map(|file| PathBuf::from(self.db.sources.name(file)));
        let found = written_in.and_then(|file| self.find_module_file(&file, target).ok());
        match found.ok_or(()).or_else(|()| self.find_module_file(from, target)) {
            Ok(path) => Some(path),
            Err(_) if let Some(path) = self.imported_already(target) => Some(path),
            Err(folders) => {
                let shown = folders.iter().mapped(|folder| format!("`{}`", Path::new(".").join(folder).display()));
                let error = Diagnostic::error(
                    codes::CANNOT_OPEN_FILE,
                    target.span,
                    format!("cannot find module `{}`", target.path),
                );
                let mut error = error.with_help(format!("searched {}", shown.join(", ")));
                if let Some(name) = target.path.strip_suffix("/slang") {
                    let note =
                        format!("a `.` leads into a folder, so leave out the extension: `{}`", name.replace('/', "."));
                    error = error.with_note(Span::NONE, note);
                }
                self.db.diagnostics.push(error);
                None
            }
        }
    }

    /// As with slangc, a module that has been imported on the way here answers to its name in any folder.
    fn imported_already(&self, target: &ast::ModulePath) -> Option<PathBuf> {
        let name = format!("{}.slang", target.path.trim_end_matches(".slang"));
        let imported = self.open.iter().flat_map(|open| self.db.modules[open.id].reachable.to_vec());
        let paths = imported.filter_map(|module| self.db.modules[module].paths.iter().next());
        paths.find(|path| path.ends_with(&name) || path.ends_with(name.replace('_', "-"))).cloned()
    }

    /// The file, or the folders that lack it.
    fn find_module_file(&self, from: &Path, target: &ast::ModulePath) -> Result<PathBuf, Vec<PathBuf>> {
        let mut name = target.path.replace('\\', "/");
        if !name.ends_with(".slang") {
            name += ".slang";
        }
        let mut folders = vec![from.parent().unwrap_or(Path::new("")).to_path_buf()];
        folders.push_all(self.db.options.preprocess.include_dirs.iter().cloned());
        for name in [name.clone(), name.replace('_', "-"), target.path.clone()] {
            if let Some(path) = folders.iter().map(|folder| folder.join(&name)).find(|path| self.db.files.exists(path))
            {
                return Ok(path);
            }
        }
        Err(folders)
    }
}

/// An `import` in a namespace means what it would before that namespace.
fn hoist_imports(decl: &ast::Decl, imports: &mut Vec<Rc<ast::Decl>>) {
    let ast::DeclKind::Namespace(members) = &decl.kind else { return };
    for member in members {
        match member.kind {
            ast::DeclKind::Import(_) => imports.push(member.clone()),
            _ => hoist_imports(member, imports),
        }
    }
}
