//! WGSL that is one part of a WESL program.

use slang_compiler::{Blame, Compiler, Error, NoFiles, Options, Severity, Shader, Target};

const SOURCE: &str = r#"
[wesl::import("engine::lighting::Surface")] struct Surface { float3 N; float4 color; }
[wesl::import("engine::lighting::light")] float4 light(Surface surface);
[wesl::import("engine::fog::light")] float4 fog(float4 color) { return color; }
ParameterBlock<float4> tint;

[shader("fragment")]
float4 paint(float2 unused : TEXCOORD0, float3 normal : NORMAL, bool front : SV_IsFrontFace) : SV_Target {
    Surface surface = { normal, tint };
    if (!front) surface.N = -normal;
    return fog(light(surface));
}
"#;

fn compile(source: &str, target: Target, for_linking: bool) -> Result<Shader, Error> {
    let mut options = Options::default();
    options.advanced.wgsl_for_linking = for_linking;
    #[cfg(feature = "unstable")]
    {
        options.advanced.validate_ir = true;
    }
    let mut compiler = Compiler::with_files(options, NoFiles);
    compiler.add_source("paint.slang", source);
    compiler.compile("paint.slang", target)
}

#[test]
fn imported_declarations_are_named_and_not_defined() {
    let shader = compile(SOURCE, Target::Wgsl, false).unwrap();
    let code = shader.code().as_text().unwrap();
    let imports: Vec<_> = code.lines().take_while(|line| line.starts_with("import ")).collect();
    assert_eq!(
        imports,
        [
            "import engine::lighting::Surface as Surface;",
            "import engine::lighting::light as light;",
            "import engine::fog::light as light_1;"
        ]
    );
    assert!(code.contains("= light_1(") && code.contains("surface.N = ") && code.contains("@fragment"), "{code}");
    assert!(!code.contains("struct Surface"), "{code}");

    let (path, call) = &shader.reflection().entry_points[0].imports[0];
    assert_eq!(path.to_string(), "engine::lighting::light");
    let report = shader.report(Severity::Error, Blame::Place(*call), "here").unwrap();
    assert_eq!(report.location().unwrap().1, 11);
}

#[test]
fn another_target_uses_the_body() {
    let error = compile(SOURCE, Target::SpirV, false).unwrap_err();
    assert!(error.to_string().contains("`light`") && !error.to_string().contains("`fog`"), "{error}");
    let defined = SOURCE.replace("light(Surface surface);", "light(Surface surface) { return surface.color; }");
    assert_eq!(compile(&defined, Target::SpirV, false).unwrap().reflection().entry_points[0].imports, []);
}

#[test]
fn a_stage_for_linking_is_a_function_of_all_its_inputs() {
    let shader = compile(SOURCE, Target::Wgsl, true).unwrap();
    let code = shader.code().as_text().unwrap();
    assert!(code.contains("fn paint(unused: vec2<f32>, normal: vec3<f32>, front: bool) -> paint_Output"), "{code}");
    assert!(code.contains("output0: vec4<f32>") && !code.contains("@fragment"), "{code}");
    assert!(code.contains("@group(first__group + 0) @binding(first__binding + 0) var<uniform> tint"), "{code}");
}

#[test]
fn a_path_is_checked() {
    let error = compile(&SOURCE.replace("engine::fog::light", "fog; fn"), Target::Wgsl, false).unwrap_err();
    assert!(error.to_string().contains("`[wesl::import]` needs the path of a declaration"), "{error}");
}
