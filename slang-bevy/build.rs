fn main() {
    slang_build::Build::new().export("slang").compile();
}
