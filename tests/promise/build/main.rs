//! Builds each shader of a corpus, and writes the tests that use its glue.
//!
//! The corpus is the folder `shaders` and some seeded shaders, unless `PROMISE_CORPUS` names a conformance kit or
//! another folder, or is a number of seeded shaders. `PROMISE_PART=2/8` takes every eighth, from the third on.
//! `PROMISE_PROJECTS` lists folders that are each built whole, with any module `PROMISE_LINK`.

mod corpus;
mod harness;
mod shapes;

use std::path::PathBuf;

use corpus::Case;
use slang_build::internal::{Site, generate};
use slang_build::{Build, Target};

const SEEDED: u64 = 24;
const SUPPORT: &str = "\npub mod support {";

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    std::env::var(name).ok()
}

/// The generated modules and their `support`, or the first error.
fn generated(build: &Build) -> Result<(String, String), String> {
    let mut generated = generate(build, &Site { root: std::env::current_dir().unwrap(), ..Site::default() });
    if let Some(message) = generated.messages().next() {
        return Err(message);
    }
    let support = generated.code.split_off(generated.code.rfind(SUPPORT).expect("it is the last module"));
    Ok((generated.code, support))
}

/// The glue for both APIs, or else for each that takes the shader. A refusal is noted, since it breaks no promise.
fn modules(case: &Case, refusals: &mut String) -> Vec<String> {
    if let Ok((code, _)) = generated(case.build.clone().wgpu(31).ash()) {
        return vec![code];
    }
    let wgpu = ("wgpu", generated(case.build.clone().targets([Target::Wgsl]).wgpu(31)));
    let ash = ("ash", generated(case.build.clone().targets([Target::SpirV]).ash()));
    let take = |(api, outcome): (&str, Result<(String, String), String>)| {
        let note = |why: String| {
            assert!(!case.must_build, "{why}");
            *refusals += &format!("{api} {}: {}\n", case.name, Vec::from_iter(why.lines().take(2)).join(" "));
        };
        outcome.map_err(note).ok().map(|(code, _)| code)
    };
    [wgpu, ash].into_iter().filter_map(take).collect()
}

fn main() {
    println!("cargo::rerun-if-changed=shaders");
    let cases = match setting("PROMISE_CORPUS") {
        None if let Some(folders) = setting("PROMISE_PROJECTS") => corpus::projects(&folders, setting("PROMISE_LINK")),
        None => [corpus::own(), corpus::seeded(SEEDED)].concat(),
        Some(corpus) => corpus.parse().map_or_else(|_| corpus::foreign(corpus.as_ref()), corpus::seeded),
    };
    let part = setting("PROMISE_PART").unwrap_or("0/1".into());
    let (first, step) = part.split_once('/').expect("`PROMISE_PART` is a fraction");

    let (_, mut text) = generated(Build::new().source("empty.slang", "").wgpu(31).ash()).unwrap();
    let mut refusals = String::new();
    for case in cases.iter().skip(first.parse().unwrap()).step_by(step.parse().unwrap()) {
        let name = case.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        for (index, code) in modules(case, &mut refusals).iter().enumerate() {
            text +=
                &format!("pub mod case_{name}_{index} {{\n{}pub use super::support;\n}}\n", harness::with_tests(code));
        }
    }
    let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    std::fs::write(out_dir.join("cases.rs"), text).expect("OUT_DIR is writable");
    std::fs::write(out_dir.join("refusals.txt"), refusals).expect("OUT_DIR is writable");
}
