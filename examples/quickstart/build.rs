use slang_build::{Build, Target};

fn main() {
    let mut build = Build::new();
    build.dir("shaders").targets([Target::SpirV, Target::Wgsl]).wgpu(31).glam();

    // The CPU target draws the picture where there is no GPU. It needs a C++ compiler, so it is left out if that fails.
    println!("cargo::rustc-check-cfg=cfg(has_cpu_target)");
    match build.clone().targets([Target::Cpu]).try_compile() {
        Ok(()) => println!("cargo::rustc-cfg=has_cpu_target"),
        Err(_) => build.compile(),
    }
}
