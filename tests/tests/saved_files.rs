//! Files as people save them give the same Rust, and the same places in messages.

use slang_build::Build;
use slang_build::internal::{Generated, Site, generate};
use slang_tests::Scratch;

const SHADER: &str = "// Caf\u{e9}
#include \"parts\\size.h\"
#define TWICE(x) \\
    (2 * (x))
/// What is given.
struct Given { float value; }
ConstantBuffer<Given> given;
[shader(\"fragment\")] float4 shade() : SV_Target
{
    /* \u{e9} */ return TWICE(given.value) + SIZE;
}
";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect()
}

fn forms(text: &str) -> [(&'static str, Vec<u8>); 7] {
    [
        ("a byte-order mark", format!("\u{feff}{text}").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("UTF-16", utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("big-endian UTF-16", utf16(text, u16::to_be_bytes)),
        ("Latin-1", text.chars().map(|letter| letter as u8).collect()),
        ("no final newline", text.trim_end().into()),
        ("tabs for spaces", text.replace("    ", "\t\t\t\t").into()),
    ]
}

fn build(shader: &[u8], header: &[u8]) -> Generated {
    let scratch = Scratch::default();
    scratch.write("my caf\u{e9}/shader.slang", shader);
    scratch.write("my caf\u{e9}/parts/size.h", header);
    generate(Build::new().dir("my caf\u{e9}").wgpu(31), &Site { root: scratch.0.clone(), ..Site::default() })
}

#[test]
fn the_result_is_the_same() {
    let header = "#define SIZE 4\n";
    let expected = build(SHADER.as_bytes(), header.as_bytes()).code;
    assert!(expected.contains("/// What is given.\n"), "{expected}");
    for ((form, shader), (_, header)) in forms(SHADER).into_iter().zip(forms(header)) {
        assert!(build(&shader, &header).code == expected, "with {form}");
    }
}

#[test]
fn columns_stay_right() {
    for (form, shader) in forms(SHADER) {
        let errors = build(&shader, b"").errors;
        let places: Vec<_> = errors.iter().filter_map(|error| error.location()).map(|at| (at.1, at.2)).collect();
        assert_eq!(places, [(10, 41)], "with {form}");
    }
}
