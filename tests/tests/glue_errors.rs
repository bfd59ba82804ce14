//! What the generated glue cannot describe is an error at the shader's line.

use slang_build::Build;
use slang_tests::Scratch;

#[test]
fn wgpu_refuses_an_array_of_constant_buffers() {
    let scratch = Scratch::default();
    let source = "RWStructuredBuffer<float4> result;\nConstantBuffer<float4> colors[2];
        [shader(\"compute\")] [numthreads(1, 1, 1)] void run() { result[0] = colors[1]; }";
    scratch.write("shaders/colors.slang", source);
    let errors = Build::new().dir("shaders").wgpu(31).generate(&scratch.0, None, false).errors;
    let said: Vec<_> = errors.iter().map(ToString::to_string).collect();
    assert!(matches!(&said[..], [only] if only.contains("colors.slang:2:") && only.contains("one buffer")), "{said:?}");
}
