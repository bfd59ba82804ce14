fn main() {
    slang_build::Build::new().dir("shaders").wgpu(30).compile();
}
