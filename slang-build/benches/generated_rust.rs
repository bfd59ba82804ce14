//! Times rustc on the Rust that this checkout generates, and on what another does.
//!
//! `generated_rust FOLDER OTHER_CHECKOUT` takes the shaders below the folder that both accept, once for each glue.

mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::{Outcome, REPOSITORY, arguments, cpu_seconds, emptied, project, scratch, slang_files, write};

/// Its arguments are the glue, and a file or a folder.
const GENERATOR: &str = r#"
fn main() {
    let (arguments, mut build) = (Vec::from_iter(std::env::args()), slang_build::Build::new());
    match &*arguments[1] {
        "ash" => build.targets([slang_build::Target::SpirV]).ash(),
        _ => build.targets([slang_build::Target::Wgsl]).wgpu(31),
    };
    if arguments[2].ends_with(".slang") { build.file(&arguments[2]) } else { build.dir(&arguments[2]) };
    std::process::exit(build.try_compile().is_err().into());
}"#;

const GLUES: [(&str, &str); 2] =
    [("ash", "ash = '0.38'"), ("wgpu", "wgpu = { version = '31', default-features = false, features = ['wgsl'] }")];

fn main() -> Outcome {
    let [folder, other] = &arguments()[..] else { return Err("usage: generated_rust FOLDER OTHER_CHECKOUT".into()) };
    let (folder, target) = (std::fs::canonicalize(folder)?, scratch("generated-rust"));
    let generators = [generator("here", REPOSITORY.as_ref(), &target)?, generator("other", other.as_ref(), &target)?];
    for (glue, dependency) in GLUES {
        let root = emptied(target.join(format!("with-{glue}")));
        let cargo = project(&root, &format!("[dependencies]\n{dependency}"))?;
        let generate = |generator: &Path, path: &Path, out: &str| {
            let mut command = Command::new(generator);
            command.arg(glue).arg(path).current_dir(&root).stdout(Stdio::null()).stderr(Stdio::null());
            command
                .env("CARGO_MANIFEST_DIR", &root)
                .env("OUT_DIR", root.join(out))
                .status()
                .is_ok_and(|it| it.success())
        };
        let mut files = slang_files(&folder)?;
        files.retain(|file| generators.iter().all(|generator| generate(generator, file, "trial")));
        for file in &files {
            write(&root.join("shaders").join(file.strip_prefix(&folder)?), std::fs::read(file)?)?;
        }
        if !(generate(&generators[0], "shaders".as_ref(), "0") && generate(&generators[1], "shaders".as_ref(), "1")) {
            return Err("the shaders do not build together".into());
        }
        for action in ["check", "build"] {
            let mut best = [f64::MAX; 2];
            // The first try builds the dependencies too.
            for side in [0, 1, 0, 1, 0] {
                write(&root.join("src/lib.rs"), format!("mod shaders {{ include!(\"../{side}/shaders.rs\"); }}"))?;
                best[side] = best[side].min(cpu_seconds(cargo(action).arg("--target-dir").arg(&target).spawn()?)?);
            }
            let ([here, other], count) = (best, files.len());
            println!("{glue}, {count} files, {action}: {here:.2} s of CPU against {other:.2} s, {:.2}", here / other);
        }
    }
    Ok(())
}

fn generator(name: &str, checkout: &Path, target: &Path) -> Outcome<PathBuf> {
    let (folder, library) = (target.join(name), checkout.canonicalize()?.join("slang-build"));
    let cargo = project(&folder, &format!("[dependencies]\nslang-build.path = '{}'", library.display()))?;
    write(&folder.join("src/main.rs"), GENERATOR)?;
    cpu_seconds(cargo("build").arg("--target-dir").arg(target).spawn()?)?;
    Ok(target.join("debug").join(name))
}
