use slang_build::{Build, Variant};

fn main() {
    slang_build::Build::new().dir("assets/shaders").bevy().compile();

    let patterns = ["Checks", "Dots"].map(|pattern| Variant::new(pattern).type_argument(pattern));
    Build::new().variants("assets/generic/printed.slang", patterns).bevy().output("generic.rs").compile();

    let fills = ["Flat", "Gradient"].map(|fill| Variant::new(fill).define("FILL", fill));
    let mut probes = Build::new();
    probes.dir("tests/shaders").variants("tests/shaders/filled.slang", fills).bevy().output("probes.rs").compile();
}
