//! Runs the command line on one of a file of small shaders.

#[path = "../../src/examples.rs"]
mod format;

use std::path::Path;
use std::process::{Command, Output};

use format::MAIN_FILE;
pub use format::{Example, parse};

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
