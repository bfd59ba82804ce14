fn main() {
    slang_build::Build::new().export("shaders").compile();
}
