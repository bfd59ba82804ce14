//! Builds the test shaders in several ways, each into a file of its own.

mod random_structs;

use std::path::PathBuf;

use slang_build::{Build, MatrixLayout, Pipeline, Target, Variant};

fn main() {
    let all = [Target::SpirV, Target::Wgsl, Target::Msl, Target::Hlsl, Target::Glsl];
    let variants = [
        Variant::new("default"),
        Variant::new("doubled").constant("FACTOR", 2),
        Variant::new("offset").define("OFFSET", "100").constant("FACTOR", 3),
    ];
    Build::new()
        .dir("shaders/portable")
        .variants("shaders/scaled.slang", variants)
        .targets(all)
        .wgpu(31)
        .ash()
        .metal()
        .bytemuck()
        .hot_reload()
        .compile();
    Build::new()
        .file("shaders/portable/padded.slang")
        .targets(all)
        .native_layouts()
        .glam()
        .output("native.rs")
        .compile();
    Build::new()
        .file("shaders/portable/padded.slang")
        .matrix_layout(MatrixLayout::RowMajor)
        .scalar_layout()
        .derive("PartialOrd")
        .output("scalar.rs")
        .compile();
    Build::new().file("shaders/portable/sprites.slang").targets([Target::GlslEs]).output("webgl.rs").compile();
    Build::new().file("shaders/linked_list.slang").targets([Target::SpirV]).ash().output("pointers.rs").compile();
    Build::new().file("shaders/arguments.slang").targets([Target::Msl]).metal().output("metal.rs").compile();
    Build::new().dir("shaders/cpu").targets([Target::Cpu]).glam().output("cpu.rs").compile();
    Build::new()
        .dir("shaders/bindless")
        .targets([Target::Cpu])
        .wgpu(31)
        .ash()
        .hot_reload()
        .output("bindless.rs")
        .compile();
    Build::new().file("shaders/quads.slang").wgpu(31).output("meshes.rs").compile();
    Build::new().file("shaders/edited.slang").wgpu(31).ash().hot_reload().output("edited.rs").compile();
    let filled = Pipeline::new("filled").stage("shaders/stages/apart/corner.slang", "main");
    let filled = filled.stage("shaders/stages/apart/fill.slang", "main");
    let trimmed = Pipeline::new("trimmed").stage("shaders/stages/pushed.slang", "place");
    let trimmed = trimmed.stage("shaders/stages/glow.slang", "shade").trim_shared_blocks();
    Build::new().dir("shaders/stages").pipeline(filled).pipeline(trimmed).wgpu(31).ash().output("stages.rs").compile();
    Build::new().dir("shaders/buffers").targets([Target::Cpu]).wgpu(31).ash().output("buffers.rs").compile();
    Build::new().dir("shaders/heaps").wgpu(31).output("heaps.rs").compile();
    random_structs::build(&PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it")));
}
