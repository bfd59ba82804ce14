//! Finds the shaders of a build, and the module that each file's items go in.

use std::io;
use std::path::{Path, PathBuf};

use slang_compiler::Options;
use slang_compiler::internal::base::{Set, decode_source, sort};
use slang_compiler::internal::tidy_path;

use crate::Variant;
use crate::config::Config;

/// One compilation: a shader, or one variant of it.
#[derive(Debug)]
pub struct Task {
    pub path: PathBuf,
    pub variant: Option<Variant>,
    /// Found in a folder, not asked for by name.
    pub is_found: bool,
}

/// What a task has to do with the others.
#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    /// It may need a module that another needs too.
    Shared,
    Alone,
    /// It is no shader, but a part of a module, which only `__include` can read.
    Part,
}

impl Task {
    /// Judged from the file's text, before anything is compiled.
    pub fn ties(&self) -> Ties {
        let text = std::fs::read(&self.path).map(decode_source).unwrap_or_default();
        let starts_part = |line: &str| line.trim_start().starts_with("implementing ") && line.contains(';');
        let is_part = text.contains("implementing") && text.lines().any(starts_part);
        // A file with no entry points is there to be imported.
        let may_share = text.contains("import") || text.contains("include") || !text.contains("[shader");
        match &self.variant {
            None if is_part && self.is_found => Ties::Part,
            None if !may_share => Ties::Alone,
            Some(variant) if !variant.defines.is_empty() => Ties::Alone,
            _ => Ties::Shared,
        }
    }

    /// The options of a variant whose macros may change the meaning of every module.
    pub fn own_options(&self, common: &Options) -> Option<Options> {
        let variant = self.variant.as_ref().filter(|variant| !variant.defines.is_empty())?;
        let mut options = common.clone();
        options.defines.extend(variant.defines.iter().cloned());
        Some(options)
    }
}

/// Makes the configuration's paths start from `root`, and lists its shaders in a fixed order.
pub fn tasks(config: &mut Config, root: &Path) -> Result<Vec<Task>, String> {
    let variants = config.variants.iter_mut().map(|(path, _)| path);
    for path in config.dirs.iter_mut().chain(&mut config.files).chain(&mut config.options.include_dirs).chain(variants)
    {
        *path = tidy_path(&root.join(&path));
    }
    config.options.include_dirs.extend(config.dirs.iter().cloned());

    let mut found = Vec::new();
    for folder in &config.dirs {
        find_shaders(folder, &mut found)
            .map_err(|cause| format!("cannot read the folder `{}`: {cause}", folder.display()))?;
    }
    let mut tasks: Vec<_> = config
        .variants
        .iter()
        .map(|(path, variant)| Task { path: path.clone(), variant: Some(variant.clone()), is_found: false })
        .collect();
    let mut seen: Set<_> = tasks.iter().map(|task| task.path.clone().into_os_string()).collect();
    for (paths, is_found) in [(config.files.clone(), false), (found, true)] {
        let fresh = paths.into_iter().filter(|path| seen.insert(path.clone().into_os_string()));
        tasks.extend(fresh.map(|path| Task { path, variant: None, is_found }));
    }
    Ok(tasks)
}

fn find_shaders(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    let readable = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let mut entries = std::fs::read_dir(readable)?
        .map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?.is_dir()))))
        .collect::<io::Result<Vec<_>>>()?;
    sort(&mut entries);
    // Editors keep hidden copies, and a link to a folder could lead in a circle.
    for (name, is_folder) in entries.into_iter().filter(|(name, _)| !name.as_encoded_bytes().starts_with(b".")) {
        if is_folder {
            find_shaders(&folder.join(name), found)?;
        } else if name.as_encoded_bytes().ends_with(b".slang") {
            found.push(folder.join(name));
        }
    }
    Ok(())
}

/// The folders and stem that name a file's module, before they are made into identifiers.
pub fn module_path(config: &Config, file: &Path) -> Vec<String> {
    let roots = config.dirs.iter().chain(&config.options.include_dirs);
    let is_named = config.files.iter().any(|named| named == file);
    let relative = roots
        .filter(|_| !is_named)
        .find_map(|root| file.strip_prefix(root).ok().filter(|rest| rest.is_relative() && !rest.starts_with("..")));
    let folders = relative.and_then(Path::parent).into_iter().flatten();
    folders.chain(file.file_stem()).map(|part| part.to_string_lossy().into_owned()).collect()
}
