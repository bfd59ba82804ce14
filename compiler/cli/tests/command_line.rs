//! `slangc-rs` as a build script calls it.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const SHADER: &str = r#"
#include "size.h"
struct Material { float3 tint; Texture2D albedo; SamplerState smooth; }
Texture2D pinned : register(t2, space1);
[vk::binding(1)] RWStructuredBuffer<float4> results;
uniform float loose;
Sampler2D layers[3];
ParameterBlock<Material> material;

[shader("compute")] [numthreads(SIZE, 1, 1)]
void fill(uniform float scale) { results[0] = scale * loose * material.tint.xyzz; }

[shader("fragment")]
float4 shade() : SV_Target { return material.albedo.Sample(material.smooth, 0); }
"#;

/// A folder with the shader in it.
struct Project(PathBuf);

impl Project {
    fn new(name: &str) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(folder.join("my headers")).unwrap();
        std::fs::write(folder.join("a.slang"), SHADER).unwrap();
        std::fs::write(folder.join("my headers/size.h"), "#define SIZE (2 * HALF)\n#pragma unknown").unwrap();
        Self(folder)
    }

    /// What it printed, or on exit status 1 its errors.
    fn run(&self, arguments: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slangc-rs"));
        let output = command
            .current_dir(&self.0)
            .args(["a.slang", "-I", "my headers", "-DHALF=4"])
            .args(arguments.split(' '))
            .output()
            .unwrap();
        match output.status.code() {
            Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
            Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
            other => panic!("exit status {other:?}"),
        }
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.0.join(name)).unwrap()).into_owned()
    }

    /// The binding of the first parameter or field of each name, with no quotes or spaces.
    fn bindings<const N: usize>(&self, arguments: &str, names: [&str; N]) -> [String; N] {
        self.run(&format!("{arguments} -entry fill -no-codegen -reflection-json r.json")).unwrap();
        let json = self.read("r.json").replace(['"', ' ', '\n'], "");
        names.map(|name| {
            let after = json.split_once(&format!("name:{name},binding")).unwrap().1;
            after[..after.find(",type:").unwrap()].replace("kind:", "").trim_start_matches(['s', ':']).to_owned()
        })
    }
}

#[test]
fn reflection_has_the_form_of_slangcs() {
    let project = Project::new("reflection");
    std::fs::write(project.0.join("a.slang"), include_str!("shaders/reflection.slang")).unwrap();
    project.run("-entry grow -target spirv -o a.spv -reflection-json r.json").unwrap();
    insta::assert_snapshot!(project.read("r.json"));
}

#[test]
fn parameters_are_bound_as_slangc_binds_them() {
    let (project, names) = (Project::new("bindings"), ["pinned", "results", "layers", "material"]);
    let vulkan = [
        "{descriptorTableSlot,space:1,index:2}",
        "{descriptorTableSlot,index:1}",
        "{descriptorTableSlot,index:2}",
        "{subElementRegisterSpace,index:2}",
    ];
    assert_eq!(project.bindings("-target spirv", names), vulkan);
    assert_eq!(project.bindings("-target spirv -fvk-t-shift 10 1", ["pinned"]), ["{shaderResource,space:1,index:12}"]);
    assert_eq!(project.bindings("-target wgsl", ["layers"]), ["{descriptorTableSlot,index:2,count:2}"]);
    let registers = [
        "{unorderedAccess,index:0}",
        "[{shaderResource,index:0,count:3},{samplerState,index:0,count:3}]",
        "{subElementRegisterSpace,index:2}",
    ];
    assert_eq!(project.bindings("-target hlsl -profile sm_6_0", ["results", "layers", "material"]), registers);
    assert_eq!(
        project.bindings("-target metal", ["results", "material"]),
        ["{constantBuffer,index:1}", "{constantBuffer,index:2}"]
    );
}

#[test]
fn the_module_of_a_named_conformance_is_bound_before_other_imports() {
    let project = Project::new("conformance-order");
    for (file, text) in [
        ("a.slang", "import plain; import circle; RWBuffer<int> own; [shader(\"compute\")] void fill() {}"),
        ("plain.slang", "RWBuffer<int> first;"),
        ("circle.slang", "RWBuffer<int> second; interface IShape {} struct Circle : IShape {}"),
    ] {
        std::fs::write(project.0.join(file), text).unwrap();
    }
    let names = ["own", "first", "second"];
    let [own, first, second] = project.bindings("-target spirv", names);
    assert!(own < first && first < second);
    assert_eq!(project.bindings("-target spirv -conformance Circle:IShape", names), [own, second, first]);
}

#[test]
fn each_entry_point_can_have_its_own_file() {
    let project = Project::new("outputs");
    project.run("-target glsl -entry fill -o fill.comp -entry shade -o shade.frag -depfile deps.d").unwrap();
    assert!(project.read("fill.comp").contains("local_size_x = 8"));
    assert!(!project.read("shade.frag").contains("local_size_x"));
    let rules = project.read("deps.d");
    assert!(rules.starts_with("fill.comp: ") && rules.trim_end().ends_with("my\\ headers/size.h"), "{rules}");
}

#[test]
fn nothing_is_left_of_a_longer_file_that_is_overwritten() {
    let project = Project::new("overwrite");
    project.run("-target glsl -entry fill -o first.comp").unwrap();
    project.run("-target spirv-asm -g3 -o second.comp").unwrap();
    assert!(project.read("second.comp").len() > project.read("first.comp").len());
    project.run("-target glsl -entry fill -o second.comp").unwrap();
    assert_eq!(project.read("second.comp"), project.read("first.comp"));
}

#[test]
fn the_profile_and_flags_shape_the_spirv() {
    let project = Project::new("spirv");
    let plain = project.run("-target spirv-asm -entry fill -profile spirv_1_4+spvRayQueryKHR -O2").unwrap();
    assert!(plain.contains("Version: 1.4") && plain.contains("\"main\""), "{plain}");
    assert!(!project.run("-target spirv-asm -entry fill -fvk-use-entrypoint-name").unwrap().contains("\"main\""));
    project.run("-entry fill -o fill.spv -source-embed-style u32 -source-embed-name code").unwrap();
    assert!(project.read("fill.spv.h").starts_with("const uint32_t code[] =\n{\n    0x07230203,"));
    assert!(project.run("-E").unwrap().contains("numthreads ( ( 2 * 4 ) , 1 , 1 )"));
}

#[test]
fn a_restrictive_profile_does_not_rise() {
    let project = Project::new("restrictive");
    let source = r#"RWStructuredBuffer<int> sums; [shader("compute")] void sum() { sums[0] = WaveActiveSum(1); }"#;
    std::fs::write(project.0.join("a.slang"), source).unwrap();
    assert!(project.run("-target spirv-asm -profile spirv_1_0").unwrap().contains("Version: 1.3"));
    let refusal = project.run("-target spirv-asm -profile spirv_1_0 -restrictive-capability-check").unwrap_err();
    assert!(refusal.contains("needs SPIR-V 1.3"), "{refusal}");
    project.run("-target spirv-asm -profile spirv_1_3 -restrictive-capability-check").unwrap();
}

#[test]
fn mistakes_are_named_and_leave_no_output() {
    let project = Project::new("errors");
    assert!(project.run("-frobnicate").unwrap_err().contains("`-frobnicate`"));
    assert!(project.run("-target dxil").unwrap_err().contains("`dxil`"));
    let error = project.run("-o a.spv -warnings-as-errors 15601").unwrap_err();
    assert!(error.starts_with("error[E15601]") && error.contains("\n --> my headers/size.h:2:9\n"), "{error}");
    assert!(!project.0.join("a.spv").exists());
    project.run("-o a.spv -warnings-as-errors all -warnings-disable 15601,39029").unwrap();
}

#[test]
fn push_constants_are_a_uniform_buffer_in_wgsl_unless_immediates_are_asked_for() {
    let project = Project::new("immediates");
    let source = r#"[vk::push_constant] ConstantBuffer<float4> tint; RWStructuredBuffer<float4> colors;
                    [shader("compute")] void fill() { colors[0] = tint; }"#;
    std::fs::write(project.0.join("a.slang"), source).unwrap();
    assert!(project.run("-target wgsl").unwrap().contains("@group(0) @binding(1) var<uniform> tint"));
    assert!(project.run("-target wgsl -wgsl-immediates").unwrap().contains("var<immediate> tint"));
}

#[test]
fn y_is_inverted_in_a_position_that_is_written_in_parts() {
    let project = Project::new("inverted");
    let source = r#"struct Vertex { float4 position : SV_Position; }
                    [shader("mesh")] [outputtopology("point")]
                    void place(out vertices Vertex points[1], out indices uint corners[1])
                    { points[0].position.xy = float2(2, 3); }"#;
    std::fs::write(project.0.join("a.slang"), source).unwrap();
    let code = project.run("-target glsl -fvk-invert-y").unwrap();
    assert!(code.contains("gl_Position.x = 2.0;") && code.contains("gl_Position.y = -3.0;"), "{code}");
}

#[test]
fn a_shader_can_be_piped_through() {
    let project = Project::new("pipe");
    let mut command = Command::new(env!("CARGO_BIN_EXE_slangc-rs"));
    command.current_dir(&project.0).args(["-I", "my headers"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let flags = "-DHALF=4 -lang slang -target spirv -entry fill -depfile deps.d -Wno-15601 -- -";
    let mut child = command.args(flags.split(' ')).spawn().unwrap();
    child.stdin.take().unwrap().write_all(SHADER.as_bytes()).unwrap();
    let piped = child.wait_with_output().unwrap().stdout;
    project.run("-entry fill -o fill.spv").unwrap();
    assert!(piped == std::fs::read(project.0.join("fill.spv")).unwrap());
    let rule = project.read("deps.d");
    assert!(rule.starts_with("-: <stdin> ") && rule.ends_with("size.h\n"), "{rule}");
}

#[test]
fn slang_files_are_one_module_and_hlsl_files_are_not() {
    let project = Project::new("together");
    let write = |name: &str, text: &str| std::fs::write(project.0.join(name), text).unwrap();
    write("library.slang", "struct Far { float value; } ParameterBlock<Far> far;");
    write("a.slang", "import library; extern static const int WIDTH; float helper() { return far.value; }");
    let second = "struct Near { RWStructuredBuffer<float> results; } ParameterBlock<Near> near;
        [shader(\"compute\")] [numthreads(WIDTH, 1, 1)] void fill() { near.results[0] = helper(); }";
    write("b.slang", second);
    write("b.hlsl", second);
    write("width.slang", "export static const int WIDTH = 6;");
    let sets = ["{subElementRegisterSpace,index:0}", "{subElementRegisterSpace,index:1}"];
    assert_eq!(project.bindings("b.slang width.slang -target spirv", ["near", "far"]), sets);
    assert!(project.run("b.slang width.slang b.slang -target wgsl").unwrap().contains("@workgroup_size(6"));
    assert!(project.run("b.hlsl width.slang -target wgsl").unwrap_err().contains("`helper`"));
}

#[test]
fn diagnostics_come_as_json_or_in_colour_when_asked() {
    let project = Project::new("styles");
    std::fs::write(project.0.join("a.slang"), "float f(float t) { return mix(t); }").unwrap();
    let json = project.run("-no-codegen -diagnostic-format json").unwrap_err();
    let start = r#"{"severity": "error", "code": 30015, "message": "`mix` is not defined", "range": {"file": "a.slang", "start": {"line": 1, "column": 27, "offset": 26}"#;
    assert!(
        json.starts_with(start) && json.contains(r#""replacement": "lerp""#) && json.lines().count() == 1,
        "{json}"
    );
    assert!(project.run("-no-codegen -diagnostic-color always").unwrap_err().starts_with("\x1b[1;91merror[E30015]"));
    assert!(!project.run("-no-codegen").unwrap_err().contains('\x1b'));
}
