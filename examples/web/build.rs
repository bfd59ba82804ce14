fn main() {
    slang_build::Build::new().dir("shaders").targets([slang_build::Target::Wgsl]).wgpu(31).compile();
}
