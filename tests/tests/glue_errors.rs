//! What the generated glue cannot do is said at the shader's line.

use slang_build::internal::{Generated, Site, generate};
use slang_build::{Build, Pipeline, Stage};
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

const VERTEX: &str = "struct Out { float4 clip : SV_Position; float3 normal : NORMAL; float3 color : COLOR; }
[shader(\"vertex\")] Out place() { return {}; }
";

fn messages(files: &[(&str, &str)], build: &mut Build) -> Vec<String> {
    let scratch = Scratch::default();
    files.iter().for_each(|(name, text)| _ = scratch.write(name, text));
    generate(build, &Site { root: scratch.0.clone(), ..Site::default() }).messages().collect()
}

#[track_caller]
fn assert_says(messages: &[String], words: &[&str]) {
    assert!(matches!(messages, [only] if words.iter().all(|word| only.contains(word))), "{messages:#?}");
}

#[test]
fn a_fragment_shader_must_fit_some_vertex_shader_of_its_file() {
    let with_inputs = |inputs: &str| {
        let source = format!("{VERTEX}[shader(\"fragment\")] float4 paint({inputs}) : SV_Target {{ return 1; }}");
        messages(&[("mesh.slang", &source)], Build::new().file("mesh.slang").wgpu(31))
    };
    assert_eq!(with_inputs("Out all"), [""; 0]);
    assert_eq!(with_inputs("float3 facing : NORMAL"), [""; 0]);
    assert_eq!(with_inputs("[vk::location(1)] float3 tint : TINT"), [""; 0]);
    assert_says(&with_inputs("float3 color : COLOR"), &["mesh.slang:3:", "where `place` gives `normal`"]);
    assert_says(&with_inputs("float3 color"), &["where `place` gives `normal`"]);
    assert_says(&with_inputs("Out all, float2 uv"), &["at location 2, where `place` gives nothing"]);
    assert_says(&with_inputs("float2 normal"), &["as float2, where `place` gives `normal` as float3"]);
    assert_says(&with_inputs("nointerpolation float3 normal"), &["another interpolation"]);
}

#[test]
fn the_stages_of_a_named_pipeline_must_fit() {
    let others = "float4 paint(float3 color : COLOR) : SV_Target { return 1; }
        [shader(\"compute\")] [numthreads(1, 1, 1)] void count() {}";
    let of = |pipeline| messages(&[("a.slang", VERTEX), ("b.slang", others)], Build::new().pipeline(pipeline).ash());
    let (none, vertex) = (Pipeline::new("lit"), Pipeline::new("lit").stage("a.slang", "place"));
    assert_eq!(of(vertex.clone()), [""; 0]);
    assert_says(&of(vertex.clone().stage_as("b.slang", "paint", Stage::Fragment)), &["b.slang:1:", "gives `normal`"]);
    assert_says(&of(vertex.clone().stage("b.slang", "count")), &["cannot follow"]);
    assert_says(&of(vertex.stage("b.slang", "place")), &["there is no function `place`"]);
    assert_says(&of(none.clone().stage_as("b.slang", "paint", Stage::Fragment)), &["needs a stage before it"]);
    assert_says(&of(none), &["has no stages"]);
}

#[test]
fn two_stages_cannot_see_different_resources_at_one_binding() {
    let source = "[vk::binding(0)] ConstantBuffer<float4> corner;
        [vk::binding(0)] Texture2D picture;
        [shader(\"vertex\")] float4 place() : SV_Position { return corner; }
        [shader(\"fragment\")] float4 paint() : SV_Target { return picture.Load(0); }";
    let said = messages(&[("clash.slang", source)], Build::new().file("clash.slang").ash());
    assert_says(&said, &["clash.slang:2:", "`corner` and `picture` have one binding"]);
}

#[test]
fn an_old_wgpu_is_not_given_what_it_lacks() {
    let source = "struct V { float4 p : SV_Position; }
        [shader(\"mesh\")] [numthreads(1, 1, 1)] [outputtopology(\"triangle\")]
        void cover(out vertices V v[3], out indices uint3 i[1]) { SetMeshOutputCounts(0, 0); }";
    let with = |version| messages(&[("mesh.slang", source)], Build::new().file("mesh.slang").wgpu(version));
    assert_says(&with(27), &["mesh.slang:3:", "no mesh shaders before wgpu 28"]);
    assert_says(&with(26), &["wgpu 27 to 31"]);
    assert_eq!(with(28), [""; 0]);
}
