//! A compilation checks only the parts of the library that it uses, so this checks the rest.

use slang_compiler_sema::{Options, Program};

#[test]
fn the_whole_library_is_free_of_errors() {
    let mut program = Program::new(Options::default(), Box::new(slang_syntax::DiskFiles));
    program.check_library();
    let describe =
        |error: &slang_base::Diagnostic| format!("{} ({:?})", error.message, error.notes.last().map(|note| &note.1));
    let errors: Vec<String> = program.diagnostics.iter().map(describe).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}
