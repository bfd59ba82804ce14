//! A build script that is killed, or that runs beside its twin, leaves whole files. This test is its own build script.

use std::process::{Child, Command, Stdio};
use std::time::Instant;

use slang_tests::Scratch;

const NAME: &str = "killed_and_concurrent_builds_leave_whole_output";
const AS_SCRIPT: &str = "SLANG_TEST_AS_BUILD_SCRIPT";

fn project(factor: u32) -> Scratch {
    let scratch = Scratch::default();
    set_factor(&scratch, factor);
    for index in 0..16 {
        let source =
            format!("import shared; [shader(\"fragment\")] float4 shade() : SV_Target {{ return FACTOR * {index}; }}");
        scratch.write(&format!("shaders/shader{index}.slang"), source);
    }
    scratch
}

fn set_factor(scratch: &Scratch, factor: u32) {
    scratch.write("shaders/shared.slang", format!("static const int FACTOR = {factor};"));
}

fn start(scratch: &Scratch) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", NAME]).env(AS_SCRIPT, "1").env("NUM_JOBS", "2").stdout(Stdio::null());
    command.current_dir(&scratch.0).env("CARGO_MANIFEST_DIR", &scratch.0).env("OUT_DIR", scratch.0.join("out"));
    command.spawn().unwrap()
}

/// The root file, with the text of each file that it includes.
fn output(scratch: &Scratch) -> String {
    let read = |name: &str| std::fs::read_to_string(scratch.0.join("out").join(name)).unwrap();
    let expand = |line: &str| line.split('"').nth(1).filter(|_| line.contains("include!")).map_or(line.into(), read);
    read("shaders.rs").lines().map(expand).collect()
}

fn build(scratch: &Scratch) -> String {
    assert!(start(scratch).wait().unwrap().success());
    output(scratch)
}

#[test]
fn killed_and_concurrent_builds_leave_whole_output() {
    if std::env::var_os(AS_SCRIPT).is_some() {
        return slang_build::Build::new().dir("shaders").debug_info().wgpu(31).try_compile().unwrap();
    }
    let (scratch, began) = (project(0), Instant::now());
    let first = build(&scratch);
    let duration = began.elapsed();
    // Built in another folder, so the result does not depend on that either.
    let expected = [first, build(&project(1))];
    assert_ne!(expected[0], expected[1]);
    for round in 1..=8 {
        set_factor(&scratch, round % 2);
        let mut script = start(&scratch);
        std::thread::sleep(duration * round / 8);
        script.kill().and_then(|()| script.wait()).unwrap();
        assert!(expected.contains(&output(&scratch)), "round {round}");
        let twins = [start(&scratch), start(&scratch)];
        assert!(twins.map(|mut twin| twin.wait().unwrap().success()) == [true; 2]);
        assert!(output(&scratch) == expected[round as usize % 2], "round {round}");
    }
}
