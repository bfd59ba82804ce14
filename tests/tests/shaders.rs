//! Checks each file under `tests/shaders` whose path contains one of the arguments, or all. Folders named `lib` hold
//! what the others import.

use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use slang_tests::case::Case;

fn main() -> ExitCode {
    let filters: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let mut files = slang_tests::slang_files(Path::new("shaders"));
    files.retain(|file| !file.iter().any(|part| part == "lib"));
    files.retain(|file| filters.is_empty() || filters.iter().any(|filter| file.to_string_lossy().contains(filter)));
    let (next, failed) = (AtomicUsize::new(0), AtomicUsize::new(0));
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(file) = files.get(next.fetch_add(1, Relaxed)) {
                    if let Err(why) = Case::read(file).and_then(|case| case.check()) {
                        failed.fetch_add(1, Relaxed);
                        println!("FAILED tests/{}\n{why}\n", file.display());
                    }
                }
            });
        }
    });
    let failed = failed.into_inner();
    println!("shaders: {} passed; {failed} failed", files.len() - failed);
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
