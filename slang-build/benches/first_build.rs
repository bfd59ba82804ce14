//! Builds a crate with only one build-dependency from nothing: slang-build, and wgsl_to_wgpu beside it.
//!
//! The builds run at once, so that each meets the same load. All are compiled as Cargo compiles a crate from a registry:
//! not incrementally, and with no lints. This program is also their `RUSTC_WRAPPER`, which times each crate.

mod common;

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use common::{Outcome, REPOSITORY, cpu_seconds, emptied, project, scratch, write};

/// Names the file in which the wrapper lists what it has compiled.
const LOG: &str = "FIRST_BUILD_LOG";

fn main() -> Outcome {
    if let Some(log) = std::env::var_os(LOG) {
        return time_rustc(Path::new(&log));
    }
    let ours = |options: &str| format!("slang-build = {{ path = '{REPOSITORY}/slang-build', {options} }}");
    let builds = [
        ("wgsl_to_wgpu 0.19", "wgsl_to_wgpu = '0.19'".into()),
        ("slang-build", ours("default-features = true")),
        ("slang-build, with only the wgpu glue", ours("default-features = false, features = ['wgpu']")),
        ("slang-build, with only SPIR-V and WGSL", ours("default-features = false")),
    ];
    let mut commands = Vec::new();
    for (index, (_, dependency)) in builds.iter().enumerate() {
        let folder = emptied(scratch(&format!("first-build-{index}")));
        let cargo = project(&folder, &format!("[build-dependencies]\n{dependency}"))?;
        write(&folder.join("build.rs"), "fn main() {}")?;
        write(&folder.join("src/lib.rs"), "")?;
        cpu_seconds(cargo("fetch").spawn()?)?;
        let (mut build, log) = (cargo("build"), folder.join("log"));
        build.args(["--jobs=1", "--target-dir=target"]).env("RUSTFLAGS", "--cap-lints=allow");
        build.env("RUSTC_WRAPPER", std::env::current_exe()?).env(LOG, &log);
        commands.push((build, log));
    }
    let running: Vec<_> = commands.iter_mut().map(|(build, _)| build.spawn()).collect();
    let mut reference = None;
    for (((name, _), (_, log)), child) in builds.iter().zip(&commands).zip(running) {
        let seconds = cpu_seconds(child?)?;
        let ratio = seconds / *reference.get_or_insert(seconds);
        let Chain { seconds: along, packages } = longest_chain(&std::fs::read_to_string(log)?)?;
        println!("{name}: {seconds:.1} s of CPU, ratio {ratio:.2}\n    longest chain, {along:.1} s:{packages}");
    }
    Ok(())
}

/// Adds a line to the log: the package, the seconds, the hash of what was made, and those of what that needs.
fn time_rustc(log: &Path) -> Outcome {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let seconds = cpu_seconds(Command::new(&arguments[0]).args(&arguments[1..]).spawn()?)?;
    // Cargo and build scripts also run rustc only to ask it something.
    let Some(own) = arguments.iter().find_map(|argument| argument.strip_prefix("extra-filename=-")) else {
        return Ok(());
    };
    let libraries = arguments.windows(2).filter(|pair| pair[0] == "--extern");
    let needed: Vec<_> = libraries.filter_map(|pair| pair[1].rsplit_once('-')?.1.split('.').next()).collect();
    let package = format!("{}@{}", std::env::var("CARGO_PKG_NAME")?, std::env::var("CARGO_PKG_VERSION")?);
    let mut log = std::fs::File::options().append(true).create(true).open(log)?;
    Ok(writeln!(log, "{package} {seconds} {own} {}", needed.join(" "))?)
}

#[derive(Clone, Default)]
struct Chain {
    seconds: f64,
    packages: String,
}

/// The most CPU time along crates that each need the one before. A crate needs its own build script too.
fn longest_chain(log: &str) -> Outcome<Chain> {
    let longer = |one: Chain, other: &Chain| if other.seconds > one.seconds { other.clone() } else { one };
    let mut ending_at: HashMap<&str, Chain> = HashMap::new();
    for line in log.lines() {
        let [package, seconds, own, needed @ ..] = &line.split(' ').collect::<Vec<_>>()[..] else { continue };
        let before = needed.iter().chain([package]).filter_map(|it| ending_at.get(it)).fold(Chain::default(), longer);
        let seconds: f64 = seconds.parse()?;
        let packages = format!("{} {package} {seconds:.1}", before.packages);
        let chain = Chain { seconds: before.seconds + seconds, packages };
        ending_at.extend([(*own, chain.clone()), (*package, chain)]);
    }
    Ok(ending_at.values().fold(Chain::default(), longer))
}
