//! Every code in the catalogue has an example that provokes it, and what each example prints is a snapshot.
//!
//! `diagnostics/TOPIC.slang` holds the examples of one topic of the catalogue. Each is named after its code.

mod examples;

use std::fmt::Write;
use std::path::Path;

use slang_compiler::internal::base::Code;
use slang_compiler::internal::base::codes::{self, Entry};

/// No command line gives these. Each is provoked by a unit test of the function that reports it.
const BEYOND_THE_COMMAND_LINE: [Code; 2] = [codes::BUILD, codes::INTERNAL_ERROR];

/// What all of the topic's examples print. Adds to `problems` those that are missing, stray or wrong.
fn transcript(topic: &str, entries: &[Entry], problems: &mut Vec<String>) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("diagnostics/{topic}.slang"));
    let text = std::fs::read_to_string(path).unwrap();
    let examples = examples::parse(&text);
    for stray in examples.iter().filter(|example| entries.iter().all(|entry| entry.name != example.name)) {
        problems.push(format!("{} is not a code of `{topic}`", stray.name));
    }
    let mut transcript = String::new();
    for entry in entries.iter().filter(|entry| !BEYOND_THE_COMMAND_LINE.contains(&entry.code)) {
        let Some(example) = examples.iter().find(|example| example.name == entry.name) else {
            problems.push(format!("{} has no example in diagnostics/{topic}.slang", entry.name));
            continue;
        };
        let printed = String::from_utf8(example.compile(&[]).stderr).unwrap();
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

fn explain(code: &str) -> String {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_slangc-rs")).args(["-explain", code]).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn the_page_of_codes_is_what_the_catalogue_says() {
    let (page, path) = (explain("all"), concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/errors.md"));
    if std::env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        std::fs::write(path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "set INSTA_UPDATE=always to write docs/errors.md again");
    let entry = explain("E30015");
    assert!(entry.starts_with("### E30015") && entry.contains("```slang") && page.contains(&entry), "{entry}");
}
