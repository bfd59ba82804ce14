//! Finds the shaders of a build, and the module that each file's items go in.

use std::collections::VecDeque;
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
    let lists = [
        &mut config.dirs,
        &mut config.files,
        &mut config.excluded,
        &mut config.exports,
        &mut config.libraries,
        &mut config.common.links,
        &mut config.options.include_dirs,
    ];
    let mut paths: Vec<&mut PathBuf> = lists.into_iter().flatten().into_vec();
    paths.push_all(config.sources.iter_mut().map(|(path, _)| path));
    paths.push_all(config.entry_points.iter_mut().map(|(path, _)| path));
    for (path, variant) in &mut config.variants {
        paths.push(path);
        paths.push_all(&mut variant.request.links);
    }
    for pipeline in &mut config.pipelines {
        paths.push_all(pipeline.stages.iter_mut().map(|(path, _)| path));
        paths.push_all(pipeline.variants.iter_mut().flat_map(|variant| &mut variant.request.links));
    }
    for path in paths {
        *path = tidy_path(&root.join(&path));
    }
}

/// Makes the configuration's paths start from `root`, and lists its shaders in a fixed order.
pub fn tasks(config: &mut Config, root: &Path) -> Result<Vec<Task>, String> {
    resolve_paths(config, root);
    config.options.include_dirs.push_all(config.dirs.iter().cloned());
    let config = &*config;

    let varied = |(path, variant): &(PathBuf, Variant)| Task::new(config, path.clone(), Some(variant.clone()), false);
    let mut tasks = config.variants.iter().mapped(varied);
    let mut seen: Set<_> = tasks.iter().map(|task| task.path.clone()).collect();
    let named = config.files.iter().chain(config.entry_points.iter().map(|(path, _)| path)).cloned().into_vec();
    for (paths, is_found) in [(named, false), (find_shaders(config)?, true)] {
        let fresh = paths.into_iter().filter(|path| seen.insert(path.clone()));
        tasks.push_all(fresh.map(|path| Task::new(config, path, None, is_found)));
    }
    for (index, pipeline) in config.pipelines.iter().enumerate() {
        if config.pipelines[..index].iter().any(|earlier| earlier.name == pipeline.name) {
            return Err(format!("two pipelines are called `{}`", pipeline.name));
        }
        for variant in pipeline.variants.iter().map(Some).chain(pipeline.variants.is_empty().then_some(None)) {
            tasks.push(Task::of_pipeline(config, pipeline, variant)?);
        }
    }
    Ok(tasks)
}

/// A walk through the folders of a build.
struct Search<'a> {
    excluded: &'a [PathBuf],
    found: Vec<PathBuf>,
    /// Links to folders wait until the real ones are done, so that a file with two paths gets its own.
    linked_folders: VecDeque<PathBuf>,
    /// Their real paths, since links may lead in a circle.
    visited: Set<PathBuf>,
}

fn find_shaders(config: &Config) -> Result<Vec<PathBuf>, String> {
    let mut search = Search {
        excluded: &config.excluded,
        found: Vec::new(),
        linked_folders: config.dirs.iter().cloned().collect(),
        visited: Set::default(),
    };
    while let Some(folder) = search.linked_folders.pop_front() {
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
        let mut entries = std::fs::read_dir(readable)?
            .map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?))))
            .map(|entry| entry.map(|(name, kind)| (name, kind.is_dir(), kind.is_symlink())))
            .collect::<io::Result<Vec<_>>>()?;
        sort(&mut entries);
        for (name, is_folder, is_link) in entries {
            let path = folder.join(&name);
            // Editors keep hidden copies.
            if name.as_encoded_bytes().starts_with(b".") || self.excluded.contains(&path) {
                continue;
            }
            if is_folder {
                self.visit(&path)?;
            } else if is_link && path.is_dir() {
                self.linked_folders.push_back(path);
            } else if path.extension().is_some_and(|extension| extension == "slang") {
                self.found.push(path);
            }
        }
        Ok(())
    }
}
