//! Times a build script with 200 shaders, cold and after one edit. Run it with `--profile dev`, as Cargo would.
//!
//! `rebuild FOLDER` repeats the shaders below the folder that suit both SPIR-V and WGSL, and generates all glue.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use slang_build::Build;
use slang_build::internal::{Site, generate};
use slang_tests::{Outcome, Scratch};

const COUNT: usize = 200;

fn main() -> Outcome {
    let folder = std::env::args().skip(1).find(|arg| arg != "--bench").ok_or("usage: rebuild FOLDER")?;
    let mut build = Build::new();
    build.include(&folder).wgpu(31).ash();
    if std::env::var_os("NUM_JOBS").is_some() {
        return build.dir("shaders").try_compile().map_err(|error| error.to_string());
    }
    let mut files = slang_tests::slang_files(Path::new(&folder));
    let (scratch, mut lines) = (Scratch::default(), 0);
    files.retain(|file| {
        let copy = scratch.write("trial.slang", std::fs::read(file).unwrap_or_default());
        generate(build.clone().file(copy), &Site::default()).code.contains("pub struct Shader ")
    });
    for (index, file) in files.iter().cycle().take(COUNT).enumerate() {
        let text = std::fs::read_to_string(file).map_err(|error| error.to_string())?;
        lines += text.lines().count();
        scratch.write(&format!("shaders/shader{index}.slang"), text);
    }
    println!("{COUNT} shaders, {} of them different, {lines} lines", files.len());
    for jobs in ["1", "2"] {
        println!("cold, {jobs} job(s): {:.2} s", run_script(&scratch, &folder, jobs)?);
    }
    let edited = std::fs::read_to_string(&files[0]).map_err(|error| error.to_string())?;
    let mut best = f64::MAX;
    for edit in 0..5 {
        scratch.write("shaders/shader0.slang", format!("{edited}\nstatic const int EDIT = {edit};"));
        best = best.min(run_script(&scratch, &folder, "1")?);
    }
    println!("after one edit, best of five: {best:.3} s");
    Ok(())
}

/// Runs this program as the build script, and gives the seconds that it took.
fn run_script(scratch: &Scratch, folder: &str, jobs: &str) -> Outcome<f64> {
    let mut command = Command::new(std::env::current_exe().map_err(|error| error.to_string())?);
    command.arg(folder).current_dir(&scratch.0).stdout(Stdio::null()).env("NUM_JOBS", jobs);
    command.env("CARGO_MANIFEST_DIR", &scratch.0).env("OUT_DIR", scratch.0.join(format!("out{jobs}")));
    let began = Instant::now();
    slang_tests::tools::call(&mut command)?;
    Ok(began.elapsed().as_secs_f64())
}
