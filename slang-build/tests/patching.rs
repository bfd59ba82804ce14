//! After any edit the generated file is what a first build would write, whether it was patched or made anew.

use std::path::{Path, PathBuf};

use slang_build::internal::{Site, generate, generate_into};
use slang_build::{Build, Target, Variant};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Patched,
    Anew,
}
use Way::{Anew, Patched};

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
        assert_eq!(project.update(), Anew);
        project
    }

    fn shader(&self, name: &str) -> PathBuf {
        self.root.join(format!("shaders/{name}.slang"))
    }

    fn save(&self, name: &str, text: &str) {
        std::fs::write(self.shader(name), text).unwrap();
    }

    fn edit(&self, name: &str, from: &str, to: &str) -> Way {
        let text = std::fs::read_to_string(self.shader(name)).unwrap();
        assert!(text.contains(from));
        self.save(name, &text.replace(from, to));
        self.update()
    }

    /// Runs the build, and holds all that it gives to a build with no past.
    fn update(&self) -> Way {
        let (site, output) = (Site { root: self.root.clone(), ..Site::default() }, self.root.join("shaders.rs"));
        let expected = generate(&self.build, &site);
        let cached = Site { cache: Some((output.with_extension("cache"), "test".into())), ..site };
        let mut updated = generate_into(&output, &self.build, &cached).unwrap();
        let way = if updated.code.is_empty() { Patched } else { Anew };
        updated.code = std::fs::read_to_string(output).unwrap();
        // A shader's result may name a path at which only another shader has looked. To watch it does no harm.
        updated.missing.retain(|path| expected.missing.contains(path));
        let [updated, expected] = [updated, expected].map(|mut it| {
            // Cargo watches them in any order.
            it.files.sort();
            it.missing.sort();
            format!("{it:#?}").replace("\\n", "\n")
        });
        let difference = updated.lines().zip(expected.lines()).find(|(updated, expected)| updated != expected);
        assert!(updated == expected, "the results differ: {difference:#?}");
        way
    }
}

#[test]
fn code_and_the_values_of_constants_are_patched() {
    let project = Project::new("literals");
    assert_eq!(project.update(), Patched);
    assert_eq!(project.edit("first", "result[0] =", "result[1] = sin(settings.gain); result[0] ="), Patched);
    assert_eq!(project.edit("second", "STEPS = 3", "STEPS = 30000"), Patched);
    assert_eq!(project.edit("common", "2 * x", "cos(x) * x + x"), Patched);
    assert_eq!(project.edit("first", "result[1] = sin(settings.gain);", ""), Patched);
    assert_eq!(project.edit("second", "STEPS = 30000", "STEPS = 4"), Patched);
    assert_eq!(project.edit("deeper/third", "twice(", "-twice("), Patched);
    assert_eq!(project.update(), Patched);
}

#[test]
fn all_else_is_made_anew() {
    let mut project = Project::new("outlines");
    assert_eq!(project.edit("first", "float gain;", "float gain; int more;"), Anew);
    assert_eq!(project.edit("first", "const int STEPS", "const uint STEPS"), Anew);
    assert_eq!(project.edit("common", "SHARED = 1", "SHARED = 2"), Anew);
    assert_eq!(project.edit("second", "import common;", "import common;\n#warning mind"), Anew);
    assert_eq!(project.edit("second", "twice(", "-twice("), Patched);
    assert_eq!(project.edit("second", "twice(", "thrice("), Anew);
    assert_eq!(project.update(), Anew);
    assert_eq!(project.edit("second", "thrice(", "twice("), Anew);

    project.save("deeper/common", "static const int SHARED = 5; float twice(float x) { return x; }");
    assert_eq!(project.update(), Anew);
    std::fs::remove_file(project.shader("first")).unwrap();
    assert_eq!(project.update(), Anew);
    project.build.bytemuck();
    assert_eq!(project.update(), Anew);
    std::fs::write(project.root.join("shaders.rs"), "// Another program has written here.").unwrap();
    assert_eq!(project.update(), Anew);
    std::fs::write(project.root.join("shaders.cache/build.last"), "1 2\n3").unwrap();
    assert_eq!(project.update(), Anew);
}

#[test]
fn a_constant_that_variants_have_in_common_may_part_and_meet_again() {
    let mut project = Project::new("variants");
    project.build.variants("shaders/first.slang", ["1", "2"].map(|n| Variant::new(format!("with{n}")).define("N", n)));
    assert_eq!(project.update(), Anew);
    assert_eq!(project.edit("first", "twice(", "N * twice("), Patched);
    assert_eq!(project.edit("first", "STEPS = 3", "STEPS = N"), Anew);
    assert_eq!(project.edit("first", "STEPS = N", "STEPS = 7"), Anew);
}

#[test]
fn a_file_that_is_no_shader_is_looked_at_in_every_build() {
    let project = Project::new("headers");
    project.save("header", "float again(float x) { return twice(x); }");
    assert_eq!(project.edit("first", "struct Settings", "#include \"header.slang\"\nstruct Settings"), Anew);
    assert_eq!(project.edit("header", "twice(x)", "twice(x) + 1"), Patched);
    project.save("part", "implementing whole;");
    assert_eq!(project.update(), Anew);
    assert_eq!(project.update(), Patched);
    assert_eq!(project.edit("part", "implementing whole;", KERNEL), Anew);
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

    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    let mut patches = 0;
    for _ in 0..60 {
        for _ in 0..1 + below(4) / 3 {
            let (name, one, other) = TOGGLES[below(TOGGLES.len())];
            let text = std::fs::read_to_string(project.shader(name)).unwrap();
            let (from, to) = if text.contains(one) { (one, other) } else { (other, one) };
            println!("{name}: {from:?} becomes {to:?}");
            project.save(name, &text.replace(from, to));
        }
        match below(24) {
            0 => assert_eq!([project.edit("first", "void", "viod"), project.edit("first", "viod", "void")], [Anew; 2]),
            1 if std::fs::remove_file(project.shader("deeper/common")).is_ok() => {}
            1 => project.save("deeper/common", "static const int SHARED = 5; float twice(float x) { return x; }"),
            _ => {}
        }
        patches += usize::from(project.update() == Patched);
    }
    assert!(patches > 5, "only {patches} edits were patched");
}
