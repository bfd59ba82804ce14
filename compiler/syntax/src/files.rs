//! The compiler's one door to the disk.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use slang_base::limits;

pub trait FileSystem {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    fn exists(&self, path: &Path) -> bool {
        self.read(path).is_ok()
    }

    /// A path that is the same for all ways of naming one file.
    fn canonical(&self, path: &Path) -> PathBuf {
        tidy_path(path)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DiskFiles;

impl FileSystem for DiskFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(16 << 10);
        std::fs::File::open(path)?.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(io::Error::other(format!("it is over the limit of {} MiB", limits::FILE_BYTES >> 20)));
        }
        Ok(bytes)
    }

    fn exists(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| tidy_path(path))
    }
}

/// Removes `.` and resolves `..` without asking the disk.
pub fn tidy_path(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            other => tidy.push(other),
        }
    }
    tidy
}
