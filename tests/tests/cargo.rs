//! A crate of a user's, outside this workspace, built by Cargo with both the build script and the macro.

use std::process::Command;
use std::time::{Duration, SystemTime};

use slang_tests::Scratch;

const SHADER: &str =
    "import shared;\n#include \"size.h\"\nConstantBuffer<Shared> given; RWStructuredBuffer<float> result;
    [shader(\"compute\")] [numthreads(SIZE, 1, 1)] void run() { result[0] = given.value; }";
const MAIN: &str = r#"
mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }
slang_macros::include_shader!("shaders/first.slang", targets = [wgsl]);
fn main() {
    let _: shaders::second::Shared = shaders::first::Shared::default();
    println!("{:?} {:?}", shaders::first::run::WORKGROUP_SIZE, first::run::WORKGROUP_SIZE);
    println!("{} {}", size_of::<shaders::first::SharedUniform>(), size_of::<first::SharedUniform>());
}"#;

// All tests ask for the same features, so that the crates are compiled once.
const MACROS: &str =
    "[dependencies]\nslang-macros = { path = 'ROOT/slang-macros', features = ['spirv-tools-installed'] }";
const BUILD: &str = "[build-dependencies]\nslang-build = { path = 'ROOT/slang-build', features = ['cpu'] }";

struct Project(Scratch);

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

impl Project {
    /// In `dependencies`, `ROOT` stands for this repository.
    fn new(name: &str, dependencies: &str) -> Self {
        let (project, dependencies) = (Self(Scratch::default()), dependencies.replace("ROOT", ROOT));
        project
            .save("Cargo.toml", &format!("[package]\nname = '{name}'\nedition = '2021'\n[workspace]\n{dependencies}"));
        project.save("Cargo.lock", &std::fs::read_to_string(format!("{ROOT}/Cargo.lock")).unwrap());
        project.save("shaders/first.slang", SHADER);
        project.save("shaders/shared.slang", "struct Shared { float value; }");
        project.save("shaders/size.h", "#define SIZE 2");
        project
    }

    /// Cargo goes by times, which some file systems keep only roughly.
    fn save(&self, name: &str, text: &str) {
        std::thread::sleep(Duration::from_millis(20));
        let file = std::fs::File::options().write(true).open(self.0.write(name, text)).unwrap();
        file.set_modified(SystemTime::now()).unwrap();
    }

    /// Whether it succeeded, its standard output, and its standard error.
    fn cargo(&self, arguments: &[&str]) -> (bool, String, String) {
        let mut command = Command::new(env!("CARGO"));
        command.current_dir(&self.0.0).env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/outside"));
        let output = command.env("CARGO_TERM_COLOR", "never").args(arguments).output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    fn run(&self) -> (String, String) {
        let (succeeded, printed, said) = self.cargo(&["run"]);
        assert!(succeeded, "{said}");
        (printed, said)
    }
}

#[test]
fn edits_rebuild_and_errors_reach_the_user() {
    let project = Project::new("outside", &format!("{MACROS}\n{BUILD}"));
    project.save("build.rs", "fn main() { slang_build::Build::new().dir(\"shaders\").compile(); }");
    project.save("src/main.rs", MAIN);
    project.save("shaders/second.slang", SHADER);
    assert_eq!(project.run().0, "[2, 1, 1] [2, 1, 1]\n16 16\n");
    assert!(!project.run().1.contains("Compiling"), "nothing was edited");

    project.save("shaders/size.h", "#define SIZE 3\n#warning mind this");
    project.save("shaders/shared.slang", "struct Shared { float value; float4 more; }");
    let (printed, said) = project.run();
    assert_eq!(printed, "[3, 1, 1] [3, 1, 1]\n32 32\n");
    assert!(
        said.contains("outside@0.0.0: warning[E15901]") && said.contains("SHADER_WARNING`: warning[E15901]"),
        "{said}"
    );

    project.save("shaders/second.slang", "float a() { float color = 1; return colr; }\nint b() { return b.x.y; }");
    let (succeeded, json, _) = project.cargo(&["check", "--message-format=json"]);
    let errors: Vec<_> = json.lines().filter(|line| line.contains("\"level\":\"error\"")).collect();
    assert!(!succeeded && errors.len() == 2, "{errors:#?}");
    assert!(
        ["E30015", "shaders/second.slang:1:37", "return colr;", "did you mean `color`"]
            .iter()
            .all(|part| errors[0].contains(part)),
        "{errors:#?}"
    );

    project.save("shaders/second.slang", "import later;");
    assert!(project.cargo(&["check"]).2.contains("searched"));
    project.save("shaders/later.slang", "__exported import first;");
    project.save(
        "src/main.rs",
        "slang_macros::include_shader!(\"shaders/first.slang\",\n  targets = [wgsl, dxil]); fn main() {}",
    );
    let said = project.cargo(&["check"]).2;
    assert!(
        said.contains("expected one of spirv, wgsl") && said.contains("src/main.rs:2:20") && !said.contains("later"),
        "{said}"
    );
}

#[test]
fn a_library_crate_is_imported_with_nothing_but_the_dependency() {
    let project = Project::new("importer", &format!("{MACROS}\nmiddle.path = 'middle'"));
    for (name, more, module) in [
        ("bottom", "", "public static const int BASE = 40;"),
        (
            "middle",
            "[dependencies]\nbottom.path = '../bottom'",
            "import bottom; public static const int SIDE = BASE + 2;",
        ),
    ] {
        let build = BUILD.replace("ROOT", ROOT);
        let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\nlinks = '{name}'\n{build}\n{more}");
        project.save(&format!("{name}/Cargo.toml"), &manifest);
        project
            .save(&format!("{name}/build.rs"), "fn main() { slang_build::Build::new().export(\"slang\").compile(); }");
        project.save(&format!("{name}/src/lib.rs"), "");
        project.save(&format!("{name}/slang/{name}.slang"), module);
    }
    project.save("user.slang", "import middle; [shader(\"compute\")] [numthreads(SIDE, 1, 1)] void run() {}");
    let main =
        r#"slang_macros::include_shader!("user.slang"); fn main() { print!("{}", user::run::WORKGROUP_SIZE[0]); }"#;
    project.save("src/main.rs", main);
    assert_eq!(project.run().0, "42");
    project.save("bottom/slang/bottom.slang", "public static const int BASE = 50;");
    assert_eq!(project.run().0, "52");
}

#[test]
fn spirv_tools_validates_and_optimizes() {
    let project = Project::new("tools", &format!("{MACROS}\n{BUILD}"));
    let shader = |body: &str| {
        format!(
            "RWStructuredBuffer<float> result;\n[shader(\"compute\")] [numthreads(1, 1, 1)] void run() {{ {body} }}"
        )
    };
    project.save("sum.slang", &shader("float sum = 0; for (int i = 0; i < 9; i++) sum += result[i]; result[0] = sum;"));
    let main = r#"
        mod plain { slang_macros::include_shader!("sum.slang", targets = [spirv]); }
        slang_macros::include_shader!("sum.slang", targets = [spirv], optimize);
        fn main() {
            const OP_PHI: u32 = 7 << 16 | 245;
            print!("{:?}", [plain::sum::SPIRV, sum::SPIRV].map(|code| code.contains(&OP_PHI)));
        }"#;
    project.save("src/main.rs", main);
    assert_eq!(project.run().0, "[false, true]");

    project.save("sum.slang", &shader("float x = result[0]; result[0] = spirv_asm { result:$$float = OpIAdd $x $x };"));
    let said = project.cargo(&["build"]).2;
    assert!(said.contains("SPIRV-Tools refuses this shader") && said.contains("sum.slang:2:"), "{said}");
}

#[test]
fn the_cpu_target_says_what_it_lacks() {
    let project = Project::new("kernels", &format!("{MACROS}\n{BUILD}"));
    let script = r#"fn main() {
        std::env::set_var("CXX", "no-such-compiler");
        slang_build::Build::new().dir("shaders").targets([slang_build::Target::Cpu]).compile();
    }"#;
    project.save("build.rs", script);
    project
        .save("src/main.rs", "slang_macros::include_shader!(\"shaders/first.slang\", targets = [cpu]); fn main() {}");
    assert!(project.cargo(&["build"]).2.contains("`Target::Cpu` needs a C++20 compiler"));
    project.save("build.rs", "fn main() {}");
    assert!(project.cargo(&["build"]).2.contains("use slang-build in build.rs for the CPU target"));
}

#[test]
fn the_cpu_target_is_compiled_again_with_other_flags() {
    let project = Project::new("reflagged", &format!("{MACROS}\n{BUILD}"));
    project.save("src/main.rs", "fn main() {}");
    // The runtime's own small library takes no prefix, so this fails only in a shader's.
    project.save("refuse.h", "#ifdef SLANG_PREFIX\n#error compiled again\n#endif");
    for (flags, passes) in [("", true), ("-include refuse.h", false)] {
        let build = r#"slang_build::Build::new().dir("shaders").targets([slang_build::Target::Cpu]).compile()"#;
        project.save("build.rs", &format!("fn main() {{ std::env::set_var(\"CXXFLAGS\", {flags:?}); {build} }}"));
        let (succeeded, _, said) = project.cargo(&["build"]);
        assert_eq!(succeeded, passes, "{said}");
    }
}

const PRINT_WIDTH: &str = r#"mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }
    fn main() { print!("{}", shaders::user::run::WORKGROUP_SIZE[0]); }"#;
const IMPORTER: &str = "import sizes; [shader(\"compute\")] [numthreads(WIDTH, 1, 1)] void run() {}";

#[test]
fn a_new_file_that_hides_an_import_runs_the_script() {
    let project = Project::new("hidden", &format!("{MACROS}\n{BUILD}"));
    let build = r#"slang_build::Build::new().file("user.slang").include("near").include("far").compile()"#;
    project.save("build.rs", &format!("fn main() {{ {build} }}"));
    project.save("src/main.rs", PRINT_WIDTH);
    project.save("user.slang", IMPORTER);
    for (width, path) in [("1", "far/sizes.slang"), ("2", "near/sizes.slang"), ("3", "sizes.slang")] {
        project.save(path, &format!("static const int WIDTH = {width};"));
        assert_eq!(project.run().0, width);
        project.save("notes.txt", path);
        assert!(!project.run().1.contains("Compiling"), "nothing that matters was edited");
    }
}

#[test]
fn a_moved_workspace_imports_from_its_new_place() {
    let first = Project::new("moved", &format!("{MACROS}\nsizes.path = 'sizes'\n{BUILD}"));
    let build = BUILD.replace("ROOT", ROOT);
    first.save("sizes/Cargo.toml", &format!("[package]\nname = 'sizes'\nedition = '2024'\nlinks = 'sizes'\n{build}"));
    first.save("sizes/build.rs", "fn main() { slang_build::Build::new().export(\"slang\").compile(); }");
    first.save("sizes/src/lib.rs", "");
    first.save("sizes/slang/sizes.slang", "static const int WIDTH = 1;");
    first.save("build.rs", "fn main() { slang_build::Build::new().file(\"user.slang\").compile(); }");
    first.save("src/main.rs", PRINT_WIDTH);
    first.save("user.slang", IMPORTER);
    assert_eq!(first.run().0, "1");

    let second = Project(Scratch::default());
    std::fs::rename(&first.0.0, &second.0.0).unwrap();
    // The old place is still there, as it is after a copy.
    first.save("sizes/slang/sizes.slang", "static const int WIDTH = 1;");
    second.save("sizes/slang/sizes.slang", "static const int WIDTH = 2;");
    assert_eq!(second.run().0, "2");
}

#[test]
fn the_macro_takes_source_and_what_slangc_takes_as_flags() {
    let project = Project::new("flags", MACROS);
    project.save("depth.slang", "export static const int DEPTH = 3;");
    let main = r#"
        slang_macros::include_shader!(
            source("grid.slang", "
                namespace size { extern static const int width; }
                extern static const int HEIGHT; extern static const int DEPTH; extern static const int SCALE;
                RWStructuredBuffer<int> cells : register(u1);
                [numthreads(size::width * SCALE, HEIGHT, DEPTH)] void fill() { int lossy = 1.5; cells[0] = lossy; }
                [shader(\"compute\")] void other() { cells[1] = 0; }"),
            entry_point("fill", compute), constant("size::width", 4), constant("HEIGHT", 9), link = "depth.slang",
            variants = [low(constant("HEIGHT", 1)), high(constant("HEIGHT", 2))]
                * [narrow(constant("SCALE", 1)), wide(constant("SCALE", 2))],
            register_shift(u, 10), deny_warnings, allow_warning(30081), spirv_minor_version = 3,
            advanced(zero_initialize, bindless_space = 2), targets = [spirv],
        );
        fn main() {
            use grid::{high_narrow, low_wide};
            print!("{:?} {:?} ", low_wide::fill::WORKGROUP_SIZE, high_narrow::fill::WORKGROUP_SIZE);
            print!("{} {:x} {}", grid::Variant::ALL.len(), low_wide::SPIRV[1], low_wide::Globals::CELLS_SPIRV);
        }"#;
    project.save("src/main.rs", main);
    assert_eq!(project.run().0, "[8, 1, 3] [4, 2, 3] 4 10300 11");
}

#[test]
fn without_the_default_features_there_are_two_targets_and_the_rest_are_refused_by_name() {
    let dependencies = "[build-dependencies]
        slang-build = { path = 'ROOT/slang-build', default-features = false }
        slang-compiler = { path = 'ROOT/compiler/driver', default-features = false }";
    let project = Project::new("least", dependencies);
    let slope = "RWStructuredBuffer<float> slopes;
        [Differentiable] float square(float x) { return x * x; }
        [shader(\"compute\")] [numthreads(1, 1, 1)] void main() { slopes[0] = square(2);
            slopes[1] = fwd_diff(square)(diffPair(2.0, 1.0)).d; }";
    project.save("learning/slope.slang", slope);
    let script = r#"
        use slang_build::{Build, Target};
        fn main() {
            let build = || Build::new().dir("shaders").clone();
            let mut said = String::new();
            for refused in [build().wgpu(31), build().ash(), build().metal(), build().targets([Target::Hlsl])] {
                said += &format!("{} ", refused.try_compile().unwrap_err());
            }
            let refused = slang_compiler::compile("shaders/first.slang", Target::Glsl, &Default::default());
            said += &refused.unwrap_err().to_string();
            said += &Build::new().dir("learning").try_compile().unwrap_err().to_string();
            println!("cargo::rustc-env=SAID={}", said.replace('\n', " "));
            build().compile();
        }"#;
    project.save("build.rs", script);
    let main = r#"
        mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }
        fn main() { print!("{:x} {} {}", shaders::first::SPIRV[0], shaders::first::WGSL.contains("@compute"), env!("SAID")); }"#;
    project.save("src/main.rs", main);
    let printed = project.run().0;
    assert!(printed.starts_with("7230203 true "), "{printed}");
    for feature in ["wgpu", "ash", "msl", "hlsl"] {
        assert!(printed.contains(&format!("needs the `{feature}` feature of slang-build")), "{printed}");
    }
    assert!(printed.contains("`Target::Glsl` needs the `glsl` feature of slang-compiler"), "{printed}");
    assert!(printed.contains("needs the Cargo feature `autodiff`") && printed.contains("slope.slang:4:"), "{printed}");
}
