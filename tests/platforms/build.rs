use slang_build::{Build, Target};

fn main() {
    Build::new().dir("shaders").targets([Target::Hlsl]).objc2_metal().compile();
}
