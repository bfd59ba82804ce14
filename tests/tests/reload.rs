//! Hot reload hands over new code only while the interface stays the same.

use std::time::Duration;

use slang_compiler::{Options, ReloadError, Target, Watcher};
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
