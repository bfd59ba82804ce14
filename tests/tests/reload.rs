//! Hot reload hands over new code only while the interface stays the same.

use std::time::Duration;

use slang_compiler::{BuiltShader, Compiler, NoFiles, Options, ReloadError, Target, Watcher};
use slang_tests::Scratch;

#[test]
fn edits_are_taken_or_refused_with_the_reason() {
    let scratch = Scratch::default();
    let library = |fields: &str, value: &str| {
        format!("struct Params {{ {fields} }}\nfloat compute(Params params) {{ return {value}; }}")
    };
    scratch.write("library.slang", library("float gain;", "params.gain"));
    let source = "import library; ConstantBuffer<Params> params; RWStructuredBuffer<float> result;
        [shader(\"compute\")] [numthreads(1, 1, 1)] void run() { result[0] = compute(params); }";
    let mut watcher = Watcher::new(scratch.write("main.slang", source), Target::Wgsl, Options::default()).unwrap();
    assert!(watcher.poll().is_none());
    let mut save = |fields, value| {
        // As editors do it.
        std::fs::rename(scratch.write("draft", library(fields, value)), scratch.0.join("library.slang")).unwrap();
        watcher.wait(Duration::from_secs(30)).expect("the change is noticed")
    };

    assert!(save("float gain;", "params.gain * 42").unwrap().code().as_text().unwrap().contains("42"));
    assert!(matches!(save("float gain;", "params.gian"), Err(ReloadError::Compile(_))));
    let Err(ReloadError::InterfaceChanged(changes)) = save("float2 bias; float gain;", "params.gain") else {
        panic!("a field has moved")
    };
    assert!(changes.contains(&"`params.gain` has moved from byte 0 to 8".into()), "{changes:?}");
    // The layout made for the old code still fits code that uses less.
    assert!(save("float gain;", "7").is_ok());
}

#[test]
fn an_edit_may_not_change_what_was_inferred_of_a_texture() {
    let scratch = Scratch::default();
    let shader = |value: &str| {
        format!(
            "Texture2D<float> shadow, heights; SamplerComparisonState compare; SamplerState plain;
            [shader(\"fragment\")] float4 shade(float2 uv) : SV_Target {{ return {value}; }}"
        )
    };
    let first = shader("shadow.SampleCmp(compare, uv, 0.5) + heights.Load(0) + shadow.SampleLevel(plain, uv, 0)");
    let mut watcher = Watcher::new(scratch.write("main.slang", first), Target::Wgsl, Options::default()).unwrap();
    let mut refusal = |value| {
        std::fs::rename(scratch.write("draft", shader(value)), scratch.0.join("main.slang")).unwrap();
        match watcher.wait(Duration::from_secs(30)).expect("the change is noticed") {
            Err(ReloadError::InterfaceChanged(changes)) => changes,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(refusal("shadow.Load(0)"), ["`shadow` is no longer used in comparisons, which its layout is for"]);
    assert_eq!(
        refusal("heights.Sample(plain, uv)"),
        ["a sampler reads `heights`, which its layout has as unfilterable"]
    );
}

/// Why a program that was built from `source` cannot take it with `old` replaced by `new`.
fn reasons(target: Target, source: &str, [old, new]: [&str; 2]) -> String {
    assert!(source.contains(old), "{old}");
    let [before, after] = [source.to_owned(), source.replace(old, new)].map(|text| {
        let mut compiler = Compiler::with_files(Options::default(), NoFiles);
        compiler.add_source("main.slang", text);
        compiler.compile("main.slang", target).unwrap()
    });
    let built = BuiltShader::new("main.slang", Options::default()).with_constants();
    built.admits(before.reflection(), after.reflection()).err().map(|why| why.to_string()).unwrap_or_default()
}

#[test]
fn what_the_rust_has_compiled_in_may_not_change() {
    let source = r#"enum Mode { Off, On } static const int LIGHTS = 4; ConstantBuffer<Mode> mode;
        [vk::constant_id(0)] const float gain = 1.0;
        [shader("vertex")] float4 place([rust::format("unorm8x4")] float4 corner) : SV_Position { return corner; }
        [shader("fragment")] float4 paint() : SV_Target { return mode == Mode.On ? gain : LIGHTS; }"#;
    for (edit, reason) in [
        (["Off, On", "On, Off"], "`Mode.On` has changed from 1 to 0"),
        (["LIGHTS = 4", "LIGHTS = 5"], "`LIGHTS` has changed"),
        (["? gain", "? 1.0"], "the program sets `gain`, which the code no longer uses"),
        (["gain = 1.0", "gain = 2.0"], "the default of `gain` has changed"),
        (["unorm8x4", "snorm8x4"], "attributes of `place.corner` have changed"),
    ] {
        let said = reasons(Target::Wgsl, source, edit);
        assert!(said.contains(reason), "{edit:?}: {said}");
    }
    assert_eq!(reasons(Target::Wgsl, source, ["Off, On", "Off, On, Dimmed"]), "");
    // Vulkan passes over a value for a constant that the code lacks.
    assert_eq!(reasons(Target::SpirV, source, ["? gain", "? 1.0"]), "");
}

#[test]
fn a_layout_is_compared_wherever_it_is() {
    let source = "struct Node { float mass; float charge; } struct Light { float near; float far; }
        struct Camera { float4x4 view; uint low : 4; uint high : 4; DescriptorHandle<StructuredBuffer<Light>> lights; }
        ConstantBuffer<Camera> camera; SamplerState picker; StructuredBuffer<float3> places;
        [shader(\"compute\")] void run(uniform Node* node) {
            node.mass = camera.view[0][1] + camera.low + camera.lights[0].near + places[1].x;
        }";
    for (edit, reason) in [
        (["float mass; float charge;", "float charge; float mass;"], ".mass` has moved from byte 0 to 4"),
        (["float near; float far;", "float far; float near;"], "`camera.lights.near` has moved"),
        (["uint low : 4; uint high : 4;", "uint high : 4; uint low : 4;"], "the bit field `low`"),
        (["float4x4 view", "row_major float4x4 view"], "the layout or format of `camera.view` has changed"),
        (["SamplerState", "SamplerComparisonState"], "`picker` has changed"),
        (["<float3>", "<float3, ScalarDataLayout>"], "were 16 bytes apart, and are 12"),
        (["places[1].x", "float(sqrt(double(places[1].x)))"], "which the device may have been opened without"),
    ] {
        let said = reasons(Target::SpirV, source, edit);
        assert!(said.contains(reason), "{edit:?}: {said}");
    }
}
