//! Mutates the shaders of a conformance kit, and asks both this compiler and slangc for their SPIR-V.
//!
//! The mutants that only one of them accepts, or that they refuse at different lines, are written to `FOLDER` and listed
//! by the code of the error. slangc's answers are remembered there too, so a second run over the same seeds is quick.

mod reference;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use reference::Reference;
use slang_tests::kit::{self, Case};
use slang_tests::mutants::{mutant, slip};
use slang_tests::{Random, Scratch, tools};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: agreement SLANGC_RS SLANGC KIT FOLDER FIRST_SEED COUNT";

/// What slangc calls a fault of its own.
const INTERNAL_ERRORS: [&str; 3] = ["E99997", "E99998", "E99999"];

/// An error, as both compilers print it.
struct Refusal {
    code: String,
    message: String,
    line: Option<u32>,
}

/// What slangc makes of a mutant.
enum Verdict {
    Accepts,
    /// It reports nothing, and gives code that `spirv-val` refuses. An error is as right as valid code.
    GivesInvalidCode,
    Refuses(Vec<Refusal>),
    Crashes,
}

#[derive(Default)]
struct Tally {
    both_accept: usize,
    same_line: usize,
    /// Of those that both refuse: the ones whose first error here is on no line where slangc has one.
    other_line: usize,
    only_one_refuses: usize,
    invalid_code: usize,
    crashes: usize,
    /// The seed and the message of each disagreement, by who refuses and with which code.
    disagreements: BTreeMap<String, Vec<String>>,
}

struct Comparison {
    compiler: PathBuf,
    reference: Reference,
    folder: PathBuf,
    tally: Tally,
}

fn main() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let (compiler, slangc, kit, folder, first, count) = match &args[..] {
        [serve, library] if serve == reference::SERVE => return reference::serve(Path::new(library)),
        [compiler, slangc, kit, folder, first, count] => (compiler, slangc, kit, folder, first, count),
        _ => {
            eprintln!("{USAGE}");
            return Ok(());
        }
    };
    let (first, count): (u64, u64) = (first.parse()?, count.parse()?);
    let kit = std::path::absolute(kit)?;
    let mut cases = kit::cases(&kit)?;
    cases.retain(|case| case.expects("spirv", "valid") || case.expects("spirv", "run"));
    let mut comparison = Comparison {
        compiler: std::path::absolute(compiler)?,
        reference: Reference::new(&std::path::absolute(slangc)?)?,
        folder: std::path::absolute(folder)?,
        tally: Tally::default(),
    };
    std::fs::create_dir_all(comparison.folder.join("answers"))?;
    // The cases' flags name paths from here.
    std::env::set_current_dir(kit.join("files"))?;
    for seed in first..first + count {
        let mut random = Random(seed);
        let case = random.pick(&cases);
        let original = String::from_utf8_lossy(&std::fs::read(&case.path)?).into_owned();
        let change = if random.below(3) == 0 { slip } else { mutant };
        comparison.compare(seed, case, &change(&original, &mut random))?;
    }
    comparison.tally.print();
    Ok(())
}

impl Comparison {
    fn compare(&mut self, seed: u64, case: &Case, text: &str) -> Outcome {
        let scratch = Scratch::default();
        let source = scratch.write(&case.path.file_name().unwrap_or_default().to_string_lossy(), text);
        let code = scratch.0.join("shader.spv");
        let mut flags = case.arguments().split_off(1);
        flags.extend(["-I".into(), case.path.with_file_name("").display().to_string()]);
        let mut arguments = vec![source.display().to_string()];
        arguments.extend(flags.iter().cloned());
        arguments.extend(["-target", "spirv", "-O0", "-o", &code.to_string_lossy()].map(String::from));

        let verdict = self.verdict((text, &flags), &arguments, &code)?;
        let output = Command::new(&self.compiler).args(&arguments).output()?;
        let own = refusals(&String::from_utf8_lossy(&output.stderr));
        let tally = &mut self.tally;
        let (title, refusal) = match (&verdict, own.first()) {
            (_, None) if !output.status.success() => return Err(format!("{seed}: {}", output.status).into()),
            (Verdict::Accepts, Some(own)) => ("only this compiler refuses".into(), own),
            (Verdict::Refuses(theirs), None) => ("only slangc refuses".into(), &theirs[0]),
            (Verdict::Refuses(theirs), Some(own)) if theirs.iter().all(|it| it.line != own.line) => {
                (format!("slangc refuses at another line than {}", own.code), &theirs[0])
            }
            (verdict, _) => {
                *tally.of(verdict) += 1;
                return Ok(());
            }
        };
        let both_refuse = matches!(verdict, Verdict::Refuses(_)) && !own.is_empty();
        *if both_refuse { &mut tally.other_line } else { &mut tally.only_one_refuses } += 1;
        let finding = format!("{seed}:{} {}", refusal.line.unwrap_or(0), refusal.message);
        tally.disagreements.entry(format!("{title}, with {}", refusal.code)).or_default().push(finding);
        let trailer = format!("// {}: {}\n// {}\n", case.id, flags.join(" "), refusal.message);
        Ok(std::fs::write(self.folder.join(format!("{seed}.slang")), format!("{text}{trailer}"))?)
    }

    /// `key` is what the answer depends on, and `code` is where the arguments put the SPIR-V.
    fn verdict(&mut self, key: impl Hash, arguments: &[String], code: &Path) -> Outcome<Verdict> {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let memo = self.folder.join("answers").join(format!("{:x}", hasher.finish()));
        if !memo.exists() {
            let is_valid = || std::fs::read(code).is_ok_and(|it| tools::validate_spirv(&tools::words(&it)).is_ok());
            let answer = match self.reference.compile(arguments)? {
                Some((true, _)) if is_valid() => "valid".into(),
                Some((true, _)) => "invalid".into(),
                Some((false, said)) => said,
                None => String::new(),
            };
            std::fs::write(&memo, answer)?;
        }
        Ok(match std::fs::read_to_string(memo)?.as_str() {
            "valid" => Verdict::Accepts,
            "invalid" => Verdict::GivesInvalidCode,
            said => match refusals(said) {
                errors if errors.first().is_none_or(|it| INTERNAL_ERRORS.contains(&&*it.code)) => Verdict::Crashes,
                errors => Verdict::Refuses(errors),
            },
        })
    }
}

fn refusals(said: &str) -> Vec<Refusal> {
    let lines: Vec<&str> = said.lines().chain([""]).collect();
    let read = |pair: &[&str]| {
        let heading = pair[0].trim_start_matches("fatal ").trim_start_matches("internal ");
        let (code, message) = heading.strip_prefix("error[")?.split_once("]: ")?;
        let line = pair[1].split_once("-->").and_then(|(_, place)| place.split(':').nth(1)?.parse().ok());
        Some(Refusal { code: code.into(), message: message.into(), line })
    };
    lines.windows(2).filter_map(read).collect()
}

impl Tally {
    /// The count of the mutants that are no disagreement, and have this verdict.
    fn of(&mut self, verdict: &Verdict) -> &mut usize {
        match verdict {
            Verdict::Accepts => &mut self.both_accept,
            Verdict::GivesInvalidCode => &mut self.invalid_code,
            Verdict::Crashes => &mut self.crashes,
            Verdict::Refuses(_) => &mut self.same_line,
        }
    }

    fn print(&self) {
        let mut groups = Vec::from_iter(&self.disagreements);
        groups.sort_by_key(|(_, findings)| std::cmp::Reverse(findings.len()));
        for (title, findings) in &groups {
            println!("{title}: {}", findings.len());
            findings.iter().for_each(|finding| println!("    {finding:.150}"));
        }
        let Tally { both_accept, same_line, other_line, only_one_refuses, invalid_code, crashes, .. } = self;
        let both_refuse = same_line + other_line;
        let agreed = both_accept + both_refuse;
        let judged = agreed + only_one_refuses;
        println!("agreed on {agreed} of {judged} ({:.2}%)", 100.0 * agreed as f64 / judged as f64);
        println!("both accept {both_accept}; both refuse {both_refuse}, {same_line} of them at one line");
        println!("not judged: slangc gives invalid code for {invalid_code}, and crashes on {crashes}");
    }
}
