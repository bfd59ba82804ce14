//! Times `slangc-rs` on shaders that grow in many ways, each beside a tenth of itself, and on some that explode.
//!
//! `scaling SLANGC_RS [TARGET [TRIES [TEXT]]]`, with a release build of it. `TEXT` picks the families whose names have
//! it. Time is the process's CPU time, the least of the tries.

mod cost;

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use cost::Cost;
use slang_speed_tests::{EXPLOSIVE, Family, LINEAR};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let compiler =
        Path::new(&arguments.next().ok_or("usage: scaling SLANGC_RS [TARGET [TRIES [TEXT]]]")?).canonicalize()?;
    let target = arguments.next().unwrap_or("spirv".into());
    let tries = arguments.next().map_or(Ok(5), |tries| tries.parse())?;
    let text = arguments.next().unwrap_or_default();
    for family in LINEAR.iter().filter(|family| family.name.contains(&text)) {
        let (mut small, mut large) = (Input::new(family, family.size / 10)?, Input::new(family, family.size)?);
        // In turns, so that a busy spell of the machine slows both.
        for _ in 0..tries {
            small.measure(&compiler, &target)?;
            large.measure(&compiler, &target)?;
        }
        let (time, memory) = (large.seconds / small.seconds, large.megabytes / small.megabytes);
        println!("{}; {time:.1}x the time and {memory:.1}x the memory of a tenth", large.summary(family));
    }
    for family in EXPLOSIVE.iter().filter(|family| family.name.contains(&text)) {
        let mut input = Input::new(family, family.size)?;
        input.measure(&compiler, &target)?;
        println!("{}", input.summary(family));
    }
    Ok(())
}

/// A shader on disk, and the least that it has cost.
struct Input {
    folder: PathBuf,
    seconds: f64,
    megabytes: f64,
    /// The first line of the first error, or else how the process ended.
    failure: Option<String>,
}

impl Input {
    fn new(family: &Family, size: usize) -> Outcome<Self> {
        let name = family.name.replace('`', "").replace(|letter: char| !letter.is_alphanumeric(), "-");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("scaling/{name}-{size}"));
        std::fs::create_dir_all(&folder)?;
        for (name, text) in (family.files)(size).0 {
            std::fs::write(folder.join(name), text)?;
        }
        Ok(Self { folder, seconds: f64::MAX, megabytes: f64::MAX, failure: None })
    }

    fn measure(&mut self, compiler: &Path, target: &str) -> Outcome {
        let messages = self.folder.join("messages.txt");
        let mut command = Command::new(compiler);
        command.current_dir(&self.folder).args(["main.slang", "-target", target, "-o", "main.out"]);
        let Cost { seconds, megabytes, status } = Cost::of(command.stderr(File::create(&messages)?))?;
        self.seconds = self.seconds.min(seconds);
        self.megabytes = self.megabytes.min(megabytes);
        if status != 0 {
            let messages = std::fs::read_to_string(messages)?;
            let error = messages.lines().find(|line| line.starts_with("error"));
            self.failure = Some(error.map_or(format!("wait status {status}"), str::to_owned));
        }
        Ok(())
    }

    fn summary(&self, family: &Family) -> String {
        let failure = self.failure.as_ref().map_or(String::new(), |failure| format!(" to fail with \"{failure}\""));
        format!("{} {}: {:.2} s and {:.0} MB{failure}", family.size, family.name, self.seconds, self.megabytes)
    }
}
