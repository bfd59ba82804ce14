//! What the tests share: outside validators, devices, and the reader of the files under `tests/shaders`.

pub mod case;
pub mod cpu;
pub mod dispatch;
pub mod dxc;
pub mod kit;
pub mod metal;
pub mod mutants;
pub mod picture;
pub mod programs;
mod random;
pub mod tint;
pub mod tools;
pub mod values;

pub use random::Random;
pub use slang_compiler::internal::base::Stage;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Why a check failed, for a person to read.
pub type Outcome<T = ()> = Result<T, String>;

/// The `.slang` files in and below a folder, sorted.
pub fn slang_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).expect("a readable folder") {
        let path = entry.expect("a readable folder").path();
        if path.is_dir() {
            files.extend(slang_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "slang") {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Checks the items on all cores, and prints why each failure failed.
pub fn count_failures<T: Sync>(items: &[T], check: impl Fn(&T) -> Outcome + Sync) -> usize {
    let (next, failed) = (AtomicUsize::new(0), AtomicUsize::new(0));
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(item) = items.get(next.fetch_add(1, Relaxed)) {
                    if let Err(why) = check(item) {
                        failed.fetch_add(1, Relaxed);
                        println!("FAILED {why}\n");
                    }
                }
            });
        }
    });
    failed.into_inner()
}

/// A folder that is removed when this is dropped.
pub struct Scratch(pub PathBuf);

impl Default for Scratch {
    fn default() -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Relaxed);
        let path = std::env::temp_dir().join(format!("slang-test-{}-{number}", std::process::id()));
        std::fs::create_dir_all(&path).expect("a scratch folder");
        Self(path)
    }
}

impl Scratch {
    /// Writes a file, and any folders that it needs.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(&self.0)).expect("a scratch folder");
        std::fs::write(&path, contents).expect("a scratch file");
        path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
    }
}
