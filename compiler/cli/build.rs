//! Links the program statically on x86-64 Linux, where loading and relocating take as long as compiling a small shader.
//!
//! `crt-static` would do it, but only for a whole build, whose procedural macros it breaks. So each library that the
//! standard library asks for is shadowed by a linker script that names its archive.

use std::path::Path;
use std::process::Command;

const LIBRARIES: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];
const ARCHIVES: [&str; 6] = ["libm.a", "libpthread.a", "libdl.a", "libc.a", "libgcc_eh.a", "libgcc.a"];

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |key: &str| std::env::var(key).unwrap_or_default();
    let is_native_linux = ["HOST", "TARGET"].iter().all(|key| variable(key) == "x86_64-unknown-linux-gnu");
    if !is_native_linux || variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        return Ok(());
    }
    println!("cargo::rustc-link-arg-bins=-no-pie");
    let Some(archives) = ARCHIVES.map(installed).into_iter().collect::<Option<Vec<_>>>() else { return Ok(()) };
    let folder = variable("OUT_DIR");
    for library in LIBRARIES {
        let script = format!("GROUP(\"{}\")\n", archives.join("\" \""));
        std::fs::write(Path::new(&folder).join(format!("lib{library}.so")), script)?;
    }
    println!("cargo::rustc-link-arg-bins=-L{folder}");
    println!("cargo::rustc-link-arg-bins=-static");
    Ok(())
}

/// The archive's path. Some distributions package the C library's apart, and then the program stays dynamic.
fn installed(archive: &str) -> Option<String> {
    let answer = Command::new("cc").arg(format!("-print-file-name={archive}")).output().ok()?;
    let path = String::from_utf8(answer.stdout).ok()?.trim().to_owned();
    Path::new(&path).is_absolute().then_some(path)
}
