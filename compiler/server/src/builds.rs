//! Finds the records that `Build` and the macro have left in Cargo's target folder.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::SystemTime;

use serde_json::Value;
use slang_build::internal::{RECORD_EXTENSION, RecordedBuild};
use slang_compiler::FileSystem;

use crate::files::Files;

/// From the target folder, through a platform, a profile, `build`, a crate and its `out`, to a cache.
const DEPTH: usize = 7;
const WITHOUT_RECORDS: [&str; 6] = [".fingerprint", "incremental", "doc", "tmp", "package", "examples"];

/// Each record, and when it was written.
pub type Records = BTreeMap<PathBuf, SystemTime>;

pub struct Build {
    /// Differs whenever the settings may.
    pub id: String,
    pub recorded: RecordedBuild,
    /// The canonical path of each of its requests.
    pub shaders: Vec<PathBuf>,
    /// Those that it searches, canonical.
    pub folders: Vec<PathBuf>,
    root: PathBuf,
}

/// How a file belongs to a build, the loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Membership {
    InCrate,
    Importable,
    Shader,
}

impl Build {
    pub fn membership(&self, path: &Path) -> Option<Membership> {
        let is_beside = |shader: &PathBuf| shader.parent().is_some_and(|folder| path.starts_with(folder));
        if self.shaders.iter().any(|shader| shader == path) {
            Some(Membership::Shader)
        } else if self.folders.iter().any(|folder| path.starts_with(folder)) || self.shaders.iter().any(is_beside) {
            Some(Membership::Importable)
        } else {
            path.starts_with(&self.root).then_some(Membership::InCrate)
        }
    }
}

/// Where Cargo builds the workspace that has this manifest. Empty if Cargo cannot say.
pub fn target_folders(manifest: &Path) -> BTreeSet<PathBuf> {
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).stdin(Stdio::null());
    let output = cargo.current_dir(manifest.parent().unwrap_or(manifest)).output();
    let metadata: Value = output.ok().and_then(|it| serde_json::from_slice(&it.stdout).ok()).unwrap_or_default();
    ["target_directory", "build_directory"].iter().filter_map(|key| metadata[key].as_str()).map(PathBuf::from).collect()
}

pub fn find_records<'a>(target_folders: impl IntoIterator<Item = &'a PathBuf>) -> Records {
    let mut records = Records::new();
    let mut pending: Vec<_> = target_folders.into_iter().map(|folder| (folder.clone(), 0)).collect();
    while let Some((folder, depth)) = pending.pop() {
        for entry in std::fs::read_dir(&folder).into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name(), entry.path());
            let is_wanted = match folder.ends_with("out") {
                // A build script may leave whole source trees there.
                true => path.extension().is_some_and(|extension| extension == "cache"),
                false => depth < DEPTH && !WITHOUT_RECORDS.iter().any(|skipped| name == *skipped),
            };
            if path.extension().is_some_and(|extension| extension == RECORD_EXTENSION) {
                records.extend(entry.metadata().and_then(|it| it.modified()).ok().map(|time| (path, time)));
            } else if name == "deps" {
                pending.push((path.join("slang-cache"), DEPTH));
            } else if is_wanted && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push((path, depth + 1));
            }
        }
    }
    records
}

/// The newest first. A build has one name in every profile, and only its last record counts.
pub fn load(records: &Records, files: &Files) -> Vec<Arc<Build>> {
    let mut newest_first: Vec<_> = records.iter().collect();
    newest_first.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
    let mut names = BTreeSet::<Option<OsString>>::new();
    newest_first.retain(|(path, _)| names.insert(path.file_name().map(Into::into)));
    let load = |(path, time): (&PathBuf, &SystemTime)| {
        let recorded = RecordedBuild::load(path)?;
        Some(Arc::new(Build {
            id: format!("{path:?} {time:?}"),
            shaders: recorded.requests().map(|request| files.canonical(&request.path)).collect(),
            folders: recorded.options().include_dirs.iter().map(|folder| files.canonical(folder)).collect(),
            root: files.canonical(&recorded.root),
            recorded,
        }))
    };
    newest_first.into_iter().filter_map(load).collect()
}
