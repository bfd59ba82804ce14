//! The Rust that a shader becomes, for each API, is a snapshot.

use slang_build::internal::{self, Site};
use slang_build::{Build, Target};

fn rust_of(build: &mut Build) -> String {
    let site = Site { root: concat!(env!("CARGO_MANIFEST_DIR"), "/tests").into(), jobs: 1, ..Site::default() };
    let generated = internal::generate(build.file("shaders/ripples.slang"), &site);
    assert!(generated.errors.is_empty(), "{}", generated.code);
    // The shader's code has snapshots of its own, and the support module is copied from files.
    let (code, _) = generated.code.split_once("/// The types that all generated code shares.").unwrap();
    let (before, code) = code.split_once("    /// The code, with each entry point under its own name.").unwrap();
    let (_, after) = code.split_once("\"#;\n").or(code.split_once("\");\n")).unwrap();
    format!("{before}{after}")
}

#[test]
fn the_glue_for_wgpu_is_what_it_was() {
    insta::assert_snapshot!("wgpu", rust_of(Build::new().targets([Target::Wgsl]).wgpu(31).glam()));
}

#[test]
fn the_glue_for_ash_is_what_it_was() {
    insta::assert_snapshot!("ash", rust_of(Build::new().targets([Target::SpirV]).ash().bytemuck()));
}
