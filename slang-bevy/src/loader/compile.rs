//! Compiles a shader whose files the asset server reads, so that it reloads the shader when one of them changes.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use bevy::asset::{AssetPath, LoadContext};
use bevy::prelude::*;
use slang_build::internal::bevy::{Program, adjust_options};
use slang_compiler::{Compiler, Disk, FileSystem, Options, Request, Target, tidy_path};

/// Stands for the folder that has `bevy.slang`, in a program that may be far from its sources.
const LIBRARY: &str = "/slang-bevy";

/// Where the assets are among the compiler's paths.
#[derive(Clone)]
pub enum Files {
    /// Its paths are those of assets.
    OnlyAssets,
    /// Its paths are the disk's, and those in this folder are assets.
    AssetsIn(PathBuf),
}

impl Files {
    pub fn asset_path(&self, path: &Path) -> Option<PathBuf> {
        let path = tidy_path(path);
        match self {
            Self::OnlyAssets => Some(path).filter(|path| !AssetPath::from_path(path).is_unapproved()),
            Self::AssetsIn(folder) => path.strip_prefix(folder).ok().map(Path::to_owned),
        }
    }
}

impl FileSystem for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self {
            Self::AssetsIn(_) if self.asset_path(path).is_none() => Disk.read(path),
            Self::OnlyAssets if path == Path::new(LIBRARY).join("bevy.slang") => {
                Ok(include_bytes!("../../slang/bevy.slang").into())
            }
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

/// For a shader that no build has seen. It may import from the root of the assets.
pub fn asset_options() -> Options {
    let mut options = Options::default();
    options.include_dirs.extend([PathBuf::new(), LIBRARY.into()]);
    if cfg!(target_family = "wasm") {
        options.wgsl_dialect = slang_compiler::WgslDialect::Browser;
    }
    options
}

/// `text` is that of the request's own file. An error is the compiler's messages, with their lines.
///
/// The compiler cannot wait for a file, so it is run again for as long as the server has one that it has missed.
pub async fn compile(
    context: &mut LoadContext<'_>,
    files: &Files,
    mut options: Options,
    request: &Request,
    text: &[u8],
) -> Result<Program, String> {
    adjust_options(&mut options);
    let mut compiler = Compiler::with_files(options, files.clone());
    compiler.add_source(&request.path, String::from_utf8_lossy(text));
    let source = context.path().source().clone_owned();
    let mut asked = HashSet::new();
    loop {
        let result = compiler.compile(request.clone(), Target::Wgsl);
        let missing = result.as_ref().map_or_else(|error| &error.inputs().missing, |shader| &shader.inputs().missing);
        let mut has_found_more = false;
        for path in missing.iter().filter(|&path| asked.insert(path.clone())) {
            let Some(asset) = files.asset_path(path) else { continue };
            if let Ok(bytes) = context.read_asset_bytes(AssetPath::from(asset).with_source(source.clone())).await {
                compiler.add_source(path, String::from_utf8_lossy(&bytes));
                has_found_more = true;
            }
        }
        if !has_found_more {
            let shader = result.map_err(|error| error.to_string())?;
            shader.warnings().iter().for_each(|warning| warn!("{warning}"));
            return Program::of(&shader).map_err(|error| error.to_string());
        }
    }
}
