//! Replaces the programs that a build has embedded, when their files change and the generated Rust still fits.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use bevy::asset::io::Reader;
use bevy::asset::{AssetEventSystems, AssetLoader, AssetPath, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use slang_build::internal::bevy::Program;
use slang_compiler::{Options, Request, tidy_path};

use super::compile::{Files, compile};
use crate::shaders::Slot;

/// What a program was built from.
#[derive(Clone)]
pub struct Source {
    pub request: Request,
    pub options: Options,
    /// What its Rust takes for granted.
    pub facts: &'static [&'static str],
}

/// The programs that come from each asset. A file has one for each variant.
type Programs = Arc<Mutex<HashMap<PathBuf, Vec<(Slot, Source)>>>>;

#[derive(Resource)]
struct Watched {
    files: Files,
    programs: Programs,
    handles: Vec<Handle<Rebuilt>>,
}

/// The programs of one file that have compiled and that fit. It loads even if none has, so that its files stay watched.
#[derive(Asset, TypePath)]
struct Rebuilt(Vec<(Slot, Program)>);

#[derive(TypePath)]
struct Rebuilder {
    files: Files,
    programs: Programs,
}

#[cfg(not(target_family = "wasm"))]
fn asset_folder(app: &App) -> Option<PathBuf> {
    let relative = &app.get_added_plugins::<AssetPlugin>().first()?.file_path;
    let folder = bevy::asset::io::file::FileAssetReader::get_base_path().join(relative);
    // A build script's own folder, from which the sources' paths were made, has no links in it.
    Some(folder.canonicalize().ok().filter(|_| cfg!(unix)).unwrap_or_else(|| tidy_path(&folder)))
}

#[cfg(target_family = "wasm")]
fn asset_folder(_: &App) -> Option<PathBuf> {
    None
}

pub fn add_loader(app: &mut App) {
    let is_watching = app.world().resource::<AssetServer>().watching_for_changes();
    let Some(files) = asset_folder(app).filter(|_| is_watching).map(Files::AssetsIn) else { return };
    let programs = Programs::default();
    app.init_asset::<Rebuilt>()
        .register_asset_loader(Rebuilder { files: files.clone(), programs: programs.clone() })
        .insert_resource(Watched { files, programs, handles: Vec::new() })
        .add_systems(Startup, start)
        .add_systems(Last, replace.after(AssetEventSystems).run_if(on_message::<AssetEvent<Rebuilt>>));
}

pub fn watch(app: &App, slot: Slot, source: Source) {
    let Some(watched) = app.world().get_resource::<Watched>() else { return };
    let Some(path) = watched.files.asset_path(&source.request.path) else {
        return info!("`{}` is not among the assets, so edits to it need a build", source.request.path.display());
    };
    watched.programs.lock().unwrap_or_else(PoisonError::into_inner).entry(path).or_default().push((slot, source));
}

fn start(mut watched: ResMut<Watched>, server: Res<AssetServer>) {
    let paths = Vec::from_iter(watched.programs.lock().unwrap_or_else(PoisonError::into_inner).keys().cloned());
    watched.handles = paths.into_iter().map(|path| server.load(AssetPath::from(path))).collect();
}

fn replace(world: &mut World) {
    let mut assets = world.resource_mut::<Assets<Rebuilt>>();
    let ids = Vec::from_iter(assets.ids());
    let take = |id| assets.get_mut_untracked(id).map(|rebuilt| std::mem::take(&mut rebuilt.0));
    for (slot, program) in Vec::from_iter(ids.into_iter().filter_map(take).flatten()) {
        let current = world.resource::<Assets<Shader>>().get(&slot.handle);
        if current.is_none_or(|shader| shader.source.as_str() != program.wesl) {
            slot.fill(world, program.wesl, &program.wesl_files);
        }
    }
}

impl AssetLoader for Rebuilder {
    type Asset = Rebuilt;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> io::Result<Rebuilt> {
        let mut text = Vec::new();
        reader.read_to_end(&mut text).await?;
        let path = context.path().path().to_owned();
        let built = self.programs.lock().unwrap_or_else(PoisonError::into_inner).get(&path).cloned();
        let (mut programs, mut errors) = (Vec::new(), Vec::new());
        for (slot, Source { request, options, facts }) in built.into_iter().flatten() {
            match compile(context, &self.files, options, &request, &text).await.and_then(|it| fitting(it, facts)) {
                Ok(program) => programs.push((slot, program)),
                // Variants mostly fail alike.
                Err(messages) if !errors.contains(&messages) => errors.push(messages),
                Err(_) => {}
            }
        }
        errors.iter().for_each(|messages| error!("`{}` stays as it was:\n{messages}", path.display()));
        Ok(Rebuilt(programs))
    }
}

fn fitting(program: Program, facts: &[&str]) -> Result<Program, String> {
    if program.facts == facts {
        return Ok(program);
    }
    let old =
        facts.iter().filter(|&&fact| !program.facts.iter().any(|it| it == fact)).map(|it| format!("\n  was: {it}"));
    let new = program.facts.iter().filter(|fact| !facts.contains(&fact.as_str())).map(|it| format!("\n  now: {it}"));
    Err(format!("its Rust no longer fits, so the app must be built again{}", String::from_iter(old.chain(new))))
}
