//! The test shaders, each with one name swapped for another of its own, compile or fail with an ordinary error.
//!
//! Such programs still parse, so they reach the cycles and mismatches that changing bytes seldom does.

use slang_compiler::{Options, Target, compile};
use slang_tests::{Random, Scratch, count_failures, slang_files};
use std::path::Path;

const TARGETS: [Target; 6] = [Target::SpirV, Target::Wgsl, Target::Msl, Target::Hlsl, Target::Glsl, Target::Cpp];
const MUTANTS_OF_EACH: u64 = 4;

fn mutant(text: &str, random: &mut Random) -> String {
    let lines: Vec<_> = text.lines().map(|line| line.split("//").next().unwrap_or(line)).collect();
    let code = lines.join("\n");
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut pieces: Vec<&str> = code.split_inclusive(|letter| !is_in_name(letter)).collect();
    let is_type = |piece: &str| piece.starts_with(char::is_uppercase) || piece.starts_with("float") || piece == "int ";
    let types: Vec<usize> = (0..pieces.len()).filter(|&at| is_type(pieces[at])).collect();
    if types.is_empty() {
        return code;
    }
    let (from, to) = (*random.pick(&types), *random.pick(&types));
    let name = pieces[from].trim_end_matches(|letter| !is_in_name(letter));
    let swapped = [name, pieces[to].trim_start_matches(is_in_name)].concat();
    pieces[to] = &swapped;
    pieces.concat()
}

#[test]
fn no_mutant_breaks_the_compiler() {
    let files = slang_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders"));
    let mut options = Options::default();
    options.advanced.validate_ir = true;
    let failures = count_failures(&files, |file| {
        let (text, scratch) = (std::fs::read_to_string(file).map_err(|error| error.to_string())?, Scratch::default());
        for seed in 0..MUTANTS_OF_EACH {
            let mut random = Random(seed + MUTANTS_OF_EACH * text.len() as u64);
            let code = mutant(&text, &mut random);
            let result = compile(scratch.write("mutant.slang", &code), *random.pick(&TARGETS), &options);
            let said = result.err().map(|error| error.to_string()).unwrap_or_default();
            if said.contains("internal error") || said.contains("invalid IR") {
                return Err(format!("{said}\n{code}"));
            }
        }
        Ok(())
    });
    assert_eq!(failures, 0);
}
