//! The input files, and the modules that they make.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use slang_compiler::internal::base::decode_source;

/// What stands for standard input in messages and Make rules, as with slangc.
pub const STDIN: &str = "<stdin>";

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Slang,
    Hlsl,
}

pub struct Input {
    pub path: PathBuf,
    language: Language,
}

impl Input {
    pub fn new(path: PathBuf, language: Option<Language>) -> Self {
        let is_hlsl = path.extension().is_some_and(|extension| extension == "hlsl" || extension == "fx");
        let language = language.unwrap_or(if is_hlsl { Language::Hlsl } else { Language::Slang });
        Self { path: if path.as_os_str() == "-" { STDIN.into() } else { path }, language }
    }
}

/// `None` unless it is one of the inputs.
pub fn read_stdin(inputs: &[Input]) -> io::Result<Option<String>> {
    if inputs.iter().all(|input| input.path.as_os_str() != STDIN) {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(Some(decode_source(bytes)))
}

/// As with slangc, all the Slang files are one module, and each HLSL file is a module of its own.
pub fn modules(inputs: &[Input]) -> Vec<Vec<&Path>> {
    let mut modules: Vec<Vec<&Path>> = Vec::new();
    let mut slang_module = None;
    for Input { path, language } in inputs {
        let index = match language {
            Language::Slang => *slang_module.get_or_insert(modules.len()),
            Language::Hlsl => modules.len(),
        };
        match modules.get_mut(index) {
            Some(files) if files.contains(&path.as_path()) => {}
            Some(files) => files.push(path),
            None => modules.push(vec![path]),
        }
    }
    modules
}
