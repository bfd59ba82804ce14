//! The driver's one view of the checker and of lowering.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use slang_base::{Diagnostics, Map, SourceMap, Span};
use slang_syntax::{DiskFiles, FileSystem, PreprocessOptions};

use crate::session::{EntryRequest, Job};
use crate::{Options, codes};

pub type ModuleId = u32;

/// The disk, under any files that the caller has made up.
#[derive(Clone, Default)]
struct Files(Rc<RefCell<Map<PathBuf, String>>>);

impl FileSystem for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.borrow().get(path).map_or_else(|| DiskFiles.read(path), |text| Ok(text.clone().into_bytes()))
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.borrow().contains_key(path) || DiskFiles.exists(path)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        DiskFiles.canonical(path)
    }
}

pub struct Front {
    files: Files,
    preprocess: PreprocessOptions,
    sources: SourceMap,
    diagnostics: Diagnostics,
}

impl Front {
    pub fn new(options: &Options) -> Self {
        let preprocess = PreprocessOptions {
            include_dirs: options.include_dirs.clone(),
            defines: options.defines.clone(),
            language_version: options.advanced.language_version,
        };
        // WIRE: Program::new(Options { preprocess, unscoped_enums, zero_initialize, msvc_bit_fields: options.advanced.* }, Box::new(files.clone()))
        Self { files: Files::default(), preprocess, sources: SourceMap::default(), diagnostics: Diagnostics::default() }
    }

    pub fn add_file(&mut self, path: PathBuf, text: String) {
        self.files.0.borrow_mut().insert(path, text);
    }

    pub fn sources_and_diagnostics(&mut self) -> (&SourceMap, &mut Diagnostics) {
        (&self.sources, &mut self.diagnostics)
    }

    pub fn preprocess(&mut self, path: &Path) -> Option<String> {
        slang_syntax::preprocess_to_text(path, &self.preprocess, &self.files, &mut self.sources, &mut self.diagnostics)
    }

    /// `None` if any of the files, or anything that they import, has an error.
    pub fn load(&mut self, paths: &[PathBuf]) -> Option<Vec<ModuleId>> {
        // WIRE: program.load(path) for each.
        for path in paths {
            slang_syntax::parse_file(path, &self.preprocess, &self.files, &mut self.sources, &mut self.diagnostics)?;
        }
        (!self.diagnostics.has_errors()).then(Vec::new)
    }

    pub fn check_entry_points(&mut self, _modules: &[ModuleId], _requested: &[EntryRequest]) -> Option<()> {
        // WIRE: program.entry_points(..), for `-no-codegen` with no target.
        Some(())
    }

    /// `None` if errors were reported.
    pub fn lower(&mut self, _modules: &[ModuleId], job: &Job, options: &Options) -> Option<slang_ir::Module> {
        // WIRE: entry points from job.entry_points, then slang_lower::lower with job.{type_arguments, named_constants}
        // and options.advanced.{conformances, capabilities, ignore_capabilities, restrictive_capabilities}.
        let _layouts = options.layouts(job.target.to_ir());
        self.diagnostics.error(codes::INTERNAL_ERROR, Span::NONE, "there is no lowering yet");
        None
    }

    pub fn files(&self, _modules: &[ModuleId]) -> Vec<PathBuf> {
        // WIRE: only the files of these modules and their imports, each once.
        self.sources.files().map(|file| self.sources.name(file).into()).collect()
    }
}
