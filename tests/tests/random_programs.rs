//! Seeded random programs must compute what an evaluator written in Rust says, on every target that can be run.
//!
//! `RANDOM_SEEDS=a..b` picks other seeds, and `RANDOM_PROGRAMS_DIR` writes the shaders there instead, for another compiler.

use slang_tests::case::Case;
use slang_tests::programs::Program;
use slang_tests::{Random, Scratch};
use std::ops::Range;

fn seeds() -> Range<u64> {
    let chosen = std::env::var("RANDOM_SEEDS").ok();
    let bounds = chosen.as_deref().and_then(|range| range.split_once(".."));
    bounds.map_or(0..2, |(start, end)| start.parse().expect("a seed")..end.parse().expect("a seed"))
}

/// `calls` has a statement for each program.
fn check(name: &str, element: &str, header: &str, functions: &str, calls: &str) {
    let source = format!(
        "{header}\nStructuredBuffer<{element}> inputs;\nRWStructuredBuffer<{element}> results;\n{functions}\n\
         [shader(\"compute\")] [numthreads(1, 1, 1)]\nvoid main()\n{{\n{calls}}}\n"
    );
    if let Ok(folder) = std::env::var("RANDOM_PROGRAMS_DIR") {
        return std::fs::write(format!("{folder}/{name}.slang"), &source).expect("a folder that can be written");
    }
    let scratch = Scratch::default();
    if let Err(why) = Case::read(&scratch.write("random.slang", &source)).and_then(|case| case.check()) {
        panic!("{name}: {why}");
    }
}

#[test]
fn integer_programs_agree_with_the_evaluator() {
    for seed in seeds() {
        let (mut random, mut functions, mut calls, mut expected) =
            (Random(seed), String::new(), String::new(), String::new());
        let [a, b] = [(); 2].map(|()| random.below(1 << 32) as u32);
        for index in 0..10 {
            let program = Program::<u32>::generate(&mut random, 2, 2);
            let (result, left) = program.evaluate(a, b);
            functions += &program.source(&format!("f{index}"), "");
            calls += &format!(
                "{{ uint b = inputs[1]; results[{}] = f{index}(inputs[0], b); results[{}] = b; }}\n",
                2 * index,
                2 * index + 1
            );
            expected += &format!(" {result} {left}");
        }
        let header = format!(
            "//@ targets spirv wgsl glsl hlsl metal cpp\n//@ input inputs: u32 {a} {b}\n//@ expect results: u32{expected}"
        );
        check(&format!("integers{seed}"), "uint", &header, &functions, &calls);
    }
}

#[test]
fn both_derivatives_agree_with_finite_differences() {
    const STEP: f64 = 1e-6;
    let (a, b) = (0.3125, -0.6875);
    for seed in seeds() {
        let (mut random, mut functions, mut calls, mut expected) =
            (Random(seed), String::new(), String::new(), String::new());
        for index in 0..2 {
            let program = Program::<f64>::generate(&mut random, 2, 2);
            let slope = |da: f64, db: f64| {
                (program.evaluate(a + da, b + db).0 - program.evaluate(a - da, b - db).0) / (2.0 * STEP)
            };
            functions += &program.source(&format!("f{index}"), "[Differentiable]");
            calls += &format!(
                "{{ var a = diffPair(inputs[0], 1.0); var b = diffPair(inputs[1], 0.0);\n\
                 results[3 * {index}] = fwd_diff(f{index})(a, b).d;\n\
                 b = diffPair(inputs[1], 0.0); bwd_diff(f{index})(a, b, 1.0);\n\
                 results[3 * {index} + 1] = a.d; results[3 * {index} + 2] = b.d; }}\n"
            );
            expected += &format!(" {0:.6} {0:.6} {1:.6}", slope(STEP, 0.0), slope(0.0, STEP));
        }
        let header =
            format!("//@ targets spirv wgsl cpp\n//@ input inputs: f32 {a} {b}\n//@ expect results: f32{expected}");
        check(&format!("derivatives{seed}"), "float", &header, &functions, &calls);
    }
}
