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

struct Project(Scratch);

impl Project {
    fn new() -> Self {
        let (project, root) = (Self(Scratch::default()), concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        let manifest = format!(
            "[package]\nname = 'outside'\nedition = '2021'\n[workspace]\n[dependencies]\nslang-macros.path = '{root}/slang-macros'\n\
             [build-dependencies]\nslang-build.path = '{root}/slang-build'"
        );
        project.save("Cargo.toml", &manifest);
        project.save("Cargo.lock", &std::fs::read_to_string(format!("{root}/Cargo.lock")).unwrap());
        project.save("build.rs", "fn main() { slang_build::Build::new().dir(\"shaders\").compile(); }");
        project.save("src/main.rs", MAIN);
        project.save("shaders/first.slang", SHADER);
        project.save("shaders/second.slang", SHADER);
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
        let output = command.env("CARGO_TERM_COLOR", "never").args(arguments).arg("--offline").output().unwrap();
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
    let project = Project::new();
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
    assert!(!succeeded && errors.len() == 2, "{json}");
    assert!(
        ["E30015", "shaders/second.slang:1:37", "return colr;", "did you mean `color`"]
            .iter()
            .all(|part| errors[0].contains(part)),
        "{json}"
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
