//! The driver's one view of the checker and of lowering.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use slang_base::{Diagnostics, FileId, Map, SourceMap};
use slang_sema::{EntryPoint, Program};
use slang_syntax::{DiskFiles, FileSystem, PreprocessOptions};

use crate::session::{EntryRequest, Job};
use crate::{Options, Target};

pub use slang_sema::ModuleId;

/// The disk, under any files that the caller has made up.
#[derive(Default)]
struct Disk {
    made_up: Map<PathBuf, String>,
    /// The paths that were tried in vain, by `import_name`.
    absent: Map<String, Vec<PathBuf>>,
}

#[derive(Clone, Default)]
struct Files(Rc<RefCell<Disk>>);

/// The same for all files that one `import` could mean.
fn import_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_")
}

impl Files {
    fn note_absent(&self, path: &Path) {
        let absent = &mut self.0.borrow_mut().absent;
        let tried = absent.entry(import_name(path)).or_default();
        if !tried.iter().any(|known| known.as_os_str() == path.as_os_str()) {
            tried.push(path.to_owned());
        }
    }
}

impl FileSystem for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let made_up = self.0.borrow().made_up.get(path).map(|text| text.clone().into_bytes());
        made_up.map_or_else(|| DiskFiles.read(path).inspect_err(|_| self.note_absent(path)), Ok)
    }

    fn exists(&self, path: &Path) -> bool {
        let exists = self.0.borrow().made_up.contains_key(path) || DiskFiles.exists(path);
        if !exists {
            self.note_absent(path);
        }
        exists
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        DiskFiles.canonical(path)
    }
}

pub struct Front {
    files: Files,
    program: Program,
}

impl Front {
    pub fn new(options: &Options) -> Self {
        let (files, advanced) = (Files::default(), &options.advanced);
        let checking = slang_sema::Options {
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
        };
        Self { program: Program::new(checking, Box::new(files.clone())), files }
    }

    pub fn add_file(&mut self, path: PathBuf, text: String) {
        self.files.0.borrow_mut().made_up.insert(path, text);
    }

    /// Where a file like this one was looked for in vain.
    pub fn absent_like(&self, path: &Path) -> Vec<PathBuf> {
        self.files.0.borrow().absent.get(&import_name(path)).cloned().unwrap_or_default()
    }

    pub fn sources_and_diagnostics(&mut self) -> (&SourceMap, &mut Diagnostics) {
        (&self.program.sources, &mut self.program.diagnostics)
    }

    pub fn preprocess(&mut self, path: &Path) -> Option<String> {
        let Program { options, sources, diagnostics, .. } = &mut self.program;
        slang_syntax::preprocess_to_text(path, &options.preprocess, &self.files, sources, diagnostics)
    }

    /// `None` if any of the files, or anything that they import, has an error.
    pub fn load(&mut self, paths: &[PathBuf]) -> Option<Vec<ModuleId>> {
        let modules: Vec<_> = paths.iter().map(|path| self.program.load(path)).collect();
        modules.into_iter().map(|module| module.filter(|&module| !self.program.has_errors(module))).collect()
    }

    pub fn entry_points(&mut self, modules: &[ModuleId], requested: &[EntryRequest]) -> Option<Vec<EntryPoint>> {
        let request = |entry: &EntryRequest| slang_sema::EntryRequest { name: entry.name.clone(), stage: entry.stage };
        let entry_points = self.program.entry_points(modules, &requested.iter().map(request).collect::<Vec<_>>());
        (!self.program.diagnostics.has_errors()).then_some(entry_points)
    }

    /// Holds each entry point to its stage, with no target's own limits.
    pub fn check_signatures(&mut self, modules: &[ModuleId], requested: &[EntryRequest], options: &Options) {
        if let Some(entry_points) = self.entry_points(modules, requested) {
            // HLSL can declare whatever Slang can.
            let request = request(modules, entry_points, &Job::new(Target::Hlsl), options);
            slang_lower::check_signatures(&mut self.program, &request);
        }
    }

    /// `None` if errors were reported.
    pub fn lower(&mut self, modules: &[ModuleId], job: &Job, options: &Options) -> Option<slang_ir::Module> {
        let mut entry_points = self.entry_points(modules, job.entry_points)?;
        // A file may hold the stages that draw as well as kernels for the CPU.
        if job.target.to_ir() == slang_ir::Target::Cpp && job.entry_points.is_empty() {
            entry_points.retain(|entry| entry.stage == slang_ir::Stage::Compute);
        }
        let request = request(modules, entry_points, job, options);
        let module = slang_lower::lower(&mut self.program, &request);
        (!self.program.diagnostics.has_errors()).then_some(module)
    }

    /// The files of these modules and their imports, each once.
    pub fn files(&self, modules: &[ModuleId]) -> Vec<FileId> {
        let files = modules.iter().flat_map(|&module| self.program.dependencies(module));
        let mut seen = slang_base::Set::default();
        files.filter(|&file| seen.insert(self.program.sources.name(file))).collect()
    }
}

fn request(modules: &[ModuleId], entry_points: Vec<EntryPoint>, job: &Job, options: &Options) -> slang_lower::Request {
    let (target, advanced) = (job.target.to_ir(), &options.advanced);
    slang_lower::Request {
        modules: modules.to_vec(),
        entry_points,
        target,
        layouts: options.layouts(target),
        conformances: advanced.conformances.clone(),
        specializations: job.type_arguments.to_vec(),
        capabilities: advanced.capabilities.clone(),
        named_constants: job.named_constants,
        follows_slangc: advanced.follows_slangc,
    }
}
