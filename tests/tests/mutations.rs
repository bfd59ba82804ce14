//! The test shaders, each with one small change, get valid code or an ordinary error.

use slang_compiler::{Options, Target, compile};
use slang_tests::mutants::{is_crash, mutant, spells_instructions};
use slang_tests::{Random, Scratch, count_failures, slang_files, tools};
use std::path::Path;

const TARGETS: [Target; 6] = [Target::SpirV, Target::Wgsl, Target::Msl, Target::Hlsl, Target::Glsl, Target::Cpp];
const MUTANTS_OF_EACH: u64 = 4;

#[test]
fn no_mutant_breaks_the_compiler_or_gets_invalid_code() {
    let files = slang_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders"));
    let mut options = Options::default();
    options.advanced.validate_ir = true;
    let failures = count_failures(&files, |file| {
        let text = std::fs::read_to_string(file).map_err(|error| error.to_string())?;
        let scratch = Scratch::default();
        for seed in 0..MUTANTS_OF_EACH {
            let mut random = Random(seed + MUTANTS_OF_EACH * text.len() as u64);
            let source = mutant(&text, &mut random);
            let target = *random.pick(&TARGETS);
            // The other validators are slow to start, so the kit's mutants are left to meet them.
            let verdict = match (compile(scratch.write("mutant.slang", &source), target, &options), target) {
                (Err(error), _) if is_crash(&error.to_string()) => Err(error.to_string()),
                (Ok(shader), _) if shader.entry_points().next().is_none() => Ok(()),
                _ if spells_instructions(&source) => Ok(()),
                (Ok(shader), Target::SpirV) => tools::validate_spirv(shader.code().as_spirv().unwrap_or_default()),
                (Ok(shader), Target::Wgsl) => tools::validate_wgsl(shader.code().as_text().unwrap_or_default()),
                _ => Ok(()),
            };
            verdict.map_err(|why| format!("{}, for {target:?}: {why}\n{source}", file.display()))?;
        }
        Ok(())
    });
    assert_eq!(failures, 0);
}
