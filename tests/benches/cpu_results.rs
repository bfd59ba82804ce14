//! Counts the `run-spirv` cases of a conformance kit that give the same result on the CPU target, under sanitizers.
//!
//! `cpu_results KIT [TEXT..]` runs the cases whose id contains one of the texts, or all outside `coop` and `interop`.

use std::path::Path;

use slang_compiler::Target;
use slang_tests::{Outcome, cpu, kit};

fn main() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let (folder, filters) = args.split_first().ok_or("usage: cpu_results KIT [TEXT..]")?;
    let mut cases = kit::cases(Path::new(folder))?;
    cases.retain(|case| case.run.is_some() && !["coop", "interop"].contains(&case.area.as_str()));
    cases.retain(|case| filters.is_empty() || filters.iter().any(|filter| case.id.contains(filter)));
    kit::score("CPU results", &Vec::from_iter(&cases), check);
    Ok(())
}

/// Code that has passed with the same inputs is not run again.
fn check(case: &kit::Case) -> Outcome {
    let run = case.run.as_ref().ok_or("no result is recorded")?;
    let (code, module) = case.compile(Target::Cpp)?;
    let (source, mut resources) = (code.as_text().unwrap_or_default(), run.resources(&case.compile(Target::SpirV)?.1));
    let marks = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cpu-results");
    kit::once(&marks, (&case.id, source, resources.clone()), || {
        // Push constants are buffers on the CPU, which moves the slots after them.
        let (places, mut moved) = (run.resources(&module), resources.clone());
        for resource in &mut moved {
            let same = places.iter().find(|it| (&it.name, it.element) == (&resource.name, resource.element));
            resource.slot = same.map_or(resource.slot, |same| same.slot);
        }
        cpu::run(source, &case.entry.name, run.groups, &mut moved)?;
        resources.iter_mut().zip(moved).for_each(|(resource, moved)| resource.bytes = moved.bytes);
        run.compare(&resources)
    })
}
