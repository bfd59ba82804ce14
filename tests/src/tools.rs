//! The outside validators. A missing one is a failure, never a skip.

use std::path::Path;
use std::process::Command;

use slang_compiler::internal::base::Stage;
use slang_compiler::internal::ir::{EntryPoint, Module};
use slang_compiler::internal::renamed_entry_point;
use slang_compiler::{Code, Target};

use crate::{Outcome, Scratch};

/// Where `tests/tools.sh` has put the tools.
pub fn folder() -> std::path::PathBuf {
    std::env::var_os("SLANG_TEST_TOOLS").expect("the tools of tests/run").into()
}

/// Runs a program and gives what it printed.
pub fn call(command: &mut Command) -> Outcome<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| format!("cannot run {name} ({error}); tests/run installs it"))?;
    let said = format!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    if output.status.success() { Ok(said) } else { Err(format!("{name}: {said}")) }
}

pub fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.chunks_exact(4).map(|word| u32::from_le_bytes([word[0], word[1], word[2], word[3]])).collect()
}

/// Has the target's validator judge the code of one entry point. C++ is judged only by running it.
pub fn validate(target: Target, code: &Code, entry: &EntryPoint) -> Outcome {
    let text = code.as_text().unwrap_or_default();
    match target {
        Target::SpirV => validate_spirv(code.as_spirv().unwrap_or_default()),
        Target::Wgsl => validate_wgsl(text),
        Target::Glsl => glsl_to_spirv(text, entry.stage).map(drop),
        Target::Hlsl => crate::dxc::validate(text, entry.name.as_str(), entry.stage),
        Target::Msl => crate::metal::validate(text),
        _ => Ok(()),
    }
}

/// What WGSL calls a module's compute entry points.
pub fn kernels(module: &Module) -> Vec<String> {
    let kernels = module.entry_points.iter().filter(|entry| entry.stage == Stage::Compute).map(|it| it.name.as_str());
    kernels.map(|name| renamed_entry_point(module.target, name).unwrap_or_else(|| name.to_owned())).collect()
}

pub fn validate_spirv(code: &[u32]) -> Outcome {
    let scratch = Scratch::default();
    let file = scratch.write("shader.spv", code.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>());
    call(Command::new("spirv-val").args(["--target-env", "vulkan1.3", "--scalar-block-layout"]).arg(file)).map(drop)
}

pub fn validate_wgsl(code: &str) -> Outcome {
    read_wgsl(code).map(drop)
}

fn read_wgsl(code: &str) -> Outcome<(naga::Module, naga::valid::ModuleInfo)> {
    let module = naga::front::wgsl::parse_str(code).map_err(|error| error.emit_to_string(code))?;
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::all());
    let info = validator.validate(&module).map_err(|error| error.emit_to_string(code))?;
    Ok((module, info))
}

pub fn wgsl_to_spirv(code: &str) -> Outcome<Vec<u32>> {
    let (module, info) = read_wgsl(code)?;
    naga::back::spv::write_vec(&module, &info, &Default::default(), None).map_err(|error| error.to_string())
}

pub fn glsl_to_spirv(code: &str, stage: Stage) -> Outcome<Vec<u32>> {
    const EXTENSIONS: [&str; 14] = [
        "vert", "tesc", "tese", "geom", "frag", "comp", "task", "mesh", "rgen", "rint", "rahit", "rchit", "rmiss",
        "rcall",
    ];
    let scratch = Scratch::default();
    let source = scratch.write(&format!("shader.{}", EXTENSIONS[stage as usize]), code);
    let output = scratch.0.join("shader.spv");
    call(Command::new("glslangValidator").args(["--target-env", "vulkan1.3", "-o"]).args([&output, &source]))?;
    read(&output).map(|bytes| words(&bytes))
}

fn read(path: &Path) -> Outcome<Vec<u8>> {
    std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))
}
