fn main() {
    slang_build::Build::new().dir("shaders").targets([slang_build::Target::Msl]).objc2_metal().compile();
}
