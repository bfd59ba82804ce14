//! Mutates the shaders of a conformance kit. None may crash the compiler, or get code that its validator refuses.
//!
//! Each mutant that does is written to `FOLDER`, with the target and the complaint in its first lines.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use slang_compiler::Target;
use slang_tests::kit::{self, Case};
use slang_tests::mutants::{is_crash, mutant, spells_instructions};
use slang_tests::{Outcome, Random, Scratch, count_failures, tools};

const USAGE: &str = "usage: mutants KIT FOLDER FIRST_SEED COUNT";

/// Each target, and how many of sixteen mutants it gets. The validators that are quickest to start get most.
const TARGETS: [(Target, usize); 4] = [(Target::SpirV, 7), (Target::Wgsl, 5), (Target::Hlsl, 3), (Target::Glsl, 1)];

fn main() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let [folder, findings, first, count] = &args[..] else {
        eprintln!("{USAGE}");
        return Ok(());
    };
    let (first, count): (u64, u64) = first.parse().ok().zip(count.parse().ok()).ok_or(USAGE)?;
    let mut cases = Vec::new();
    for case in kit::cases(Path::new(folder))? {
        let text = std::fs::read_to_string(&case.path).unwrap_or_default();
        if case.expects("spirv", "valid") || case.expects("spirv", "run") {
            cases.push((case, text));
        }
    }
    std::fs::create_dir_all(findings).map_err(|error| error.to_string())?;
    let targets: Vec<Target> = TARGETS.iter().flat_map(|&(target, share)| vec![target; share]).collect();
    let accepted = AtomicUsize::new(0);
    let unjudged = AtomicUsize::new(0);
    let failed = count_failures(&Vec::from_iter(first..first + count), |&seed| {
        let mut random = Random(seed);
        let (case, original) = random.pick(&cases);
        let case = if random.below(2) == 0 { case.clone().as_on_command_line() } else { case.clone() };
        let target = *random.pick(&targets);
        let text = mutant(original, &mut random);
        let settings = format!("{target:?} {:?}: {}", case.options.buffer_layout, case.arguments().join(" "));
        let finding = Path::new(findings).join(format!("{seed}.slang"));
        let record = |why: &str| {
            let heading: String =
                [&settings[..]].into_iter().chain(why.lines().take(12)).map(|it| format!("// {it}\n")).collect();
            std::fs::write(&finding, heading.replace('\0', "") + &text).map_err(|error| error.to_string())
        };
        let Err(why) = check(&case, &text, target, &accepted) else { return Ok(()) };
        // A validator may be too old for what a case uses.
        if !is_crash(&why) && check(&case, original, target, &AtomicUsize::new(0)).is_err() {
            unjudged.fetch_add(1, Relaxed);
            println!("{target:?} of {} is refused before any change: {why:.300?}", case.id);
            return Ok(());
        }
        record(&why)?;
        Err(format!("{seed} {target:?}: {}", why.lines().next().unwrap_or_default()))
    });
    let (accepted, unjudged) = (accepted.into_inner(), unjudged.into_inner());
    println!("{count} mutants; {accepted} accepted; {unjudged} not judged; {failed} crashed or got invalid code");
    Ok(())
}

fn check(original: &Case, text: &str, target: Target, accepted: &AtomicUsize) -> Outcome {
    let scratch = Scratch::default();
    let mut case = original.clone();
    case.path = scratch.write(&original.path.file_name().unwrap_or_default().to_string_lossy(), text);
    case.options.include_dirs.extend(original.path.parent().map(Path::to_owned));
    case.options.advanced.validate_ir = true;
    let (code, module) = match case.compile(target) {
        Err(message) if is_crash(&message) => return Err(message),
        Err(_) => return Ok(()),
        Ok(compiled) => compiled,
    };
    accepted.fetch_add(1, Relaxed);
    let Some(entry) = module.entry_points.first().filter(|_| !spells_instructions(text)) else { return Ok(()) };
    let marks = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mutants");
    kit::once(&marks, (target, code.to_bytes()), || tools::validate(target, &code, entry))
}
