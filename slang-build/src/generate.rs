//! One whole build: finds the shaders, compiles those that are not in the cache, and gathers the results.

use std::io;
use std::path::{Path, PathBuf};

use slang_base::Set;
use slang_base::lists::*;
use slang_compiler::tidy_path;
use slang_compiler::{Diagnostic, WgslDialect};

use crate::cache::{Cache, hash};
use crate::compile::Outcome;
use crate::config::Config;
use crate::manifest::Manifest;
use crate::patch::{LastBuild, LastShader, Output};
use crate::plan::{self, Task};
use crate::stored::Stored;
use crate::{assemble, emit, record, schedule};

/// What a build is told by its surroundings, not by its options.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// Where relative paths start.
    pub root: PathBuf,
    /// A folder for the cache, and text that changes whenever the compiler does.
    pub cache: Option<(PathBuf, String)>,
    /// The folders that dependencies export.
    pub libraries: Vec<PathBuf>,
    /// What those among them that export their Rust say of it.
    pub manifests: Vec<String>,
    /// The most threads that may work at once.
    pub jobs: usize,
    pub is_for_browser: bool,
    pub is_macro: bool,
}

impl Site {
    /// Names each file from its library's folder or from the crate, so that the code is the same in any checkout.
    fn folder_names(&self) -> Vec<(PathBuf, String)> {
        let libraries = self.libraries.iter().map(|folder| (tidy_path(folder), String::new()));
        let around = self.root.ancestors().filter(|folder| folder.file_name().is_some());
        libraries.chain(around.enumerate().map(|(up, folder)| (tidy_path(folder), "../".repeat(up)))).into_vec()
    }
}

#[derive(Debug, Default)]
pub struct Generated {
    /// The modules of the shaders that have no errors; for a build script, after a `compile_error!` for each error.
    pub code: String,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<String>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
    /// The folders in which a new file could change the result.
    pub folders: Vec<PathBuf>,
    /// The paths at which one could.
    pub missing: Vec<PathBuf>,
    /// The C++ that the code needs to be linked with.
    pub cpp: Vec<String>,
    /// What to tell dependants, if the build exports its Rust.
    pub manifest: Option<String>,
}

pub fn generate(mut config: Config, site: &Site) -> Generated {
    let tasks = plan(&mut config, site);
    generate_anew(&config, &tasks, site).0
}

/// Brings a build script's file up to date. The result may lack the code.
pub fn generate_into(path: &Path, mut config: Config, site: &Site) -> io::Result<Generated> {
    let tasks = plan(&mut config, site);
    let output = Output::new(path, &config, tasks.as_deref().unwrap_or_default(), site);
    if let Ok(tasks) = &tasks
        && let Some(patched) = output.patch(&config, tasks, site)
    {
        return Ok(Generated { folders: searched_folders(config.dirs), ..patched });
    }
    let (generated, last) = generate_anew(&config, &tasks, site);
    output.write(&generated.code, last)?;
    Ok(generated)
}

fn searched_folders(folders: Vec<PathBuf>) -> Vec<PathBuf> {
    folders.iter().mapped(|folder| if folder.as_os_str().is_empty() { ".".into() } else { folder.clone() })
}

fn plan(config: &mut Config, site: &Site) -> Result<Vec<Task>, String> {
    config.options.include_dirs.push_all(site.libraries.iter().cloned());
    config.libraries.clone_from(&site.libraries);
    config.options.advanced.folder_names = site.folder_names();
    let dialect = if site.is_for_browser { WgslDialect::Browser } else { WgslDialect::Naga };
    config.options.wgsl_dialect = config.wgsl_dialect.unwrap_or(dialect);
    config.inline = site.is_macro && config.dirs.is_empty() && config.files.len() == 1 && config.pipelines.is_empty();
    config.settle()?;
    record::save(config, site);
    plan::tasks(config, &site.root)
}

fn generate_anew(config: &Config, tasks: &Result<Vec<Task>, String>, site: &Site) -> (Generated, Option<LastBuild>) {
    let mut generated = Generated::default();
    let last = match tasks {
        Ok(tasks) => gather(config, tasks, outcomes_with_one_heap(config, tasks, site), site, &mut generated),
        Err(problem) => {
            generated.errors.push(Diagnostic::error(problem));
            None
        }
    };
    generated.folders = config.dirs.clone();
    if !generated.errors.is_empty() {
        // The cure may be a file that is not there yet.
        let beside = generated.files.iter().filter_map(|file| file.parent().map(Path::to_owned));
        generated.folders.push_all(beside.chain(config.options.include_dirs.iter().cloned()));
        // Once it has met one of these, rustc does not go on to report each name that is missing.
        let reports: String = generated.messages().filter(|_| !site.is_macro).mapped(report).concat();
        generated.code.insert_str(0, &reports);
    }
    generated.folders = searched_folders(generated.folders);
    (generated, last)
}

/// rustc quotes the line of a `compile_error!`, so the text stands on another, where it is not shown twice.
fn report(text: String) -> String {
    format!("macro_rules! shader_error {{ () => {{ {text:?} }} }}\n::core::compile_error!(shader_error!());\n")
}

impl Generated {
    /// Each error as it reads after rustc's own `error: `.
    pub fn messages(&self) -> impl Iterator<Item = String> {
        self.errors.iter().map(|error| error.to_string().replacen("error", "slang", 1))
    }
}

/// The bindings of the descriptor heap are in the code, but depend on which heaps the other shaders have. So those
/// shaders whose own numbering is not that of the whole build are compiled again. The cache keeps both results.
fn outcomes_with_one_heap(config: &Config, tasks: &[Task], site: &Site) -> Vec<Outcome> {
    let mut all = outcomes(config, &tasks.iter().into_vec(), site);
    let heaps_of = |outcome: &Outcome| outcome.product.linkage.interfaces.iter().mapped(|it| it.heaps.clone());
    let mut heaps = all.iter().flat_map(heaps_of).flatten().into_vec();
    slang_base::sort(&mut heaps);
    heaps.dedup();
    let listed = &config.options.advanced.heaps;
    heaps.retain(|id| !listed.contains(id));
    let order = [&listed[..], &heaps].concat();
    let is_misnumbered = |&index: &usize| heaps_of(&all[index]).iter().any(|own| !order.starts_with(own));
    let again = (0..tasks.len()).filtered(is_misnumbered);
    let mut config = config.clone();
    config.options.advanced.heaps = order;
    let renumbered = outcomes(&config, &again.iter().mapped(|&index| &tasks[index]), site);
    again.into_iter().zip(renumbered).for_each(|(index, outcome)| all[index] = outcome);
    all
}

pub fn outcomes(config: &Config, tasks: &[&Task], site: &Site) -> Vec<Outcome> {
    let mut cache = Cache::of(site);
    let fingerprint = hash(config.fingerprint().as_bytes());
    let describe = |task: &Task| format!("{fingerprint} {task:?}");
    let cached = tasks.iter().mapped(|task| cache.as_mut()?.load(&describe(task)));
    let stale = tasks.iter().zip(&cached).filter(|(_, found)| found.is_none()).mapped(|(&task, _)| task);
    let keep = |task: &Task, outcome: &Outcome| {
        if let Some(cache) = &cache
            && outcome.can_be_cached()
        {
            cache.store(&describe(task), &outcome.product);
        }
    };
    let mut fresh = schedule::compile_all(config, &stale, site.jobs, &keep).into_iter();
    let from_cache = |product| Outcome { product, ..Outcome::default() };
    cached.into_iter().filter_mapped(|found| found.map(from_cache).or_else(|| fresh.next()))
}

fn gather(
    config: &Config,
    tasks: &[Task],
    outcomes: Vec<Outcome>,
    site: &Site,
    generated: &mut Generated,
) -> Option<LastBuild> {
    let last_shaders = LastShader::all_of(config, &outcomes);
    let mut headers = Set::default();
    let mut imported = Set::default();
    let mut files = Set::default();
    let mut missing = Set::default();
    for (task, Outcome { product, .. }) in tasks.iter().zip(&outcomes) {
        let read = product.files.iter().map(|(path, _)| path);
        headers.extend(product.included.iter().cloned());
        imported.extend(read.clone().filter(|&path| *path != task.path).cloned());
        files.extend(std::iter::once(&task.path).chain(read).filter(|path| !config.is_in_memory(path)));
        missing.extend(&product.missing);
    }
    generated.files = files.iter().map(|&path| path.clone()).collect();
    generated.missing = missing.iter().map(|&path| path.clone()).collect();

    // Each shader that imports a module repeats what is wrong with it.
    let mut said = Set::default();
    let mut products = Vec::new();
    for (task, Outcome { mut product, mut diagnostics, if_unused, is_module_part }) in tasks.iter().zip(outcomes) {
        // A header need not make sense on its own.
        if is_module_part || (task.is_found && headers.contains(&task.path)) {
            continue;
        }
        if !imported.contains(&task.path) {
            product.warnings.push_all(product.warning_if_unused.take());
            diagnostics.push_all(if_unused);
        }
        diagnostics.retain(Diagnostic::is_error);
        if diagnostics.is_empty() {
            generated.cpp.extend(product.cpp);
            products.push((task, product.items, product.linkage));
        }
        generated.warnings.push_all(product.warnings.into_iter().filter(|warning| said.insert(warning.clone())));
        generated.errors.push_all(diagnostics.into_iter().filter(|error| said.insert(error.to_string())));
    }

    let manifests = site.manifests.iter().filter_mapped(|text| Manifest::from_text(text));
    let libraries = usable(config, &manifests, &mut generated.warnings);
    let linked = emit::link(config, products, &libraries);
    generated.warnings.push_all(linked.warnings.into_iter().filter(|warning| said.insert(warning.clone())));
    let shared_support = Manifest::shared_support(config, &libraries).map(|library| library.module.as_str());
    let assembled = assemble::assemble(config, linked.units, linked.items, shared_support);
    generated.code = assembled.code;
    let describe = |module: &String| Manifest::new(config, module, &libraries, assembled.shared, linked.exported);
    generated.manifest = config.rust_export.as_ref().map(describe).map(|manifest| manifest.to_text());
    let is_only_rust = generated.errors.is_empty() && generated.cpp.is_empty();
    is_only_rust.then(|| LastBuild::new(last_shaders, &assembled.literals, generated))
}

/// The libraries whose Rust fits this build. Of each other one it warns.
fn usable<'a>(config: &Config, manifests: &'a [Manifest], warnings: &mut Vec<String>) -> Vec<&'a Manifest> {
    let fits = |manifest: &&Manifest| {
        let objection = manifest.objection(config);
        let warn =
            |why| format!("warning: this build has types of its own in place of those of `{}`: {why}", manifest.module);
        warnings.push_all(objection.as_ref().map(warn));
        objection.is_none()
    };
    manifests.iter().filtered(fits)
}
