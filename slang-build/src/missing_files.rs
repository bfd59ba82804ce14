//! Has Cargo notice a new file where an import was searched for in vain, since it would hide the one that was found.
//!
//! Told of a path that does not exist, Cargo runs the script in every build. Told of its folder, it looks at all that
//! is below, which may be the whole crate with its target folder.

use std::io;
use std::path::{Path, PathBuf};

use slang_base::Set;
use slang_base::lists::*;

/// Paths for `rerun-if-changed` that change when a file appears at one of `missing`. All paths are absolute.
pub fn stand_ins(missing: &[PathBuf], output: &Path) -> Vec<PathBuf> {
    // An import may have been searched for under the name of a folder.
    let missing: Vec<&Path> = missing.iter().map(PathBuf::as_path).filtered(|path| !path.exists());
    let links = output.with_extension("missing");
    if missing.is_empty() {
        Vec::new()
    } else if link_to_each(&missing, &links).is_ok() {
        vec![links]
    } else {
        nearest_folders(&missing, output)
    }
}

/// Within a folder Cargo follows links, and passes over those that lead nowhere.
#[cfg(unix)]
fn link_to_each(missing: &[&Path], folder: &Path) -> io::Result<()> {
    use std::time::{Duration, UNIX_EPOCH};

    _ = std::fs::remove_dir_all(folder);
    std::fs::create_dir_all(folder)?;
    for (index, path) in missing.iter().enumerate() {
        std::os::unix::fs::symlink(path, folder.join(index.to_string()))?;
    }
    // Else the folder itself would be newer than the start of this build.
    std::fs::File::open(folder)?.set_modified(UNIX_EPOCH + Duration::from_secs(1))
}

#[cfg(not(unix))]
fn link_to_each(_: &[&Path], _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A folder around the output changes with every build, so there it is no worse to name the missing file itself.
fn nearest_folders(missing: &[&Path], output: &Path) -> Vec<PathBuf> {
    let stand_in = |path: &&Path| {
        let folder = path.ancestors().find(|folder| folder.is_dir());
        folder.filter(|folder| !output.starts_with(folder)).unwrap_or(path).to_owned()
    };
    missing.iter().map(stand_in).collect::<Set<_>>().iter().cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_links_the_nearest_folder_is_watched_unless_it_holds_the_output() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let missing = ["src/lights/sun.slang", "src/util.slang", "util.slang"].map(|path| root.join(path));
        let watched = nearest_folders(&missing.each_ref().map(PathBuf::as_path), &root.join("target/shaders.rs"));
        assert_eq!(watched, [root.join("src"), root.join("util.slang")]);
    }
}
