//! Compares `-reflection-json` for SPIR-V with slangc's, as JSON, on each shader of a folder that slangc compiles.

#[path = "agreement/reference.rs"]
mod reference;

use std::path::Path;
use std::process::Command;

use reference::Reference;
use serde_json::Value;
use slang_tests::{Scratch, slang_files, tools};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: reflection SLANGC_RS SLANGC FOLDER [FLAG..]";

fn main() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let (compiler, slangc, folder, flags) = match &args[..] {
        [serve, library] if serve == reference::SERVE => return reference::serve(Path::new(library)),
        [compiler, slangc, folder, flags @ ..] => (compiler, slangc, folder, flags),
        _ => {
            eprintln!("{USAGE}");
            return Ok(());
        }
    };
    let mut reference = Reference::new(Path::new(slangc))?;
    let scratch = Scratch::default();
    let [code, json] = ["shader.spv", "shader.json"].map(|name| scratch.0.join(name).display().to_string());
    let read = || -> Outcome<Value> { Ok(serde_json::from_slice(&std::fs::read(&json)?)?) };
    let (mut equal, mut compiled) = (0, 0);
    for file in slang_files(Path::new(folder)) {
        let file = file.to_string_lossy();
        let outputs = [&file, "-target", "spirv", "-O0", "-o", &code, "-reflection-json", &json];
        let arguments = [&outputs.map(String::from), flags].concat();
        let Some((true, _)) = reference.compile(&arguments)? else { continue };
        compiled += 1;
        let expected = read()?;
        let difference = match tools::call(Command::new(compiler).args(&arguments)) {
            Ok(_) => first_difference("", &expected, &read()?),
            Err(said) => Some(said),
        };
        match difference {
            Some(difference) => println!("FAILED {file}: {difference:.300}"),
            None => equal += 1,
        }
    }
    println!("equal for {equal} of {compiled}");
    Ok(())
}

/// `path` leads to the two values.
fn first_difference(path: &str, expected: &Value, found: &Value) -> Option<String> {
    match (expected, found) {
        (Value::Object(theirs), Value::Object(ours)) => (theirs.keys().chain(ours.keys()))
            .find_map(|key| first_difference(&format!("{path}.{key}"), &expected[key], &found[key])),
        (Value::Array(theirs), Value::Array(ours)) => (0..theirs.len().max(ours.len()))
            .find_map(|index| first_difference(&format!("{path}[{index}]"), &expected[index], &found[index])),
        _ => (expected != found).then(|| format!("{path} is {found}, not {expected}")),
    }
}
