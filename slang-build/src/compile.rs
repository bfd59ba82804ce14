//! Compiles the shaders of a build: from the cache where it can, and else on as many threads as Cargo allows.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use slang_compiler::internal::base::Set;
use slang_compiler::internal::{Job, LINKED_SOURCE, Session, Unit};
use slang_compiler::{Diagnostic, Target as Compiled};

use crate::cache::{Cache, Product, hash};
use crate::config::{Config, Target};
use crate::error::error;
use crate::plan::{self, Task};
use crate::rust::{self, Artifact};
use crate::{assemble, tools};

/// Each thread checks the imported modules for itself, which is not worth it for fewer shaders than this.
const TASKS_PER_THREAD: usize = 4;

#[allow(missing_docs, reason = "hidden")]
#[derive(Debug, Default)]
pub struct Generated {
    /// The modules, or a `compile_error!` for each error.
    pub code: String,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<String>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
    /// The folders in which a new file could change the result.
    pub folders: Vec<PathBuf>,
    /// The C++ that the code needs to be linked with.
    pub cpp: Vec<String>,
}

/// A failure keeps its warnings and files, with no items.
type Outcome = (Product, Vec<Diagnostic>);

pub fn generate(mut config: Config, root: &Path, cache: Option<Cache>) -> Generated {
    let mut generated = Generated::default();
    match config.settle().and_then(|()| plan::tasks(&mut config, root)) {
        Ok(tasks) => gather(&config, &tasks, outcomes(&config, &tasks, cache), &mut generated),
        Err(problem) => generated.errors.push(error(problem)),
    }
    generated.folders = config.dirs.clone();
    if !generated.errors.is_empty() {
        // The cure may be a file that is not there yet.
        let beside = generated.files.iter().filter_map(|file| file.parent().map(Path::to_owned));
        generated.folders.extend(beside.chain(config.options.include_dirs.iter().cloned()));
        // With nothing else in the module, rustc does not go on to report each missing name.
        let report = |error: &Diagnostic| {
            format!("::core::compile_error!({:?});\n", error.to_string().replacen("error", "slang", 1))
        };
        generated.code = generated.errors.iter().map(report).collect();
    }
    generated.folders.iter_mut().filter(|folder| folder.as_os_str().is_empty()).for_each(|folder| *folder = ".".into());
    generated
}

fn outcomes(config: &Config, tasks: &[Task], mut cache: Option<Cache>) -> Vec<Outcome> {
    let fingerprint = hash(config.fingerprint().as_bytes());
    let describe = |task: &Task| format!("{fingerprint} {} {:?}", task.path.display(), task.variant);
    let mut outcomes: Vec<_> =
        tasks.iter().map(|task| Some((cache.as_mut()?.load(&describe(task))?, Vec::new()))).collect();
    let stale: Vec<_> = (0..tasks.len()).filter(|&index| outcomes[index].is_none()).collect();
    let jobs = std::env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok()).unwrap_or(1_usize).max(1);
    let next = AtomicUsize::new(0);
    let work = |session: &mut Session| {
        let mut done = Vec::new();
        while let Some(&index) = stale.get(next.fetch_add(1, Ordering::Relaxed)) {
            let outcome = compile(config, &tasks[index], session);
            if let (Some(cache), true) = (&cache, outcome.1.is_empty() && !outcome.0.items.is_empty()) {
                cache.store(&describe(&tasks[index]), &outcome.0);
            }
            done.push((index, outcome));
        }
        done
    };
    std::thread::scope(|scope| {
        let threads = jobs.min(stale.len().div_ceil(TASKS_PER_THREAD));
        let threads: Vec<_> = (0..threads).map(|_| scope.spawn(|| Session::run(&config.options, work))).collect();
        for thread in threads {
            for (index, outcome) in thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                outcomes[index] = Some(outcome);
            }
        }
    });
    outcomes.into_iter().flatten().collect()
}

fn gather(config: &Config, tasks: &[Task], outcomes: Vec<Outcome>, generated: &mut Generated) {
    let headers: Set<_> = outcomes.iter().flat_map(|(product, _)| product.included.iter().cloned()).collect();
    let (mut files, mut said) = (Set::default(), Set::default());
    let mut products = Vec::new();
    for (task, (product, errors)) in tasks.iter().zip(outcomes) {
        let read = std::iter::once(&task.path).chain(product.files.iter().map(|(path, _)| path));
        generated.files.extend(read.filter(|path| files.insert(path.as_os_str().to_owned())).cloned());
        // A header need not make sense on its own.
        if task.is_found && !headers.is_empty() && headers.contains(&task.path) {
            continue;
        }
        generated.warnings.extend(product.warnings.into_iter().filter(|warning| said.insert(warning.clone())));
        generated.errors.extend(errors.into_iter().filter(|error| said.insert(error.to_string())));
        generated.cpp.extend(product.cpp);
        if !product.items.is_empty() {
            products.push((task, product.items));
        }
    }
    if generated.errors.is_empty() {
        generated.code = assemble::assemble(config, products);
    }
}

fn compile(config: &Config, task: &Task, session: &mut Session) -> Outcome {
    if task.is_found && plan::is_module_part(&task.path) {
        return Outcome::default();
    }
    match task.variant.as_ref().filter(|variant| !variant.defines.is_empty()) {
        None => compile_in(config, task, session),
        Some(variant) => {
            let mut options = config.options.clone();
            options.defines.extend(variant.defines.iter().cloned());
            Session::run(&options, |session| compile_in(config, task, session))
        }
    }
}

fn compile_in(config: &Config, task: &Task, session: &mut Session) -> Outcome {
    let known_files = session.sources().files().len();
    let unit = session.load_with(&task.path, task.variant.as_ref().map_or("", |variant| &variant.exports));
    let artifacts = unit.as_ref().and_then(|unit| artifacts(config, task, session, unit));
    let (mut errors, warnings): (Vec<_>, Vec<_>) =
        session.take_diagnostics().into_iter().partition(Diagnostic::is_error);
    let mut product = Product { warnings: warnings.iter().map(Diagnostic::to_string).collect(), ..Product::default() };

    let files = unit.as_ref().map(|unit| session.file_ids(unit));
    let sources = session.sources();
    for file in files.unwrap_or_else(|| sources.files().skip(known_files).collect()) {
        let path = PathBuf::from(sources.name(file));
        if sources.is_included(file) {
            product.included.push(path.clone());
        }
        if !sources.name(file).starts_with(LINKED_SOURCE) {
            product.files.push((path, hash(sources.text(file).as_bytes())));
        }
    }
    if let Some(mut artifacts) = artifacts.filter(|_| errors.is_empty()) {
        errors.extend(artifacts.iter_mut().filter_map(|artifact| tools::finish(config, artifact, sources).err()));
        if errors.is_empty() {
            product.cpp = artifacts
                .iter()
                .filter(|artifact| artifact.target == Target::Cpu)
                .flat_map(|artifact| artifact.texts.clone())
                .collect();
            (product.items, errors) = rust::generate(config, task, artifacts, sources);
        }
    }
    (product, errors)
}

/// The shader compiled for each target. The first failure ends it, as the others would mostly say the same.
fn artifacts(config: &Config, task: &Task, session: &mut Session, unit: &Unit) -> Option<Vec<Artifact>> {
    let type_arguments = task.variant.as_ref().map_or(&[][..], |variant| &variant.type_arguments);
    let is_library = !session.has_entry_points(unit)?;
    let mut artifacts: Vec<Artifact> = Vec::new();
    for &target in &config.targets {
        let is_per_entry = matches!(target.compiled(), Compiled::Hlsl | Compiled::Glsl);
        let job = Job { type_arguments, ..Job::new(target.compiled()) };
        let generate = match target.compiled() {
            Compiled::Cpp => {
                let module = session.compile(unit, &Job { generate: false, reflect: true, ..job })?.reflection?.module;
                !module.entry_points.is_empty() || !module.exports.is_empty()
            }
            _ => !is_library && !is_per_entry,
        };
        let output =
            session.compile(unit, &Job { generate, reflect: true, named_constants: artifacts.is_empty(), ..job })?;
        let (reflection, mut codes) = (output.reflection?, Vec::from_iter(output.code));
        for index in (0..reflection.entry_points.len()).filter(|_| is_per_entry) {
            codes.push(session.compile(unit, &Job { only_entry_point: Some(index), ..job })?.code?);
        }
        artifacts.push(Artifact::new(target, reflection, &codes));
    }
    Some(artifacts)
}
