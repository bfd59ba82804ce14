//! Whatever edit hot reload admits makes valid pipelines with the old layouts, and reads the old bytes rightly.
//!
//! `EDIT_SEEDS=0..5000` tries other seeds.

use example_support::webgpu::{COLOR_FORMAT, Gpu, depth_test};
use slang_binding_tests::edited::edited::{self as shader, Constants, Corner, Inner, Item, Mode, Params};
use slang_binding_tests::edited::support::{ArrayBuffer, DrawState, UniformBuffer};
use slang_compiler::reflect::Reflection;
use slang_compiler::{Compiler, NoFiles, ReloadError, Shader, Target};
use slang_tests::Random;
use slang_tests::dispatch::{check_validation_layer, vulkan};

const SOURCE: &str = include_str!("../shaders/edited.slang");
const CONSTANTS: Constants = Constants { scale: 24.0, shift: 25.0 };
const NAMES: [&str; 14] = [
    "gain", "tint", "mode", "Slow", "Mode", "low", "mass", "Item", "shade", "red", "scale", "params", "items",
    "picture",
];
const REPLACEMENTS: [(&str, &str); 16] = [
    ("float gain;", "int gain;"),
    ("int count;", "uint count;"),
    ("float3 tint;", "float4 tint;"),
    ("float2x2 turn;", "row_major float2x2 turn;"),
    ("float last;", "float last; float4 more[4];"),
    ("low : 4", "low : 3"),
    ("float charge;", "float charge; float spin;"),
    ("Slow,", "Slow = 5,"),
    ("enum Mode", "enum Mode : uint"),
    ("float2 shade;", "float3 shade;"),
    ("float red :", "nointerpolation float red :"),
    ("float green : GREEN;", "float green : GREEN; float4 spare : SPARE;"),
    ("constant_id(1)", "constant_id(2)"),
    ("StructuredBuffer<Item> items;", "RWStructuredBuffer<Item> items;"),
    ("Texture2D picture;", "Texture2D<int4> picture;"),
    ("void run()", "void walk()"),
];

/// The shader's lines, and whether the edits so far are all of kinds that no program could mind.
struct Draft {
    lines: Vec<String>,
    is_harmless: bool,
}

fn is_declaration(line: &str) -> bool {
    let is_statement = ["results[", "passed", "color", "return", "//"].iter().any(|word| line.contains(word));
    line.ends_with([';', ',']) && !is_statement
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_inclusive(|letter: char| !letter.is_alphanumeric()).flat_map(|part| {
        <[_; 2]>::from(part.split_at(part.trim_end_matches(|letter: char| !letter.is_alphanumeric()).len()))
    })
}

impl Draft {
    /// Renaming goes with no edit that moves things, since a name is all that says which field is which.
    fn random(random: &mut Random) -> Self {
        let mut draft = Self { lines: SOURCE.lines().map(Into::into).collect(), is_harmless: true };
        let renames = random.below(3) == 0;
        for _ in 0..=random.below(3) {
            match random.below(6) {
                0 | 1 => draft.change_a_body(random),
                _ if renames => draft.rename(NAMES[random.below(NAMES.len())]),
                kind => draft.change_a_declaration(random, kind),
            }
        }
        draft
    }

    fn pick(&self, random: &mut Random, is_wanted: impl Fn(&str) -> bool) -> usize {
        *random.pick(&Vec::from_iter((0..self.lines.len()).filter(|&index| is_wanted(&self.lines[index]))))
    }

    fn change_a_body(&mut self, random: &mut Random) {
        let index = self.pick(random, |line| line.starts_with("//+") || line.starts_with("    results["));
        // WebGPU refuses a value for a constant that the code has lost.
        self.is_harmless &= self.lines[index].starts_with(' ') && !self.lines[index].contains("[10]");
        self.lines[index] = self.lines[index].strip_prefix("//+").map_or(String::new(), |line| format!("   {line}"));
    }

    fn rename(&mut self, name: &str) {
        let renamed = format!("{name}2");
        for line in &mut self.lines {
            *line = words(line).map(|word| if word == name { &renamed } else { word }).collect();
        }
    }

    fn change_a_declaration(&mut self, random: &mut Random, kind: usize) {
        self.is_harmless = false;
        let index = self.pick(random, is_declaration);
        match kind {
            2 if is_declaration(&self.lines[index + 1]) => self.lines.swap(index, index + 1),
            2 | 3 => {
                let added = match &self.lines[index] {
                    line if line.ends_with(',') => "Added",
                    line if line.starts_with(' ') => "float added",
                    _ => "Texture2D added",
                };
                let end = self.lines[index].chars().next_back().unwrap();
                self.lines.insert(index + random.below(2), format!("    {added}{index}{end}"));
            }
            4 => {
                let line = self.lines.remove(index);
                let name = line.split([':', '=', ';', ',']).rfind(|part| part.trim().contains(' ')).unwrap_or(&line);
                let name = name.split_whitespace().next_back().unwrap().trim_end_matches(',');
                self.lines.retain(|other| !(other.contains("results[") && words(other).any(|word| word == name)));
            }
            _ => {
                let (old, new) = random.pick(&REPLACEMENTS);
                self.lines.iter_mut().for_each(|line| *line = line.replace(old, new));
            }
        }
    }

    /// `None` unless it compiles, and a program that was built for `built` can take it.
    fn admitted(&self, built: &Reflection) -> Option<Shader> {
        let (host, text) = (shader::built(), self.lines.join("\n"));
        let mut compiler = Compiler::with_files(host.options().clone(), NoFiles);
        compiler.add_source("edited.slang", text.as_str());
        let compiled = compiler.compile("edited.slang", built.target).map_err(ReloadError::Compile);
        let verdict = compiled.and_then(|new| host.admits(built, new.reflection()).map(|()| new));
        verdict.inspect_err(|why| assert!(!self.is_harmless, "{why}\n{text}")).ok()
    }

    /// The place and the right value of each result.
    fn expectations(&self) -> impl Iterator<Item = (usize, f32)> {
        self.lines.iter().filter(|line| line.starts_with(' ')).filter_map(|line| {
            let (place, rest) = line.split_once("results[")?.1.split_once(']')?;
            Some((place.parse().unwrap(), rest.split_once("// ")?.1.parse().unwrap()))
        })
    }
}

/// Runs new code as the program that was built would. Gives the results of the kernel, and a pixel.
fn run_on_wgpu(gpu: &Gpu, wgsl: &str) -> (Vec<f32>, [u8; 4]) {
    let device = &gpu.device;
    let params = Params {
        gain: 2.5,
        bias: 3.5,
        count: 4,
        mode: Mode::Slow,
        tint: [6.0, 7.0, 8.0],
        turn: [[9.0, 10.0], [11.0, 12.0]],
        inner: Inner { offset: [13.0, 14.0], bits1: 6 | 9 << 4 },
        last: 15.0,
    };
    let items = [16.0, 18.0].map(|mass| Item { mass, charge: mass + 1.0 });
    let results = ArrayBuffer::zeroed(device, 20);
    let resources = shader::RunResources {
        params: &UniformBuffer::new(device, params),
        results: &results,
        items: &ArrayBuffer::new(device, items),
        picture: &gpu.texture([1, 1], &[0, 255, 0, 255]),
    };
    gpu.compute(|pass| {
        pass.set_pipeline(&shader::run::PIPELINE.with_wgsl(wgsl).with_constants(CONSTANTS).create(device));
        shader::run::set_globals(pass, &shader::RunGroup::new(device, resources));
        shader::run::dispatch(pass, [1, 1, 1]);
    });

    let state = DrawState { depth_stencil: Some(depth_test()), ..DrawState::default() };
    let pipeline = shader::paint::PIPELINE.with_wgsl(wgsl).with_constants(CONSTANTS).create(
        device,
        [Some(COLOR_FORMAT.into())],
        state,
    );
    let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|position| Corner { position, shade: [1.0, 0.0] });
    let pixels = gpu.render([64, 1], |pass| {
        pass.set_pipeline(&pipeline);
        shader::place::set_vertex_buffers(pass, &ArrayBuffer::new(device, corners));
        pass.draw(0..3, 0..1);
    });
    (results.read(device, &gpu.queue).unwrap(), pixels.as_chunks().0[0])
}

/// Has `check` judge each draft that is admitted, of which there must be some but not all.
fn for_each_admitted(target: Target, check: impl Fn(&Draft, &Shader)) {
    let seeds = std::env::var("EDIT_SEEDS").unwrap_or("0..300".into());
    let [first, end] = <[&str; 2]>::from(seeds.split_once("..").unwrap()).map(|seed| seed.parse().unwrap());
    let built = shader::built().reflection(target).unwrap();
    let mut admitted = 0;
    for seed in first..end {
        let draft = Draft::random(&mut Random(seed));
        if let Some(new) = draft.admitted(&built) {
            let changed: Vec<_> = draft.lines.iter().filter(|line| !SOURCE.lines().any(|old| old == *line)).collect();
            println!("seed {seed} is admitted: {changed:?}");
            check(&draft, &new);
            admitted += 1;
        }
    }
    println!("{admitted} of {} are admitted", end - first);
    assert!((end - first) / 5 < admitted && admitted < (end - first) * 4 / 5);
}

#[test]
fn wgpu_takes_what_is_admitted_and_gives_the_same_results() {
    // With no more than the glue asks for. Any validation error is a panic.
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let wanted = wgpu::DeviceDescriptor {
        required_features: shader::FEATURES,
        required_limits: shader::LIMITS,
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
    let gpu = Gpu { device, queue };
    for_each_admitted(Target::Wgsl, |draft, new| {
        let (results, pixel) = run_on_wgpu(&gpu, new.code().as_text().unwrap());
        draft.expectations().for_each(|(place, right)| assert_eq!(results[place], right, "result {place}"));
        assert_eq!(pixel, [255, 0, 0, 255]);
    });
}

#[test]
fn vulkan_takes_what_is_admitted() {
    let device = &vulkan().device;
    for_each_admitted(Target::SpirV, |_, new| {
        let info = shader::run::VULKAN_PIPELINE.with_spirv(new.code().as_spirv().unwrap()).with_constants(CONSTANTS);
        // SAFETY: the layer checks the code against the layout, and nothing has used the pipeline.
        unsafe { info.create(device).unwrap().destroy(device) };
        check_validation_layer().unwrap();
    });
}
