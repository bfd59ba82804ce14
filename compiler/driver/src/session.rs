//! Runs the compiler's stages in order. A session checks each module once, however many shaders and targets use it.

use std::panic::resume_unwind;
use std::path::PathBuf;

use slang_base::{FileId, SourceMap, Stage, limits};

use crate::back::{self, BackEnd, Lowered};
use crate::diagnostic::{catch_internal_error, resolve_all};
use crate::front::{self, Front};
use crate::reflection::Reflection;
use crate::{Code, Diagnostic, Options, Target, binding};

/// How the name starts of a file that [`Session::load_with`] has made up.
pub const LINKED_SOURCE: &str = "<linked source";

pub struct Session<'a> {
    options: &'a Options,
    front: Front,
    /// Resolved already, because the front end that they came from has been replaced.
    earlier: Vec<Diagnostic>,
    /// Counts the times that the front end was replaced, which ends the life of all units.
    generation: u32,
}

/// Checked modules that are linked together.
#[derive(Clone)]
pub struct Unit {
    name: String,
    modules: Vec<front::ModuleId>,
    generation: u32,
}

#[derive(Clone, Debug, Default)]
pub struct EntryRequest {
    pub name: String,
    pub stage: Option<Stage>,
}

impl EntryRequest {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), stage: None }
    }
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub target: Target,
    /// If empty, all that have a `[shader]` attribute.
    pub entry_points: &'a [EntryRequest],
    /// Arguments for the generic parameters of the module and its entry points.
    pub type_arguments: &'a [String],
    /// Generates code for this one of the entry points alone, bound as it is among the others.
    pub only_entry_point: Option<usize>,
    pub generate: bool,
    pub reflect: bool,
    /// Adds enums and `static const` values to the reflection.
    pub named_constants: bool,
}

impl Job<'_> {
    pub fn new(target: Target) -> Self {
        Self {
            target,
            entry_points: &[],
            type_arguments: &[],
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

impl<'a> Session<'a> {
    /// The caller's stack must have [`limits::STACK_BYTES`].
    fn new(options: &'a Options) -> Self {
        Session { options, front: Front::new(options), earlier: Vec::new(), generation: 0 }
    }

    /// For the modules that have been lowered so far.
    pub fn back_end(&mut self) -> BackEnd<'a> {
        let (sources, diagnostics) = self.front.sources_and_diagnostics();
        BackEnd { options: self.options, sources: sources.clone(), diagnostics: diagnostics.with_same_rules() }
    }

    /// Runs `work` on a thread whose stack is deep enough for any input within the limits.
    pub fn run<T: Send>(options: &'a Options, work: impl FnOnce(&mut Session<'a>) -> T + Send) -> T {
        let mut work = Some(work);
        let mut start = || work.take().map(|work| work(&mut Session::new(options)));
        let on_thread = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().name("slang".into()).stack_size(limits::STACK_BYTES);
            thread.spawn_scoped(scope, &mut start).ok()?.join().unwrap_or_else(|panic| resume_unwind(panic))
        });
        // Where there are no threads, the caller's stack will have to do.
        on_thread.or_else(start).expect("the work has not been done yet")
    }

    /// Loads a file, and links it with a module whose text is `source` unless that is empty.
    pub fn load_with(&mut self, path: &std::path::Path, source: &str) -> Option<Unit> {
        let mut paths = vec![path.to_owned()];
        if !source.is_empty() {
            paths.push(PathBuf::from(format!("{LINKED_SOURCE} {}>", self.sources().files().len())));
            self.front.add_file(paths[1].clone(), source.to_owned());
        }
        self.load(&paths)
    }

    /// Reads and checks files, each as a module. `None` means that there are errors.
    pub fn load(&mut self, paths: &[PathBuf]) -> Option<Unit> {
        let name = paths.first()?.display().to_string();
        let modules = self.guarded(&name, |session| session.front.load(paths))?;
        Some(Unit { name, modules, generation: self.generation })
    }

    /// Checks that the entry points exist and suit their stages, which needs no target.
    pub fn check_entry_points(&mut self, unit: &Unit, requested: &[EntryRequest]) {
        self.guarded(&unit.name, |session| {
            session.front.check_signatures(&unit.modules, requested, session.options);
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
            back::generate(module, reflection.as_mut(), job.only_entry_point, session.options, sources, diagnostics)
        })?;
        Some(Output { code: Some(code), reflection })
    }

    /// The first half of [`Self::compile`]; a [`BackEnd`] can do the second.
    pub fn lower(&mut self, unit: &Unit, job: &Job) -> Option<Lowered> {
        if unit.generation != self.generation {
            return None;
        }
        self.guarded(&unit.name, |session| {
            let mut module = session.front.lower(&unit.modules, job, session.options)?;
            slang_codegen::keep_sizing_constants(&mut module);
            let diagnostics = session.front.sources_and_diagnostics().1;
            let errors = diagnostics.error_count();
            let bindings = binding::bind(&mut module, &session.options.advanced, diagnostics);
            let is_bound = diagnostics.error_count() == errors;
            is_bound.then(|| Lowered { reflection: job.reflect.then(|| Reflection::new(&module, bindings)), module })
        })
    }

    /// The text that `-E` prints.
    pub fn preprocess(&mut self, path: &std::path::Path) -> Option<String> {
        self.guarded(&path.display().to_string(), |session| session.front.preprocess(path))
    }

    /// Every file that the unit was read from, each once.
    pub fn files(&mut self, unit: &Unit) -> Vec<PathBuf> {
        self.file_ids(unit).into_iter().map(|file| self.sources().name(file).into()).collect()
    }

    /// The places where a new file might be found before one of these.
    pub fn shadowing_paths<'p>(&self, files: impl Iterator<Item = &'p std::path::Path>) -> Vec<PathBuf> {
        files.flat_map(|file| self.front.absent_like(file)).collect()
    }

    pub fn file_ids(&self, unit: &Unit) -> Vec<FileId> {
        if unit.generation == self.generation { self.front.files(&unit.modules) } else { Vec::new() }
    }

    pub fn sources(&mut self) -> &SourceMap {
        self.front.sources_and_diagnostics().0
    }

    /// Removes and returns what has been reported so far.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let (sources, diagnostics) = self.front.sources_and_diagnostics();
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
        self.front = Front::new(self.options);
        self.generation += 1;
        None
    }
}
