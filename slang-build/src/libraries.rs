//! How the shader folders that a crate exports reach the crates that depend on it.
//!
//! A build script is told through Cargo's `links` metadata. A macro sees none of that, but it does see rustc's command
//! line, where Cargo repeats the link search paths of all dependencies: so one of those holds a list of the folders.

use std::env;
use std::path::{Path, PathBuf};

use slang_base::lists::*;
use slang_base::sort;

use crate::cache::write_if_changed;

/// The key of the metadata, and the name of the list.
const EXPORT: &str = "SLANG_MODULES";
/// The key of the metadata that is the path of a crate's manifest.
const MANIFEST: &str = "SLANG_RUST";
/// An editor runs the macro without rustc, but with what the crate's own build script has set.
const FOR_EDITORS: &str = "SLANG_LIBRARIES";

/// Finds what dependencies export, and passes it on along with `exports`, since those may import it.
pub fn share(exports: &[PathBuf], root: &Path, out_dir: &Path) -> Result<Vec<PathBuf>, String> {
    let is_export = |name: &str| name.starts_with("DEP_") && name.ends_with(EXPORT);
    let mut exported = env::vars_os().filtered(|(name, _)| name.to_str().is_some_and(is_export));
    sort(&mut exported);
    let mut libraries = exports.iter().mapped(|folder| root.join(folder));
    if let Some(missing) = libraries.iter().find(|folder| !folder.is_dir()) {
        return Err(format!("cannot export `{}`, which is not a folder", missing.display()));
    }
    libraries.extend(exported.iter().flat_mapped(|(_, folders)| env::split_paths(folders)));
    if libraries.is_empty() {
        return Ok(libraries);
    }
    let joined = env::join_paths(&libraries).map_err(|cause| format!("cannot export: {cause}"))?;
    let joined = joined.to_string_lossy();
    println!("cargo::rustc-env={FOR_EDITORS}={joined}");
    if !exports.is_empty() {
        if env::var_os("CARGO_MANIFEST_LINKS").is_none() {
            return Err("to export shaders, add `links = \"a-unique-name\"` under `[package]`".into());
        }
        let folder = out_dir.join("slang-exports");
        write_if_changed(&folder.join(EXPORT), joined.as_bytes()).map_err(|cause| format!("cannot export: {cause}"))?;
        println!("cargo::metadata={EXPORT}={joined}\ncargo::rustc-link-search=native={}", folder.display());
    }
    Ok(libraries)
}

/// The manifests of the direct dependencies that export their Rust.
pub fn manifests() -> Vec<String> {
    let is_manifest = |name: &str| name.starts_with("DEP_") && name.ends_with(MANIFEST);
    let mut paths = env::vars_os().filtered(|(name, _)| name.to_str().is_some_and(is_manifest));
    sort(&mut paths);
    paths.iter().filter_mapped(|(_, path)| std::fs::read_to_string(path).ok())
}

/// Passes this crate's manifest on. Cargo runs the scripts of its dependants again whenever this one has run.
pub fn share_manifest(text: &str, output: &Path) -> Result<(), String> {
    let path = output.with_extension("manifest");
    write_if_changed(&path, text.as_bytes()).map_err(|cause| format!("cannot export: {cause}"))?;
    println!("cargo::metadata={MANIFEST}={}", path.display());
    Ok(())
}

/// What dependencies export, as a macro can find it.
pub fn find_libraries(link_search_paths: &[PathBuf]) -> Vec<PathBuf> {
    let listed = link_search_paths.iter().filter_map(|folder| std::fs::read_to_string(folder.join(EXPORT)).ok());
    let lists = env::var(FOR_EDITORS).into_iter().chain(listed).into_vec();
    lists.iter().flat_mapped(env::split_paths)
}
