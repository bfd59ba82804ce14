//! Every pass that changes the IR has an example, and the IR before and after that pass is a snapshot.
//!
//! The examples are in `shaders/passes.slang`, each named after its pass, with `-` for a space.

mod examples;

const TARGETS: [&str; 6] = ["spirv", "wgsl", "glsl", "hlsl", "metal", "cpp"];

/// What they do is in annotations, which the IR's text leaves out. The tests of HLSL show it.
const SEEN_ONLY_IN_CODE: [&str; 2] = ["semantics", "payload-access"];

/// The name of each step, with the IR that it leaves.
fn steps(example: &examples::Example, flags: &[&str]) -> Vec<(String, String)> {
    let output = example.compile(&[flags, &["-dump-ir", "-validate-ir", "-o", "code"]].concat());
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{}: {printed}", example.name);
    let sections = printed.split("=== after ").skip(1).filter_map(|section| section.split_once('\n'));
    sections.map(|(name, ir)| (name.replace(' ', "-"), ir.trim().to_owned())).collect()
}

#[test]
fn each_pass_changes_its_example_as_it_did() {
    let mut idle = Vec::new();
    for example in examples::parse(include_str!("shaders/passes.slang")) {
        let steps = steps(&example, &[]);
        let position = steps.iter().position(|step| step.0 == example.name).expect(example.name);
        let (before, after) = (&steps[position - 1].1, &steps[position].1);
        idle.extend((before == after).then_some(example.name));
        insta::assert_snapshot!(example.name, format!("{before}\n\n=== becomes\n\n{after}"));
    }
    assert!(idle.is_empty(), "these change nothing: {idle:?}");
}

#[test]
fn every_pass_has_an_example() {
    let examples = examples::parse(include_str!("shaders/passes.slang"));
    let empty = examples::parse("//# empty -entry main\n[numthreads(1, 1, 1)] void main() {}");
    for target in TARGETS {
        for (name, _) in &steps(&empty[0], &["-target", target])[1..] {
            let needs_none = name.starts_with("check-") || SEEN_ONLY_IN_CODE.contains(&name.as_str());
            assert!(needs_none || examples.iter().any(|example| example.name == name), "`{name}` has no example");
        }
    }
}
