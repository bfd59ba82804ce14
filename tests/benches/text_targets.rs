//! Measures what a conformance kit cannot judge of the text targets. Only cases whose id contains a `TEXT` are run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use slang_compiler::Target;
use slang_tests::kit::{self, Case};
use slang_tests::{Outcome, Scratch, metal, tint, tools};

const USAGE: &str = "usage:
  text_targets metal KIT [TEXT..]             Metal's cases: the clang check, and results on the CPU
  text_targets browser KIT [TEXT..]           WGSL's cases in the browser's dialect, under Tint
  text_targets direct3d KIT [TEXT..]          HLSL's cases, under DXC 1.9
  text_targets reference KIT SLANGC [TEXT..]  the clang check, on slangc's code for those cases
  text_targets valid CASES FILES [TEXT..]     a recorded codebase, on each text target";

const MAIN_AREAS: [&str; 6] = ["core", "generics", "library", "pointers", "dynamic", "graphics"];

fn main() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["metal", folder, texts @ ..] => {
            let portable = metal_cases(folder, texts)?;
            let runs = portable.iter().filter(|case| case.run.is_some() && has_only_buffers(case));
            kit::score("Metal on the CPU", &Vec::from_iter(runs), run_metal);
            let native: Vec<_> = portable.into_iter().map(Case::as_on_command_line).collect();
            kit::score("Metal by clang", &Vec::from_iter(&native), |case| validate(case, Target::Msl));
        }
        ["browser", folder, texts @ ..] => {
            let cases = cases_for("wgsl", folder, texts)?;
            kit::score("Tint", &Vec::from_iter(&cases), |case| {
                let (code, module) = case.for_browser().compile(Target::Wgsl)?;
                tint::validate(code.as_text().unwrap_or_default(), &tools::kernels(&module)).map(drop)
            });
        }
        ["direct3d", folder, texts @ ..] => {
            let cases = cases_for("hlsl", folder, texts)?;
            kit::score("DXC", &Vec::from_iter(&cases), |case| validate(case, Target::Hlsl));
        }
        ["reference", folder, slangc, texts @ ..] => {
            let (cases, files) = (metal_cases(folder, texts)?, Path::new(folder).join("files"));
            kit::score("slangc by clang", &Vec::from_iter(&cases), |case| validate_reference(case, slangc, &files));
        }
        ["valid", list, files, texts @ ..] => {
            let cases = matching(kit::recorded(Path::new(list), Path::new(files))?, texts);
            let cases: Vec<_> = cases.into_iter().map(Case::as_on_command_line).collect();
            for target in [Target::Glsl, Target::Wgsl, Target::Hlsl, Target::Msl] {
                kit::score(&format!("{target:?}"), &Vec::from_iter(&cases), |case| validate(case, target));
            }
        }
        _ => eprintln!("{USAGE}"),
    }
    Ok(())
}

fn matching(mut cases: Vec<Case>, texts: &[&str]) -> Vec<Case> {
    cases.retain(|case| texts.is_empty() || texts.iter().any(|text| case.id.contains(text)));
    cases
}

fn metal_cases(folder: &str, texts: &[&str]) -> Outcome<Vec<Case>> {
    let mut cases = matching(kit::cases(Path::new(folder))?, texts);
    cases.retain(|case| case.expects("metal", "valid") && MAIN_AREAS.contains(&case.area.as_str()));
    Ok(cases)
}

/// Those that are validated or run on a target, as its command line compiles them.
fn cases_for(target: &str, folder: &str, texts: &[&str]) -> Outcome<Vec<Case>> {
    let cases = matching(kit::cases(Path::new(folder))?, texts).into_iter();
    Ok(cases
        .filter(|case| case.expects(target, "valid") || case.expects(target, "run"))
        .map(Case::as_on_command_line)
        .collect())
}

fn marks() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("text-targets")
}

fn validate(case: &Case, target: Target) -> Outcome {
    let (code, module) = case.compile(target)?;
    kit::once(&marks(), (target, code.as_text()), || tools::validate(target, &code, &module.entry_points[0]))
}

fn validate_reference(case: &Case, slangc: &str, files: &Path) -> Outcome {
    let scratch = Scratch::default();
    let output = scratch.0.join("out.metal");
    tools::call(
        Command::new(slangc).current_dir(files).args(case.arguments()).args(["-target", "metal", "-o"]).arg(&output),
    )?;
    let text = std::fs::read_to_string(output).map_err(|error| error.to_string())?;
    kit::once(&marks(), &text, || metal::compile(&text))
}

/// A case that does not compile is counted, and so fails.
fn has_only_buffers(case: &Case) -> bool {
    let (Some(run), Ok((_, module))) = (&case.run, case.compile(Target::SpirV)) else { return true };
    run.resources(&module).iter().all(|resource| resource.image.is_none() && !resource.bytes.is_empty())
}

/// The kit's buffers go by Vulkan's slots, so the SPIR-V module gives them the names that Metal's go by.
fn run_metal(case: &Case) -> Outcome {
    let run = case.run.as_ref().ok_or("no result is recorded")?;
    let mut resources = run.resources(&case.compile(Target::SpirV)?.1);
    let (code, module) = case.compile(Target::Msl)?;
    let text = code.as_text().unwrap_or_default();
    kit::once(&marks(), (&case.id, text, resources.clone()), || {
        let (mut counts, mut given) = (HashMap::<String, u32>::new(), Vec::new());
        let results = metal::run(&module, text, run.groups, &[], &mut |path| {
            let name: String = path.split(['[', ']']).step_by(2).collect();
            let element = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_default();
            let index = resources.iter().position(|it| it.name == name && it.element == element);
            given.push(index);
            index.map_or(Vec::new(), |index| resources[index].bytes.clone())
        })?;
        for (index, (_, bytes)) in given.into_iter().zip(results) {
            if let Some(index) = index {
                resources[index].bytes = bytes;
            }
        }
        run.compare(&resources)
    })
}
