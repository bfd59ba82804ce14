//! Reads the cases of a conformance kit that have a recorded SPIR-V result, so that other targets can be held to it.
//!
//! A kit is a folder with `cases.jsonl` and `files/`. It is no part of this repository, and no test needs one.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use serde_json::Value;
use slang_compiler::internal::base::Stage;
use slang_compiler::internal::ir::{self, BufferKind, Module, Placement, Shape, Slot, Type, TypeKind};
use slang_compiler::internal::{EntryRequest, Job, LanguageVersion, Session};
use slang_compiler::{BufferLayout, Code, MatrixLayout, Options, Target};

use crate::Outcome;

#[derive(Clone)]
pub struct Case {
    pub id: String,
    pub area: String,
    pub path: PathBuf,
    pub entry: EntryRequest,
    /// The case's flags, with SPIR-V's layout on every target.
    pub options: Options,
    type_arguments: Vec<String>,
    /// What slangc's SPIR-V did, for a case of the `run-spirv` suite.
    pub run: Option<Run>,
    recorded: Value,
}

/// Buffers go by `set.binding.element`, or `push`.
#[derive(Clone)]
pub struct Run {
    pub groups: [u32; 3],
    inputs: BTreeMap<String, Vec<u8>>,
    /// Each with the kind of its elements: `f16`, `f32`, `f64`, `int` or `mixed`.
    outputs: BTreeMap<String, (String, Vec<u8>)>,
}

/// What is bound to one descriptor.
#[derive(Clone, Debug, Hash)]
pub struct Resource {
    /// The path of names that leads to it, or `$globals` or `$entry`.
    pub name: String,
    /// `None` for push constants.
    pub slot: Option<Slot>,
    /// Its place in an array.
    pub element: u32,
    pub image: Option<Image>,
    /// Empty for a sampler, which is always nearest and repeating.
    pub bytes: Vec<u8>,
}

/// The shape of an image of 32-bit channels and one level.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Image {
    pub size: [u32; 3],
    pub layers: u32,
    pub channels: u32,
}

/// Every case of the kit that names an entry point.
pub fn cases(kit: &Path) -> Outcome<Vec<Case>> {
    recorded(&kit.join("cases.jsonl"), &kit.join("files"))
}

/// The same, from a list that the kit's `record` has made of another folder.
pub fn recorded(list: &Path, files: &Path) -> Outcome<Vec<Case>> {
    let text = std::fs::read_to_string(list).map_err(|error| format!("{}: {error}", list.display()))?;
    let parsed: Result<Vec<Value>, _> = text.lines().map(serde_json::from_str).collect();
    let mut lines = parsed.map_err(|error| error.to_string())?;
    lines.retain(|line| line["entry"].is_string());
    Ok(lines.into_iter().map(|line| Case::new(files, line)).collect())
}

/// Runs a slow check, unless one with the same `key` has left its mark in the folder by passing.
pub fn once(marks: &Path, key: impl Hash, check: impl FnOnce() -> Outcome) -> Outcome {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    let mark = marks.join(format!("{:x}", hasher.finish()));
    if mark.exists() {
        return Ok(());
    }
    check()?;
    std::fs::create_dir_all(marks).and_then(|()| std::fs::write(mark, "")).map_err(|error| error.to_string())
}

/// Checks each case, and prints the failures and then the score.
pub fn score(title: &str, cases: &[&Case], check: impl Fn(&Case) -> Outcome + Sync) {
    let failed = crate::count_failures(cases, |case| check(case).map_err(|why| format!("{title}: {}\n{why}", case.id)));
    let passed = cases.len() - failed;
    println!("{title}: {passed} of {} ({:.1}%)", cases.len(), 100.0 * passed as f64 / cases.len() as f64);
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn hex(value: &Value) -> Vec<u8> {
    let digits = value.as_str().unwrap_or_default();
    (0..digits.len() / 2).filter_map(|at| u8::from_str_radix(&digits[2 * at..][..2], 16).ok()).collect()
}

impl Case {
    fn new(files: &Path, recorded: Value) -> Self {
        let run = &recorded["expect"]["spirv"]["run"];
        let members = |key: &str| run[key].as_object().into_iter().flatten();
        let run = run.is_object().then(|| Run {
            groups: [0, 1, 2].map(|axis| run["groups"][axis].as_u64().unwrap_or(1) as u32),
            inputs: members("inputs").map(|(key, bytes)| (key.clone(), hex(bytes))).collect(),
            outputs: members("outputs").map(|(key, pair)| (key.clone(), (text(&pair[0]), hex(&pair[1])))).collect(),
        });
        let flags: Vec<String> = recorded["flags"].as_array().into_iter().flatten().map(text).collect();
        Self {
            id: text(&recorded["id"]),
            area: text(&recorded["area"]),
            path: files.join(text(&recorded["file"])),
            entry: EntryRequest { name: text(&recorded["entry"]), stage: Stage::from_name(&text(&recorded["stage"])) },
            options: options(files, flags.iter().cloned()),
            type_arguments: flags
                .windows(2)
                .filter(|pair| pair[0] == "-specialize")
                .map(|pair| pair[1].clone())
                .collect(),
            run,
            recorded,
        }
    }

    /// Whether the kit has this check, such as `valid`, for a target, such as `metal`.
    pub fn expects(&self, target: &str, check: &str) -> bool {
        !self.recorded["expect"][target][check].is_null()
    }

    /// What to give slangc in the kit's `files`, but for the target.
    pub fn arguments(&self) -> Vec<String> {
        let [file, entry, stage] = ["file", "entry", "stage"].map(|key| text(&self.recorded[key]));
        let flags = self.recorded["flags"].as_array().into_iter().flatten().map(text);
        [file, "-entry".into(), entry, "-stage".into(), stage].into_iter().chain(flags).collect()
    }

    /// With the layouts and forms that `slangc-rs` gives by default.
    pub fn as_on_command_line(mut self) -> Case {
        let options = &mut self.options;
        if options.buffer_layout == BufferLayout::Portable {
            options.buffer_layout = BufferLayout::Native;
        }
        options.advanced.follows_slangc = true;
        options.advanced.layout_is_for_vulkan = true;
        options.advanced.push_constants_as_uniforms = true;
        self
    }

    pub fn for_browser(&self) -> Case {
        let mut case = self.clone();
        case.options.wgsl_dialect = slang_compiler::WgslDialect::Browser;
        case
    }

    /// The code, and the module as it was bound.
    pub fn compile(&self, target: Target) -> Outcome<(Code, Module)> {
        Session::run(&self.options, |session| {
            let job = Job {
                entry_points: std::slice::from_ref(&self.entry),
                type_arguments: &self.type_arguments,
                reflect: true,
                ..Job::new(target)
            };
            let output = session.load(std::slice::from_ref(&self.path)).and_then(|unit| session.compile(&unit, &job));
            output.and_then(|output| Some((output.code?, output.reflection?.module))).ok_or_else(|| {
                let first = session.take_diagnostics().into_iter().find(|diagnostic| diagnostic.is_error());
                first.map_or(String::new(), |error| error.to_string())
            })
        })
    }
}

/// Flags that change neither the code nor the layout are passed over.
fn options(files: &Path, mut flags: impl Iterator<Item = String>) -> Options {
    let mut options = Options::default();
    while let Some(flag) = flags.next() {
        let mut value = || flags.next().unwrap_or_default();
        let advanced = &mut options.advanced;
        match flag.as_str() {
            "-matrix-layout-row-major" => options.matrix_layout = MatrixLayout::RowMajor,
            "-matrix-layout-column-major" => options.matrix_layout = MatrixLayout::ColumnMajor,
            "-fvk-use-dx-layout" => options.buffer_layout = BufferLayout::Direct3D,
            "-fvk-use-gl-layout" => advanced.std430_byte_buffers = true,
            "-conformance" => advanced.conformances.push(value().trim_matches('"').to_owned()),
            "-std" => advanced.language_version = LanguageVersion::from_name(&value()).unwrap_or_default(),
            "-msvc-style-bitfield-packing" => advanced.msvc_bit_fields = true,
            "-unscoped-enum" => advanced.unscoped_enums = true,
            "-zero-initialize" => advanced.zero_initialize = true,
            "-I" => options.include_dirs.push(files.join(value())),
            _ if flag.starts_with("-D") => {
                let definition = if flag == "-D" { value() } else { flag[2..].to_owned() };
                let (name, replacement) = definition.split_once('=').unwrap_or((&definition, ""));
                options.defines.push((name.to_owned(), replacement.to_owned()));
            }
            _ => {}
        }
    }
    options
}

impl Resource {
    fn key(&self) -> String {
        self.slot.map_or("push".to_owned(), |slot| format!("{}.{}.{}", slot.space, slot.index, self.element))
    }
}

impl Run {
    /// What the kit binds for a module that has Vulkan's slots.
    pub fn resources(&self, module: &Module) -> Vec<Resource> {
        let mut found = vec![self.buffer("$entry", module.entry_points[0].uniform_slot, 0)];
        found.extend(module.uniform_slot.map(|slot| self.buffer("$globals", Some(slot), 0)));
        for (id, global) in module.globals.iter() {
            if let Some(parameter) = &global.parameter {
                self.collect(module, global.name.as_str(), module.global_type(id), &parameter.placement, 1, &mut found);
            }
        }
        // The rest belong to descriptor heaps, which no parameter declares.
        for key in self.inputs.keys() {
            let numbers: Vec<u32> = key.split('.').filter_map(|number| number.parse().ok()).collect();
            if let [space, index, element] = numbers[..]
                && found.iter().all(|declared| declared.key() != *key)
            {
                found.push(self.buffer("$heap", Some(Slot { space, index }), element));
            }
        }
        found
    }

    fn buffer(&self, name: &str, slot: Option<Slot>, element: u32) -> Resource {
        let mut buffer = Resource { name: name.to_owned(), slot, element, image: None, bytes: Vec::new() };
        buffer.bytes = self.inputs.get(&buffer.key()).cloned().unwrap_or(vec![0; 256]);
        if slot.is_none() {
            buffer.bytes.resize(256, 0);
        }
        buffer
    }

    fn collect(&self, module: &Module, name: &str, ty: Type, at: &Placement, count: u32, found: &mut Vec<Resource>) {
        match module.types.kind(ty) {
            TypeKind::Array(element, length) => {
                let count = count * ir::layout::default_length(module, length).max(1);
                self.collect(module, name, element, at, count, found);
            }
            TypeKind::Buffer(buffer) => {
                for element in 0..count {
                    if at.slot.is_some() || buffer.kind == BufferKind::PushConstant {
                        found.push(self.buffer(name, at.slot, element));
                    }
                    found.extend(
                        at.second_slot.map(|slot| self.buffer(&format!("{name}.counter"), Some(slot), element)),
                    );
                }
                at.parts.iter().for_each(|part| self.collect(module, name, buffer.element, part, count, found));
            }
            TypeKind::Texture(texture) => found.extend((0..count).map(|element| {
                let (image, bytes) = patterned_image(module, texture, element);
                Resource { name: name.to_owned(), slot: at.slot, element, image: Some(image), bytes }
            })),
            TypeKind::Sampler { .. } => found.extend(
                (0..count).map(|element| Resource { bytes: Vec::new(), ..self.buffer(name, at.slot, element) }),
            ),
            _ => {
                for (field, part) in module.types.fields(ty).iter().zip(&at.parts) {
                    self.collect(module, &format!("{name}.{}", field.name), field.ty, part, count, found);
                }
            }
        }
    }

    /// Holds what a kernel left in `resources` to the record, with the kit's tolerances.
    pub fn compare(&self, resources: &[Resource]) -> Outcome {
        for (key, (kind, expected)) in &self.outputs {
            let buffer = resources.iter().find(|it| it.key() == *key).ok_or(format!("there is no buffer at {key}"))?;
            let size = match kind.as_str() {
                "f16" => 2,
                "f64" => 8,
                _ => 4,
            };
            for (index, (want, got)) in expected.chunks_exact(size).zip(buffer.bytes.chunks_exact(size)).enumerate() {
                if want != got && !is_close(kind, float(want), float(got)) {
                    let (name, value, wanted) = (&buffer.name, float(got), float(want));
                    return Err(format!("{name}[{index}] is {value:e} {got:02x?}, not {wanted:e} {want:02x?}"));
                }
            }
        }
        Ok(())
    }
}

/// Four texels a side, all different.
fn patterned_image(module: &Module, texture: ir::Texture, element: u32) -> (Image, Vec<u8>) {
    let size = match texture.shape {
        Shape::D1 | Shape::Buffer => [4, 1, 1],
        Shape::D3 => [4, 4, 4],
        _ => [4, 4, 1],
    };
    let layers = if texture.shape == Shape::Cube { 6 } else { 1 } * if texture.arrayed { 2 } else { 1 };
    let scalar = module.types.scalar_of(texture.texel).unwrap_or(ir::Scalar::F32);
    let channels = match texture.format.and_then(|format| format.known()).map_or("", |format| format.glsl_name()) {
        "r32f" | "r32i" | "r32ui" => 1,
        "rg32f" | "rg32i" | "rg32ui" => 2,
        _ => 4,
    };
    let value = |index: u32| {
        let number = index + 1 + 3 * element;
        if scalar.is_float() { (number as f32 / 16.0).to_le_bytes() } else { number.to_le_bytes() }
    };
    let count = size.iter().product::<u32>() * layers * channels;
    (Image { size, layers, channels }, (0..count).flat_map(value).collect())
}

fn float(bytes: &[u8]) -> f64 {
    match *bytes {
        [low, high] => half::f16::from_le_bytes([low, high]).into(),
        [a, b, c, d] => f32::from_le_bytes([a, b, c, d]).into(),
        _ => f64::from_le_bytes(bytes.try_into().unwrap_or_default()),
    }
}

fn is_close(kind: &str, want: f64, got: f64) -> bool {
    let within = |relative: f64, absolute: f64| {
        let error = (want - got).abs();
        error.is_finite() && error <= (relative * want.abs().max(got.abs())).max(absolute)
    };
    match kind {
        "int" => false,
        // Small integers read as tiny floats, and must be equal to the bit.
        "mixed" => (1e-20..1e20).contains(&want.abs()) && within(1e-5, 0.0),
        _ if want.is_nan() => got.is_nan(),
        "f16" => within(4e-3, 4e-4),
        _ => within(1e-4, 1e-5),
    }
}
