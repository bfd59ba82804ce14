//! Reads slangc's flags.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use slang_compiler::internal::base::Code;
use slang_compiler::internal::base::codes::{
    INVALID_ARGUMENT, MISSING_ARGUMENT, NOT_SUPPORTED, UNKNOWN_OPTION, UNKNOWN_PROFILE, UNKNOWN_STAGE_OPTION,
    UNKNOWN_TARGET,
};
use slang_compiler::reflect::Slot;
use slang_compiler::{
    BufferLayout, DebugLevel, EntryRequest, LanguageVersion, MatrixLayout, Options, RegisterClass, RegisterShift,
    Stage, Target, WgslDialect,
};

use crate::input::{self, Input};
use crate::output::{EmbedStyle, Embedding};
use crate::report::Style;

/// Flags that choose what is done here anyway, or tune parts that this compiler does not have.
const WITHOUT_EFFECT: &[&str] = &[
    "-O",
    "-O0",
    "-O1",
    "-O2",
    "-O3",
    "-Onone",
    "-Odefault",
    "-Ohigh",
    "-Omaximal",
    "-emit-spirv-directly",
    "-emit-spirv-via-glsl",
    "-skip-spirv-validation",
    "-minimum-slang-optimization",
    "-disable-non-essential-validations",
    "-disable-source-map",
    "-verbose-paths",
    "-allow-glsl",
    "-experimental-feature",
    "-no-mangle",
    "-fspv-reflect",
    "-enable-experimental-passes",
    "-enable-experimental-rich-diagnostics",
    "-Wall",
    "-Wextra",
    "-Wpedantic",
];
const WITHOUT_EFFECT_WITH_VALUE: &[&str] =
    &["-module-name", "-line-directive-mode", "-fp-mode", "-floating-point-mode", "-source-embed-language"];

/// Why there is nothing to compile.
pub enum Stop {
    Inform(String),
    Refuse(Code, String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Code(Target),
    SpirvAssembly,
}

impl Format {
    fn from_name(name: &str) -> Option<Self> {
        Some(Self::Code(match name {
            "spirv" | "spv" => Target::SpirV,
            "spirv-asm" | "spirv-assembly" | "spv-asm" => return Some(Self::SpirvAssembly),
            "wgsl" => Target::Wgsl,
            "metal" | "msl" => Target::Msl,
            "hlsl" => Target::Hlsl,
            "glsl" | "vert" | "frag" | "comp" | "geom" | "tesc" | "tese" => Target::Glsl,
            "cpp" | "c++" | "cxx" => Target::Cpu,
            _ => return None,
        }))
    }

    pub fn target(self) -> Target {
        match self {
            Self::Code(target) => target,
            Self::SpirvAssembly => Target::SpirV,
        }
    }
}

pub struct Output {
    pub format: Format,
    pub path: Option<PathBuf>,
    /// Set if each entry point has a file of its own.
    pub entry_point: Option<usize>,
}

#[derive(Default)]
pub struct Command {
    pub inputs: Vec<Input>,
    pub options: Options,
    pub entry_points: Vec<EntryRequest>,
    pub type_arguments: Vec<String>,
    pub outputs: Vec<Output>,
    pub reflection_json: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub embedding: Option<Embedding>,
    pub preprocess_only: bool,
    pub no_codegen: bool,
    pub style: Style,
}

/// An `-o`, with the `-target` and `-entry` that came last before it.
struct OutputFlag {
    path: PathBuf,
    format: Option<usize>,
    entry_point: Option<usize>,
}

#[derive(Default)]
struct Reader {
    command: Command,
    /// In reverse.
    rest: Vec<OsString>,
    flag: String,
    formats: Vec<Format>,
    output_flags: Vec<OutputFlag>,
    /// From a `-stage` before any `-entry`, or from a profile.
    default_stage: Option<Stage>,
    /// From the last `-lang`, which overrides the extensions of the files after it.
    language: Option<input::Language>,
    is_embedded: bool,
    embedding: Embedding,
}

pub fn parse(arguments: impl DoubleEndedIterator<Item = OsString>) -> Result<Command, Stop> {
    let mut reader = Reader { rest: arguments.rev().collect(), ..Reader::default() };
    let options = &mut reader.command.options;
    (options.buffer_layout, options.advanced.follows_slangc) = (BufferLayout::Native, true);
    options.advanced.rename_entry_point = true;
    options.advanced.blocks_share_registers = true;
    options.advanced.push_constants_as_uniforms = true;
    while let Some(argument) = reader.rest.pop() {
        match argument.to_str() {
            Some("--") => {
                while let Some(path) = reader.rest.pop() {
                    reader.add_input(path)?;
                }
            }
            Some(flag) if flag.starts_with('-') && flag != "-" => {
                flag.clone_into(&mut reader.flag);
                reader.read_flag(flag)?;
            }
            _ => reader.add_input(argument)?,
        }
    }
    reader.finish()
}

fn refuse<T>(code: Code, message: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Refuse(code, message.into()))
}

fn refuse_glsl<T>() -> Result<T, Stop> {
    refuse(NOT_SUPPORTED, "GLSL-syntax input is not supported")
}

impl Reader {
    fn add_input(&mut self, path: OsString) -> Result<(), Stop> {
        let path = PathBuf::from(path);
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if Format::from_name(&extension) == Some(Format::Code(Target::Glsl)) && self.language.is_none() {
            return refuse_glsl();
        }
        self.command.inputs.push(Input::new(path, self.language));
        Ok(())
    }

    fn path(&mut self) -> Result<PathBuf, Stop> {
        self.rest.pop().map_or_else(
            || refuse(MISSING_ARGUMENT, format!("`{}` needs an argument", self.flag)),
            |path| Ok(path.into()),
        )
    }

    fn text(&mut self) -> Result<String, Stop> {
        Ok(self.path()?.to_string_lossy().into_owned())
    }

    fn value<T>(&mut self, code: Code, read: impl FnOnce(&str) -> Option<T>) -> Result<T, Stop> {
        let text = self.text()?;
        read(&text).map_or_else(|| refuse(code, format!("`{}` does not take `{text}`", self.flag)), Ok)
    }

    fn number<T: std::str::FromStr>(&mut self) -> Result<T, Stop> {
        self.value(INVALID_ARGUMENT, |text| text.parse().ok())
    }

    fn shift(&mut self, class: RegisterClass) -> Result<RegisterShift, Stop> {
        let space = |text: &str| if text == "all" { Some(None) } else { text.parse().ok().map(Some) };
        Ok(RegisterShift { class, by: self.number()?, space: self.value(INVALID_ARGUMENT, space)? })
    }

    fn read_flag(&mut self, flag: &str) -> Result<(), Stop> {
        match flag {
            "-h" | "-help" | "--help" => return Err(Stop::Inform(include_str!("help.txt").into())),
            "-v" | "-version" | "--version" => return Err(Stop::Inform(format!("{}\n", env!("CARGO_PKG_VERSION")))),
            "-explain" | "--explain" => {
                return Err(Stop::Inform(self.value(INVALID_ARGUMENT, crate::explain::explain)?));
            }
            "-diagnostic-format" => {
                let is_json = |name: &str| ["text", "json"].contains(&name).then_some(name == "json");
                self.command.style.is_json = self.value(INVALID_ARGUMENT, is_json)?;
            }
            "-diagnostic-color" => {
                self.command.style.is_colored = self.value(INVALID_ARGUMENT, |name| match name {
                    "always" => Some(Some(true)),
                    "never" => Some(Some(false)),
                    "auto" => Some(None),
                    _ => None,
                })?;
            }
            "-target" => {
                let format = self.value(UNKNOWN_TARGET, Format::from_name)?;
                self.formats.push(format);
            }
            "-o" => {
                let (format, entry_point) =
                    (self.formats.len().checked_sub(1), self.command.entry_points.len().checked_sub(1));
                let path = self.path()?;
                self.output_flags.push(OutputFlag { path, format, entry_point });
            }
            "-entry" => {
                let name = self.text()?;
                self.command.entry_points.push(EntryRequest { name, stage: None });
            }
            "-stage" => {
                let stage = self.value(UNKNOWN_STAGE_OPTION, Stage::from_name)?;
                *self.command.entry_points.last_mut().map_or(&mut self.default_stage, |entry| &mut entry.stage) =
                    Some(stage);
            }
            "-profile" | "-capability" => {
                let names = self.text()?;
                for (index, name) in names.split('+').enumerate() {
                    if !self.read_profile(name) && index == 0 && flag == "-profile" {
                        return refuse(UNKNOWN_PROFILE, format!("unknown profile `{name}`"));
                    }
                    self.command.options.advanced.capabilities.push(name.to_owned());
                }
            }
            "-lang" => {
                self.language = Some(match self.text()?.as_str() {
                    "slang" => input::Language::Slang,
                    "hlsl" => input::Language::Hlsl,
                    "glsl" => return refuse_glsl(),
                    other => return refuse(INVALID_ARGUMENT, format!("`-lang` does not take `{other}`")),
                });
            }
            "-specialize" => {
                let argument = self.text()?;
                self.command.type_arguments.push(argument);
            }
            "-reflection-json" => self.command.reflection_json = Some(self.path()?),
            "-depfile" => self.command.depfile = Some(self.path()?),
            "-E" | "-output-preprocessor" => self.command.preprocess_only = true,
            "-no-codegen" | "-skip-codegen" => self.command.no_codegen = true,
            "-source-embed-name" => self.embedding.name = Some(self.text()?),
            "-source-embed-style" => {
                let style = self.value(INVALID_ARGUMENT, |name| match name {
                    "none" => Some(None),
                    "default" => Some(Some(EmbedStyle::Default)),
                    "text" | "binary-text" => Some(Some(EmbedStyle::Text)),
                    _ => ["u8", "u16", "u32", "u64"]
                        .iter()
                        .position(|known| *known == name)
                        .map(|at| Some(EmbedStyle::Integers(1 << at))),
                })?;
                (self.is_embedded, self.embedding.style) = (style.is_some(), style.unwrap_or_default());
            }
            _ if WITHOUT_EFFECT.contains(&flag) => {}
            _ if WITHOUT_EFFECT_WITH_VALUE.contains(&flag) => _ = self.path()?,
            _ => {
                let mut options = std::mem::take(&mut self.command.options);
                self.read_option(flag, &mut options)?;
                self.command.options = options;
            }
        }
        Ok(())
    }

    /// The flags that set one of the compiler's options.
    fn read_option(&mut self, flag: &str, options: &mut Options) -> Result<(), Stop> {
        let advanced = &mut options.advanced;
        let codes = |list: &str| {
            list.split(',').map(|code| code.trim_start_matches('E').parse().ok()).collect::<Option<Vec<u32>>>()
        };
        match flag {
            "-std" => advanced.language_version = self.value(INVALID_ARGUMENT, LanguageVersion::from_name)?,
            "-conformance" => advanced.conformances.push(self.text()?.trim_matches('"').to_owned()),
            "-unscoped-enum" => advanced.unscoped_enums = true,
            "-disable-short-circuit" => advanced.disable_short_circuit = true,
            "-zero-initialize" => advanced.zero_initialize = true,
            "-msvc-style-bitfield-packing" => advanced.msvc_bit_fields = true,
            "-ignore-capabilities" => advanced.ignore_capabilities = true,
            "-restrictive-capability-check" => advanced.restrictive_capabilities = true,
            "-matrix-layout-row-major" => options.matrix_layout = MatrixLayout::RowMajor,
            "-matrix-layout-column-major" => options.matrix_layout = MatrixLayout::ColumnMajor,
            "-portable-layout" => {
                options.buffer_layout = BufferLayout::Portable;
                (advanced.layout_is_for_vulkan, advanced.follows_slangc) = (false, false);
            }
            "-fvk-use-gl-layout"
            | "-force-glsl-scalar-layout"
            | "-fvk-use-scalar-layout"
            | "-fvk-use-dx-layout"
            | "-fvk-use-c-layout" => {
                options.buffer_layout = match flag {
                    "-fvk-use-gl-layout" => BufferLayout::Portable,
                    "-fvk-use-dx-layout" => BufferLayout::Direct3D,
                    "-fvk-use-c-layout" => BufferLayout::C,
                    _ => BufferLayout::Scalar,
                };
                advanced.std430_byte_buffers = options.buffer_layout == BufferLayout::Portable;
                advanced.layout_is_for_vulkan = true;
            }
            "-fvk-b-shift" => advanced.register_shifts.push(self.shift(RegisterClass::B)?),
            "-fvk-t-shift" => advanced.register_shifts.push(self.shift(RegisterClass::T)?),
            "-fvk-u-shift" => advanced.register_shifts.push(self.shift(RegisterClass::U)?),
            "-fvk-s-shift" => advanced.register_shifts.push(self.shift(RegisterClass::S)?),
            "-fvk-bind-globals" => advanced.globals_slot = Some(Slot { index: self.number()?, space: self.number()? }),
            "-bindless-space-index" => advanced.bindless_space = self.number()?,
            "-wgsl-immediates" => advanced.push_constants_as_uniforms = false,
            "-parameter-blocks-use-register-spaces" => advanced.blocks_share_registers = false,
            "-fvk-use-entrypoint-name" => advanced.rename_entry_point = false,
            "-fvk-invert-y" => advanced.invert_y = true,
            "-fvk-use-dx-position-w" => advanced.direct3d_position_w = true,
            "-preserve-params" => advanced.preserve_parameters = true,
            "-default-image-format-unknown" => advanced.unknown_image_formats = true,
            "-g0" | "-gnone" => advanced.debug = DebugLevel::None,
            "-g1" | "-gminimal" => advanced.debug = DebugLevel::Lines,
            "-g" | "-g2" | "-g3" | "-gstandard" | "-gmaximal" | "-debug-info-include-source" => {
                advanced.debug = DebugLevel::Full
            }
            "-validate-ir" => advanced.validate_ir = true,
            "-dump-ir" => advanced.dump_ir = true,
            "-warnings-disable" => advanced.disabled_warnings.extend(self.value(INVALID_ARGUMENT, codes)?),
            "-warnings-as-errors" => match self
                .value(INVALID_ARGUMENT, |list| if list == "all" { Some(None) } else { codes(list).map(Some) })?
            {
                Some(codes) => advanced.warnings_as_errors.extend(codes),
                None => advanced.all_warnings_are_errors = true,
            },
            "-wgsl-dialect" => {
                options.wgsl_dialect = self.value(INVALID_ARGUMENT, |name| match name {
                    "naga" => Some(WgslDialect::Naga),
                    "browser" => Some(WgslDialect::Browser),
                    _ => None,
                })?;
            }
            "-I" => options.include_dirs.push(self.path()?),
            _ if flag.starts_with("-I") => options.include_dirs.push(flag[2..].into()),
            _ if flag.starts_with("-D") => {
                let definition = if flag == "-D" { self.text()? } else { flag[2..].to_owned() };
                let (name, value) = definition.split_once('=').unwrap_or((&definition, ""));
                options.defines.push((name.to_owned(), value.to_owned()));
            }
            _ => match (flag.strip_prefix("-Wno-").and_then(codes), flag.strip_prefix("-W").and_then(codes)) {
                (Some(codes), _) => advanced.disabled_warnings.extend(codes),
                (_, Some(codes)) => advanced.disabled_warnings.retain(|code| !codes.contains(code)),
                _ => return refuse(UNKNOWN_OPTION, format!("unknown option `{flag}`; `-h` lists the known ones")),
            },
        }
        Ok(())
    }

    /// Takes what a name such as `spirv_1_4` or `cs_6_0` implies. False if it names no profile.
    fn read_profile(&mut self, name: &str) -> bool {
        let advanced = &mut self.command.options.advanced;
        let Some((family, version)) = name.split_once('_') else { return false };
        let numbers: Vec<u32> = version.split('_').map_while(|number| number.parse().ok()).collect();
        let stage = match (family, numbers.as_slice()) {
            ("spirv", &[1, minor @ 0..=6]) => {
                advanced.spirv_minor_version = advanced.spirv_minor_version.max(Some(minor as u8));
                return true;
            }
            ("glsl" | "GLSL", [_]) | ("metallib", [_, _]) => return true,
            ("sm" | "lib", [_, _]) => None,
            (_, [_, _]) => {
                use Stage::*;
                let known = [
                    ("vs", Vertex),
                    ("hs", Hull),
                    ("ds", Domain),
                    ("gs", Geometry),
                    ("ps", Fragment),
                    ("cs", Compute),
                    ("as", Task),
                    ("ms", Mesh),
                ];
                let Some(&(_, stage)) = known.iter().find(|(prefix, _)| *prefix == family) else { return false };
                Some(stage)
            }
            _ => return false,
        };
        advanced.blocks_share_registers &= numbers.as_slice() < [5, 1].as_slice();
        self.default_stage = self.default_stage.or(stage);
        true
    }

    fn finish(mut self) -> Result<Command, Stop> {
        let extension = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().into_owned();
        let command = &mut self.command;
        if command.inputs.is_empty() {
            return refuse(MISSING_ARGUMENT, "no input file; `-h` shows the options");
        }
        if command.entry_points.is_empty() && self.default_stage.is_some() {
            command.entry_points.push(EntryRequest::named("main"));
        }
        for entry in &mut command.entry_points {
            entry.stage = entry.stage.or(self.default_stage);
        }
        let first_entry = self.output_flags.first().and_then(|flag| flag.entry_point);
        let is_per_entry = self.output_flags.iter().any(|flag| flag.entry_point != first_entry);
        for flag in &self.output_flags {
            let implied = Format::from_name(&extension(&flag.path));
            let chosen = flag.format.map(|index| self.formats[index]).or(self.formats.first().copied());
            let format = match implied.filter(|implied| self.formats.contains(implied)).or(chosen).or(implied) {
                Some(format) => format,
                None if command.preprocess_only => Format::SpirvAssembly,
                None => return refuse(UNKNOWN_TARGET, format!("`{}` needs a `-target`", flag.path.display())),
            };
            command.outputs.push(Output {
                format,
                path: Some(flag.path.clone()),
                entry_point: flag.entry_point.filter(|_| is_per_entry),
            });
        }
        if command.outputs.is_empty() {
            command.outputs.extend(self.formats.iter().map(|&format| Output { format, path: None, entry_point: None }));
        }
        if command.outputs.is_empty() && command.reflection_json.is_some() {
            return refuse(MISSING_ARGUMENT, "`-reflection-json` needs a `-target`, since layouts differ between them");
        }
        command.embedding = self.is_embedded.then_some(self.embedding);
        Ok(self.command)
    }
}
