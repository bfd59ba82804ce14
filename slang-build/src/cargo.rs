//! The conversation with Cargo: what it tells a build script, and what the script tells it.

use std::env;
use std::path::PathBuf;

use slang_base::lists::*;
use slang_compiler::Diagnostic;

use crate::config::Config;
use crate::generate::{Site, generate_into};
use crate::{libraries, missing_files};

fn folder(variable: &str) -> Result<PathBuf, String> {
    env::var_os(variable).map(PathBuf::from).ok_or(format!("`{variable}` is not set: this must run in a build script"))
}

/// Gives the errors that the generated file reports; or fails, if there is no such file.
pub fn run(config: &Config) -> Result<Vec<Diagnostic>, String> {
    let (root, out_dir) = (folder("CARGO_MANIFEST_DIR")?, folder("OUT_DIR")?);
    let output = out_dir.join(config.output.as_deref().unwrap_or("shaders.rs".as_ref()));
    // The script is built anew whenever the compiler is, so its age stands for the compiler's version.
    let script = env::current_exe().and_then(|script| script.metadata()?.modified());
    // Names in messages are shorter, and the same on every machine, relative to where Cargo starts the script.
    let is_at_root = env::current_dir().is_ok_and(|current| root.canonicalize().is_ok_and(|root| root == current));
    let site = Site {
        root: if is_at_root { PathBuf::new() } else { root.clone() },
        cache: Some((output.with_extension("cache"), format!("{script:?}"))),
        libraries: libraries::share(&config.exports, &root, &out_dir)?,
        manifests: libraries::manifests(),
        jobs: env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok()).unwrap_or(1),
        is_for_browser: env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm")),
        is_macro: false,
    };
    let generated = generate_into(&output, config.clone(), &site)
        .map_err(|cause| format!("cannot write `{}`: {cause}", output.display()))?;
    if let Some(manifest) = &generated.manifest {
        libraries::share_manifest(manifest, &output)?;
    }

    #[cfg(feature = "cpu")]
    crate::native::link(&generated.cpp, &out_dir, site.jobs)?;

    // With nothing named, Cargo would run the script again after any edit in the crate. The path is absolute so that it
    // also runs when the crate has moved, since exported folders and hot reload go by absolute paths.
    let mut watched = vec![root.join("Cargo.toml")];
    watched.extend(generated.files);
    watched.extend(generated.folders.clone());
    let is_unwatched = |path: &&PathBuf| !generated.folders.iter().any(|folder| path.starts_with(folder));
    let missing = generated.missing.iter().filter(is_unwatched).mapped(|path| root.join(path));
    watched.extend(missing_files::stand_ins(&missing, &output));
    let mut said = String::new();
    for path in watched {
        said += &format!("cargo::rerun-if-changed={}\n", path.display().to_string().replace('\n', " "));
    }
    for line in generated.warnings.iter().flat_mapped(|warning| warning.lines()) {
        said += &format!("cargo::warning={line}\n");
    }
    print!("{said}");
    Ok(generated.errors)
}
