//! Holds this compiler to slangc on large public codebases, which get the same source and flags.
//!
//! Each module that slangc passes with `-no-codegen` must pass. Each entry point that it compiles to valid SPIR-V must
//! give valid SPIR-V with the same interface.
//!
//! `CHECKOUTS` holds a clone of each repository in `table.rs`, under its own name. slangc's answers are kept in
//! `FOLDER`, so a second run is quick. The edited copies are in its `sources`, each with its flags in `NAME.flags`.

mod entry_points;
mod interface;
#[path = "../agreement/reference.rs"]
mod reference;
mod sources;
mod table;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use interface::Interface;
use reference::Reference;
use serde_json::{Value, json};
use slang_tests::{Scratch, kit, tools};
use table::{CODEBASES, Codebase};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The interface of the code, which is empty where none was asked for; or why there is no valid code.
type Answer = Result<Interface, String>;

const USAGE: &str = "usage: codebases SLANGC_RS SLANGC CHECKOUTS FOLDER [NAME..]";
const FACTS_SHOWN: usize = 3;

#[derive(Default)]
struct Score {
    /// Those that slangc takes.
    judged: usize,
    passed: usize,
    /// Those that it does not. Its reasons are among its answers.
    left_out: usize,
}

struct Comparison {
    compiler: PathBuf,
    reference: Reference,
    folder: PathBuf,
    scratch: Scratch,
}

fn main() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let (compiler, slangc, checkouts, folder, names) = match &args[..] {
        [serve, library] if serve == reference::SERVE => return reference::serve(Path::new(library)),
        [compiler, slangc, checkouts, folder, names @ ..] => (compiler, slangc, checkouts, folder, names),
        _ => {
            eprintln!("{USAGE}");
            return Ok(());
        }
    };
    let checkouts = std::path::absolute(checkouts)?;
    let mut comparison = Comparison {
        compiler: std::path::absolute(compiler)?,
        reference: Reference::new(&std::path::absolute(slangc)?)?,
        folder: std::path::absolute(folder)?,
        scratch: Scratch::default(),
    };
    let copies = comparison.folder.join("sources");
    std::fs::create_dir_all(&copies)?;
    // The table's flags name paths from here.
    std::env::set_current_dir(&copies)?;
    for codebase in CODEBASES.iter().filter(|it| names.is_empty() || names.iter().any(|name| name == it.name)) {
        let sources = sources::edited(codebase, &checkouts)?;
        sources::write(&sources, &copies)?;
        std::fs::write(format!("{}.flags", codebase.name), codebase.flags)?;
        comparison.measure(codebase, &sources)?;
    }
    Ok(())
}

impl Comparison {
    fn measure(&mut self, codebase: &Codebase, sources: &sources::Sources) -> Outcome {
        let answers = self.folder.join("answers").join(format!("{}-{:x}", codebase.name, digest(sources)));
        std::fs::create_dir_all(&answers)?;
        let (mut modules, mut entries) = (Score::default(), Score::default());
        for (path, text) in sources.iter().filter(|(path, _)| codebase.has_module(path)) {
            let file = path.to_string_lossy();
            // slangc would read a file that ends in `.hlsl` as that language, which the engines do not.
            let module = format!("-lang slang {file} {}", codebase.flags);
            if !self.judge(&answers, &file, &module, None, &mut modules)? {
                continue;
            }
            for (name, stage) in entry_points::find(text, codebase.unmarked_entry_points) {
                let flags = format!("{module} {} -entry {name} -stage {stage}", codebase.link_flags(path));
                let code = self.scratch.0.join("shader.spv");
                self.judge(&answers, &format!("{file}:{name}"), &flags, Some(&code), &mut entries)?;
            }
        }
        println!("{}: modules {modules}; entry points {entries}", codebase.name);
        Ok(())
    }

    /// Counts one module, or one entry point if there is a file for its `code`. Gives whether slangc takes it.
    fn judge(
        &mut self,
        answers: &Path,
        title: &str,
        flags: &str,
        code: Option<&Path>,
        score: &mut Score,
    ) -> Outcome<bool> {
        let mut arguments: Vec<String> = flags.split_whitespace().map(String::from).collect();
        let memo = answers.join(format!("{:x}", digest(&arguments)));
        match code {
            Some(code) => {
                arguments.extend(["-target", "spirv", "-O0", "-o", &code.to_string_lossy()].map(String::from))
            }
            None => arguments.push("-no-codegen".into()),
        }
        if !memo.exists() {
            let answer = self.ask_slangc(&arguments, code)?;
            let record = json!({ "title": title, "interface": answer.as_ref().ok(), "refusal": answer.as_ref().err() });
            std::fs::write(&memo, record.to_string())?;
        }
        let mut record: Value = serde_json::from_str(&std::fs::read_to_string(memo)?)?;
        let Some(expected): Option<Interface> = serde_json::from_value(record["interface"].take())? else {
            score.left_out += 1;
            return Ok(false);
        };
        score.judged += 1;
        match self.check(&arguments, code, &expected) {
            Ok(()) => score.passed += 1,
            Err(why) => println!("FAILED {title}\n{}\n", why.trim_end()),
        }
        Ok(true)
    }

    fn ask_slangc(&mut self, arguments: &[String], code: Option<&Path>) -> Outcome<Answer> {
        Ok(match self.reference.compile(arguments)? {
            Some((true, _)) => code.map_or(Ok(Interface::new()), interface::of_valid_code),
            Some((false, said)) => Err(first_error(&said)),
            None => Err("it crashes, or takes too long".into()),
        })
    }

    fn check(&self, arguments: &[String], code: Option<&Path>, expected: &Interface) -> slang_tests::Outcome {
        tools::call(Command::new(&self.compiler).args(arguments)).map_err(|said| first_error(&said))?;
        let Some(code) = code else { return Ok(()) };
        let bytes = std::fs::read(code).map_err(|error| error.to_string())?;
        kit::once(&self.folder.join("passed"), (bytes, expected), || {
            let found = interface::of_valid_code(code)?;
            let missing = expected.difference(&found).take(FACTS_SHOWN).map(|fact| format!("only slangc: {fact}\n"));
            let extra = found.difference(expected).take(FACTS_SHOWN).map(|fact| format!("only here: {fact}\n"));
            if found == *expected { Ok(()) } else { Err(missing.chain(extra).collect()) }
        })
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Its message and its place.
fn first_error(said: &str) -> String {
    said[said.find("error[").unwrap_or(0)..].lines().take(2).collect()
}

impl std::fmt::Display for Score {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} of {} (and {} that slangc does not take)", self.passed, self.judged, self.left_out)
    }
}
