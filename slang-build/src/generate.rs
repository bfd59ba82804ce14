//! One whole build: finds the shaders, compiles and links those that an edit bears on, and writes the Rust.

use std::io;
use std::path::{Path, PathBuf};

use slang_base::lists::*;
use slang_compiler::tidy_path;
use slang_compiler::{Diagnostic, Target, WgslDialect};

use crate::cache::{read_sealed, write_sealed};
use crate::config::Config;
use crate::manifest::Manifest;
use crate::output::Output;
use crate::plan::{self, Task};
use crate::record;
use crate::relink::{Links, Relinker};
use crate::shaders::{KnownShaders, Shaders};
use crate::stored::{Stored, words};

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
    /// If it is written to a file, it includes each module's items from another.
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
    /// How many shaders were linked.
    pub linked: usize,
}

pub fn generate(config: Config, site: &Site) -> Generated {
    run(config, site, None).expect("only to write a file can fail")
}

/// Brings a build script's files up to date.
pub fn generate_into(path: &Path, config: Config, site: &Site) -> io::Result<Generated> {
    run(config, site, Some(&Output::new(path)))
}

fn run(mut config: Config, site: &Site, output: Option<&Output>) -> io::Result<Generated> {
    let (mut generated, mut links) = (Generated::default(), Links::default());
    match plan(&mut config, site) {
        Ok(tasks) => {
            let memory = Memory::of(&config, site).filter(|_| output.is_some());
            let mut past = memory.as_ref().and_then(Memory::recall).unwrap_or_default();
            // Without a past, each shader is read just once, and so no edit can come between.
            (generated, links) = loop {
                if let Some(built) = build(&config, site, &tasks, output, std::mem::take(&mut past), memory.as_ref())? {
                    break built;
                }
            };
        }
        Err(problem) => generated.errors.push(Diagnostic::error(problem)),
    }
    let mut folders = config.dirs;
    if !generated.errors.is_empty() {
        // The cure may be a file that is not there yet.
        folders.extend(generated.files.iter().filter_mapped(|file| file.parent().map(Path::to_owned)));
        folders.extend(config.options.include_dirs);
        // Once it has met one of these, rustc does not go on to report each name that is missing.
        if !site.is_macro {
            generated.code.insert_str(0, &generated.messages().mapped(report).concat());
        }
    }
    generated.folders =
        folders.into_iter().mapped(|folder| if folder.as_os_str().is_empty() { ".".into() } else { folder });
    if let Some(output) = output {
        output.commit(&generated.code, &links.parts())?;
    }
    Ok(generated)
}

/// `None` if a shader was edited while it ran.
fn build(
    config: &Config,
    site: &Site,
    tasks: &[Task],
    output: Option<&Output>,
    (known, mut links): (KnownShaders, Links),
    memory: Option<&Memory>,
) -> io::Result<Option<(Generated, Links)>> {
    let mut generated = Generated::default();
    let shaders = &mut Shaders::new(config, site, tasks, known, &mut generated);
    let manifests = site.manifests.iter().filter_mapped(|text| Manifest::from_text(text));
    let libraries = &usable(config, &manifests, &mut generated.warnings);
    let relinker = Relinker { shaders, libraries, output, links: &mut links, generated: &mut generated };
    let Some(code) = relinker.run()? else { return Ok(None) };
    if let Some(memory) = memory {
        memory.keep(shaders, &links);
    }
    Ok(Some((Generated { code, ..generated }, links)))
}

/// The file in which one run of a build script leaves what it knows for the next.
struct Memory {
    path: PathBuf,
    /// Changes with the compiler, the options and the libraries.
    version: String,
}

impl Memory {
    /// A manifest and the C++ are each made from every shader, so a build that has either starts from none.
    fn of(config: &Config, site: &Site) -> Option<Self> {
        let (folder, compiler) =
            site.cache.as_ref().filter(|_| config.rust_export.is_none() && !config.has(Target::Cpu))?;
        let version = format!("{compiler} {} {config:?} {:?}", config.fingerprint(), site.manifests);
        Some(Self { path: folder.join("build.last"), version })
    }

    fn recall(&self) -> Option<(KnownShaders, Links)> {
        let text = read_sealed(&self.path, &self.version)?;
        let words = &mut words(&text);
        Some((KnownShaders::take(words)?, Links::take(words)?))
    }

    fn keep(&self, shaders: &Shaders, links: &Links) {
        let mut text = String::new();
        shaders.put(&mut text);
        links.put(&mut text);
        write_sealed(&self.path, &self.version, &text);
    }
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
