//! Which files of a build are its shaders, and what is said of those that give no code.

use std::path::PathBuf;

use slang_build::internal::{self, Generated, Site};
use slang_build::{Build, Stage, Target, Variant};

const KERNEL: &str = "[shader(\"compute\")] [numthreads(1, 1, 1)] void run() {}";

struct Project(PathBuf);

impl Project {
    fn new(name: &str, files: &[(&str, &str)]) -> Self {
        let root = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = std::fs::remove_dir_all(&root);
        for (name, text) in files {
            let path = root.join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Self(root)
    }

    fn build(&self, build: &Build) -> Generated {
        let generated = internal::generate(build, &Site { root: self.0.clone(), ..Site::default() });
        assert!(generated.errors.is_empty(), "{}", generated.code);
        generated
    }

    /// The generated modules in order, each after a space for each one around it.
    fn modules(&self, build: &Build) -> Vec<String> {
        let code = self.build(build).code;
        let shaders = code.split("pub mod support").next().unwrap();
        let modules = shaders.lines().filter_map(|line| line.strip_suffix(" {")?.split_once("pub mod "));
        modules.map(|(indent, name)| format!("{}{name}", " ".repeat(indent.len() / 4))).collect()
    }
}

#[test]
fn only_a_declaration_makes_a_file_a_part_of_a_module() {
    let project = Project::new(
        "parts",
        &[
            ("shaders/commented.slang", &format!("/*\nimplementing two passes; the first.\n*/ {KERNEL}")),
            ("shaders/disabled.slang", &format!("#if 0\nimplementing whole;\n#endif\n{KERNEL}")),
            ("shaders/part.slang", "/* A part. */ implementing\n  whole\n; int twice() { return 2 * ONE; }"),
            ("shaders/whole.slang", "module whole; __include part; static const int ONE = 1;"),
        ],
    );
    assert_eq!(project.modules(Build::new().dir("shaders")), ["commented", " run", "disabled", " run", "whole"]);
}

#[cfg(unix)]
#[test]
fn linked_folders_are_followed_once() {
    let project = Project::new("links", &[("outside/far.slang", KERNEL), ("shaders/real/near.slang", KERNEL)]);
    for (link, target) in [("linked", "../outside"), ("alias", "real"), ("real/circle", ".."), ("nowhere", "gone")] {
        std::os::unix::fs::symlink(target, project.0.join("shaders").join(link)).unwrap();
    }
    assert_eq!(project.modules(Build::new().dir("shaders")), ["linked", " far", "  run", "real", " near", "  run"]);
}

#[test]
fn excluded_files_are_no_shaders_but_can_be_imported() {
    let project = Project::new(
        "excluded",
        &[
            ("shaders/main.slang", &format!("import old.helper; {KERNEL}")),
            ("shaders/draft.slang", "not Slang yet"),
            ("shaders/old/broken.slang", "nor this"),
            ("shaders/old/helper.slang", "int help() { return 1; }"),
        ],
    );
    let mut build = Build::new();
    build.dir("shaders").exclude("shaders/draft.slang").exclude("./shaders/old/");
    assert_eq!(project.modules(&build), ["main", " run"]);
}

#[test]
fn an_entry_point_that_is_not_marked_is_named_or_warned_of() {
    let unmarked = "float4 paint() : SV_Target { return 1; }";
    let project = Project::new(
        "unmarked",
        &[
            ("shaders/plain.slang", unmarked),
            ("shaders/imported.slang", unmarked),
            ("shaders/user.slang", "import imported; static const int USED = 1;"),
            ("helpers.slang", "int help() { return 1; }"),
        ],
    );
    let warnings = project.build(Build::new().dir("shaders").file("helpers.slang")).warnings;
    let [nothing, paint] = warnings.as_slice() else { panic!("{warnings:?}") };
    assert!(nothing.contains("nothing is generated for") && nothing.contains("helpers.slang"), "{nothing}");
    assert!(paint.contains("`paint`") && paint.contains("plain.slang:1:8"), "{paint}");

    let mut build = Build::new();
    build.dir("shaders").entry_point("shaders/plain.slang", "paint", Stage::Fragment);
    assert_eq!(project.modules(&build), ["imported", "plain", " paint", "user"]);
    assert_eq!(project.build(&build).warnings, [""; 0]);
}

#[test]
fn the_module_that_declares_the_attributes_for_slangc_changes_nothing_here() {
    let shader = "[rust::instance] struct Ball { [rust::format(\"unorm8x4\")] float4 color; }
        [shader(\"vertex\")] float4 place(Ball ball) : SV_Position { return ball.color; }";
    let code = |import: &str| {
        let mut build = Build::new();
        build.source("balls.slang", format!("{import} {shader}")).wgpu(31);
        build.include(concat!(env!("CARGO_MANIFEST_DIR"), "/slang"));
        Project::new("attributes", &[]).build(&build).code
    };
    assert!(code("").contains("Unorm8x4"));
    assert_eq!(code("import rust_attributes;"), code(""));
}

#[test]
fn an_error_in_one_shader_leaves_the_rust_of_the_others() {
    let files = [("shaders/good.slang", KERNEL), ("shaders/bad.slang", "int f() { return missing; }")];
    let site = Site { root: Project::new("partly", &files).0, ..Site::default() };
    let code = internal::generate(Build::new().dir("shaders"), &site).code;
    assert!(
        code.contains("compile_error!") && code.contains("pub mod good") && !code.contains("pub mod bad"),
        "{code}"
    );
}

#[test]
fn a_target_that_nothing_asked_for_says_how_to_do_without_it() {
    let mut build = Build::new();
    build.source("sum.slang", "[shader(\"compute\")] void run(uniform float* total) { *total += 1; }").ash();
    let errors = internal::generate(&build, &Site::default()).errors;
    assert!(errors[0].help().last().unwrap().contains("`.targets([Target::SpirV])`"), "{errors:?}");
    assert_eq!(internal::generate(build.targets([Target::SpirV]), &Site::default()).errors, []);
}

#[test]
fn constants_and_links_come_from_the_build_unless_a_variant_has_its_own() {
    let shader = "namespace grid { extern static const int width; } extern static const int height;
        [shader(\"compute\")] [numthreads(grid::width, height, 1)] void run() {}";
    let files = [
        ("a.slang", shader),
        ("low.slang", "export static const int height = 3;"),
        ("high.slang", "export static const int height = 4;"),
    ];
    let variants = [Variant::new("plain"), Variant::new("own").constant("grid::width", 2).link("high.slang")];
    let mut build = Build::new();
    build.constant("grid::width", 1).link("low.slang").variants("a.slang", variants);
    let code = Project::new("linked", &files).build(&build).code;
    let [own, plain] = ["[2, 4, 1]", "[1, 3, 1]"].map(|size| code.find(size).expect(size));
    assert!(own < code.find("pub mod plain").unwrap() && code.find("pub mod plain").unwrap() < plain);
}

/// Windows finds the module as `lib\light.slang` in the folder, and as `lib/light.slang` through the import.
#[test]
fn a_module_in_a_folder_has_one_name_however_it_is_reached() {
    let user = "import lib.light; ParameterBlock<Light> sun; [shader(\"fragment\")] float paint() : SV_Target { return sun.x; }";
    let light = "struct Light { float x; } static const int MOST = 4;";
    let project = Project::new("folders", &[("shaders/a.slang", user), ("shaders/lib/light.slang", light)]);
    let modules = project.modules(Build::new().dir("shaders"));
    assert_eq!(modules, ["a", " paint", "lib", " light"]);
}

#[cfg(feature = "bevy")]
#[test]
fn a_shader_called_plugin_leaves_that_name_to_the_functions() {
    let kernel = "struct Work { RWStructuredBuffer<float> all; } ParameterBlock<Work> work;
        [shader(\"compute\")] [numthreads(1, 1, 1)] void run() { work.all[0] = 1; }";
    let files = ["shaders/plugin.slang", "shaders/plugin/plugin.slang"].map(|path| (path, kernel));
    let code = Project::new("plugins", &files).build(Build::new().dir("shaders").bevy()).code;
    assert_eq!(["pub mod plugin {", "pub fn plugin("].map(|item| code.matches(item).count()), [2, 3]);
    assert!(code.contains("self::plugin::plugin(app);") && code.contains("self::plugin::plugin::plugin(app);"));
}
