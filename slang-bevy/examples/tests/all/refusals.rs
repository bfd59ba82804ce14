//! What Bevy cannot run is an error in the build, at the line that asks for it.

use slang_build::internal::{Site, generate};
use slang_build::{Build, Diagnostic};

fn errors(build: &mut Build) -> Vec<Diagnostic> {
    let libraries = vec![concat!(env!("CARGO_MANIFEST_DIR"), "/../slang").into()];
    generate(build.bevy(), &Site { libraries, jobs: 1, ..Site::default() }).errors
}

/// The line that starts with `>` is the one to blame.
#[track_caller]
fn assert_refused(message: &str, lines: &[&str]) {
    let blamed = lines.iter().position(|line| line.starts_with('>')).unwrap() as u32 + 2;
    let source =
        lines.iter().fold(String::from("import bevy;"), |text, line| text + "\n" + line.trim_start_matches('>'));
    let errors = errors(Build::new().source("wrong.slang", source));
    let [error] = &errors[..] else { panic!("{errors:#?}") };
    assert!(error.message().contains(message), "{error}");
    assert_eq!(error.location().map(|(file, line, _)| (file, line)), Some(("wrong.slang", blamed)), "{error}");
}

const MATERIAL: &str = "struct M { float x; } [Material] ParameterBlock<M> m;";
const FRAGMENT: &str = r#"[shader("fragment")] float4 fragment() : SV_Target { return 1; }"#;
const VERTEX: &str = r#"[shader("vertex")] VertexOutput vertex(Vertex v) { return to_world(v); }"#;

#[test]
fn a_shader_has_one_marked_block() {
    assert_refused("needs a `ParameterBlock`", &[&format!(">{FRAGMENT}")]);
    assert_refused("one kind of material", &["struct M { float x; }", ">ParameterBlock<M> m;", FRAGMENT]);
    assert_refused("`loose` is not", &[MATERIAL, ">Texture2D loose;", FRAGMENT]);
    assert_refused("`second` is not", &[MATERIAL, ">ParameterBlock<M> second;", FRAGMENT]);
    assert_refused("must hold a struct", &[">[Material] ParameterBlock<float4> m;", FRAGMENT]);
    assert_refused(
        "Bevy chooses where",
        &["struct M { float x; }", ">[Material] [vk::binding(0, 3)] ParameterBlock<M> m;", FRAGMENT],
    );
}

#[test]
fn a_field_has_a_type_in_bevy() {
    for (message, field) in [
        ("no type for `half`", ">half x;"),
        ("`[Color]` is a `float3`", ">[Color] float2 x;"),
        ("an array cannot hold textures", ">Sampler2D x[2];"),
        ("structured buffers", ">ConstantBuffer<float4> x;"),
        ("holds structs, numbers", ">StructuredBuffer<float[2]> x;"),
    ] {
        assert_refused(message, &["struct M {", field, "} [Material] ParameterBlock<M> m;", FRAGMENT]);
    }
    assert_refused(
        "plain data and the screen",
        &["struct M {", ">Sampler2D x;", "} [FullscreenMaterial] ParameterBlock<M> m;", FRAGMENT],
    );
}

#[test]
fn the_stages_are_those_of_the_kind_of_material() {
    assert_refused("has no compute shader", &[MATERIAL, r#">[shader("compute")] void run() {}"#]);
    assert_refused(
        "has no vertex shader",
        &[&MATERIAL.replace("Material", "FullscreenMaterial"), &format!(">{VERTEX}")],
    );
    assert_refused("is one already", &[MATERIAL, FRAGMENT, &format!(">{}", FRAGMENT.replace("fragment()", "other()"))]);
    assert_refused("one `float4 : SV_Target`", &[MATERIAL, &format!(">{}", FRAGMENT.replace("float4", "float3"))]);
}

#[test]
fn an_input_has_something_that_gives_it() {
    let fragment = |message, input| {
        assert_refused(
            message,
            &[MATERIAL, r#"[shader("fragment")] float4 fragment("#, input, ") : SV_Target { return 1; }"],
        );
    };
    fragment("no vertex shader gives `HEIGHT`", ">float height : HEIGHT");
    fragment("must be a `float2`, as it is in Bevy", ">float3 uv : TEXCOORD0");
    fragment("Bevy chooses how `NORMAL` is interpolated", ">nointerpolation float3 normal : NORMAL");
    fragment("cannot read `SV_SampleIndex`", ">uint index : SV_SampleIndex");
    let vertex =
        [MATERIAL, r#"[shader("vertex")] float4 vertex("#, ">float3 position", ") : SV_Position { return 1; }"];
    assert_refused("needs a semantic", &vertex);
}

#[test]
fn a_function_is_called_only_where_bevy_binds_what_it_reads() {
    let call = |message, kind: &str, line| {
        let head = r#"[shader("fragment")] float4 fragment(VertexOutput input) : SV_Target {"#;
        assert_refused(message, &[&MATERIAL.replace("Material", kind), head, line, "}"]);
    };
    call("only to a `MaterialExtension`", "Material", ">return pbr_input_from_standard_material(input).frag_coord;");
    call("only to the fragment shader of a `Material`", "Material2d", ">return lights.count(input);");
    call("only to a `FullscreenMaterial`", "Material", ">return screen.Sample(input.uv);");
    call("only to a `Material`", "FullscreenMaterial", ">return globals.time;");
    let head = r#"[shader("vertex")] float4 vertex() : SV_Position {"#;
    assert_refused("only to the fragment shader", &[MATERIAL, head, ">return lights.ambient_color.xyzz;", "}"]);
}

#[test]
fn a_build_for_bevy_has_no_other_target() {
    assert!(errors(Build::new().targets([slang_build::Target::SpirV]))[0].message().contains("add a second `Build`"));
}
