//! The crates are type-checked for other systems, and on Windows give the bytes that they give here.

use std::path::{Path, PathBuf};
use std::process::Command;

use slang_tests::Scratch;
use slang_tests::tools::{self, call};

const WINDOWS: &str = "x86_64-pc-windows-gnu";

const SOURCES: [(&str, &str); 5] = [
    ("shaders/lib/light.slang", "public struct Light { public float3 colour; public Texture2D mask; }"),
    ("shaders/lib/taps.h", "#ifndef TAPS\r\n#define TAPS 5\r\n#endif\r\n"),
    (
        "shaders/effects/blur/wide.slang",
        "import lib.light;\n#include \"../../lib/taps.h\"
        ParameterBlock<Light> light; RWStructuredBuffer<float3> sums;
        [shader(\"compute\")] [numthreads(TAPS, 1, 1)] void run() { sums[0] = light.colour * exp(0.3 * TAPS); }",
    ),
    (
        "shaders/effects/Glow.slang",
        "import \"lib/light.slang\";\nParameterBlock<Light> light;
        [shader(\"fragment\")] float4 paint() : SV_Target { return light.mask[uint2(0)]; }",
    ),
    ("shaders/plain.slang", "[shader(\"vertex\")] float4 place(float4 at) : SV_Position { return at; }"),
];

fn cross_cargo(target: &str, command: &str, packages: &[&str]) {
    let packages = packages.iter().flat_map(|&package| ["-p", package]);
    let said = call(Command::new("cross-cargo").args([target, command]).args(packages)).unwrap();
    assert!(!said.contains("warning"), "{said}");
}

#[test]
fn the_crates_and_the_glue_check_for_other_systems() {
    let programs = ["slangc-rs", "slangd-rs", "slang-build", "slang-macros"];
    cross_cargo("x86_64-pc-windows-msvc", "check", &programs);
    cross_cargo("aarch64-apple-darwin", "check", &[&programs[..], &["metal", "slang-platform-tests"]].concat());
    cross_cargo("wasm32-unknown-unknown", "check", &["slang-compiler"]);
}

/// What a program writes to `out/FILE`, in a new copy of the sources.
fn output_of(command: &mut Command, file: &str) -> Vec<u8> {
    let scratch = Scratch::default();
    for (name, text) in SOURCES.into_iter().chain([("out/.keep", "")]) {
        scratch.write(name, text);
    }
    call(command.current_dir(&scratch.0).env("OUT_DIR", "out").env("CARGO_MANIFEST_DIR", ".")).unwrap();
    std::fs::read(scratch.0.join("out").join(file)).unwrap()
}

fn under_wine(program: &str) -> Command {
    let mut command = Command::new("wine");
    command.arg(tools::folder().join("target").join(WINDOWS).join("debug").join(program).with_extension("exe"));
    command
}

#[test]
fn windows_gives_the_same_bytes() {
    cross_cargo(WINDOWS, "build", &["slangc-rs", "slang-host-tests"]);
    let script = PathBuf::from(env!("CARGO_BIN_EXE_slang-host-tests"));
    let rust = [Command::new(&script), under_wine("slang-host-tests")].map(|mut it| output_of(&mut it, "shaders.rs"));
    let [here, there] = rust.map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(here.contains("blur"));
    here.lines().zip(there.lines()).for_each(|(here, there)| assert_eq!(here, there));
    assert_eq!(here.len(), there.len());

    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    // All targets, so that features are chosen as they were for this test and nothing is built twice.
    call(Command::new(env!("CARGO")).current_dir(root).args(["build", "--workspace", "--all-targets"])).unwrap();
    for target in ["spirv", "wgsl", "metal", "hlsl", "glsl", "cpp"] {
        let compile = |mut command: Command, file: &str| {
            output_of(command.args([file, "-I", "shaders", "-target", target, "-o", "out/code"]), "code")
        };
        let here = compile(Command::new(script.with_file_name("slangc-rs")), "shaders/effects/blur/wide.slang");
        assert!(here == compile(under_wine("slangc-rs"), r"shaders\effects\blur\wide.slang"), "{target}");
    }
}
