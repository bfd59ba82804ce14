//! The driver's one view of the checker and of lowering.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use slang_base::lists::*;
use slang_base::{Diagnostics, FileId, Map, Set, SourceMap, Span, Symbol};
use slang_lower::KnownTraits;
use slang_sema::{EntryPoint, Program};
use slang_syntax::PreprocessOptions;
use slang_syntax::ast::{self, SemanticKind};

use crate::files::{Overlay, import_name};
use crate::session::{Job, Unit};
use crate::{EntryRequest, FileSystem, Options, Target};

pub use slang_sema::ModuleId;

/// The files as the checker reads them, noting each path that it tries in vain.
#[derive(Clone)]
struct Searches {
    files: Arc<Overlay>,
    /// By [`import_name`].
    missing: Rc<RefCell<Map<String, Vec<PathBuf>>>>,
    /// Those that this load has asked for. Each takes a system call for each folder on the way.
    canonical: Rc<RefCell<Map<PathBuf, PathBuf>>>,
}

impl Searches {
    fn note_missing(&self, path: &Path) {
        let mut missing = self.missing.borrow_mut();
        let tried = missing.entry(import_name(path)).or_default();
        if !tried.iter().any(|known| known.as_os_str() == path.as_os_str()) {
            tried.push(path.to_owned());
        }
    }
}

impl slang_syntax::FileSystem for Searches {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.read(path).inspect_err(|_| self.note_missing(path))
    }

    fn exists(&self, path: &Path) -> bool {
        let exists = self.files.exists(path);
        if !exists {
            self.note_missing(path);
        }
        exists
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        let mut known = self.canonical.borrow_mut();
        known.entry(path.to_owned()).or_insert_with(|| self.files.canonical(path)).clone()
    }
}

/// Those of the options that the checker needs.
pub fn checking_options(options: &Options) -> slang_sema::Options {
    let advanced = &options.advanced;
    slang_sema::Options {
        preprocess: PreprocessOptions {
            include_dirs: options.include_dirs.clone(),
            defines: options.defines.clone(),
            language_version: advanced.language_version,
        },
        unscoped_enums: advanced.unscoped_enums,
        disable_short_circuit: advanced.disable_short_circuit,
        zero_initialize: advanced.zero_initialize,
        msvc_bit_fields: advanced.msvc_bit_fields,
        ignore_capabilities: advanced.ignore_capabilities,
    }
}

pub struct Front {
    searches: Searches,
    program: Program,
    known_traits: KnownTraits,
}

impl Front {
    pub fn new(options: &Options, files: Arc<Overlay>) -> Self {
        let searches = Searches { files, missing: Rc::default(), canonical: Rc::default() };
        let program = Program::new(checking_options(options), Box::new(searches.clone()));
        Self { searches, program, known_traits: KnownTraits::default() }
    }

    /// Leaves only the library.
    pub fn unload_modules(&mut self) {
        self.program.unload_modules();
        self.searches.missing.borrow_mut().clear();
    }

    /// For modules that are loaded from now on.
    pub fn set_preprocessing(&mut self, options: &Options) {
        self.program.options.preprocess = checking_options(options).preprocess;
    }

    /// How many declarations it has ever made, which is a measure of its memory.
    pub fn size(&self) -> usize {
        self.program.decls.len()
    }

    /// Where files like these were looked for in vain.
    pub fn missing_like<'p>(&self, paths: impl Iterator<Item = &'p Path>) -> Vec<PathBuf> {
        let missing = self.searches.missing.borrow();
        let names: Set<String> = paths.map(import_name).collect();
        names.iter().filter_map(|name| missing.get(name)).flatten().cloned().collect()
    }

    pub fn all_missing(&self) -> Vec<PathBuf> {
        self.searches.missing.borrow().values().flatten().cloned().into_vec()
    }

    pub fn sources_and_diagnostics(&mut self) -> (&SourceMap, &mut Diagnostics) {
        (&self.program.sources, &mut self.program.diagnostics)
    }

    pub fn preprocess(&mut self, path: &Path) -> Option<String> {
        let Program { options, sources, diagnostics, .. } = &mut self.program;
        slang_syntax::preprocess_to_text(path, &options.preprocess, &self.searches, sources, diagnostics)
    }

    /// Whether the file starts with `implementing`. Nothing that is wrong with it is reported.
    pub fn is_module_part(&self, path: &Path) -> bool {
        let options = &self.program.options.preprocess;
        let (mut macros, mut sources, mut ignored) = Default::default();
        let file = slang_syntax::parse_file(path, options, &mut macros, &self.searches, &mut sources, &mut ignored);
        let first = file.as_ref().and_then(|file| file.decls.first());
        first.is_some_and(|decl| matches!(decl.kind, ast::DeclKind::Implementing(_)))
    }

    /// One module made of these files. `None` if one of them cannot be read.
    pub fn load(&mut self, paths: &[&Path]) -> Option<ModuleId> {
        self.searches.canonical.borrow_mut().clear();
        self.program.load_together(paths)
    }

    /// Whether the module or one of its imports has any, whenever they were found.
    pub fn has_errors(&self, module: ModuleId) -> bool {
        self.program.has_errors(module)
    }

    fn entry_points(&mut self, unit: &Unit, requested: &[EntryRequest]) -> Option<Vec<EntryPoint>> {
        let request = |entry: &EntryRequest| slang_sema::EntryRequest { name: entry.name.clone(), stage: entry.stage };
        let entry_points = if unit.stages.is_empty() {
            self.program.entry_points(unit.shaders(), &requested.iter().mapped(request))
        } else {
            let find = |(module, entry): &(ModuleId, _)| self.program.entry_points(&[*module], &[request(entry)]);
            with_distinct_names(unit.stages.iter().flat_mapped(find))
        };
        (!self.program.diagnostics.has_errors()).then_some(entry_points)
    }

    /// The first function with a semantic on its result or a parameter, which only an entry point has use for.
    pub fn unmarked_entry_point(&mut self, unit: &Unit) -> Option<(Symbol, Span)> {
        if !self.program.entry_points(unit.shaders(), &[]).is_empty() {
            return None;
        }
        let has_semantic =
            |decl: &ast::Decl| decl.semantics.iter().any(|semantic| matches!(semantic.kind, SemanticKind::Plain(_)));
        let is_likely = |decl: &ast::Decl| match &decl.kind {
            ast::DeclKind::Func(function) => {
                has_semantic(decl) || function.params.iter().any(|param| has_semantic(param))
            }
            _ => false,
        };
        let members = unit.shaders().iter().flat_map(|&module| self.program.module_members(module));
        let found = members.map(|id| &self.program.decls[id]).find(|decl| is_likely(&decl.syntax))?;
        Some((found.name, found.span))
    }

    /// Holds each entry point to its stage, with no target's own limits.
    pub fn check_signatures(&mut self, unit: &Unit, requested: &[EntryRequest], options: &Options) {
        if let Some(entry_points) = self.entry_points(unit, requested) {
            // HLSL can declare whatever Slang can.
            let request = self.request(unit, entry_points, &Job::new(Target::Hlsl), options);
            slang_lower::check_signatures(&mut self.program, &request);
        }
    }

    /// `None` if errors were reported.
    pub fn lower(&mut self, unit: &Unit, job: &Job, options: &Options) -> Option<slang_ir::Module> {
        let mut entry_points = self.entry_points(unit, job.entry_points)?;
        // A file may hold the stages that draw as well as kernels for the CPU.
        if job.target == Target::Cpu && job.entry_points.is_empty() {
            entry_points.retain(|entry| entry.stage == slang_ir::Stage::Compute);
        }
        let request = self.request(unit, entry_points, job, options);
        let module = slang_lower::lower(&mut self.program, &request);
        (!self.program.diagnostics.has_errors()).then_some(module)
    }

    fn request(
        &self,
        unit: &Unit,
        entry_points: Vec<EntryPoint>,
        job: &Job,
        options: &Options,
    ) -> slang_lower::Request {
        let target = job.target.to_ir();
        let advanced = &options.advanced;
        let own_conformances = job.conformances.iter().map(|it| format!("{}:{}={}", it.ty, it.interface, it.id));
        slang_lower::Request {
            modules: unit.modules.clone(),
            entry_points,
            stage_modules: unit.stages.iter().mapped(|&(module, _)| module),
            target,
            layouts: options.layouts(target),
            conformances: advanced.conformances.iter().cloned().chain(own_conformances).into_vec(),
            specializations: job.type_arguments.to_vec(),
            capabilities: advanced.capabilities.clone(),
            named_constants: job.named_constants,
            follows_slangc: advanced.follows_slangc,
            known_traits: self.known_traits.clone(),
        }
    }

    /// The files of these modules and their imports. A header comes once for each time that it was read.
    pub fn files(&self, modules: &[ModuleId]) -> Vec<FileId> {
        modules.iter().flat_mapped(|&module| self.program.dependencies(module))
    }
}

/// Files with one stage each often call them all `main`.
fn with_distinct_names(mut entry_points: Vec<EntryPoint>) -> Vec<EntryPoint> {
    let written = entry_points.iter().mapped(|entry| entry.name);
    let mut taken: Set<_> = written.iter().copied().collect();
    for entry in &mut entry_points {
        if written.iter().count_where(|&&name| name == entry.name) > 1 {
            let stem = format!("{}_{}", entry.name, entry.stage.name());
            let names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}{number}")));
            entry.name = names
                .find_map(|name| taken.insert(Symbol::new(&name)).then(|| Symbol::new(&name)))
                .unwrap_or(entry.name);
        }
    }
    entry_points
}
