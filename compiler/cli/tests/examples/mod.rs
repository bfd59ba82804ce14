//! Reads a file of small shaders, and runs the command line on one of them.
//!
//! A line `//# NAME` starts an example, and may go on with the flags to compile it with. A line `//# file NAME` starts
//! another file that it needs.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Output};

const MAIN_FILE: &str = "example.slang";
const USUAL_FLAGS: &str = "-target spirv -o example.spv";

pub struct Example<'a> {
    pub name: &'a str,
    flags: &'a str,
    /// Each file's name and text.
    files: Vec<(&'a str, String)>,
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

impl Example<'_> {
    pub fn compile(&self, more_flags: &[&str]) -> Output {
        // Tests run side by side, each on a thread that has its name.
        let thread = std::thread::current();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(thread.name().unwrap_or("main")).join(self.name);
        _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(&folder).unwrap();
        for (name, text) in &self.files {
            std::fs::write(folder.join(name), text).unwrap();
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_slangc-rs"));
        command.current_dir(&folder).arg(MAIN_FILE).args(self.flags.split(' ')).args(more_flags).output().unwrap()
    }
}
