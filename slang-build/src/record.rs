//! Each build leaves its settings beside its cache, so that the language server needs none of its own.
//!
//! A line is a name and its fields, with tabs between. The reader may be of another version, and so passes over any line
//! that it does not know.

#![cfg_attr(not(feature = "editor"), allow(unused, reason = "only the language server reads"))]

use std::path::{Path, PathBuf};

use slang_base::lists::*;
use slang_compiler::reflect::Slot;
use slang_compiler::{BufferLayout, Conformance, Constant, EntryRequest, LanguageVersion, MatrixLayout};
use slang_compiler::{RegisterClass, RegisterShift, Request, Stage, Target, WgslDialect};

use crate::cache::{hash, write_if_changed};
use crate::config::Config;
use crate::generate::Site;
use crate::{Pipeline, Variant};

/// Of the files that hold records.
pub const EXTENSION: &str = "slang-build";

type Fields<'a> = std::str::Split<'a, char>;

trait Setting: Sized {
    fn write(&self, line: &mut String);
    #[cfg(any(test, feature = "editor"))]
    fn read(fields: &mut Fields) -> Option<Self>;
}

impl Setting for String {
    fn write(&self, line: &mut String) {
        line.push('\t');
        line.push_str(&self.replace('%', "%25").replace('\t', "%09").replace('\n', "%0A").replace('\r', "%0D"));
    }

    #[cfg(any(test, feature = "editor"))]
    fn read(fields: &mut Fields) -> Option<Self> {
        Some(fields.next()?.replace("%0D", "\r").replace("%0A", "\n").replace("%09", "\t").replace("%25", "%"))
    }
}

/// Each row is a type, how to write it as one field, and how to read that.
macro_rules! words {
    ($($($ty:ty),+: $write:expr, $read:expr;)*) => {$($(
        impl Setting for $ty {
            fn write(&self, line: &mut String) {
                let write: fn(&Self) -> String = $write;
                write(self).write(line);
            }

            #[cfg(any(test, feature = "editor"))]
            fn read(fields: &mut Fields) -> Option<Self> {
                let read: fn(&str) -> Option<Self> = $read;
                read(&String::read(fields)?)
            }
        }
    )+)*};
}

/// A case is written as its name.
macro_rules! enums {
    ($($ty:ident: $($case:ident)+;)*) => {$(
        words!($ty: |case| format!("{case:?}"), |name| [$($ty::$case),+].into_iter().find(|it| format!("{it:?}") == name););
    )*};
}

/// Each row is a value to start from, and the fields that are written.
macro_rules! structs {
    ($($ty:ty = $blank:expr; $($field:ident)+;)*) => {$(
        impl Setting for $ty {
            fn write(&self, line: &mut String) {
                $(self.$field.write(line);)+
            }

            #[cfg(any(test, feature = "editor"))]
            fn read(fields: &mut Fields) -> Option<Self> {
                let mut value = $blank;
                $(value.$field = Setting::read(fields)?;)+
                Some(value)
            }
        }
    )*};
}

words! {
    bool, u8, u32, i32, usize: |number| number.to_string(), |text| text.parse().ok();
    PathBuf: |path| path.to_string_lossy().into_owned(), |text| Some(text.into());
    Stage: |stage| stage.name().into(), Stage::from_name;
    Constant: |constant| format!("{constant:?}"), read_constant;
}

enums! {
    Target: SpirV Wgsl Msl Hlsl Glsl GlslEs Cpu;
    MatrixLayout: ColumnMajor RowMajor;
    BufferLayout: Portable Native Scalar Direct3D C;
    WgslDialect: Naga Browser;
    LanguageVersion: Legacy V2025 V2026;
    RegisterClass: B T U S;
}

structs! {
    Slot = Slot { index: 0, space: 0 }; index space;
    RegisterShift = RegisterShift { class: RegisterClass::B, by: 0, space: None }; class by space;
    EntryRequest = EntryRequest::named(""); name stage;
    Conformance = Conformance { ty: String::new(), interface: String::new(), id: 0 }; ty interface id;
    Request = Request::new(""); defines links constants type_arguments conformances;
    Variant = Variant::new(""); name request;
    Pipeline = Pipeline::new(""); name stages variants trims_shared_blocks;
}

#[cfg(any(test, feature = "editor"))]
fn read_constant(text: &str) -> Option<Constant> {
    match text.strip_suffix(')')?.split_once('(')? {
        ("Bool", value) => value.parse().ok().map(Constant::Bool),
        ("Int", value) => value.parse().ok().map(Constant::Int),
        ("Uint", value) => value.parse().ok().map(Constant::Uint),
        (_, value) => value.parse().ok().map(Constant::Float),
    }
}

impl<T: Setting> Setting for Vec<T> {
    fn write(&self, line: &mut String) {
        self.len().write(line);
        for item in self {
            item.write(line);
        }
    }

    #[cfg(any(test, feature = "editor"))]
    fn read(fields: &mut Fields) -> Option<Self> {
        (0..usize::read(fields)?).try_mapped(|_| T::read(fields))
    }
}

impl<T: Setting> Setting for Option<T> {
    fn write(&self, line: &mut String) {
        self.is_some().write(line);
        if let Some(item) = &self {
            item.write(line);
        }
    }

    #[cfg(any(test, feature = "editor"))]
    fn read(fields: &mut Fields) -> Option<Self> {
        if bool::read(fields)? { T::read(fields).map(Some) } else { Some(None) }
    }
}

impl<A: Setting, B: Setting> Setting for (A, B) {
    fn write(&self, line: &mut String) {
        self.0.write(line);
        self.1.write(line);
    }

    #[cfg(any(test, feature = "editor"))]
    fn read(fields: &mut Fields) -> Option<Self> {
        Some((A::read(fields)?, B::read(fields)?))
    }
}

/// Declares the functions that write and read these fields of a [`Config`].
macro_rules! recorded {
    ($($($field:ident).+),+ $(,)?) => {
        fn write_config(config: &Config, text: &mut String) {
            $(
                text.push_str(concat!("\n", $(".", stringify!($field)),+));
                config.$($field).+.write(text);
            )+
        }

        #[cfg(any(test, feature = "editor"))]
        fn read_line(name: &str, fields: &mut Fields, config: &mut Config) -> Option<()> {
            $(if name == concat!($(".", stringify!($field)),+) {
                config.$($field).+ = Setting::read(fields)?;
            })+
            Some(())
        }
    };
}

// All that bears on what is said of a shader, or on where its parameters are.
recorded! {
    dirs, files, variants, excluded, sources, entry_points, common, pipelines, exports, libraries,
    targets, unasked_targets, wgpu, ash, bevy, metal, objc2_metal,
    options.include_dirs, options.defines, options.matrix_layout, options.buffer_layout, options.wgsl_dialect,
    options.advanced.language_version, options.advanced.unscoped_enums, options.advanced.disable_short_circuit,
    options.advanced.zero_initialize, options.advanced.msvc_bit_fields, options.advanced.conformances,
    options.advanced.capabilities, options.advanced.ignore_capabilities, options.advanced.restrictive_capabilities,
    options.advanced.disabled_warnings, options.advanced.warnings_as_errors, options.advanced.all_warnings_are_errors,
    options.advanced.layout_is_for_vulkan, options.advanced.register_shifts, options.advanced.globals_slot,
    options.advanced.bindless_space, options.advanced.blocks_share_registers, options.advanced.spirv_minor_version,
    options.advanced.unknown_image_formats, options.advanced.separate_heaps, options.advanced.separate_push_constants,
}

/// A record that cannot be written leaves the editor to its own settings.
pub fn save(config: &Config, site: &Site) {
    let Some((folder, _)) = &site.cache else { return };
    let root = std::path::absolute(site.root.join(".")).unwrap_or_default();
    // All the macros of a workspace share a folder.
    let shaders = site.is_macro.then_some((&config.dirs, &config.files, &config.pipelines));
    let name = hash(format!("{root:?} {:?} {shaders:?}", config.output).as_bytes());
    let mut text = String::from("root");
    root.write(&mut text);
    write_config(config, &mut text);
    let path = folder.join(format!("{name:016x}.{EXTENSION}"));
    // Of several profiles, the one that was built last counts.
    _ = write_if_changed(&path, text.as_bytes())
        .and_then(|_| std::fs::File::options().write(true).open(&path)?.set_modified(std::time::SystemTime::now()));
}

/// The crate's folder, and the settings.
#[cfg(feature = "editor")]
pub fn load(path: &Path) -> Option<(PathBuf, Config)> {
    let text = std::fs::read_to_string(path).ok()?;
    let mut lines = text.lines().map(|line| line.split('\t'));
    let (_, root) = <(String, PathBuf)>::read(&mut lines.next()?)?;
    let mut config = Config::default();
    for mut fields in lines {
        read_line(fields.next()?, &mut fields, &mut config);
    }
    Some((root, config))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_come_back_as_they_were() {
        let variant =
            Variant::new("a\tb").define("N", "50%0A\n").constant("gain", -0.5).conformance("Gold", "IMetal", 3);
        let mut build = crate::Build::new();
        build.variants("mesh.slang", [variant]).entry_point("b.slang", "main", Stage::Task).wgpu(31).scalar_layout();
        build.register_shift(RegisterClass::U, -2, 1).constant("on", true).targets([Target::Msl]).allow_warning(7);
        let mut text = String::new();
        write_config(&build.0, &mut text);
        let mut read = Config::default();
        for mut fields in text.lines().map(|line| line.split('\t')) {
            read_line(fields.next().unwrap(), &mut fields, &mut read).unwrap();
        }
        assert_eq!(format!("{read:?}"), format!("{:?}", build.0));
    }
}
