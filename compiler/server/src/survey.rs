//! The shader files of the workspace, and which of them include which.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use slang_compiler::FileSystem;

use crate::files::Files;

const EXTENSIONS: [&str; 4] = ["slang", "slangh", "hlsl", "hlsli"];
/// A workspace may be a whole home folder.
const VISITED_FOLDERS: usize = 20_000;
const INCLUDE_DEPTH: usize = 16;

#[derive(Default)]
pub struct Survey {
    /// Canonical.
    pub files: BTreeSet<PathBuf>,
    /// Each file that has an `#include` or an `__include`, with how the path of what it includes must end.
    includes: Vec<(PathBuf, PathBuf)>,
    headers: BTreeMap<PathBuf, Vec<PathBuf>>,
}

fn is_shader(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found == *known))
}

/// `a_b` may name the file `a-b`.
fn spelled_alike(path: &Path) -> PathBuf {
    path.to_string_lossy().replace('-', "_").into()
}

/// A guess from one line. Whoever relies on it then sees whether the file really is read.
fn included_by(line: &str) -> Option<String> {
    let line = line.trim_start();
    let name = match line.strip_prefix('#') {
        Some(directive) => directive.trim_start().strip_prefix("include")?.split(['"', '<', '>']).nth(1)?.to_owned(),
        None => match line.strip_prefix("__include")?.split(';').next()?.trim() {
            quoted if quoted.starts_with('"') => {
                format!("{}.slang", quoted.trim_matches('"').trim_end_matches(".slang"))
            }
            dotted => dotted.replace('.', "/") + ".slang",
        },
    };
    Some(name.replace('\\', "/"))
}

impl Survey {
    pub fn new(folders: impl IntoIterator<Item = PathBuf>, files: &Files) -> Self {
        let mut survey = Self::default();
        let mut pending: std::collections::VecDeque<_> = folders.into_iter().collect();
        let mut visited = BTreeSet::new();
        while let Some(folder) = pending.pop_front().filter(|_| visited.len() < VISITED_FOLDERS) {
            // Cargo tags its target folder as a cache.
            let Some(folder) = folder.canonicalize().ok().filter(|it| !it.join("CACHEDIR.TAG").exists()) else {
                continue;
            };
            if !visited.insert(folder.clone()) {
                continue;
            }
            for entry in std::fs::read_dir(&folder).into_iter().flatten().flatten() {
                let (name, path) = (entry.file_name(), entry.path());
                if name.as_encoded_bytes().starts_with(b".") || name == "node_modules" {
                    continue;
                }
                if entry.file_type().is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && path.is_dir())) {
                    pending.push_back(path);
                } else if is_shader(&path) {
                    survey.add(files.canonical(&path), files);
                }
            }
        }
        survey
    }

    pub fn add(&mut self, path: PathBuf, files: &Files) {
        if !self.files.insert(path.clone()) {
            return;
        }
        for name in files.text(&path).unwrap_or_default().lines().filter_map(included_by) {
            let ending = name.rsplit("./").next().unwrap_or_default();
            self.includes.push((path.clone(), spelled_alike(Path::new(ending))));
            if !is_shader(Path::new(&name)) {
                self.headers.entry(path.clone()).or_default().push(path.with_file_name(name));
            }
        }
    }

    /// The file to check so that this one is: the nearest that includes it, however indirectly, or else itself.
    pub fn root_of<'a>(&'a self, path: &'a Path) -> &'a Path {
        let includer = |inner: &&'a Path| {
            let alike = spelled_alike(inner);
            let nearness = |outer: &&PathBuf| outer.iter().zip(*inner).take_while(|(a, b)| a == b).count();
            let includers =
                self.includes.iter().filter(|(outer, included)| alike.ends_with(included) && outer != inner);
            includers.map(|(outer, _)| outer).rev().max_by_key(nearness).map(PathBuf::as_path)
        };
        std::iter::successors(Some(path), includer).take(INCLUDE_DEPTH).last().unwrap_or(path)
    }

    /// The files beside it that a file includes, and that are not named as shaders are.
    pub fn headers_of(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        self.headers.get(path).into_iter().flatten().cloned()
    }

    /// The folders that hold shaders, and those around them within `roots`.
    pub fn folders(&self, roots: &[PathBuf]) -> BTreeSet<&Path> {
        let is_within = |folder: &&Path| roots.iter().any(|root| folder.starts_with(root));
        let parents: BTreeSet<_> = self.files.iter().filter_map(|file| file.parent()).collect();
        parents.into_iter().flat_map(|parent| parent.ancestors().take_while(is_within)).collect()
    }
}
