//! Materials and kernels for Bevy 0.20. What they do at run time is in the crate `slang-bevy`, which turns this on.
//!
//! `program` makes a shader into what Bevy can load, and `slang-bevy` does the same to an edited one. The rest writes
//! the Rust.

mod block;
mod bytes;
mod families;
mod interface;
mod program;
mod stages;
mod types;
mod varyings;

pub(crate) use families::{link, plugin_of_all};
pub use interface::Role;
pub use program::{Program, adjust_options};

use slang_compiler::reflect::Place;
use slang_compiler::{Blame, BufferLayout, Diagnostic, Severity, Shader, Target};

use crate::config::Config;

pub(crate) fn adjust_config(config: &mut Config) {
    adjust_options(&mut config.options);
    config.derives.push(types::REFLECT.into());
    // Each shader says where its files are, though only `slang-bevy`'s loader makes that part of the program.
    config.hot_reload = true;
}

pub(crate) fn check_config(config: &Config) -> Result<(), String> {
    let conflicts = [
        (config.targets != [Target::Wgsl] || config.wgpu.is_some(), "other targets or glue"),
        (!config.pipelines.is_empty(), "a `pipeline`"),
        (config.rust_export.is_some(), "`export_rust`"),
        (config.options.buffer_layout != BufferLayout::Portable, "another buffer layout"),
    ];
    match conflicts.iter().find(|conflict| conflict.0) {
        Some((_, what)) => Err(format!("a build for Bevy cannot have {what}; add a second `Build`, with an `output`")),
        None => Ok(()),
    }
}

/// What Bevy cannot do, and where the shader asks for it.
struct Refusal {
    place: Place,
    message: String,
    help: Option<String>,
}

type Checked<T> = Result<T, Refusal>;

fn refusal(place: Place, message: impl Into<String>) -> Refusal {
    Refusal { place, message: message.into(), help: None }
}

impl Refusal {
    fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    fn report(self, shader: &Shader) -> Diagnostic {
        let located = shader.report(Severity::Error, Blame::Place(self.place), &self.message);
        let mut error = located.unwrap_or_else(|| Diagnostic::error(self.message));
        if let Some(help) = &self.help {
            error.add_help(help);
        }
        error
    }
}
