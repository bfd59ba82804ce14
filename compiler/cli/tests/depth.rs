//! Deep and long programs go through the whole compiler on its modest stack, or are refused by a named limit.
//!
//! These tests run unoptimised, as a build script does, where frames are at their largest.

mod examples;

use slang_compiler::internal::base::limits::{NESTING_DEPTH, OPERATOR_CHAIN};

/// With room for the function and the statement around it.
const DEEP: usize = NESTING_DEPTH as usize - 8;
const LONG: usize = OPERATOR_CHAIN as usize - 8;
const LINKS: usize = 3000;

/// The writer of SPIR-V and the printer of text recurse differently, and the passes are shared.
#[track_caller]
fn compiles(declarations: &str, body: &str) {
    let source = format!(
        "//# deep -entry main\nRWStructuredBuffer<int> data;\n{declarations}\n\
         [numthreads(1, 1, 1)] void main() {{ int x = data[0]; {body} data[1] = x; }}"
    );
    for example in examples::parse(&source) {
        for target in ["spirv", "metal"] {
            let output = example.compile(&["-target", target, "-o", "code"]);
            assert!(output.status.success(), "{}, {target}: {}", example.name, String::from_utf8_lossy(&output.stderr));
        }
    }
}

fn chain(link: impl Fn(usize, usize) -> String) -> String {
    (1..=LINKS).map(|index| link(index, index - 1)).collect()
}

#[test]
fn a_chain_of_calls() {
    let links = chain(|own, next| format!("void f{own}(inout int x) {{ if (x > 0) f{next}(x); }}\n"));
    compiles(&format!("void f0(inout int x) {{ x++; }}\n{links}"), &format!("f{LINKS}(data[2]);"));
}

#[test]
fn a_chain_of_statics() {
    let links = chain(|own, next| format!("static int s{own} = s{next} + 1;\n"));
    compiles(&format!("static int s0 = data[2];\n{links}"), &format!("x += s{LINKS};"));
}

#[test]
fn a_chain_of_operators() {
    compiles("", &format!("x = x{};", " ^ data[2]".repeat(LONG)));
}

#[test]
fn nested_branches() {
    compiles("", &format!("{}x++;", "if (x > data[2]) ".repeat(DEEP / 2)));
}

#[test]
fn nested_calls() {
    compiles("int next(int x) { return x + data[2]; }", &format!("x = {}x{};", "next(".repeat(DEEP), ")".repeat(DEEP)));
}
