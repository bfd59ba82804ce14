//! Checks each file under `tests/shaders` whose path contains one of the arguments, or all. Folders named `lib` hold
//! what the others import.

use std::path::Path;
use std::process::ExitCode;

use slang_tests::case::Case;

fn main() -> ExitCode {
    let filters: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let mut files = slang_tests::slang_files(Path::new("shaders"));
    files.retain(|file| !file.iter().any(|part| part == "lib"));
    files.retain(|file| filters.is_empty() || filters.iter().any(|filter| file.to_string_lossy().contains(filter)));
    let failed = slang_tests::count_failures(&files, |file| {
        Case::read(file).and_then(|case| case.check()).map_err(|why| format!("tests/{}\n{why}", file.display()))
    });
    println!("shaders: {} passed; {failed} failed", files.len() - failed);
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
