//! Times the processes of `slangc-rs` and slangc in turns, each making SPIR-V of the same shaders with `-O0`.
//!
//! `slangc SLANGC_RS SLANGC PATH [FLAGS]`. `PATH` is a shader, or a folder of which some are taken, evenly spread. Time
//! is CPU time, the least of the tries.

mod cost;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cost::Cost;
use slang_speed_tests::shaders_in;

const SHADERS: usize = 40;
const TRIES: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [ours, theirs, path, flags @ ..] = &arguments[..] else {
        return Err("usage: slangc SLANGC_RS SLANGC PATH [FLAGS]".into());
    };
    let shaders = if Path::new(path).is_dir() { shaders_in(Path::new(path))? } else { vec![PathBuf::from(path)] };
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join("timed.spv");
    let mut times = Vec::new();
    'shaders: for shader in shaders.iter().step_by(shaders.len().div_ceil(SHADERS).max(1)) {
        let mut least = [f64::MAX; 2];
        for turn in 0..2 * TRIES {
            let mut command = Command::new([ours, theirs][turn % 2]);
            command.arg(shader).args(flags).args(["-O0", "-target", "spirv", "-o"]).arg(&output);
            let cost = Cost::of(command.stderr(Stdio::null()))?;
            if cost.status != 0 {
                continue 'shaders;
            }
            least[turn % 2] = least[turn % 2].min(cost.seconds);
        }
        times.push(least);
    }
    if times.is_empty() {
        return Err("no shader compiles with both".into());
    }
    let geometric_mean = |who: usize| (times.iter().map(|time| time[who].ln()).sum::<f64>() / times.len() as f64).exp();
    let (ours, theirs) = (geometric_mean(0), geometric_mean(1));
    println!(
        "{} compiled: {:.1} ms, and slangc {:.0} ms; {:.0}x",
        times.len(),
        ours * 1e3,
        theirs * 1e3,
        theirs / ours
    );
    Ok(())
}
