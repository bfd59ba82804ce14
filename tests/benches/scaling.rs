//! Times `slangc-rs` on inputs that grow in five ways, each beside a tenth of itself.
//!
//! `scaling SLANGC_RS`, with a release build of it.

use std::ffi::OsStr;
use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

use slang_tests::{Outcome, Scratch};

/// Gives the declarations, and the statements that change `x`, for a size.
type Family = fn(&Scratch, usize) -> (String, String);

const FAMILIES: [(&str, usize, Family); 5] = [
    ("lines", 100_000, lines),
    ("`if` statements in one function", 50_000, statements),
    ("modules", 3_000, modules),
    ("nested blocks", 1_000, nesting),
    ("instances of a generic", 10_000, instances),
];

const TRIES: usize = 15;

fn main() -> Outcome {
    let compiler = std::env::args_os().skip(1).find(|arg| arg != "--bench").ok_or("usage: scaling SLANGC_RS")?;
    for (name, size, family) in FAMILIES {
        let (mut small, mut large) = (Input::new(family, size / 10), Input::new(family, size));
        // In turns, so that a busy spell of the machine slows both.
        for _ in 0..TRIES {
            small.measure(&compiler)?;
            large.measure(&compiler)?;
        }
        println!(
            "{size} {name}: {:.2} s and {:.0} MB; {:.1}x the time and {:.1}x the memory of a tenth",
            large.seconds,
            large.megabytes,
            large.seconds / small.seconds,
            large.megabytes / small.megabytes,
        );
    }
    Ok(())
}

/// A shader on disk, and the least that it has cost.
struct Input {
    folder: Scratch,
    seconds: f64,
    megabytes: f64,
}

impl Input {
    fn new(family: Family, size: usize) -> Self {
        let folder = Scratch::default();
        let (declarations, statements) = family(&folder, size);
        let entry = "RWStructuredBuffer<int> data;\n[shader(\"compute\")] [numthreads(1, 1, 1)]\nvoid main()";
        let text = format!("{declarations}{entry} {{\nint x = data[0];\n{statements}data[0] = x;\n}}\n");
        folder.write("main.slang", text);
        Self { folder, seconds: f64::MAX, megabytes: f64::MAX }
    }

    fn measure(&mut self, compiler: &OsStr) -> Outcome {
        let mut command = Command::new(compiler);
        command.current_dir(&self.folder.0).args(["main.slang", "-target", "spirv", "-o", "main.spv"]);
        let start = Instant::now();
        let child = command.spawn().map_err(|error| error.to_string())?.id();
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, and both pointers outlive the call.
        let usage = unsafe {
            let mut usage = std::mem::zeroed();
            libc::wait4(child.cast_signed(), &mut status, 0, &mut usage);
            usage
        };
        self.seconds = self.seconds.min(start.elapsed().as_secs_f64());
        self.megabytes = self.megabytes.min(usage.ru_maxrss as f64 / 1024.0);
        if status == 0 { Ok(()) } else { Err("the input did not compile".into()) }
    }
}

fn repeat(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut all, index| {
        _ = writeln!(all, "{}", text(index));
        all
    })
}

/// Functions of ten lines, all called.
fn lines(_: &Scratch, count: usize) -> (String, String) {
    let function = |index| {
        format!(
            "int f{index}(int x)\n{{\n    int a = x * {index} + 3;\n    for (int i = 0; i < (x & 3); i++)\n        \
             a ^= a >> (i + 1);\n    if (a > {index})\n        a = min(a, 65535) - x;\n    return a & 1023;\n}}"
        )
    };
    (repeat(count / 10, function), repeat(count / 10, |index| format!("x += f{index}(x);")))
}

fn statements(_: &Scratch, count: usize) -> (String, String) {
    (String::new(), repeat(count, |index| format!("if (x > {index}) x ^= {index};")))
}

fn modules(scratch: &Scratch, count: usize) -> (String, String) {
    for index in 0..count {
        let text = format!("module m{index};\npublic int f{index}(int x) {{ return x * {index} + 1; }}\n");
        scratch.write(&format!("m{index}.slang"), text);
    }
    (repeat(count, |index| format!("import m{index};")), repeat(count, |index| format!("x += f{index}(x);")))
}

fn nesting(_: &Scratch, depth: usize) -> (String, String) {
    (String::new(), repeat(depth, |index| format!("if (x > {index}) {{ x ^= {index};")) + &"}\n".repeat(depth))
}

fn instances(_: &Scratch, count: usize) -> (String, String) {
    let generic = "int scaled<let N : int>(int x) { return x * N + 1; }\n";
    (generic.into(), repeat(count, |index| format!("x += scaled<{index}>(x);")))
}
