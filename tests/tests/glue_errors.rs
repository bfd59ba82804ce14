//! What the generated glue cannot do is said at the shader's line.

use slang_build::Build;
use slang_build::internal::{Generated, Site, generate};
use slang_tests::Scratch;

fn with_wgpu(parameters: &str, value: &str) -> Generated {
    let scratch = Scratch::default();
    let source = format!(
        "RWStructuredBuffer<float4> result;\n{parameters}
        [shader(\"compute\")] [numthreads(1, 1, 1)] void run() {{ result[0] = {value}; }}"
    );
    scratch.write("colors.slang", source);
    generate(Build::new().file("colors.slang").wgpu(31), &Site { root: scratch.0.clone(), ..Site::default() })
}

#[test]
fn wgpu_cannot_mix_an_array_with_a_uniform_buffer() {
    let warnings = with_wgpu("Texture2D pictures[2]; uniform int chosen;", "pictures[chosen].Load(0)").warnings;
    let is_right =
        |warning: &str| warning.contains("colors.slang:2:") && warning.contains("`ParameterBlock` of its own");
    assert!(matches!(&warnings[..], [only] if is_right(only)), "{warnings:?}");
}

#[test]
fn overlapping_fields_have_no_mirror() {
    let overlapping = "struct S { float4 a; [vk::offset(4)] float b; } ConstantBuffer<S> s;";
    let messages: Vec<_> = with_wgpu(overlapping, "s.a * s.b").messages().collect();
    assert!(!messages.is_empty() && messages.iter().all(|it| it.contains("colors.slang:2:")), "{messages:?}");
}

#[test]
fn wgpu_has_no_wide_integer_attributes() {
    let vertex = "[shader(\"vertex\")] float4 place(uint64_t id) : SV_Position { return 0; }";
    let messages: Vec<_> = with_wgpu(vertex, "0").messages().collect();
    assert!(
        matches!(&messages[..], [only] if only.contains("colors.slang:2:") && only.contains("64-bit")),
        "{messages:?}"
    );
}

#[test]
fn two_stages_cannot_read_different_push_constants_from_the_same_bytes() {
    let messages = |placement: &str| {
        let stages = format!(
            "struct Near {{ float4 at; }} struct Far {{ {placement} float4 tint; }} \
             [vk::push_constant] ConstantBuffer<Near> near; [vk::push_constant] ConstantBuffer<Far> far;
             [shader(\"vertex\")] float4 place() : SV_Position {{ return near.at; }}
             [shader(\"fragment\")] float4 paint() : SV_Target {{ return far.tint; }}"
        );
        with_wgpu(&stages, "0").messages().collect::<Vec<_>>()
    };
    let overlapping = messages("");
    assert!(matches!(&overlapping[..], [only] if only.contains("`[vk::offset(16)]`")), "{overlapping:?}");
    assert_eq!(messages("[vk::offset(16)]"), [""; 0]);
}
