//! The `naga` feature of slang-build.

use slang_build::internal::{Site, generate};
use slang_build::{Build, Target};
use slang_tests::Scratch;

const SHADE: &str = "RWStructuredBuffer<float> results;
float twice(float value) { return value + value; }
[shader(\"fragment\")] float4 run(float shade : SHADE) : SV_Target { return twice(shade); }";

/// The generated Rust, or the errors.
fn build(name: &str, source: &str, target: Target) -> Result<String, String> {
    let scratch = Scratch::default();
    scratch.write(name, source);
    let generated =
        generate(Build::new().file(name).targets([target]), &Site { root: scratch.0.clone(), ..Site::default() });
    if generated.errors.is_empty() {
        Ok(generated.code)
    } else {
        Err(generated.errors.iter().map(ToString::to_string).collect())
    }
}

#[test]
fn reports_at_the_line_of_the_statement() {
    let source = "RWStructuredBuffer<float> results;
float wrong(float value)
{
    __intrinsic_asm \"dot($0, 1u)\";
}
[shader(\"compute\")] [numthreads(1, 1, 1)] void run() { results[0] = wrong(results[0]); }";
    let errors = build("refused.slang", source, Target::Wgsl).unwrap_err();
    assert!(errors.contains("naga refuses this") && errors.contains("refused.slang:4:"), "{errors}");
}

#[test]
fn gives_glsl_es_or_says_what_that_lacks() {
    let code = build("webgl.slang", SHADE, Target::GlslEs).unwrap();
    assert!(code.contains("#version 300 es"), "{code}");
    let errors = build("storage.slang", &SHADE.replace("twice(shade)", "results[0]"), Target::GlslEs).unwrap_err();
    assert!(errors.contains("GLSL ES 3.00 cannot express this") && errors.contains("storage.slang:3:"), "{errors}");
}
