//! A build script as a program, so that it can be run under Wine.

use slang_build::{Build, Target, Variant};

fn main() {
    Build::new()
        .dir("shaders")
        .variants("shaders/effects/blur/wide.slang", [Variant::new("fast").define("TAPS", "2")])
        .targets([Target::SpirV, Target::Wgsl, Target::Msl, Target::Hlsl, Target::Glsl])
        .wgpu(31)
        .ash()
        .objc2_metal()
        .compile();
}
