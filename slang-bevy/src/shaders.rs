//! Gives Bevy the code: the modules that every shader may import, and the programs that a build has embedded.

use std::any::{TypeId, type_name};
use std::borrow::Cow;
use std::hash::BuildHasher;

use bevy::asset::uuid::Uuid;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;

use crate::SlangPlugin;
use crate::generated::{Block, Layout, Role};

macro_rules! modules {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../wesl/", $name, ".wesl")))),*] };
}

/// Keeps them loaded.
#[derive(Resource)]
pub struct Modules(#[allow(dead_code, reason = "a handle need only be held")] Vec<Handle<Shader>>);

pub fn add_modules(app: &mut App) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    let modules = modules!("alpha" "lights" "mesh" "pbr" "screen" "stages2d" "stages3d" "standard" "view");
    let add = |(name, text): (&str, &'static str)| {
        shaders.add(Shader::from_wesl(text, format!("embedded://slang_bevy/{name}.wesl")))
    };
    let handles = modules.map(add).into();
    app.insert_resource(Modules(handles));
}

/// `name` must be that of no other shader.
pub fn shader(role: Role, wesl: impl Into<Cow<'static, str>>, name: &str) -> Shader {
    let mut shader = Shader::from_wesl(wesl, format!("{name}.wesl"));
    shader.shader_defs.extend((role == Role::Material2d).then(|| "SLANG_2D".into()));
    shader.shader_defs.extend((role == Role::MaterialExtension).then(|| "SLANG_EXTENSION".into()));
    shader
}

/// Bevy asks a material's type for its shader, with no world to look in, so the handle follows from the type.
pub fn handle<B: Block>(program: usize) -> Handle<Shader> {
    Uuid::from_u64_pair(FixedHasher.hash_one(TypeId::of::<B>()), program as u64).into()
}

/// Where one program of a block goes.
#[derive(Clone)]
pub struct Slot {
    pub handle: Handle<Shader>,
    name: String,
    layout: Layout,
}

impl Slot {
    pub fn fill(&self, world: &mut World, wesl: impl Into<Cow<'static, str>>, wesl_files: &[impl AsRef<str>]) {
        let mut shader = shader(self.layout.role, wesl, &self.name);
        shader.shader_defs.extend(self.layout.has_alpha_binding().then(|| "SLANG_ALPHA".into()));
        let server = world.resource::<AssetServer>();
        shader.file_dependencies.extend(wesl_files.iter().map(|path| server.load(path.as_ref().to_owned())));
        // Only a handle that is an index can be out of date.
        _ = world.resource_mut::<Assets<Shader>>().insert(&self.handle, shader);
    }
}

pub fn add_programs<B: Block>(app: &mut App) {
    SlangPlugin.build(app);
    if app.world().resource::<Assets<Shader>>().contains(&handle::<B>(0)) {
        return;
    }
    for (index, program) in B::PROGRAMS.iter().enumerate() {
        let slot =
            Slot { handle: handle::<B>(index), name: format!("{}/{index}", type_name::<B>()), layout: B::LAYOUT };
        slot.fill(app.world_mut(), program.wesl, program.wesl_files);
        #[cfg(feature = "loader")]
        if let Some(source) = program.source {
            crate::loader::watch(app, slot, source());
        }
    }
}
