//! The whole compiler must not panic or hang, and its IR must be valid after every pass.
#![no_main]

use slang_compiler::{Options, Target};

const TARGETS: [Target; 6] = [Target::SpirV, Target::Wgsl, Target::Msl, Target::Hlsl, Target::Glsl, Target::Cpp];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // These would read files that are no part of the input.
    if ["include", "import"].iter().any(|word| String::from_utf8_lossy(input).contains(word)) {
        return;
    }
    let path = std::env::temp_dir().join(format!("slang-fuzz-{}.slang", std::process::id()));
    std::fs::write(&path, input).expect("a scratch file");
    let mut options = Options::default();
    options.advanced.validate_ir = true;
    if let Err(error) = slang_compiler::compile(&path, TARGETS[input.len() % TARGETS.len()], &options) {
        assert!(error.diagnostics().iter().all(|found| !found.message().starts_with("invalid IR")), "{error}");
    }
});
