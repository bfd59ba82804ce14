//! Reads a file of small shaders.
//!
//! A line `//# NAME` starts an example, and may go on with the flags to compile it with. A line `//# file NAME` starts
//! another file that it needs.

use std::fmt::Write;

pub const MAIN_FILE: &str = "example.slang";
pub const USUAL_FLAGS: &str = "-target spirv -o example.spv";

pub struct Example<'a> {
    pub name: &'a str,
    pub flags: &'a str,
    /// Each file's name and text.
    pub files: Vec<(&'a str, String)>,
}

pub fn parse(text: &str) -> Vec<Example<'_>> {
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
