//! What the benchmarks share. They read CPU time from `/proc`, and so need Linux.

#![allow(dead_code, reason = "no benchmark uses all of it")]

use std::path::{Path, PathBuf};
use std::process::{Child, Command};

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}

/// A folder within Cargo's target folder.
pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn emptied(folder: PathBuf) -> PathBuf {
    _ = std::fs::remove_dir_all(&folder);
    folder
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Outcome {
    std::fs::create_dir_all(path.parent().ok_or("no folder")?)?;
    Ok(std::fs::write(path, contents)?)
}

/// Writes the manifest of a crate that is in no workspace, and gives a command that runs Cargo there.
pub fn project(folder: &Path, dependencies: &str) -> Outcome<impl Fn(&str) -> Command + use<>> {
    let name = folder.file_name().ok_or("no name")?.display();
    let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n{dependencies}\n");
    write(&folder.join("Cargo.toml"), manifest)?;
    let folder = folder.to_owned();
    Ok(move |action: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(&folder).args([action, "--quiet"]).env("CARGO_INCREMENTAL", "0");
        cargo
    })
}

pub fn slang_files(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(slang_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "slang") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// Waits for a process, and gives the CPU time that it and its children took, to a hundredth of a second.
pub fn cpu_seconds(mut child: Child) -> Outcome<f64> {
    let of_children = || -> Outcome<f64> {
        let status = std::fs::read_to_string("/proc/self/stat")?;
        let fields: Vec<_> = status.rsplit(") ").next().ok_or("no fields")?.split(' ').collect();
        Ok((fields[13].parse::<f64>()? + fields[14].parse::<f64>()?) / 100.0)
    };
    let before = of_children()?;
    if !child.wait()?.success() {
        return Err("a command failed".into());
    }
    Ok(of_children()? - before)
}
