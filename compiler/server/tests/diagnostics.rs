//! Errors as they are typed, and the settings that they are found with.

mod client;

use client::{Editor, Project};
use serde_json::{Value, json};
use slang_build::{Build, Target, Variant};

fn message(diagnostic: &Value) -> &str {
    diagnostic["message"].as_str().unwrap()
}

#[test]
fn an_error_comes_and_goes_with_the_text_and_has_its_fix() {
    let text = "// größe 😀\r\nfloat f(float color) {\r\n    /* é😀 */ return color;\r\n}";
    let mut editor = Editor::on("typed", &[("my shaders/a.slang", text)]);
    let file = "my shaders/a.slang";
    editor.diagnostics(file, 0);
    editor.replace(file, "return color", "return colr");
    let [error] = &editor.diagnostics(file, 1)[..] else { unreachable!() };
    assert_eq!((editor.covered(file, &error["range"]), &error["code"]), ("colr".into(), &json!("E30015")));
    let actions = editor.ask_with("codeAction", file, "", json!({ "range": error["range"] })).unwrap();
    assert_eq!(
        actions[0]["edit"]["changes"][editor.uri(file)],
        json!([{ "range": error["range"], "newText": "color" }])
    );

    editor.replace(file, "colr;", "color");
    let missing = &editor.diagnostics(file, 1)[0];
    assert_eq!(missing["range"]["start"], json!({ "line": 2, "character": 26 }), "{missing}");
}

#[test]
fn a_syntax_error_or_a_missing_import_does_not_silence_the_rest() {
    let text = "import absent;\nstruct Broken { float a b; }\nfloat2 f() { int x = ; return float3(1); }\nvoid g() { fromAbsent(); }";
    let mut editor = Editor::on("damaged", &[("a.slang", text)]);
    let lines: Vec<_> =
        editor.diagnostics("a.slang", 4).iter().map(|it| it["range"]["start"]["line"].clone()).collect();
    assert_eq!(lines, [1, 0, 2, 2]);
}

#[test]
fn an_error_elsewhere_shows_at_the_macro_or_import_that_leads_to_it() {
    let files = [
        ("a.slang", "#include \"scale.h\"\nimport outer;\nfloat f() { return SCALED(1); }"),
        ("scale.h", "#define SCALED(x) (x * scale)"),
        ("outer.slang", "import inner;"),
        ("inner.slang", "float g( {}"),
    ];
    let mut editor = Editor::on("elsewhere", &files);
    let found = editor.diagnostics("a.slang", 2);
    assert_eq!(found.iter().map(|it| editor.covered("a.slang", &it["range"])).collect::<Vec<_>>(), ["outer", "SCALED"]);
    assert!(message(&found[0]).starts_with("in `inner.slang`: expected"), "{found:?}");
}

#[test]
fn a_header_and_a_part_of_a_module_are_checked_within_what_includes_them() {
    let files = [
        ("parts/second-half.slang", "implementing whole;\nfloat twice() { return 2 * ONE; }"),
        (
            "whole.slang",
            "module whole;\nstatic const float ONE = 1;\n#include \"inline.slangh\"\n__include parts.second_half;",
        ),
        ("inline.slangh", "float thrice() { return 3 * ONE + TWO; }"),
    ];
    let mut editor = Editor::on("parts", &files);
    assert_eq!(editor.lines("definition", files[0].0, "|ONE"), ["whole.slang:2"]);
    editor.open("inline.slangh");
    assert!(message(&editor.diagnostics("inline.slangh", 1)[0]).starts_with("`TWO` is not defined"));
}

#[test]
fn the_settings_of_slangd_are_followed() {
    let files = [
        ("a.slang", "import far;\nfloat f() { return FAR + GIVEN; }"),
        ("deep/far.slang", "static const int FAR = 1;"),
    ];
    let only = |paths: Value| json!({ "slang.predefinedMacros": ["GIVEN=2"], "slang.additionalSearchPaths": paths, "slang.searchInAllWorkspaceDirectories": false });
    for (settings, errors) in [(json!({}), 1), (only(json!([])), 1), (only(json!(["${workspaceFolder}/deep"])), 0)] {
        let is_default = settings == json!({});
        let mut editor = Editor::start(Project::new("settings", &files), settings);
        editor.open("a.slang");
        let found = editor.diagnostics("a.slang", errors);
        assert!(
            found.iter().all(|it| message(it).contains(if is_default { "GIVEN" } else { "cannot find module" })),
            "{found:?}"
        );
    }
}

const GAME: [(&str, &str); 4] = [
    (
        "shaders/sum.slang",
        "import sizes;\nRWStructuredBuffer<Cell> cells;\n[shader(\"compute\")] [numthreads(WIDTH, 1, 1)]\nvoid run() {\n    cells[0].mass = GAIN;\n#if FAST\n    cells[1].mass = 1;\n#endif\n}",
    ),
    ("library/sizes.slang", "static const int WIDTH = 8;\nstruct Cell { float3 oldPlace; float mass; }"),
    ("decoy/sizes.slang", "nothing that compiles"),
    ("shaders/other.slang", "import sizes;\nfloat heavy(Cell cell) { return cell.mass; }"),
];

fn game(name: &str) -> Editor {
    let project = Project::new(name, &GAME);
    let variants = ["0", "1"].map(|fast| Variant::new(format!("fast{fast}")).define("FAST", fast));
    project.build(
        Build::new().dir("shaders").include("library").define("GAIN", "2").variants(GAME[0].0, variants).wgpu(31),
    );
    Editor::start(project, json!({}))
}

#[test]
fn a_build_gives_its_paths_macros_targets_and_variants() {
    let (mut editor, file) = (game("built"), GAME[0].0);
    editor.open(file);
    editor.diagnostics(file, 0);
    assert_eq!(editor.lines("definition", file, "|WIDTH"), ["library/sizes.slang:1"]);

    editor.replace(file, "= 1;", "= slow;");
    assert!(message(&editor.diagnostics(file, 1)[0]).ends_with("in the variant `fast1`"));
    editor.replace(file, "= slow;", "= 1;");
    editor.diagnostics(file, 0);
    editor.replace(file, "run() {", "run(uniform float* total) { *total = 1;");
    let found = editor.diagnostics(file, 1);
    assert!(message(&found[0]).starts_with("WGSL has no pointers"), "{found:?}");
}

#[test]
fn an_edit_shows_its_errors_in_the_files_that_import_it() {
    let (mut editor, file) = (game("importers"), GAME[1].0);
    editor.open(file);
    editor.replace(file, "float mass", "float weight");
    assert!(message(&editor.diagnostics("shaders/other.slang", 1)[0]).contains("no member `mass`"));
    editor.replace(file, "float weight", "float mass");
    editor.diagnostics("shaders/other.slang", 0);
}

#[test]
fn a_hover_says_where_the_host_finds_a_parameter_or_a_field() {
    let mut editor = game("layouts");
    let mut hover = |file: &str, place: &str| {
        editor.open(file);
        // The layouts come from the background.
        let mut answers = (0..600).map(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            editor.ask("hover", file, place)["contents"]["value"].as_str().unwrap().to_owned()
        });
        answers.find_map(|text| Some(text.split_once("---\n\n")?.1.to_owned())).expect("no layout is shown")
    };
    assert_eq!(hover(GAME[0].0, "|cells;"), "`cells`: group 0, binding 0  \nIn Rust: `cells`");
    assert_eq!(hover(GAME[1].0, "|oldPlace"), "Offset 0, size 12  \nIn Rust: `Cell::old_place`");
}

#[test]
fn a_later_build_is_noticed() {
    let mut editor = Editor::on("rebuilt", &[("a.slang", "float f() { return GIVEN; }")]);
    editor.diagnostics("a.slang", 1);
    editor.project.build(Build::new().file("a.slang").define("GIVEN", "1").targets([Target::Msl]));
    editor.diagnostics("a.slang", 0);
}

#[test]
fn a_rename_reaches_every_variant() {
    let mut editor = game("variants");
    editor.open(GAME[1].0);
    let expected = ["library/sizes.slang:2", "shaders/other.slang:2", "shaders/sum.slang:5", "shaders/sum.slang:7"];
    assert_eq!(editor.lines("references", GAME[1].0, "|mass"), expected);
}
