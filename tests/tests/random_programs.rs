//! Seeded random programs must compute what an evaluator written in Rust says, on every target that can be run.
//!
//! `RANDOM_SEEDS=a..b` picks other programs and `RANDOM_TARGETS` fewer targets. `RANDOM_PROGRAMS_DIR` writes the shaders
//! there instead, for another compiler. A program that fails is reduced, and printed as a shader test.

use slang_tests::case::Case;
use slang_tests::programs::{Program, StmtKind, generate, reduce, shader};
use slang_tests::{Outcome, Scratch, count_failures};
use std::collections::BTreeSet;
use std::ops::Range;

/// Starting a validator or a C++ compiler costs more than a program does.
const PROGRAMS_IN_A_SHADER: usize = 5;

fn seeds() -> Range<u64> {
    let chosen = std::env::var("RANDOM_SEEDS").ok();
    let bounds = chosen.as_deref().and_then(|range| range.split_once(".."));
    bounds.map_or(0..40, |(start, end)| start.parse().expect("a seed")..end.parse().expect("a seed"))
}

fn check(programs: &[Program], target: &str) -> Outcome {
    let source = shader(programs, target).ok_or("undefined")?;
    Case::read(&Scratch::default().write("random.slang", source))?.check()
}

/// Tells a wrong result from invalid code, and one error from another.
fn kind_of_failure(why: &str) -> BTreeSet<&str> {
    let errors = why.split(':').map(str::trim).filter_map(|part| part.rsplit_once("error[")).map(|(_, code)| code);
    why.split([':', '\n']).nth(1).into_iter().chain(errors).collect()
}

fn check_and_reduce(seed: u64, target: &str) -> Outcome {
    let program = generate(seed);
    let Err(why) = check(std::slice::from_ref(&program), target) else { return Ok(()) };
    let failure = |program: &Program| check(std::slice::from_ref(program), target).err();
    let small = reduce(program, |it| failure(it).is_some_and(|other| kind_of_failure(&other) == kind_of_failure(&why)));
    Err(format!("seed {seed}: {}\n{}", failure(&small).unwrap_or(why), shader(&[small], target).unwrap_or_default()))
}

#[test]
fn programs_agree_with_the_evaluator() {
    let targets = std::env::var("RANDOM_TARGETS").unwrap_or("spirv wgsl glsl hlsl metal cpp".into());
    let seeds: Vec<u64> = seeds().collect();
    let batches: Vec<&[u64]> = seeds.chunks(PROGRAMS_IN_A_SHADER).collect();
    let failures = count_failures(&batches, |seeds| {
        let programs: Vec<Program> = seeds.iter().map(|&seed| generate(seed)).collect();
        if let Ok(folder) = std::env::var("RANDOM_PROGRAMS_DIR") {
            let source = shader(&programs, &targets).ok_or("undefined")?;
            return std::fs::write(format!("{folder}/random{}.slang", seeds[0]), source).map_err(|it| it.to_string());
        }
        targets.split_whitespace().try_for_each(|target| {
            let Err(why) = check(&programs, target) else { return Ok(()) };
            seeds.iter().try_for_each(|&seed| check_and_reduce(seed, target))?;
            Err(format!("seeds {seeds:?}, only together: {why}"))
        })
    });
    assert_eq!(failures, 0);
}

#[test]
fn the_reducer_keeps_only_what_a_fault_needs() {
    let text = |program: &Program| shader(std::slice::from_ref(program), "spirv");
    let compiles_with_defer = |program: &Program| {
        let Some(source) = text(program).filter(|source| source.contains("defer")) else { return false };
        let scratch = Scratch::default();
        let file = scratch.write("random.slang", source);
        slang_compiler::compile(file, slang_compiler::Target::SpirV, &Default::default()).is_ok()
    };
    // One in a method would keep its struct and the interface too.
    let defers_in_main = |program: &Program| {
        program.functions.last().unwrap().body.iter().any(|statement| matches!(statement.kind, StmtKind::Defer(_)))
    };
    let program = (0..).map(generate).find(defers_in_main).unwrap();
    let lines = |program: &Program| text(program).unwrap().lines().count();
    let small = reduce(program.clone(), compiles_with_defer);
    assert!(compiles_with_defer(&small));
    assert!(lines(&small) < 60 && lines(&program) > 150, "from {} lines to {}", lines(&program), lines(&small));
}
