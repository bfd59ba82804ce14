//! One file under `tests/shaders`: a shader, with comments that say what must become of it. See `docs/contributing/testing.md`.

mod check;

mod run;

use std::path::{Path, PathBuf};

use slang_compiler::internal::LanguageVersion;
use slang_compiler::{BufferLayout, MatrixLayout, Options, Target};

use crate::Outcome;
use crate::values::Values;

const TARGETS: [(&str, Target); 6] = [
    ("spirv", Target::SpirV),
    ("wgsl", Target::Wgsl),
    ("glsl", Target::Glsl),
    ("hlsl", Target::Hlsl),
    ("metal", Target::Msl),
    ("cpp", Target::Cpp),
];

/// `//~ error 30015`, or `//~ error 36107 wgsl metal` for some targets alone.
struct Expected {
    line: u32,
    is_error: bool,
    code: u32,
    targets: Vec<Target>,
}

/// `//@ contains spirv: text` or `//@ lacks spirv: text`.
struct TextCheck {
    target: Target,
    present: bool,
    text: String,
}

#[derive(Default)]
pub struct Case {
    path: PathBuf,
    options: Options,
    targets: Vec<Target>,
    /// Further modules to link.
    linked: Vec<PathBuf>,
    type_arguments: Vec<String>,
    /// The Vulkan extensions without which its SPIR-V and GLSL are validated, but not run.
    extensions: Vec<String>,
    groups: [u32; 3],
    inputs: Vec<(String, Values)>,
    outputs: Vec<(String, Values)>,
    constants: Vec<(String, f64)>,
    texts: Vec<TextCheck>,
    diagnostics: Vec<Expected>,
}

fn targets<'a>(names: impl Iterator<Item = &'a str>) -> Outcome<Vec<Target>> {
    let find = |name| {
        TARGETS.iter().find(|(known, _)| *known == name).map(|found| found.1).ok_or(format!("unknown target `{name}`"))
    };
    names.map(find).collect()
}

fn number<T: std::str::FromStr>(text: &str) -> Outcome<T> {
    text.trim().parse().map_err(|_| format!("`{text}` is not a number"))
}

impl Case {
    pub fn read(path: &Path) -> Outcome<Self> {
        let mut case = Self { path: path.to_owned(), groups: [1; 3], ..Self::default() };
        case.targets = TARGETS.iter().map(|found| found.1).filter(|&target| target != Target::Cpp).collect();
        case.options.advanced.validate_ir = true;
        let text = std::fs::read_to_string(path).map_err(|error| error.to_string())?;
        for (line, number) in text.lines().zip(1..) {
            let at_line = |problem| format!("line {number}: {problem}");
            if let Some(directive) = line.trim_start().strip_prefix("//@") {
                case.read_directive(directive.trim()).map_err(at_line)?;
            }
            for expectation in line.split("//~").skip(1) {
                case.read_expectation(expectation, number).map_err(at_line)?;
            }
        }
        Ok(case)
    }

    fn read_expectation(&mut self, text: &str, line: u32) -> Outcome {
        let mut words = text.split_whitespace();
        let (Some(severity @ ("error" | "warning")), Some(code)) = (words.next(), words.next()) else {
            return Err("expected `error CODE` or `warning CODE`".into());
        };
        self.diagnostics.push(Expected {
            line,
            is_error: severity == "error",
            code: number(code)?,
            targets: targets(words)?,
        });
        Ok(())
    }

    fn read_directive(&mut self, directive: &str) -> Outcome {
        let (keyword, rest) = directive.split_once(' ').unwrap_or((directive, ""));
        let (name, value) = rest.split_once(':').map_or((rest, ""), |(name, value)| (name.trim(), value.trim()));
        let advanced = &mut self.options.advanced;
        match (keyword, rest) {
            ("input", _) => self.inputs.push((name.into(), Values::parse(value)?)),
            ("expect", _) => self.outputs.push((name.into(), Values::parse(value)?)),
            ("constant", _) => self.constants.push((name.into(), number(value)?)),
            ("groups", _) => {
                for (count, text) in self.groups.iter_mut().zip(rest.split_whitespace()) {
                    *count = number(text)?;
                }
            }
            ("targets", _) => self.targets = targets(rest.split_whitespace())?,
            ("contains" | "lacks", _) => {
                let check = |target| TextCheck { target, present: keyword == "contains", text: value.into() };
                self.texts.extend(targets(name.split_whitespace())?.into_iter().map(check));
            }
            ("entry", _) => self.options.entry_points.push(rest.into()),
            ("define", _) => self.options.defines.push((name.into(), value.into())),
            ("link", _) => self.linked.push(self.path.with_file_name(rest)),
            ("needs", _) => self.extensions.push(rest.into()),
            ("specialize", _) => self.type_arguments.push(rest.into()),
            ("conformance", _) => advanced.conformances.push(rest.into()),
            ("capability", _) => advanced.capabilities.push(rest.into()),
            ("std", _) => advanced.language_version = LanguageVersion::from_name(rest).ok_or("unknown version")?,
            ("layout", "native") => {
                (self.options.buffer_layout, advanced.follows_slangc) = (BufferLayout::Native, true)
            }
            ("dialect", "browser") => self.options.wgsl_dialect = slang_compiler::WgslDialect::Browser,
            ("wgpu", _) => advanced.naga_version = Some(number(rest)?),
            ("preserve-params", _) => advanced.preserve_parameters = true,
            ("layout", "scalar") => self.options.buffer_layout = BufferLayout::Scalar,
            ("layout", "row-major") => self.options.matrix_layout = MatrixLayout::RowMajor,
            _ => return Err(format!("unknown directive `{directive}`")),
        }
        Ok(())
    }
}
