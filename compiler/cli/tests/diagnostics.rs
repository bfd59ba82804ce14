//! Every code in the catalogue has an example that provokes it, and what each example prints is a snapshot.
//!
//! `diagnostics/TOPIC.slang` holds the examples of one topic of the catalogue. A line `//# NAME` starts the example of
//! that code, and may go on with the flags to compile it with. A line `//# file NAME` starts another file that it needs.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use slang_compiler::internal::base::Code;
use slang_compiler::internal::base::codes::{self, Entry};

const MAIN_FILE: &str = "example.slang";
const USUAL_FLAGS: &str = "-target spirv -o example.spv";

/// No command line gives these. Each is provoked by a unit test of the function that reports it.
const BEYOND_THE_COMMAND_LINE: [Code; 2] = [codes::BUILD, codes::INTERNAL_ERROR];

struct Example<'a> {
    name: &'a str,
    flags: &'a str,
    /// Each file's name and text.
    files: Vec<(&'a str, String)>,
}

fn parse(text: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example> = Vec::new();
    for line in text.lines() {
        if let Some(name) = line.strip_prefix("//# file ") {
            examples.last_mut().expect("a file belongs to an example").files.push((name, String::new()));
        } else if let Some(header) = line.strip_prefix("//# ") {
            let (name, flags) = header.split_once(' ').unwrap_or((header, USUAL_FLAGS));
            examples.push(Example { name, flags, files: vec![(MAIN_FILE, String::new())] });
        } else if !line.is_empty() {
            let example = examples.last_mut().expect("the file starts with `//#`");
            writeln!(example.files.last_mut().unwrap().1, "{line}").unwrap();
        }
    }
    examples
}

/// What the compiler prints.
fn compile(example: &Example) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("diagnostics").join(example.name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    for (name, text) in &example.files {
        std::fs::write(folder.join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_slangc-rs"));
    let output = command.current_dir(&folder).arg(MAIN_FILE).args(example.flags.split(' ')).output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}

/// What all of the topic's examples print. Adds to `problems` those that are missing, stray or wrong.
fn transcript(topic: &str, entries: &[Entry], problems: &mut Vec<String>) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("diagnostics/{topic}.slang"));
    let text = std::fs::read_to_string(path).unwrap();
    let examples = parse(&text);
    for stray in examples.iter().filter(|example| entries.iter().all(|entry| entry.name != example.name)) {
        problems.push(format!("{} is not a code of `{topic}`", stray.name));
    }
    let mut transcript = String::new();
    for entry in entries.iter().filter(|entry| !BEYOND_THE_COMMAND_LINE.contains(&entry.code)) {
        let Some(example) = examples.iter().find(|example| example.name == entry.name) else {
            problems.push(format!("{} has no example in diagnostics/{topic}.slang", entry.name));
            continue;
        };
        let printed = compile(example);
        // An example shows one mistake, so nothing may come before it.
        if !printed.lines().next().is_some_and(|first| first.contains(&format!("[{}]", entry.code))) {
            problems.push(format!("the example of {} ({}) prints:\n{printed}", entry.name, entry.code));
        }
        writeln!(transcript, "# {}\n{}\n", entry.name, printed.trim_end()).unwrap();
    }
    transcript
}

#[test]
fn every_code_is_provoked_by_its_example() {
    let mut problems = Vec::new();
    let transcribe = |&(topic, entries): &(&'static str, _)| (topic, transcript(topic, entries, &mut problems));
    let transcripts: Vec<_> = codes::TOPICS.iter().map(transcribe).collect();
    assert!(problems.is_empty(), "{}", problems.join("\n"));
    for (topic, transcript) in transcripts {
        insta::assert_snapshot!(topic, transcript);
    }
}
