//! Hot reload: the functions that tell `slang-compiler` at run time what each shader was built from.

use std::fmt::Debug;
use std::path::Path;

use slang_base::lists::*;
use slang_compiler::{Constant, Options, Request};

use super::{Generator, Unit, put};

/// The name of each shader's function that describes it.
const BUILT: &str = "built";
/// That of the function which adds what the layouts of the whole build allow it.
const ALLOW: &str = "allow_layouts";

fn absolute(path: &Path) -> String {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    format!("{:?}", std::path::absolute(path).unwrap_or_default().to_string_lossy())
}

impl Generator<'_> {
    pub(super) fn watch_functions(&mut self) {
        // Text that was given to the build has no file to edit.
        if self.shader.inputs().files.iter().any(|file| self.config.is_in_memory(&file.path)) {
            return;
        }
        let options = option_settings(&self.config.options);
        let request = request_expression(&self.task.request);
        let mut calls = String::new();
        // The compiler's order depends on the shaders that it has checked before.
        let mut paths = self.shader.inputs().files.iter().mapped(|file| absolute(&file.path));
        slang_base::sort(&mut paths);
        for path in paths {
            put!(calls, "        .source({path}, include_bytes!({path}))");
        }
        let allow = self.task.key(ALLOW);
        let built = self.define_own(BUILT, |_, key| {
            format!(
                "/// What this module was generated from, for a watcher to compare new code with.
pub fn {key}() -> slang_compiler::BuiltShader {{
    use slang_compiler::reflect::Slot;
    use slang_compiler::{{RegisterClass::*, RegisterShift, Stage::*}};
    let mut options = slang_compiler::Options::default();
{options}    let request = {request};
    let built = slang_compiler::BuiltShader::new(request, options)
{calls}        .with_constants();
    {allow}(built)
}}"
            )
        });
        self.item(built).is_hook = true;
        self.define_own("watch", |_, key| {
            format!(
                "/// Watches the shader's files, and offers new code for as long as it fits the types in this module.
///
/// # Errors
///
/// If the files cannot be watched.
pub fn {key}(target: slang_compiler::Target) -> Result<slang_compiler::Watcher, slang_compiler::ReloadError> {{
    slang_compiler::Watcher::of({built}(), target)
}}"
            )
        });
    }
}

/// Calls that say what each entry point may come to use: all that is shown to it in every pipeline that it is in.
#[cfg(any(feature = "ash", feature = "wgpu"))]
pub fn allowances(glue: &super::link::Glue) -> String {
    let interface = glue.shader.interface;
    let target = interface.target;
    let mut calls = String::from("\n        .with_layout_for_each_entry_point()");
    for (index, entry) in glue.shader.linkage.entry_points.iter().enumerate() {
        let pipelines = (0..interface.pipelines.len()).filter(|&it| glue.pipeline(it).stages.contains(&index));
        let shown = |pipeline| -> Vec<_> {
            let groups = glue.groups(Some(pipeline)).into_iter();
            let members = groups.flat_map(|it| it.layout.members.iter().map(|member| (it.group.set, member)));
            members.filtered(|(_, member)| member.visibility(target).has(entry.stage))
        };
        let all = pipelines.mapped(shown);
        for &(space, member) in all.first().into_iter().flatten() {
            let same = all.iter().map(|shown| shown.iter().find(|it| (it.0, it.1.binding) == (space, member.binding)));
            let Some(same) = same.collect::<Option<Vec<_>>>() else { continue };
            let is_sampled = same.iter().all(|(_, member)| member.usage.is_sampled);
            let is_compared = member.usage.is_compared || member.descriptor.is_declared_for_comparing();
            let slot = format!("Slot {{ index: {}, space: {space} }}", member.binding);
            calls += &format!("\n        .allow_in({:?}, {target:?}, {slot}, {is_sampled}, {is_compared})", entry.name);
        }
    }
    calls
}

/// Defines the function that makes those calls, if the shader can be watched.
pub fn add_allowances(unit: &mut Unit) {
    let calls = std::mem::take(&mut unit.allowances);
    if unit.item(unit.task.key(BUILT)).is_some() {
        unit.define(ALLOW, &|key| {
            format!(
                "fn {key}(built: slang_compiler::BuiltShader) -> slang_compiler::BuiltShader {{
    use slang_compiler::{{Target::*, reflect::Slot}};
    built{calls}
}}"
            )
        });
    }
}

/// The function that watches every shader. Each is given as the path of its module, and the name there of [`BUILT`].
pub fn watch_all(shaders: &[(String, String)]) -> String {
    let mut list = String::new();
    for (module, built) in shaders {
        put!(list, "        ({module:?}, self::{module}::{built}()),");
    }
    format!(
        "
/// Watches the files of every shader. Each is named by the path of its module, such as `mesh::painted`.
///
/// # Errors
///
/// If the files cannot be watched.
#[allow(unused, unreachable_pub, unused_qualifications)]
pub fn watch(target: slang_compiler::Target) -> Result<slang_compiler::BuildWatcher, slang_compiler::ReloadError> {{
    let shaders = [
{list}    ];
    slang_compiler::BuildWatcher::new(target, shaders)
}}
"
    )
}

pub fn request_expression(request: &Request) -> String {
    let mut text = format!("slang_compiler::Request::new({})", absolute(&request.path));
    let mut call = |call: String| text += &format!("\n        .{call}");
    request.entry_points.iter().for_each(|entry| call(format!("entry_point({:?}, {:?})", entry.name, entry.stage)));
    request
        .stages
        .iter()
        .for_each(|(path, it)| call(format!("stage({}, {:?}, {:?})", absolute(path), it.name, it.stage)));
    request.defines.iter().for_each(|(name, value)| call(format!("define({name:?}, {value:?})")));
    request.links.iter().for_each(|path| call(format!("link({})", absolute(path))));
    request.type_arguments.iter().for_each(|ty| call(format!("type_argument({ty:?})")));
    request.conformances.iter().for_each(|it| call(format!("conformance({:?}, {:?}, {})", it.ty, it.interface, it.id)));
    for (name, value) in &request.constants {
        // Not every float has a literal.
        let value = match value {
            Constant::Float(value) => format!("f32::from_bits({})", value.to_bits()),
            other => format!("slang_compiler::Constant::{other:?}"),
        };
        call(format!("constant({name:?}, {value})"));
    }
    text
}

/// The statements that turn the default options into these.
pub fn option_settings(options: &Options) -> String {
    let defaults = Options::default();
    let mut text = String::new();
    let mut set = |statement: std::fmt::Arguments| put!(text, "    options.{statement};");
    // The `Debug` form of each of these is Rust, after the prefix.
    let mut copy_field = |name: &[&str], prefix: &str, value: &dyn Debug, default: &dyn Debug| {
        if format!("{value:?}") != format!("{default:?}") {
            set(format_args!("{} = {prefix}{value:?}", name.join(".")));
        }
    };
    macro_rules! copy {
        ($prefix:literal: $($($field:ident).+),+) => {$(
            copy_field(&[$(stringify!($field)),+], $prefix, &options.$($field).+, &defaults.$($field).+);
        )+};
    }
    macro_rules! copy_items {
        ($($field:ident),+) => {$(
            for item in &options.advanced.$field {
                set(format_args!("advanced.{}.push({item:?})", stringify!($field)));
            }
        )+};
    }
    copy!("slang_compiler::MatrixLayout::": matrix_layout);
    copy!("slang_compiler::BufferLayout::": buffer_layout);
    copy!("slang_compiler::WgslDialect::": wgsl_dialect);
    copy!("slang_compiler::LanguageVersion::": advanced.language_version);
    copy!("slang_compiler::DebugLevel::": advanced.debug);
    copy!("": advanced.unscoped_enums, advanced.disable_short_circuit, advanced.zero_initialize);
    copy!("": advanced.msvc_bit_fields, advanced.ignore_capabilities, advanced.restrictive_capabilities);
    copy!("": advanced.all_warnings_are_errors, advanced.layout_is_for_vulkan, advanced.follows_slangc);
    copy!("": advanced.globals_slot, advanced.bindless_space, advanced.blocks_share_registers);
    copy!("": advanced.separate_heaps, advanced.separate_arrays, advanced.separate_push_constants, advanced.spirv_minor_version);
    copy!("": advanced.invert_y, advanced.std430_byte_buffers, advanced.direct3d_position_w);
    copy!("": advanced.preserve_parameters, advanced.unknown_image_formats, advanced.naga_version);
    copy_items!(disabled_warnings, warnings_as_errors, register_shifts);

    let advanced = &options.advanced;
    options.include_dirs.iter().for_each(|folder| set(format_args!("include_dirs.push({}.into())", absolute(folder))));
    options
        .defines
        .iter()
        .for_each(|(name, value)| set(format_args!("defines.push(({name:?}.into(), {value:?}.into()))")));
    advanced.conformances.iter().for_each(|it| set(format_args!("advanced.conformances.push({it:?}.into())")));
    advanced.heaps.iter().for_each(|it| set(format_args!("advanced.heaps.push({it:?}.into())")));
    advanced.capabilities.iter().for_each(|it| set(format_args!("advanced.capabilities.push({it:?}.into())")));
    text
}
