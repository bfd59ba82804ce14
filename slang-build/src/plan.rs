//! Finds the shaders of a build, and the module that each file's items go in.

use std::io;
use std::path::{Path, PathBuf};

use slang_base::lists::*;
use slang_base::{Set, sort};
use slang_compiler::Request;
use slang_compiler::tidy_path;

use crate::config::Config;
use crate::items::Key;
use crate::{Pipeline, Variant};

/// One compilation: a shader or a named pipeline, or one variant of either.
#[derive(Debug)]
pub struct Task {
    pub path: PathBuf,
    /// The file whose module holds its items. That of a pipeline is made up from its name.
    pub home: PathBuf,
    pub pipeline: Option<Pipeline>,
    pub variant: Option<Variant>,
    /// All that the build and the variant ask of the file.
    pub request: Request,
    /// Found in a folder, not asked for by name.
    pub is_found: bool,
}

impl Task {
    fn new(config: &Config, path: PathBuf, variant: Option<Variant>, is_found: bool) -> Self {
        let mut request = config.common.clone();
        request.path.clone_from(&path);
        let entry_points = config.entry_points.iter().filter(|(file, _)| *file == path);
        request.entry_points = entry_points.mapped(|(_, entry)| entry.clone());
        if let Some(variant) = &variant {
            request = variant.added_to(request);
        }
        Self { home: path.clone(), pipeline: None, path, variant, request, is_found }
    }

    fn of_pipeline(config: &Config, pipeline: &Pipeline, variant: Option<&Variant>) -> Result<Self, String> {
        let (first, _) = pipeline.stages.first().ok_or(format!("the pipeline `{}` has no stages", pipeline.name))?;
        let mut task = Self::new(config, first.clone(), variant.cloned(), false);
        task.request.entry_points.clear();
        task.request.stages.clone_from(&pipeline.stages);
        let home = format!("{}.pipeline", pipeline.name.replace(['/', '\\'], "_")).into();
        Ok(Self { home, pipeline: Some(Pipeline { variants: Vec::new(), ..pipeline.clone() }), ..task })
    }

    /// The key of the item called `name` that belongs to this task alone.
    pub fn key(&self, name: &str) -> Key {
        Key::of(&format!("{} {:?} {name}", self.home.display(), self.variant.as_ref().map(|variant| &variant.name)))
    }
}

/// Makes the configuration's paths start from `root`.
fn resolve_paths(config: &mut Config, root: &Path) {
    let resolve = |path: &mut PathBuf| *path = tidy_path(&root.join(&path));
    let resolve_all = |paths: &mut [PathBuf]| paths.iter_mut().for_each(resolve);
    resolve_all(&mut config.dirs);
    resolve_all(&mut config.files);
    resolve_all(&mut config.excluded);
    resolve_all(&mut config.exports);
    resolve_all(&mut config.libraries);
    resolve_all(&mut config.common.links);
    resolve_all(&mut config.options.include_dirs);
    for (path, _) in &mut config.sources {
        resolve(path);
    }
    for (path, _) in &mut config.entry_points {
        resolve(path);
    }
    for (path, variant) in &mut config.variants {
        resolve(path);
        resolve_all(&mut variant.request.links);
    }
    for pipeline in &mut config.pipelines {
        for (path, _) in &mut pipeline.stages {
            resolve(path);
        }
        for variant in &mut pipeline.variants {
            resolve_all(&mut variant.request.links);
        }
    }
}

/// Makes the configuration's paths start from `root`, and lists its shaders in a fixed order.
pub fn tasks(config: &mut Config, root: &Path) -> Result<Vec<Task>, String> {
    resolve_paths(config, root);
    config.options.include_dirs.push_all(config.dirs.iter().cloned());
    let config = &*config;

    let varied = |(path, variant): &(PathBuf, Variant)| Task::new(config, path.clone(), Some(variant.clone()), false);
    let mut tasks = config.variants.iter().mapped(varied);
    let mut seen = Set::default();
    for (path, _) in &config.variants {
        seen.insert(path.as_path());
    }
    let (mut paths, found) = (config.files.iter().into_vec(), find_shaders(config)?);
    paths.extend(config.entry_points.iter().mapped(|(path, _)| path));
    let named = paths.len();
    paths.push_all(&found);
    for (index, &path) in paths.iter().enumerate() {
        if seen.insert(path) {
            tasks.push(Task::new(config, path.clone(), None, index >= named));
        }
    }
    for (index, pipeline) in config.pipelines.iter().enumerate() {
        if config.pipelines[..index].iter().any(|earlier| earlier.name == pipeline.name) {
            return Err(format!("two pipelines are called `{}`", pipeline.name));
        }
        for variant in &pipeline.variants {
            tasks.push(Task::of_pipeline(config, pipeline, Some(variant))?);
        }
        if pipeline.variants.is_empty() {
            tasks.push(Task::of_pipeline(config, pipeline, None)?);
        }
    }
    Ok(tasks)
}

/// A walk through the folders of a build.
struct Search<'a> {
    excluded: &'a [PathBuf],
    found: Vec<PathBuf>,
    /// Links to folders wait until the real ones are done, so that a file with two paths gets its own.
    linked_folders: Vec<PathBuf>,
    /// Their real paths, since links may lead in a circle.
    visited: Set<PathBuf>,
}

fn find_shaders(config: &Config) -> Result<Vec<PathBuf>, String> {
    let mut search = Search {
        excluded: &config.excluded,
        found: Vec::new(),
        linked_folders: config.dirs.clone(),
        visited: Set::default(),
    };
    while !search.linked_folders.is_empty() {
        let folder = search.linked_folders.remove(0);
        search.visit(&folder).map_err(|cause| format!("cannot read the folder `{}`: {cause}", folder.display()))?;
    }
    Ok(search.found)
}

impl Search<'_> {
    fn visit(&mut self, folder: &Path) -> io::Result<()> {
        let readable = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        if !self.visited.insert(readable.canonicalize()?) {
            return Ok(());
        }
        let mut entries = Vec::new();
        for entry in std::fs::read_dir(readable)? {
            let entry = entry?;
            let kind = entry.file_type()?;
            entries.push((entry.file_name(), kind.is_dir(), kind.is_symlink()));
        }
        sort(&mut entries);
        for &(ref name, is_folder, is_link) in &entries {
            let path = folder.join(name);
            // Editors keep hidden copies.
            if name.as_encoded_bytes().starts_with(b".") || self.excluded.contains(&path) {
                continue;
            }
            if is_folder {
                self.visit(&path)?;
            } else if is_link && path.is_dir() {
                self.linked_folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "slang") {
                self.found.push(path);
            }
        }
        Ok(())
    }
}
