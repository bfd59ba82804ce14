//! Each request, on one small project.

mod client;

use client::Editor;
use serde_json::{Value, json};

const MAIN: &str = "main.slang";
const FILES: [(&str, &str); 4] = [
    (
        MAIN,
        "import shapes;
#include \"gain.h\"
ConstantBuffer<Circle> given; Texture2D picture; SamplerState state;
struct Square : IShape { float side; float area() { return side * side; } private int secret; }
float total<T : IShape>(T shape, float extra) { return shape.area() + extra; }
[shader(\"fragment\")]
float4 paint(float2 uv : UV) : SV_Target {
    let size = total(Circle(GAIN), 2) + given.radius;
    float4 color = picture.Sample(state, uv);
    return lerp(color, color.wzyx, size) * float(Kind.Round);
}",
    ),
    (
        "shapes.slang",
        "interface IShape { float area(); }
/// Round, and of any size.
struct Circle : IShape {
    float radius;
    __init(float across) { radius = across / 2; }
    float area() { return 3 * radius * radius; }
    property float width { get { return 0; } }
    static float unit() { return 1; }
}
enum Kind { Flat, Round = 4 }
namespace tuning { static const float LIMIT = 0.5; }",
    ),
    ("gain.h", "#define GAIN 1.5"),
    ("far/user.slang", "import shapes;\nfloat area(Circle circle) { return circle.area(); }"),
];

fn labels(items: &Value) -> Vec<&str> {
    items.as_array().into_iter().flatten().map(|item| item["label"].as_str().unwrap()).collect()
}

#[test]
fn a_hover_has_the_type_and_the_comment() {
    let mut editor = Editor::on("hover", &FILES);
    editor.diagnostics(MAIN, 0);
    for (place, declaration, comment) in [
        ("|Circle(", "struct Circle : IShape", "Round, and of any size."),
        ("|total(", "float total(Circle shape, float extra)", ""),
        ("|total<", "float total<T : IShape>(T shape, float extra)", ""),
        ("size|)", "const float size", ""),
        (".|radius", "float Circle.radius", ""),
        ("|wzyx", "float4 wzyx", ""),
        ("|Round", "Kind.Round = 4", ""),
        ("|GAIN", "#define GAIN 1.5", ""),
        ("|picture.", "Texture2D<float4> picture", ""),
        ("|Sample(", "float4 Sample(SamplerState sampler, float2 location)", "The filtered value"),
        ("|lerp", "float4 lerp(float4 x, float4 y, float4 s)", "`x` where"),
        ("|shader", "[shader]", "Makes the function"),
        ("|SV_Target", ": SV_Target", "A colour target"),
    ] {
        let answer = editor.ask("hover", MAIN, place);
        let text = answer["contents"]["value"].as_str().expect(place);
        let rest = text.strip_prefix(&format!("```slang\n{declaration}\n```")).unwrap_or_else(|| panic!("{text}"));
        assert!(rest.trim_start().starts_with(comment), "{text}");
    }
    assert_eq!(editor.ask("hover", MAIN, "ret|urn lerp"), Value::Null);
}

#[test]
fn a_definition_may_be_in_an_import_a_header_or_the_library() {
    let mut editor = Editor::on("definition", &FILES);
    for (place, expected) in [
        ("|shapes", &["shapes.slang:1"][..]),
        ("|gain.h", &["gain.h:1"]),
        ("|GAIN", &["gain.h:1"]),
        ("|Circle(", &["shapes.slang:5", "shapes.slang:3"]),
        ("shape.|area", &["shapes.slang:1"]),
        ("state, |uv", &["main.slang:7"]),
        ("|T shape", &["main.slang:5"]),
    ] {
        assert_eq!(editor.lines("definition", MAIN, place), expected, "{place}");
    }
    for name in ["lerp", "Sample", "SamplerState"] {
        let found = editor.ask("definition", MAIN, &format!("|{name}{}", if name == "Sample" { "(" } else { "" }));
        assert_eq!(editor.covered(&editor.name(&found[0]["uri"]), &found[0]["range"]), name);
    }
    assert_eq!(editor.lines("typeDefinition", MAIN, "|given."), ["shapes.slang:3"]);
    assert_eq!(editor.lines("implementation", MAIN, "|IShape"), ["main.slang:4", "shapes.slang:3"]);
    assert_eq!(editor.lines("implementation", MAIN, "shape.|area"), ["main.slang:4", "shapes.slang:6"]);
}

#[test]
fn a_method_is_renamed_with_its_requirement_and_not_with_its_namesakes() {
    let mut editor = Editor::on("rename", &FILES);
    let everywhere = ["far/user.slang:2", "main.slang:4", "main.slang:5", "shapes.slang:1", "shapes.slang:6"];
    assert_eq!(editor.lines("references", MAIN, "float |area"), everywhere);
    assert_eq!(editor.lines("references", MAIN, "|GAIN"), ["gain.h:1", "main.slang:8"]);
    assert_eq!(editor.ask("documentHighlight", MAIN, "|color =").as_array().unwrap().len(), 3);

    let mut rename = |place: &str, name: &str| editor.ask_with("rename", MAIN, place, json!({ "newName": name }));
    let changes = rename("float |area", "surface").unwrap()["changes"].as_object().unwrap().clone();
    assert_eq!(changes.values().map(|edits| edits.as_array().unwrap().len()).collect::<Vec<_>>(), [1, 2, 2]);
    assert!(rename("|size", "weight").is_ok());
    for (place, name, refusal) in [
        ("|lerp", "mix", "not declared in a file of yours"),
        ("|size", "2 big", "is not a name"),
        ("|size", "color", "would change what the code means"),
        ("|size", "state", "would change what the code means"),
        ("|state;", "uv", "would change what the code means"),
    ] {
        assert!(rename(place, name).unwrap_err().contains(refusal), "{place} {name}");
    }
}

#[test]
fn completion_works_in_a_line_that_is_half_typed() {
    let mut editor = Editor::on("completion", &FILES);
    for (typed, offered, withheld) in [
        ("given.|", &["radius", "area", "width"][..], &["unit", "side", "if"][..]),
        ("float z = max(given.ra|", &["radius"], &[]),
        ("Square square; square.|", &["side"], &["secret"]),
        ("Circle.|", &["unit"], &["radius"]),
        ("Kind::|", &["Flat", "Round"], &["radius"]),
        ("tuning.|", &["LIMIT"], &["Flat"]),
        ("uv.|", &["x", "y", "xy", "g"], &["z"]),
        ("picture.|", &["Sample", "Load", "GetDimensions"], &["Store", "__Location"]),
        (
            "if (|",
            &["uv", "size", "given", "total", "Circle", "normalize", "float3", "GAIN", "return"],
            &["color", "side"],
        ),
        ("[un|", &["unroll"], &["uv"]),
        ("[vk::|", &["binding"], &["unroll"]),
        ("// given.|", &[], &["radius", "uv"]),
        ("1.|", &[], &["x", "uv"]),
    ] {
        let line = format!("{}\n    float4 color", typed.replace('|', ""));
        editor.replace(MAIN, "float4 color", &line);
        let answer = editor.ask("completion", MAIN, &format!("{typed}\n"));
        let found = labels(&answer);
        assert!(
            offered.iter().all(|it| found.contains(it)) && !withheld.iter().any(|it| found.contains(it)),
            "{typed}: {found:?}"
        );
        editor.replace(MAIN, &line, "float4 color");
    }
    assert_eq!(labels(&editor.ask("completion", MAIN, "import |")), ["far", "shapes", "user"]);
    assert!(labels(&editor.ask("completion", MAIN, ") : SV_T|")).contains(&"SV_Target"));
    assert!(labels(&editor.ask("completion", MAIN, "return |side")).contains(&"side"));

    editor.replace(MAIN, "float(Kind.Round);\n}", "given.");
    assert!(labels(&editor.ask("completion", MAIN, "* given.|")).contains(&"radius"), "in a body that is not closed");
}

#[test]
fn signature_help_follows_the_commas() {
    let mut editor = Editor::on("signatures", &FILES);
    editor.replace(MAIN, "(state, uv);", "(state, uv, ");
    for (place, label, parameter) in [
        ("total(|", "float total(T shape, float extra)", 0),
        ("GAIN), |", "float total(T shape, float extra)", 1),
        ("Circle(|", "Circle(float across)", 0),
        ("uv, |", "float4 Sample(SamplerState sampler, float2 location, int2 offset)", 2),
    ] {
        let help = editor.ask("signatureHelp", MAIN, place);
        let active = &help["signatures"][help["activeSignature"].as_u64().expect(place) as usize];
        assert_eq!((&active["label"], &help["activeParameter"]), (&json!(label), &json!(parameter)));
    }
}

#[test]
fn symbols_nest_and_are_found_by_a_few_letters() {
    let mut editor = Editor::on("symbols", &FILES);
    editor.open("shapes.slang");
    let outline = editor.ask("documentSymbol", "shapes.slang", "");
    let names = |symbols: &Value| symbols.as_array().unwrap().iter().map(|it| it["name"].clone()).collect::<Vec<_>>();
    assert_eq!(names(&outline), ["IShape", "Circle", "Kind", "tuning"]);
    assert_eq!(names(&outline[1]["children"]), ["radius", "__init", "area", "width", "unit"]);
    assert_eq!(
        outline[1]["range"],
        json!({ "start": { "line": 2, "character": 0 }, "end": { "line": 8, "character": 1 } })
    );
    assert_eq!(editor.covered("shapes.slang", &outline[2]["children"][1]["range"]), "Round = 4");
    assert_eq!(names(&editor.request("workspace/symbol", json!({ "query": "sqr" })).unwrap()), ["Square"]);
}

#[test]
fn names_are_coloured_and_hinted() {
    let mut editor = Editor::on(
        "decorations",
        &[("a.slang", "struct S { int n; }\nint f(S s, int by) { let é = s.n; return f(s, é); }")],
    );
    let data = editor.ask("semanticTokens/full", "a.slang", "")["data"].clone();
    let data: Vec<u32> = serde_json::from_value(data).unwrap();
    // `S` is a declared struct, `int` a type of the library's, and `n` a declared property.
    assert_eq!(data[..15], [0, 7, 1, 1, 1, 0, 4, 3, 0, 4, 0, 4, 1, 9, 1]);
    // The last is `é`: three on from `s`, one unit long, and a variable that is only read.
    assert_eq!(data[data.len() - 5..], [0, 3, 1, 10, 2]);

    let all = json!({ "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 9, "character": 0 } } });
    let hints = editor.ask_with("inlayHint", "a.slang", "", all).unwrap();
    assert_eq!((labels(&hints), &hints[0]["position"]["character"]), (vec![": int", "by:"], &json!(26)));
}

#[test]
fn a_request_that_makes_no_sense_is_refused_and_the_next_answered() {
    let mut editor = Editor::on("nonsense", &FILES);
    assert!(editor.request("textDocument/hover", json!({})).is_err());
    assert!(editor.ask_with("formatting", MAIN, "", json!({})).is_err());
    editor.notify("textDocument/didChange", json!({ "textDocument": { "uri": editor.uri("unopened.slang") } }));
    let nowhere =
        json!({ "textDocument": { "uri": editor.uri("absent.slang") }, "position": { "line": 99, "character": 9 } });
    assert_eq!(editor.request("textDocument/hover", nowhere), Ok(Value::Null));
    assert_eq!(editor.lines("definition", MAIN, "|GAIN"), ["gain.h:1"]);
}

#[test]
fn attributes_lead_to_what_they_name() {
    let text = "[__AttributeUsage(_AttributeTargets.Var)] struct SliderAttribute { float most; }
        [Slider(2)] uniform float gain;
        struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; }
        Factors divide() { return {}; }
        [patchconstantfunc(\"divide\")] void hull() {}";
    let mut editor = Editor::on("attributes", &[(MAIN, text)]);
    assert_eq!(editor.lines("definition", MAIN, "|Slider("), ["main.slang:1"]);
    let renamed = editor.ask_with("rename", MAIN, "|divide()", json!({ "newName": "split" })).unwrap();
    let edits = renamed["changes"][editor.uri(MAIN)].as_array().unwrap();
    assert_eq!(edits.iter().map(|edit| editor.covered(MAIN, &edit["range"])).collect::<Vec<_>>(), ["divide"; 2]);
}
