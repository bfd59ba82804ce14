use slang_build::{Build, Target};

fn main() {
    Build::new().dir("shaders").targets([Target::SpirV, Target::Wgsl, Target::Cpu]).wgpu(31).glam().compile();
}
