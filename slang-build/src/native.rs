//! Compiles the C++ of the CPU target, and has Cargo link it.

use std::path::Path;

use crate::cache::write_if_changed;
use crate::emit::cpu::symbol_prefix;

pub fn link(sources: &[String], out_dir: &Path, jobs: usize) -> Result<(), String> {
    if sources.is_empty() {
        return Ok(());
    }
    // cc says so too, but only once it has found a compiler.
    println!("cargo::rerun-if-env-changed=CXX");
    // Two shaders may be the same to the letter.
    let sources: Vec<_> = std::collections::BTreeSet::from_iter(sources).into_iter().collect();
    std::thread::scope(|scope| {
        let shares = sources.chunks(sources.len().div_ceil(jobs.max(1)));
        let start = |share| scope.spawn(move || <[_]>::iter(share).try_for_each(|it: &&String| library(it, out_dir)));
        let threads: Vec<_> = shares.map(start).collect();
        threads.into_iter().try_for_each(|thread| thread.join().unwrap_or(Err("the C++ compiler failed".into())))
    })?;
    for prefix in sources.iter().map(|source| symbol_prefix(source)) {
        println!("cargo::rustc-link-search=native={}", out_dir.join(&prefix).display());
        println!("cargo::rustc-link-lib=static={prefix}");
    }
    // An empty library, for cc to say which C++ runtime this platform needs.
    compile(&mut compiler(out_dir), out_dir, "slang_runtime", "extern const int slang_runtime = 0;\n")
}

/// It is named after its contents, so it is compiled again only if those have changed, or the compiler's command.
fn library(source: &str, out_dir: &Path) -> Result<(), String> {
    let prefix = symbol_prefix(source);
    let folder = out_dir.join(&prefix);
    let mut build = compiler(&folder);
    // Shader code is many small inline functions, which are far too slow unoptimised.
    build.opt_level(2).cargo_metadata(false).define("SLANG_PREFIX", &*prefix);
    let command = format!("{:?}", build.try_get_compiler().map_err(no_compiler)?.to_command());
    let last_command = folder.join("command");
    if !std::fs::read_to_string(&last_command).is_ok_and(|last| last == command) {
        _ = std::fs::remove_file(&last_command);
        compile(&mut build, &folder, &prefix, source)?;
        _ = std::fs::write(last_command, command);
    }
    Ok(())
}

fn no_compiler(cause: cc::Error) -> String {
    format!("`Target::Cpu` needs a C++20 compiler, such as g++ 11 or clang 14; set `CXX` to choose one. {cause}")
}

fn compile(build: &mut cc::Build, folder: &Path, name: &str, source: &str) -> Result<(), String> {
    let file = folder.join(format!("{name}.cpp"));
    write_if_changed(&file, source.as_bytes())
        .map_err(|cause| format!("cannot write `{}`: {cause}", file.display()))?;
    build.file(file).try_compile(name).map_err(no_compiler)
}

fn compiler(folder: &Path) -> cc::Build {
    let mut build = cc::Build::new();
    build.cpp(true).std("c++20").warnings(false).debug(false).out_dir(folder);
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|environment| environment == "msvc") {
        build.flag("/EHsc");
    } else {
        // A byte-address buffer is read as several types.
        build.flag("-fno-strict-aliasing");
        // C++ may assume that a loop without effects ends, and then delete it.
        build.flag("-fno-finite-loops");
    }
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        // A huge local array must hit the stack's guard page, as it does on other systems, and not leap over it.
        build.flag("-fstack-clash-protection");
    }
    build
}
