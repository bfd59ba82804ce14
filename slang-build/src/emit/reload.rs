//! The function `watch`, which compiles a shader again at run time with the options of the build.

use std::path::Path;

use super::{Generator, put};
use crate::config::Target;
use crate::model::Artifact;

fn absolute(path: &Path) -> String {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    format!("{:?}", std::path::absolute(path).unwrap_or_default())
}

impl Generator<'_> {
    pub(super) fn watch_function(&mut self, artifacts: &[Artifact]) {
        let mut interfaces = String::new();
        for Artifact { target, reflection, .. } in artifacts {
            if matches!(target, Target::SpirV | Target::Wgsl | Target::Msl) {
                put!(interfaces, "        Target::{target:?} => Some({:?}),", reflection.interface());
            }
        }
        let (options, path) = (self.option_settings(), absolute(&self.task.path));
        self.define_own("watch", |_, key| {
            format!(
                "/// Watches the shader's files, and offers new code for as long as it fits the types in this module.
///
/// # Errors
///
/// If the files cannot be watched.
pub fn {key}(target: slang_compiler::Target) -> Result<slang_compiler::Watcher, slang_compiler::ReloadError> {{
    use slang_compiler::Target;
    let mut options = slang_compiler::Options::default();
{options}    let interface = match target {{
{interfaces}        _ => None,
    }};
    slang_compiler::Watcher::resume({path}, target, options, interface)
}}"
            )
        });
    }

    /// The statements that turn the default options into this task's.
    fn option_settings(&self) -> String {
        let own = self.task.own_options(&self.config.options);
        let (options, mut text) = (own.as_ref().unwrap_or(&self.config.options), String::new());
        let mut set = |statement: String| put!(text, "    options.{statement};");
        options.include_dirs.iter().for_each(|it| set(format!("include_dirs.push({}.into())", absolute(it))));
        options
            .defines
            .iter()
            .for_each(|(name, value)| set(format!("defines.push(({name:?}.into(), {value:?}.into()))")));
        options.advanced.conformances.iter().for_each(|it| set(format!("advanced.conformances.push({it:?}.into())")));
        if let Some(variant) = &self.task.variant {
            set(format!("advanced.linked_source = {:?}.into()", variant.exports));
            variant.type_arguments.iter().for_each(|it| set(format!("advanced.type_arguments.push({it:?}.into())")));
        }
        set(format!("advanced.separate_heaps = {}", options.advanced.separate_heaps));
        set(format!("advanced.separate_push_constants = {}", options.advanced.separate_push_constants));
        set(format!("matrix_layout = slang_compiler::MatrixLayout::{:?}", options.matrix_layout));
        set(format!("buffer_layout = slang_compiler::BufferLayout::{:?}", options.buffer_layout));
        set(format!("wgsl_dialect = slang_compiler::WgslDialect::{:?}", options.wgsl_dialect));
        text
    }
}
