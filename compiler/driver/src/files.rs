//! Where sources come from: the disk, memory, or a file system of the caller's.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use slang_base::Map;
use slang_base::lists::*;
use slang_syntax::{DiskFiles, FileSystem as _, tidy_path};

/// The files that a [`Compiler`](crate::Compiler) reads, such as an archive or an editor's buffers.
pub trait FileSystem: Send + Sync {
    /// The contents of a file, in UTF-8, UTF-16 or Latin-1.
    ///
    /// # Errors
    ///
    /// If there is no such file, or it cannot be read.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Whether there is such a file. An `import` asks this of each folder in turn.
    fn exists(&self, path: &Path) -> bool {
        self.read(path).is_ok()
    }

    /// A path that is the same for all ways of naming one file. By default it only resolves `.` and `..`.
    fn canonical(&self, path: &Path) -> PathBuf {
        tidy_path(path)
    }
}

/// The system's own files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        DiskFiles.read(path)
    }

    fn exists(&self, path: &Path) -> bool {
        DiskFiles.exists(path)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        DiskFiles.canonical(path)
    }
}

/// No files at all, for a compiler that may read only the sources that it is given.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoFiles;

impl FileSystem for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// Sources in memory, which hide the files at the same paths.
pub(crate) struct Overlay {
    sources: RwLock<Map<PathBuf, Arc<str>>>,
    below: Box<dyn FileSystem>,
}

impl Overlay {
    pub fn new(below: impl FileSystem + 'static) -> Arc<Self> {
        Arc::new(Self { sources: RwLock::default(), below: Box::new(below) })
    }

    pub fn insert(&self, path: &Path, text: Arc<str>) {
        self.sources.write().unwrap_or_else(PoisonError::into_inner).insert(tidy_path(path), text);
    }

    pub fn remove(&self, path: &Path) {
        self.sources.write().unwrap_or_else(PoisonError::into_inner).remove(&tidy_path(path));
    }

    fn source(&self, path: &Path) -> Option<Arc<str>> {
        let sources = self.sources.read().unwrap_or_else(PoisonError::into_inner);
        if sources.is_empty() { None } else { sources.get(&tidy_path(path)).cloned() }
    }
}

impl FileSystem for Overlay {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.source(path).map_or_else(|| self.below.read(path), |text| Ok(text.as_bytes().to_vec()))
    }

    fn exists(&self, path: &Path) -> bool {
        self.source(path).is_some() || self.below.exists(path)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        self.below.canonical(path)
    }
}

/// A file as a compilation read it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFile {
    /// As the search found it, so relative if the shader's path or an include folder is.
    pub path: PathBuf,
    /// Its contents, decoded.
    pub text: Arc<str>,
    /// Whether it was read for an `#include`.
    pub is_included: bool,
}

/// All that a result depends on, beside the options and the request.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inputs {
    /// The shader's file, its linked modules, and all that they import or include.
    pub files: Vec<SourceFile>,
    /// The paths that were searched in vain. A new file at one of them may change the result.
    pub missing: Vec<PathBuf>,
}

impl Inputs {
    /// Whether a compilation would find the same if it read `files` now.
    pub(crate) fn are_current(&self, files: &dyn FileSystem) -> bool {
        let is_same = |file: &SourceFile| {
            files.read(&file.path).is_ok_and(|bytes| slang_base::decode_source(bytes) == *file.text)
        };
        self.files.iter().all(is_same) && self.are_still_missing(files)
    }

    pub(crate) fn are_still_missing(&self, files: &dyn FileSystem) -> bool {
        !self.missing.iter().any(|path| files.exists(path))
    }
}

/// What is the same for all files that one `import` could mean.
pub(crate) fn import_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_")
}
