//! Runs the compiler's stages in order. A session checks each module once, however many shaders and targets use it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use slang_base::lists::*;
use slang_base::{FileId, Set, SourceMap, Span};

use crate::back::{self, Lowered};
use crate::diagnostic::{catch_internal_error, resolve_all};
use crate::files::Overlay;
use crate::front::{Front, ModuleId};
use crate::history::History;
use crate::prepared::{Origin, Prepared};
use crate::reflection::Reflection;
use crate::worker::on_deep_stack;
use crate::{Code, Conformance, Diagnostic, Disk, EntryRequest, Inputs, Options, Request, SourceFile, Target};
use crate::{Error, binding, codes};

/// How the name starts of the module that exports a request's constants.
pub const LINKED_SOURCE: &str = "<linked source";

/// Each leaves a shell of some hundred bytes when its module is unloaded.
const KEPT_DECLARATIONS: usize = 20_000;

pub struct Session {
    options: Arc<Options>,
    files: Arc<Overlay>,
    front: Front,
    history: History,
    /// Resolved already, because the front end that they came from has been replaced.
    earlier: Vec<Diagnostic>,
    /// Counts the times that the front end was replaced, which ends the life of all units.
    generation: u32,
    has_failed: bool,
}

/// Checked modules that are linked together.
#[derive(Clone)]
pub struct Unit {
    name: String,
    pub(crate) modules: Vec<ModuleId>,
    /// How many of them, from the first, may hold the entry points.
    shader_count: usize,
    /// The entry points, where each comes from a module that the request names.
    pub(crate) stages: Vec<(ModuleId, EntryRequest)>,
    /// Of the modules and their imports.
    files: Vec<FileId>,
    generation: u32,
}

impl Unit {
    pub(crate) fn shaders(&self) -> &[ModuleId] {
        &self.modules[..self.shader_count]
    }
}

#[derive(Default)]
pub struct Loaded {
    /// `None` means that there are errors.
    pub unit: Option<Unit>,
    pub inputs: Inputs,
    /// Whether all those files have only just been read.
    pub is_fresh: bool,
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub target: Target,
    /// If empty, all that have a `[shader]` attribute.
    pub entry_points: &'a [EntryRequest],
    /// Arguments for the generic parameters of the module and its entry points.
    pub type_arguments: &'a [String],
    pub conformances: &'a [Conformance],
    /// Generates code for this one of the entry points alone, bound as it is among the others.
    pub only_entry_point: Option<usize>,
    pub generate: bool,
    pub reflect: bool,
    /// Adds enums and `static const` values to the reflection.
    pub named_constants: bool,
}

impl<'a> Job<'a> {
    pub fn of(request: &'a Request, target: Target) -> Self {
        let Request { entry_points, type_arguments, conformances, .. } = request;
        Self { entry_points, type_arguments, conformances, ..Self::new(target) }
    }

    pub fn new(target: Target) -> Self {
        Self {
            target,
            entry_points: &[],
            type_arguments: &[],
            conformances: &[],
            only_entry_point: None,
            generate: true,
            reflect: false,
            named_constants: false,
        }
    }
}

pub struct Output {
    pub code: Option<Code>,
    pub reflection: Option<Reflection>,
}

impl Session {
    /// The caller's stack must have [`slang_base::limits::STACK_BYTES`].
    pub(crate) fn new(options: Arc<Options>, files: Arc<Overlay>) -> Self {
        let front = Front::new(&options, files.clone());
        Session {
            options,
            files,
            front,
            history: History::default(),
            earlier: Vec::new(),
            generation: 0,
            has_failed: false,
        }
    }

    /// Runs `work` on a thread whose stack is deep enough for any input within the limits.
    pub fn run<T: Send>(options: &Options, work: impl FnOnce(&mut Session) -> T + Send) -> T {
        on_deep_stack(|| work(&mut Session::new(Arc::new(options.clone()), Overlay::new(Disk))))
    }

    /// Forgets all but the library. False if the session should be dropped instead.
    pub(crate) fn unload_modules(&mut self) -> bool {
        let is_worth_keeping = !self.has_failed && self.front.size() < KEPT_DECLARATIONS;
        if is_worth_keeping {
            self.front.unload_modules();
            self.history = History::default();
        }
        is_worth_keeping
    }

    /// Whether it can serve a request with these options. One that has read nothing can take other macros and folders.
    pub(crate) fn adopt(&mut self, options: &Arc<Options>) -> bool {
        if self.sources().files().len() > 0 || self.options.advanced != options.advanced {
            return self.options == *options;
        }
        self.front.set_preprocessing(options);
        self.options = options.clone();
        true
    }

    /// Lowers a unit for each target. The first failure ends it, as the other targets would mostly say the same.
    pub(crate) fn prepare(&mut self, request: &Request, loaded: Loaded, targets: &[Target]) -> Result<Prepared, Error> {
        let Loaded { unit, inputs, .. } = loaded;
        let Some(unit) = unit else { return Err(Error::with_inputs(self.take_diagnostics(), inputs)) };
        let mut lowered = Vec::new();
        for &target in targets {
            let job = Job { reflect: true, named_constants: lowered.is_empty(), ..Job::of(request, target) };
            match self.lower(&unit, &job) {
                Some(module) => lowered.push((target, module)),
                None => return Err(Error::with_inputs(self.take_diagnostics(), inputs).for_target(target)),
            }
        }
        let warnings = self.take_diagnostics();
        if warnings.iter().any(Diagnostic::is_error) {
            return Err(Error::with_inputs(warnings, inputs));
        }
        let has_some = lowered.iter().any(|(_, lowered)| !lowered.module.entry_points.is_empty());
        let unmarked_entry_point =
            (request.entry_points.is_empty() && !has_some).then(|| self.front.unmarked_entry_point(&unit));
        let (sources, diagnostics) = self.front.sources_and_diagnostics();
        // Looking for entry points again has repeated what was said of them.
        diagnostics.take();
        let origin = Origin {
            name: unit.name,
            options: self.options.clone(),
            inputs,
            sources: sources.only(&unit.files),
            warning_rules: diagnostics.with_same_rules(),
            unmarked_entry_point: unmarked_entry_point.flatten(),
        };
        Ok(Prepared { origin: Arc::new(origin), warnings, lowered })
    }

    /// Has `text` stand for a file that has not been read yet.
    pub fn add_source(&mut self, path: &Path, text: &str) {
        self.files.insert(path, text.into());
    }

    /// Whether the file is no module, but a part of one that only `__include` can read.
    pub fn is_module_part(&mut self, path: &Path) -> bool {
        self.guarded(&path.display().to_string(), |session| Some(session.front.is_module_part(path))) == Some(true)
    }

    /// Reads and checks a request's modules. Its macros must be among the session's options.
    pub fn load_request(&mut self, request: &Request) -> Loaded {
        let mut paths = vec![request.path.clone()];
        if !request.constants.is_empty() {
            // Named after its text, so that it is checked once for all shaders.
            let text = request.constants_module();
            let mut hasher = DefaultHasher::new();
            text.hash(&mut hasher);
            let path = PathBuf::from(format!("{LINKED_SOURCE} {:x}>", hasher.finish()));
            self.add_source(&path, &text);
            paths.push(path);
        }
        paths.push_all(request.stages.iter().map(|(path, _)| path.clone()));
        paths.extend_from_slice(&request.links);
        let modules = paths.iter().mapped(|path| vec![path.as_path()]);
        let mut loaded = self.load_modules(&modules, 1 + request.stages.len());
        if let Some(unit) = &mut loaded.unit {
            let with_module =
                |(path, entry): &(PathBuf, EntryRequest)| Some((self.front.load(&[path])?, entry.clone()));
            unit.stages = request.stages.iter().filter_mapped(with_module);
        }
        loaded
    }

    /// Reads and checks files, each as a module. `None` means that there are errors.
    pub fn load(&mut self, paths: &[PathBuf]) -> Option<Unit> {
        let modules = paths.iter().mapped(|path| vec![path.as_path()]);
        self.load_modules(&modules, modules.len()).unit
    }

    /// Each module is a list of files. The first `shader_count` modules may hold the entry points.
    pub fn load_modules(&mut self, modules: &[Vec<&Path>], shader_count: usize) -> Loaded {
        let name = modules.iter().flatten().next().map_or(String::new(), |path| path.display().to_string());
        self.earlier = self.take_diagnostics();
        let known_files = self.sources().files().len();
        let load = |session: &mut Self| {
            let found = modules.iter().mapped(|paths| session.load_and_record(paths));
            let has_errors = found.iter().any(|module| module.is_none_or(|module| session.front.has_errors(module)));
            let modules: Set<ModuleId> = found[..shader_count].iter().flatten().copied().collect();
            let shader_count = modules.len();
            let modules: Set<ModuleId> = modules.iter().chain(found.iter().flatten()).copied().collect();
            let modules: Vec<ModuleId> = modules.iter().copied().collect();

            let files = session.front.files(&modules);
            let (sources, diagnostics) = session.front.sources_and_diagnostics();
            let fresh = diagnostics.take();
            diagnostics.extend(session.history.about(&files, has_errors, sources));
            diagnostics.extend(fresh);
            let is_fresh = files.iter().all(|file| file.index() >= known_files);
            let (inputs, generation) = (session.inputs(&files, has_errors), session.generation);
            let unit = Unit { name: name.clone(), modules, shader_count, stages: Vec::new(), files, generation };
            Some(Loaded { inputs, is_fresh, unit: (!has_errors).then_some(unit) })
        };
        self.guarded(&name, load).unwrap_or_default()
    }

    fn load_and_record(&mut self, paths: &[&Path]) -> Option<ModuleId> {
        let (sources, diagnostics) = self.front.sources_and_diagnostics();
        let (known_files, known_diagnostics) = (sources.files().len(), diagnostics.len());
        let module = self.front.load(paths);
        let (sources, diagnostics) = self.front.sources_and_diagnostics();
        self.history
            .record(sources.files().skip(known_files).into_vec(), &diagnostics.iter().as_slice()[known_diagnostics..]);
        module
    }

    fn inputs(&mut self, ids: &[FileId], has_errors: bool) -> Inputs {
        let sources = self.sources();
        let mut files: Vec<SourceFile> = Vec::new();
        let mut first_reads = slang_base::Map::default();
        for &id in ids.iter().filter(|&&id| !sources.name(id).starts_with(LINKED_SOURCE)) {
            // A header that changed between two reads is listed with each text, so that it cannot seem current.
            let first = *first_reads.entry(sources.name(id)).or_insert(files.len());
            if files.get(first).is_none_or(|known| known.text != *sources.text(id)) {
                let (path, text) = (sources.name(id).into(), sources.text(id).clone());
                files.push(SourceFile { path, text, is_included: sources.is_included(id) });
            }
        }
        // After an error, the cure may be a file like none that was read.
        let missing = match has_errors {
            true => self.front.all_missing(),
            false => self.front.missing_like(files.iter().map(|file| file.path.as_path())),
        };
        Inputs { files, missing }
    }

    /// Checks that the entry points exist and suit their stages, which needs no target.
    pub fn check_entry_points(&mut self, unit: &Unit, requested: &[EntryRequest]) {
        self.guarded(&unit.name, |session| {
            session.front.check_signatures(unit, requested, &session.options);
            Some(())
        });
    }

    /// `None` means that there are errors.
    pub fn compile(&mut self, unit: &Unit, job: &Job) -> Option<Output> {
        let Lowered { module, mut reflection } = self.lower(unit, job)?;
        if !job.generate {
            return Some(Output { code: None, reflection });
        }
        let code = self.guarded(&unit.name, |session| {
            let (sources, diagnostics) = session.front.sources_and_diagnostics();
            back::generate(module, reflection.as_mut(), job.only_entry_point, &session.options, sources, diagnostics)
        })?;
        Some(Output { code: Some(code), reflection })
    }

    /// The first half of [`Self::compile`].
    fn lower(&mut self, unit: &Unit, job: &Job) -> Option<Lowered> {
        if unit.generation != self.generation {
            return None;
        }
        if job.target == Target::GlslEs {
            let message = "GLSL ES is translated from WGSL by naga: use slang-build, or compile for WGSL";
            self.front.sources_and_diagnostics().1.error(codes::NOT_SUPPORTED, Span::NONE, message);
            return None;
        }
        if let Some(feature) = job.target.missing_feature() {
            let message = format!("`Target::{:?}` needs the `{feature}` feature of slang-compiler", job.target);
            self.front.sources_and_diagnostics().1.error(codes::NOT_SUPPORTED, Span::NONE, message);
            return None;
        }
        self.guarded(&unit.name, |session| {
            let mut module = session.front.lower(unit, job, &session.options)?;
            #[cfg(feature = "hlsl")]
            slang_codegen::keep_sizing_constants(&mut module);
            let diagnostics = session.front.sources_and_diagnostics().1;
            let errors = diagnostics.error_count();
            let bindings = binding::bind(&mut module, &session.options.advanced, diagnostics);
            let is_bound = diagnostics.error_count() == errors;
            let reflect = || Reflection::new(&module, bindings, !job.entry_points.is_empty());
            is_bound.then(|| job.reflect.then(reflect)).map(|reflection| Lowered { reflection, module })
        })
    }

    /// The text that `-E` prints.
    pub fn preprocess(&mut self, path: &Path) -> Option<String> {
        self.guarded(&path.display().to_string(), |session| session.front.preprocess(path))
    }

    pub fn sources(&mut self) -> &SourceMap {
        self.front.sources_and_diagnostics().0
    }

    /// Removes and returns what has been reported so far.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let (sources, diagnostics) = self.front.sources_and_diagnostics();
        self.has_failed |= diagnostics.has_errors();
        let mut resolved = std::mem::take(&mut self.earlier);
        resolved.extend(resolve_all(diagnostics, sources, &self.options.advanced));
        resolved
    }

    /// Turns a panic into a diagnostic, and starts afresh, since the front end may have been left half changed.
    fn guarded<T>(&mut self, shader: &str, step: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        match catch_internal_error(shader, || step(self)) {
            Ok(result) => return result,
            Err(error) => self.front.sources_and_diagnostics().1.push(*error),
        }
        self.earlier = self.take_diagnostics();
        self.front = Front::new(&self.options, self.files.clone());
        self.history = History::default();
        self.generation += 1;
        None
    }
}
