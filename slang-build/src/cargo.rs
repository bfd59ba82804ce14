//! The conversation with Cargo: what it tells a build script, and what the script tells it.

use std::env;
use std::path::PathBuf;

use slang_compiler::WgslDialect;

use crate::cache::{self, Cache};
use crate::config::Config;
use crate::error::{Error, error};

/// The folders that dependencies export. Cargo shows them only to build scripts, so the macro is told by this.
pub const LIBRARIES: &str = "SLANG_LIBRARIES";
/// The key under which a crate exports them.
const EXPORT: &str = "SLANG_MODULES";

fn folder(variable: &str) -> Result<PathBuf, Error> {
    let missing = || Error::new(vec![error(format!("`{variable}` is not set: this must run in a build script"))]);
    env::var_os(variable).map(PathBuf::from).ok_or_else(missing)
}

/// Gives the errors that the generated file reports; or fails, if there is no such file.
pub fn run(config: &Config) -> Result<Option<Error>, Error> {
    let (root, out_dir) = (folder("CARGO_MANIFEST_DIR")?, folder("OUT_DIR")?);
    let mut config = config.clone();
    let libraries = share_libraries(&config, &root)?;
    config.options.include_dirs.extend(libraries);
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm")) {
        config.wgsl_dialect.get_or_insert(WgslDialect::Browser);
    }
    let output = out_dir.join(config.output.as_deref().unwrap_or("shaders.rs".as_ref()));
    // The script is built anew whenever the compiler is, so its age stands for the compiler's version.
    let script = env::current_exe().and_then(|script| script.metadata()?.modified());
    let cache = Cache::new(output.with_extension("cache"), &format!("{script:?}"));
    // Names in messages are shorter, and the same on every machine, relative to where Cargo starts the script.
    let is_at_root = env::current_dir().is_ok_and(|current| current == root);
    let generated = crate::compile::generate(config, if is_at_root { "".as_ref() } else { &root }, Some(cache));

    #[cfg(feature = "cpu")]
    crate::native::link(&generated.cpp, &out_dir).map_err(|cause| Error::new(vec![error(cause)]))?;

    let mut said = String::from("cargo::rerun-if-changed=build.rs\n");
    if !root.join("build.rs").exists() {
        said = "cargo::rerun-if-changed=Cargo.toml\n".into();
    }
    for path in generated.files.iter().chain(&generated.folders) {
        said += &format!("cargo::rerun-if-changed={}\n", path.display().to_string().replace('\n', " "));
    }
    for line in generated.warnings.iter().flat_map(|warning| warning.lines()) {
        said += &format!("cargo::warning={line}\n");
    }
    print!("{said}");
    let cannot_write = |cause| Error::new(vec![error(format!("cannot write `{}`: {cause}", output.display()))]);
    cache::write_if_changed(&output, generated.code.as_bytes()).map_err(cannot_write)?;
    Ok((!generated.errors.is_empty()).then(|| Error::new(generated.errors)))
}

/// Finds what dependencies export, and passes it on along with this crate's own, since those may import it.
fn share_libraries(config: &Config, root: &std::path::Path) -> Result<Vec<PathBuf>, Error> {
    let is_export = |name: &str| name.starts_with("DEP_") && name.ends_with(EXPORT);
    let mut exported: Vec<_> = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_export)).collect();
    exported.sort();
    let own = config.exports.iter().map(|folder| root.join(folder));
    let libraries: Vec<_> = own.chain(exported.iter().flat_map(|(_, folders)| env::split_paths(folders))).collect();
    if libraries.is_empty() {
        return Ok(libraries);
    }
    let joined =
        env::join_paths(&libraries).map_err(|cause| Error::new(vec![error(format!("cannot export: {cause}"))]))?;
    println!("cargo::rustc-env={LIBRARIES}={}", joined.display());
    if !config.exports.is_empty() {
        if env::var_os("CARGO_MANIFEST_LINKS").is_none() {
            return Err(Error::new(vec![error(
                "to export shaders, add `links = \"a-unique-name\"` under `[package]`",
            )]));
        }
        println!("cargo::metadata={EXPORT}={}", joined.display());
    }
    Ok(libraries)
}
