//! After any edit the generated files are what a first build would write, though few shaders are linked again.

use std::path::{Path, PathBuf};

use slang_build::internal::{Site, generate_into};
use slang_build::{Build, Pipeline, Target, Variant};

struct Project {
    root: PathBuf,
    build: Build,
}

const KERNEL: &str = "import common;
static const int STEPS = 3;
struct Settings { float gain; }
ConstantBuffer<Settings> settings;
RWStructuredBuffer<float> result;
[shader(\"compute\")] [numthreads(1, 1, 1)] void run() { result[0] = twice(settings.gain) + STEPS * SHARED; }
";

impl Project {
    fn new(name: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("patching").join(name);
        _ = std::fs::remove_dir_all(&root);
        std::fs::create_dir_all(root.join("shaders/deeper")).unwrap();
        let mut project = Self { root, build: Build::new() };
        project.build.dir("shaders").targets([Target::Hlsl]).wgpu(31).ash();
        project.save("common", "static const int SHARED = 1; float twice(float x) { return 2 * x; }");
        ["first", "second", "deeper/third"].into_iter().for_each(|name| project.save(name, KERNEL));
        assert_eq!(project.update(), 4);
        project
    }

    fn shader(&self, name: &str) -> PathBuf {
        self.root.join(format!("shaders/{name}.slang"))
    }

    fn save(&self, name: &str, text: &str) {
        std::fs::write(self.shader(name), text).unwrap();
    }

    fn edit(&self, name: &str, from: &str, to: &str) -> usize {
        let text = std::fs::read_to_string(self.shader(name)).unwrap();
        assert!(text.contains(from));
        self.save(name, &text.replace(from, to));
        self.update()
    }

    /// Gives how many shaders were linked, and as text all else that the build has given and written.
    fn run(&self, folder: &str) -> (usize, String) {
        let output = self.root.join(folder).join("shaders.rs");
        let cache = Some((self.root.join("cache"), "test".into())).filter(|_| folder == "out");
        let mut generated =
            generate_into(&output, &self.build, &Site { root: self.root.clone(), cache, ..Site::default() }).unwrap();
        assert_eq!(std::fs::read_to_string(&output).unwrap(), generated.code);
        // Cargo watches files in any order. A result may also name a missing one that only another shader has looked for.
        generated.files.sort();
        generated.missing.retain(|path| path.ends_with("deeper/common.slang"));
        let mut parts = Vec::from_iter(self.parts(folder).iter().map(|path| std::fs::read_to_string(path).unwrap()));
        parts.sort();
        (std::mem::take(&mut generated.linked), parts.concat() + &format!("{generated:#?}").replace("\\n", "\n"))
    }

    fn parts(&self, folder: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.root.join(folder).join("shaders.modules")).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// Runs the build, and holds it to one with no past. Gives how many shaders it has linked.
    fn update(&self) -> usize {
        _ = std::fs::remove_dir_all(self.root.join("first"));
        let ((linked, updated), (_, expected)) = (self.run("out"), self.run("first"));
        let difference = updated.lines().zip(expected.lines()).find(|(updated, expected)| updated != expected);
        assert!(updated == expected, "the results differ: {difference:#?}");
        linked
    }

    /// Adds shaders that all have one parameter block from `world`.
    fn add_viewers(&self, count: usize) {
        self.save("world", WORLD);
        (0..count).for_each(|index| self.save(&format!("viewer{index}"), VIEWER));
    }
}

const WORLD: &str = "public struct View { public float zoom; public Texture2D<float> map; public SamplerState smooth;
    public SamplerComparisonState nearer; }
public struct Dot { public float3 at; public float3 color; }
public struct Spare { public float unused; }";

const VIEWER: &str = "import world; ParameterBlock<View> view; /*more*/
[shader(\"vertex\")] float4 place(Dot dot) : SV_Position { /*vertex*/ return float4(dot.at, 1); }
[shader(\"fragment\")] float4 paint() : SV_Target { /*fragment*/ return view.zoom; }";

#[test]
fn an_edit_links_its_own_shader_and_the_first_to_share_with_it() {
    let project = Project::new("edits");
    assert_eq!(project.update(), 0);
    // With it come `common`, and `deeper/third`, which is the first to import that.
    assert_eq!(project.edit("first", "result[0] =", "result[1] = sin(settings.gain); result[0] ="), 3);
    assert_eq!(project.edit("second", "float gain;", "float gain; int more;"), 3);
    assert_eq!(project.edit("common", "SHARED = 1", "SHARED = 2"), 4);

    project.add_viewers(8);
    assert_eq!(project.update(), 9);
    assert_eq!(project.edit("viewer5", "/*more*/", "ConstantBuffer<Spare> spare; /*more*/"), 3);
    assert_eq!(project.edit("viewer5", "ConstantBuffer<Spare> spare;", "Texture2D own;"), 3);
    project.save("viewer8", VIEWER);
    assert_eq!(project.update(), 3);
    std::fs::remove_file(project.shader("viewer0")).unwrap();
    assert_eq!(project.update(), 2);
}

#[test]
fn an_edit_that_changes_what_is_shared_links_all_that_share_it() {
    let project = Project::new("shared");
    project.add_viewers(5);
    project.update();
    for (from, to) in [("/*vertex*/", "dot.at *= view.zoom;"), ("/*more*/", "StructuredBuffer<Dot> stored;")] {
        assert!(project.edit("viewer3", from, to) > 5);
        assert!(project.edit("viewer3", to, from) > 5);
    }
    // The module `world` gets another name.
    project.save("_world", KERNEL);
    project.update();
}

#[test]
fn the_names_that_a_shader_offers_do_not_depend_on_which_shader_is_the_first_to_bind_a_block() {
    let project = Project::new("firsts");
    let entry = "[shader(\"fragment\")] float4 paint() : SV_Target";
    for name in ["sun", "sky"] {
        project
            .save(name, &format!("public struct Look {{ public float x; }} public ParameterBlock<Look> {name}Look;"));
    }
    project.save("viewer", &format!("import sun; import sky; {entry} {{ return sunLook.x + skyLook.x; }}"));
    project.save("weather", &format!("import sky; {entry} {{ return skyLook.x; }}"));
    project.update();
    // `viewer` is no longer the first for `sun`, and then for `sky` either.
    for name in ["sun", "sky"] {
        project.save(&format!("above_{name}"), &format!("import {name}; {entry} {{ return {name}Look.x; }}"));
        project.update();
    }
}

#[test]
fn errors_options_and_damage_are_got_over() {
    let mut project = Project::new("mishaps");
    project.edit("second", "import common;", "import common;\n#warning mind");
    project.edit("second", "twice(", "thrice(");
    assert_eq!(project.update(), 0);
    project.edit("second", "thrice(", "twice(");

    project.save("deeper/common", "static const int SHARED = 5; float twice(float x) { return x; }");
    project.update();
    project.build.bytemuck();
    assert_eq!(project.update(), 5);
    std::fs::write(project.root.join("out/shaders.rs"), "// Another program has written here.").unwrap();
    assert_eq!(project.update(), 0);
    let parts = project.parts("out");
    std::fs::write(&parts[0], "").and_then(|()| std::fs::remove_file(&parts[1])).unwrap();
    assert_ne!(project.update(), 0);
    std::fs::write(project.root.join("cache/build.last"), "1 2\n3").unwrap();
    assert_eq!(project.update(), 5);
}

#[test]
fn a_constant_that_variants_have_in_common_may_part_and_meet_again() {
    let mut project = Project::new("variants");
    project.build.variants("shaders/first.slang", ["1", "2"].map(|n| Variant::new(format!("with{n}")).define("N", n)));
    project.update();
    project.edit("first", "STEPS = 3", "STEPS = N");
    project.edit("first", "STEPS = N", "STEPS = 7");
}

#[test]
fn a_file_may_start_and_stop_being_a_shader() {
    let project = Project::new("headers");
    project.save("header", "static const int AGAIN = 2;");
    assert_eq!(project.update(), 1);
    project.edit("first", "struct Settings", "#include \"header.slang\"\nstruct Settings");
    project.edit("header", "= 2", "= 3");
    project.edit("first", "#include \"header.slang\"", "");
    project.save("part", "implementing whole;");
    assert_eq!(project.update(), 0);
    assert_ne!(project.edit("part", "implementing whole;", KERNEL), 0);
}

#[test]
fn builds_whose_outputs_differ_only_in_extension_leave_each_others_files_alone() {
    let project = Project::new("outputs");
    let (out, site) = (project.root.join("several"), Site { root: project.root.clone(), ..Site::default() });
    let outputs = [("first", "shaders.rs"), ("second", "shaders.in"), ("common", "shaders")];
    let roots = outputs.map(|(shader, output)| {
        generate_into(&out.join(output), Build::new().file(project.shader(shader)), &site).unwrap().code
    });
    for root in roots {
        let parts = Vec::from_iter(root.lines().filter_map(|line| line.trim().strip_prefix("include!(\"")));
        assert!(!parts.is_empty());
        parts.iter().for_each(|part| assert!(out.join(part.trim_end_matches("\");")).is_file(), "{part}"));
    }
}

/// Numbers below a limit, the same in every run.
fn seeded() -> impl FnMut(usize) -> usize {
    let mut state = 1_u64;
    move |limit| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    }
}

impl Project {
    fn toggle(&self, name: &str, one: &str, other: &str) {
        let text = std::fs::read_to_string(self.shader(name)).unwrap();
        let (from, to) = if text.contains(one) { (one, other) } else { (other, one) };
        println!("{name}: {from:?} becomes {to:?}");
        self.save(name, &text.replace(from, to));
    }
}

/// Each stands for a comment in a viewer, and bears on what the viewers share.
const USES: &[(&str, &str)] = &[
    ("/*vertex*/", "dot.at *= view.zoom;"),
    ("/*fragment*/", "if (view.map.Sample(view.smooth, float2(0)) > 0) discard;"),
    ("/*fragment*/", "if (view.map.SampleCmp(view.nearer, float2(0), 1) > 0) discard;"),
    ("/*more*/", "StructuredBuffer<Dot> stored;"),
    ("/*more*/", "ConstantBuffer<Spare> spare;"),
    ("/*more*/", "ParameterBlock<Spare> block;"),
    ("/*more*/", "import lone;"),
    ("/*fragment*/", "if (DescriptorHandle<Texture2D>(uint2(1, 0)).Load(0).x > 0) discard;"),
    ("/*vertex*/", "dot.at += DescriptorHandle<Texture3D>(uint2(1, 0)).Load(0).x;"),
    ("/*vertex*/", "wrong;"),
];

#[test]
fn any_sequence_of_uses_of_what_is_shared_gives_what_a_first_build_gives() {
    let (mut project, mut below) = (Project::new("uses"), seeded());
    project.add_viewers(4);
    project.save("lone", "public enum Kind { A }");
    let across =
        Pipeline::new("across").stage("shaders/viewer0.slang", "place").stage("shaders/viewer1.slang", "paint");
    project.build = Build::new();
    project.build.dir("shaders").exclude("shaders/deeper").pipeline(across).wgpu(31).ash().hot_reload();
    let mut counts = Vec::new();
    for _ in 0..60 {
        let (name, (comment, text)) = (format!("viewer{}", below(4)), USES[below(USES.len())]);
        project.save(&name, &VIEWER.replace(comment, if below(3) == 0 { "" } else { text }));
        if below(12) == 0 && std::fs::remove_file(project.shader("_lone")).is_err() {
            project.save("_lone", "static const int NAMESAKE = 1;");
        }
        println!("{name}: {text}");
        counts.push(project.update());
    }
    assert!(counts.iter().any(|&count| count > 0 && count < 6), "{counts:?}");
}

/// Each is a file, and two texts that take each other's place in it.
const TOGGLES: &[(&str, &str, &str)] = &[
    ("first", "/*code*/", "result[1] = sin(settings.gain);"),
    ("first", "/*half*/", "result[2] = half(settings.gain) * 3.0h;"),
    ("first", "/*waves*/", "result[3] = WaveActiveSum(settings.gain);"),
    ("first", "/*warning*/", "int whole = 1.5;"),
    ("first", "/*line*/", "// Größe, 大きさ\n"),
    ("first", "/*doc*/", "\n/// Ça \"#tourne\".\n"),
    ("first", "STEPS = 3", "STEPS = -1234"),
    ("first", "(1, 1, 1)", "(8, 1, 1)"),
    ("first", "\"plain\"", "\"\\\"# naïve \\r\""),
    ("second", "/*code*/", "result[1] = N;"),
    ("second", "STEPS = 3", "STEPS = N"),
    ("second", "\"plain\"", "\"other\""),
    ("second", "/*line*/", "\r\n\r\n"),
    ("deeper/third", "twice(settings.gain)", "(0)"),
    ("deeper/third", "/*code*/", "groups[0] = 1; result[1] = groups[int(settings.gain)];"),
    ("deeper/third", "STEPS = 3", "STEPS = 1"),
    ("deeper/third", "\"plain\"", "\"\""),
    ("deeper/third", "import common;", "import lone; import common ;"),
    ("second", "import common;", "import common ; import lone;"),
    ("common", "/*more*/", "Texture2D picture; enum Mode { A } [SpecializationConstant] const int first = 1;"),
    ("lone", "/*more*/", "uniform float time; enum Kind { B } [SpecializationConstant] const int second = 2;"),
    ("lone", "/*warning*/", "static int lossy = 1.5;"),
    ("common", "/*warning*/", "static int rough = 2.5;"),
    ("common", "2 * x", "x + cos(x)"),
    ("common", "SHARED = 1", "SHARED = 22"),
    ("lone", "ALONE = 1", "ALONE = 333"),
];

#[test]
fn any_sequence_of_edits_gives_what_a_first_build_gives() {
    let mut project = Project::new("sequences");
    let head = "/*line*/ /*doc*/ static const String NAME = \"plain\"; groupshared float groups[64];\nstruct Settings";
    let kernel =
        KERNEL.replace("struct Settings", head).replace("run() {", "run() { /*code*/ /*half*/ /*waves*/ /*warning*/");
    ["first", "second", "deeper/third"].into_iter().for_each(|name| project.save(name, &kernel));
    project.save("lone", "static const int ALONE = 1; /*more*/ /*warning*/");
    project.edit("common", "float twice", "/*more*/ /*warning*/ float twice");
    let variants = ["3", "4"].map(|n| Variant::new(format!("with{n}")).define("N", n));
    project.build.include("shaders").variants("shaders/second.slang", variants).hot_reload();

    let mut below = seeded();
    for _ in 0..40 {
        for _ in 0..1 + below(4) / 3 {
            let (name, one, other) = TOGGLES[below(TOGGLES.len())];
            project.toggle(name, one, other);
        }
        match below(24) {
            0 => _ = [project.edit("first", "void", "viod"), project.edit("first", "viod", "void")],
            1 if std::fs::remove_file(project.shader("deeper/common")).is_ok() => {}
            1 => project.save("deeper/common", "static const int SHARED = 5; float twice(float x) { return x; }"),
            _ => {}
        }
        project.update();
    }
}
