//! Compiles the C++ of the CPU target, and has Cargo link it.

use std::path::Path;

use crate::rust::cpu::symbol_prefix;

/// Each source is a library named after its contents, so one that has not changed is not compiled again.
pub fn link(sources: &[String], out_dir: &Path) -> Result<(), String> {
    for source in sources {
        let prefix = symbol_prefix(source);
        let (folder, done) = (out_dir.join(&prefix), out_dir.join(&prefix).join("done"));
        if !done.exists() {
            let file = folder.join("shader.cpp");
            crate::cache::write_if_changed(&file, source.as_bytes())
                .map_err(|cause| format!("cannot write `{}`: {cause}", file.display()))?;
            // Shader code is many small inline functions, which are far too slow unoptimised.
            let mut build = compiler(&folder);
            build.opt_level(2).cargo_metadata(false).define("SLANG_PREFIX", prefix.as_str()).file(&file);
            build.try_compile(&prefix).map_err(|cause| {
                format!(
                    "`Target::Cpu` needs a C++20 compiler, such as g++ 11 or clang 14; set `CXX` to choose one. {cause}"
                )
            })?;
            _ = std::fs::write(done, "");
        }
        println!("cargo::rustc-link-search=native={}\ncargo::rustc-link-lib=static={prefix}", folder.display());
    }
    if !sources.is_empty() {
        // An empty library, for cc to say which C++ runtime this platform needs.
        let file = out_dir.join("slang_runtime.cpp");
        crate::cache::write_if_changed(&file, b"extern const int slang_runtime = 0;\n")
            .map_err(|cause| cause.to_string())?;
        compiler(out_dir).file(file).try_compile("slang_runtime").map_err(|cause| cause.to_string())?;
    }
    Ok(())
}

fn compiler(folder: &Path) -> cc::Build {
    let mut build = cc::Build::new();
    build.cpp(true).std("c++20").warnings(false).debug(false).out_dir(folder);
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|environment| environment == "msvc") {
        build.flag("/EHsc");
    }
    build
}
