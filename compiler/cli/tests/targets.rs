//! The code of each shader in `shaders/targets.slang`, on each target, is a snapshot.

mod examples;

#[test]
fn each_target_writes_the_code_that_it_did() {
    for example in examples::parse(include_str!("shaders/targets.slang")) {
        for target in ["spirv-asm", "wgsl", "glsl", "hlsl", "metal"] {
            insta::assert_snapshot!(format!("{}-{target}", example.name), code(&example, target));
        }
    }
}

#[test]
fn the_cpu_target_writes_the_kernel_that_it_did() {
    let examples = examples::parse(include_str!("shaders/targets.slang"));
    let empty = code(&examples::parse("//# empty -entry main\n[numthreads(1, 1, 1)] void main() {}")[0], "cpp");
    let kernel = code(&examples[0], "cpp");
    // Every kernel starts with the same runtime.
    let shared = kernel.lines().zip(empty.lines()).take_while(|(ours, theirs)| ours == theirs).count();
    insta::assert_snapshot!("compute-cpp", kernel.lines().skip(shared).collect::<Vec<_>>().join("\n"));
}

fn code(example: &examples::Example, target: &str) -> String {
    let output = example.compile(&["-target", target, "-validate-ir"]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
