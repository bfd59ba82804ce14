//! Times a build script with many shaders, cold and after one edit. Run it with `--profile dev`, as Cargo would.
//!
//! `rebuild FOLDER [COUNT]` repeats the shaders below the folder that suit both SPIR-V and WGSL, 2,000 times in all unless
//! told otherwise. It generates the glue for wgpu and for ash. Each shader is given a parameter block from one module,
//! so that they all have something in common.

mod common;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use common::{Outcome, arguments, cpu_seconds, emptied, scratch, slang_files, write};
use slang_build::Build;
use slang_build::internal::{Site, generate};

const COMMON: &str =
    "public struct CommonBlock { public float time; } public struct CommonSpare { public float more; }";
const USE_OF_COMMON: &str = "\nimport common_module; ParameterBlock<CommonBlock> commonBlock;";

fn main() -> Outcome {
    let arguments = arguments();
    let folder = std::fs::canonicalize(arguments.first().ok_or("usage: rebuild FOLDER [COUNT]")?)?;
    let mut build = Build::new();
    build.include(&folder).wgpu(31).ash();
    if std::env::var_os("NUM_JOBS").is_some() {
        return Ok(build.dir("shaders").try_compile()?);
    }
    let count = arguments.get(1).map_or(Ok(2000), |count| count.parse())?;
    let root = emptied(scratch("rebuild"));
    write(&root.join("shaders/common_module.slang"), COMMON)?;
    build.include(root.join("shaders"));
    let mut texts = Vec::new();
    for file in slang_files(&folder)? {
        let text = std::fs::read_to_string(file)? + USE_OF_COMMON;
        let generated = generate(build.clone().source(root.join("trial.slang"), &text), &Site::default());
        texts.extend(generated.code.contains("pub type Shader ").then_some(text));
    }
    let save = |index: usize, text: &str| write(&root.join(format!("shaders/shader{index}.slang")), text);
    let mut lines = 0;
    for (index, text) in texts.iter().cycle().take(count).enumerate() {
        lines += text.lines().count();
        save(index, text)?;
    }
    println!("{count} shaders, {} of them different, {lines} lines", texts.len());
    let report = |what: &str, tries: usize, edit: &dyn Fn(usize) -> Outcome| -> Outcome {
        let (mut wall, mut cpu) = (f64::MAX, f64::MAX);
        for attempt in 0..tries {
            edit(attempt)?;
            let began = Instant::now();
            cpu = cpu.min(run_script(&root, &folder)?);
            wall = wall.min(began.elapsed().as_secs_f64());
        }
        println!("{what}, best of {tries}: {wall:.2} s, {cpu:.2} s of CPU");
        Ok(())
    };
    report("cold", 1, &|_| Ok(()))?;
    report("no edit", 5, &|_| Ok(()))?;
    let with_constant = |edit| format!("{}\nstatic const int EDIT = {edit};", texts[0]);
    report("a constant is edited", 5, &|edit| save(0, &with_constant(edit)))?;
    report("one shader becomes another, with other bindings", 5, &|edit| save(0, &texts[(edit + 1) % texts.len()]))?;
    let spare = |edit: usize| ["\nConstantBuffer<CommonSpare> commonSpare;", ""][edit % 2];
    report("one starts or stops using a shared struct", 5, &|edit| save(1, &(texts[0].clone() + spare(edit))))?;
    report("one is added", 5, &|edit| save(count + edit, &texts[0]))
}

/// Runs this program as the build script, with one job.
fn run_script(root: &Path, folder: &Path) -> Outcome<f64> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(folder).current_dir(root).stdout(Stdio::null()).env("NUM_JOBS", "1");
    cpu_seconds(command.env("CARGO_MANIFEST_DIR", root).env("OUT_DIR", root.join("out")).spawn()?)
}
