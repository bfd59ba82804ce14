//! Has the glue written for each API that the build names.

use slang_base::Set;
use slang_base::lists::*;

use super::{Api, Fact, Foreign, Glue, Linked};
use crate::config::Config;
use crate::emit::reload;
use crate::items::Key;
use crate::manifest::Manifest;
use crate::model::Linkage;
use crate::model::layouts::{self, Layouts};
use crate::stored::{Stored, stored};
use crate::summary::subject;

/// What some pipelines need of a device.
#[derive(Default)]
pub struct DeviceNeeds {
    #[cfg(feature = "wgpu")]
    pub wgpu: crate::emit::wgpu::Needs,
    #[cfg(feature = "ash")]
    pub ash: crate::emit::ash::Needs,
}
stored! { struct DeviceNeeds { #[cfg(feature = "wgpu")] wgpu, #[cfg(feature = "ash")] ash } }

pub fn of(config: &Config) -> Vec<Box<dyn Api>> {
    let mut apis: Vec<Box<dyn Api>> = Vec::new();
    #[cfg(feature = "wgpu")]
    if let Some(version) = config.wgpu {
        apis.push(Box::new(crate::emit::wgpu::Version(version)));
    }
    #[cfg(feature = "ash")]
    if config.ash {
        apis.push(Box::new(crate::emit::ash::Ash));
    }
    apis
}

/// The items of the module `device`, given what each shader needs.
pub fn device_constants(config: &Config, needs: &[&DeviceNeeds]) -> String {
    let mut all = DeviceNeeds::default();
    for own in needs {
        #[cfg(feature = "wgpu")]
        all.wgpu.add(&own.wgpu);
        #[cfg(feature = "ash")]
        all.ash.add(&own.ash);
    }
    of(config).iter().mapped(|api| api.device_constants(&all)).concat()
}

impl Linked<'_> {
    pub(super) fn add_glue(
        &mut self,
        config: &Config,
        api: &dyn Api,
        linkages: &[Linkage],
        libraries: &[&Manifest],
        foreign: &Foreign,
    ) {
        let (target, mut places, mut shaders) = (api.target(), Vec::new(), Vec::new());
        for (place, linkage) in linkages.iter().enumerate() {
            let (task, Some(interface)) = (self.units[place].task, linkage.interface(target)) else { continue };
            places.push(place);
            shaders.push(layouts::Shader {
                home: &task.home,
                linkage,
                interface,
                pipeline_name: task.pipeline.as_ref().map(|pipeline| pipeline.name.as_str()),
                trims_shared_blocks: task.pipeline.as_ref().is_some_and(|pipeline| pipeline.trims_shared_blocks),
            });
        }
        let (mut seen, mut fixed) = (Set::default(), Vec::new());
        for library in libraries {
            for (own, layout) in &library.layouts {
                if *own == target && seen.insert(layout.key) {
                    fixed.push(layout.clone());
                }
            }
        }
        let (layouts, placed) = Layouts::settle(target, fixed, &shaders);

        let mut defined = Set::default();
        for (at, &shader) in shaders.iter().enumerate() {
            let (unit, is_reloaded, definitions) = (&mut self.units[places[at]], config.hot_reload, Default::default());
            let mut glue = Glue { shader, layouts: &layouts, placed: &placed[at], unit, is_reloaded, definitions };
            glue.write(api, foreign, &mut defined);
            if is_reloaded {
                let calls = reload::allowances(&glue);
                glue.unit.allowances += &calls;
            }
        }
        for (index, layout) in layouts.all.iter().enumerate() {
            if layout.is_exported() {
                self.exported.push((target, layout.clone()));
            }
            let (false, Some(subject)) = (layouts.is_foreign(index), subject(config, &layout.owner)) else { continue };
            let key = Key::of(&format!("layout {}", layout.key));
            self.facts.push(Fact { subject, key, hash: Key::of(&layout.to_text()) });
            if layouts.unshared.contains(&index) {
                let warning = format!(
                    "warning: the block `{}` has a type of its own here, since a shader uses it in a way that its crate \
                     has not allowed for; there, name the stage in `[rust::visibility]`, or declare a texture that is \
                     compared as a `DepthTexture2D`, or give a storage texture its `[format]`",
                    layout.stem
                );
                self.warnings.push((subject, warning));
            }
        }
    }
}
