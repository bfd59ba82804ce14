//! Times the library against naga in one process, each making SPIR-V of the same shaders.
//!
//! `naga FOLDER [TRIES]`. This compiler starts from the Slang on the disk. naga parses, validates and writes the WGSL
//! that this compiler made of it, from memory. Above 1 this compiler is the faster.

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use slang_compiler::{Compiler, Options, Target, compile};
use slang_speed_tests::shaders_in;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const ONE_LINE: &str = r#"[shader("fragment")] float4 main() : SV_Target { return float4(1, 0, 0, 1); }"#;

/// A shader, and the least seconds that it has taken in each way.
struct Case {
    path: PathBuf,
    wgsl: String,
    naga: f64,
    /// By `compile`.
    alone: f64,
    /// By a `Compiler` that has compiled the shaders before this one.
    kept: f64,
    /// By a `Compiler` that has compiled this one too.
    again: f64,
}

fn main() -> Outcome {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let folder = arguments.next().ok_or("usage: naga FOLDER [TRIES]")?;
    let tries = arguments.next().map_or(Ok(20), |tries| tries.parse())?;
    let paths = shaders_in(Path::new(&folder))?;
    let one_line = Path::new(env!("CARGO_TARGET_TMPDIR")).join("one-line.slang");
    std::fs::write(&one_line, ONE_LINE)?;

    let mut cases: Vec<_> = paths.into_iter().chain([one_line]).filter_map(Case::new).collect();
    for _ in 0..tries {
        measure(&mut cases)?;
    }
    let (one_line, real) = cases.split_last().filter(|(_, real)| !real.is_empty()).ok_or("no shader compiles")?;
    report(&format!("{} shaders", real.len()), real);
    report("One line", std::slice::from_ref(one_line));
    Ok(())
}

impl Case {
    /// `None` unless it has entry points, and both compilers take it.
    fn new(path: PathBuf) -> Option<Self> {
        let shader = compile(&path, Target::Wgsl, &Options::default()).ok()?;
        shader.entry_points().next()?;
        let wgsl = shader.code().as_text()?.to_owned();
        through_naga(&wgsl).ok()?;
        Some(Self { path, wgsl, naga: f64::MAX, alone: f64::MAX, kept: f64::MAX, again: f64::MAX })
    }
}

fn through_naga(wgsl: &str) -> Outcome<Vec<u32>> {
    let module = naga::front::wgsl::parse_str(wgsl)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    Ok(naga::back::spv::write_vec(&module, &info, &naga::back::spv::Options::default(), None)?)
}

/// Each way goes through all the shaders, as a program would. The ways take turns, so that a busy spell slows them all.
fn measure(cases: &mut [Case]) -> Outcome {
    let options = Options::default();
    for case in &mut *cases {
        time(&mut case.naga, || through_naga(&case.wgsl))?;
    }
    for case in &mut *cases {
        time(&mut case.alone, || compile(&case.path, Target::SpirV, &options))?;
    }
    let mut compiler = Compiler::new(options);
    for case in &mut *cases {
        time(&mut case.kept, || compiler.compile(&case.path, Target::SpirV))?;
    }
    for case in cases {
        time(&mut case.again, || compiler.compile(&case.path, Target::SpirV))?;
    }
    Ok(())
}

fn time<T, E>(least: &mut f64, work: impl FnOnce() -> Result<T, E>) -> Result<(), E> {
    let start = Instant::now();
    drop(black_box(work()?));
    *least = least.min(start.elapsed().as_secs_f64());
    Ok(())
}

fn report(title: &str, cases: &[Case]) {
    let geometric_mean = |seconds: fn(&Case) -> f64| {
        (cases.iter().map(|case| seconds(case).ln()).sum::<f64>() / cases.len() as f64).exp()
    };
    let naga = geometric_mean(|case| case.naga);
    println!("{title}: naga takes {:.0} µs", naga * 1e6);
    for (way, seconds) in [
        ("`compile`", geometric_mean(|case| case.alone)),
        ("a kept `Compiler`, on a shader that is new to it", geometric_mean(|case| case.kept)),
        ("a kept `Compiler`, on a shader that it has seen", geometric_mean(|case| case.again)),
    ] {
        println!("  {:.2} of naga's speed, {:.0} µs: {way}", naga / seconds, seconds * 1e6);
    }
}
