//! The files as the user sees them: what the editor has open, and else the disk.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use slang_compiler::{Disk, FileSystem};

/// A copy keeps the texts that it was made with.
#[derive(Clone, Default)]
pub struct Files {
    /// By canonical path.
    texts: Arc<HashMap<PathBuf, Arc<str>>>,
    /// Asking the system takes longer than checking a small module.
    canonical_paths: Arc<Mutex<HashMap<PathBuf, PathBuf>>>,
}

impl Files {
    /// `None` goes back to the disk.
    pub fn set(&mut self, canonical: &Path, text: Option<Arc<str>>) {
        let texts = Arc::make_mut(&mut self.texts);
        match text {
            Some(text) => texts.insert(canonical.to_owned(), text),
            None => texts.remove(canonical),
        };
    }

    /// For when files may have come, gone or moved.
    pub fn forget_paths(&mut self) {
        self.canonical_paths = Arc::default();
    }

    pub fn text(&self, path: &Path) -> Option<Arc<str>> {
        let open = self.texts.get(&self.canonical(path)).cloned();
        open.or_else(|| Some(slang_base::decode_source(Disk.read(path).ok()?).into()))
    }
}

impl FileSystem for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.texts.get(&self.canonical(path)).map_or_else(|| Disk.read(path), |text| Ok(text.as_bytes().to_vec()))
    }

    fn exists(&self, path: &Path) -> bool {
        // Only a file that has never been saved is open and not on the disk.
        let is_open = |open: &PathBuf| open.file_name() == path.file_name() && *open == self.canonical(path);
        Disk.exists(path) || self.texts.keys().any(is_open)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        let mut known = self.canonical_paths.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(canonical) = known.get(path) {
            return canonical.clone();
        }
        // A file keeps its path when it is first saved.
        let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        let canonical =
            path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| slang_compiler::tidy_path(path));
        known.insert(path.to_owned(), canonical.clone());
        canonical
    }
}

/// The same, for the checker.
pub struct CheckerFiles(pub Files);

impl slang_syntax::FileSystem for CheckerFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.exists(path)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        self.0.canonical(path)
    }
}
