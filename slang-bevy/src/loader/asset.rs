//! Loads a `.slang` file as a `Shader`, for a material or a pipeline whose Rust is not generated.

use std::io;
use std::sync::{Mutex, PoisonError};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use slang_build::internal::bevy::{self as built, Program};
use slang_compiler::Request;

use super::compile::{Files, asset_options, compile};
use crate::generated::Role;

#[derive(Default, TypePath)]
pub struct SlangLoader {
    /// The server forgets what a failed load has read. Giving it the old shader instead keeps those files watched.
    last_good: Mutex<HashMap<AssetPath<'static>, Shader>>,
}

impl AssetLoader for SlangLoader {
    type Asset = Shader;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> io::Result<Shader> {
        let mut text = Vec::new();
        reader.read_to_end(&mut text).await?;
        let path = context.path().clone_owned();
        let result = compile(context, &Files::OnlyAssets, asset_options(), &Request::new(path.path()), &text).await;
        let mut last_good = self.last_good.lock().unwrap_or_else(PoisonError::into_inner);
        match (result, last_good.get(&path)) {
            (Ok(program), _) => {
                let shader = shader(program, context);
                last_good.insert(path, shader.clone());
                Ok(shader)
            }
            (Err(messages), Some(shader)) => {
                error!("`{path}` stays as it was:\n{messages}");
                Ok(shader.clone())
            }
            (Err(messages), None) => Err(io::Error::other(format!("\n{messages}"))),
        }
    }

    fn extensions(&self) -> &[&str] {
        &["slang"]
    }
}

fn shader(Program { role, wesl, wesl_files, .. }: Program, context: &mut LoadContext) -> Shader {
    let role = match role {
        built::Role::Material => Role::Material,
        built::Role::MaterialExtension => Role::MaterialExtension,
        built::Role::Material2d => Role::Material2d,
        built::Role::FullscreenMaterial => Role::FullscreenMaterial,
        built::Role::Compute => Role::Compute,
    };
    // Bevy names the module of an embedded shader after its path, which may have no dot.
    let mut shader = crate::shaders::shader(role, wesl, &format!("slang/{}", context.path()));
    shader.file_dependencies.extend(wesl_files.into_iter().map(|path| context.load(path)));
    shader
}
