//! Puts random programs into one shader test, with the results that the evaluator gives.

use super::evaluate::evaluate;
use super::print::{print, variable_name};
use super::tree::{Program, Storage};

/// More than any program's buffer holds.
const BUFFER_WORDS: usize = 1024;

/// The text of a file like those under `tests/shaders`. `None` if a program does something undefined.
pub fn shader(programs: &[Program], targets: &str) -> Option<String> {
    let mut directives = format!("//@ targets {targets}\n");
    let mut declarations = String::new();
    let mut calls = String::new();
    let mut inputs = String::new();
    let mut results = String::new();
    for (index, program) in programs.iter().enumerate() {
        results += &format!(" {}", evaluate(program).ok()?);
        inputs += &format!(" {} {}", program.inputs[0], program.inputs[1]);
        declarations += &print(program, index);
        calls += &format!("    results[{index}] = run{index}(inputs[{index}].x, inputs[{index}].y);\n");
        for global in program.globals.iter().filter(|global| !global.is_dropped) {
            let name = variable_name(global.variable, index);
            match global.storage {
                Storage::Buffer => directives += &format!("//@ input {name}: u32 0*{BUFFER_WORDS}\n"),
                Storage::Specialization { default, chosen } if default != chosen => {
                    directives += &format!("//@ constant {name}: {chosen}\n");
                }
                _ => {}
            }
        }
    }
    Some(format!(
        "{directives}//@ input inputs: u32{inputs}\n//@ expect results: u32{results}\n\
         StructuredBuffer<uint2> inputs;\nRWStructuredBuffer<uint> results;\n\n{declarations}\n\
         [shader(\"compute\")] [numthreads(1, 1, 1)]\nvoid main()\n{{\n{calls}}}\n"
    ))
}
