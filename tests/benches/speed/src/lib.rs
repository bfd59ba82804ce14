//! The shaders that the benchmarks of the compiler's speed, and their tests, work on.

mod families;

use std::io;
use std::path::{Path, PathBuf};

pub use families::{EXPLOSIVE, Family, Files, LINEAR};

/// The `.slang` files under a folder, in order.
pub fn shaders_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(shaders_in(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "slang") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
