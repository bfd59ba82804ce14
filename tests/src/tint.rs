//! Has Tint, the WGSL compiler of Chrome, judge code. It runs in Node, with no browser and no device.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use crate::Outcome;

/// Answers each line of JSON with one, after a `=` that tells it from Dawn's log. Some rules hold only once a pipeline is made.
const SERVER: &str = r#"
import { createInterface } from "node:readline";
const { create, globals } = await import(process.argv[1]);
Object.assign(globalThis, globals);
const gpu = create(["backend=null", "enable-dawn-features=allow_unsafe_apis"]);
const adapter = await gpu.requestAdapter();
const optional = ["shader-f16", "subgroups", "clip-distances", "dual-source-blending", "primitive-index", "bgra8unorm-storage", "texture-formats-tier1", "texture-formats-tier2"];
// Dawn crashes if this is collected while its device lives.
globalThis.kept = gpu;
const requiredLimits = {};
for (const name in adapter.limits) if (name.startsWith("max")) requiredLimits[name] = adapter.limits[name];
const device = await adapter.requestDevice({ requiredFeatures: optional.filter((it) => adapter.features.has(it)), requiredLimits });
for await (const line of createInterface({ input: process.stdin })) {
    const [code, kernels] = JSON.parse(line);
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ code });
    for (const entryPoint of kernels) device.createComputePipeline({ layout: "auto", compute: { module, entryPoint } });
    const error = await device.popErrorScope();
    const messages = (await module.getCompilationInfo()).messages.map((it) => it.message);
    console.log("\n=" + JSON.stringify([error?.message ?? null, messages]));
}
process.exit(0);
"#;

static RUNNING: Mutex<Option<Child>> = Mutex::new(None);

/// Validates a module, and makes a pipeline of each of its compute `kernels`. Gives its warnings.
pub fn validate(code: &str, kernels: &[String]) -> Outcome<Vec<String>> {
    let mut running = RUNNING.lock().expect("no panic");
    let mut server = running.take().map_or_else(start, Ok)?;
    let (Some(input), Some(output)) = (&mut server.stdin, &mut server.stdout) else { unreachable!("both are pipes") };
    writeln!(input, "{}", serde_json::json!([code, kernels])).map_err(|error| error.to_string())?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    let reply = lines.find_map(|line| serde_json::from_str(line.strip_prefix('=')?).ok());
    let (error, warnings): (Option<String>, _) = reply.ok_or("Tint crashed")?;
    *running = Some(server);
    error.map_or(Ok(warnings), |error| Err(format!("Tint: {error}")))
}

fn start() -> Outcome<Child> {
    Command::new("node")
        .args(["--input-type=module", "--eval", SERVER])
        .arg(crate::tools::folder().join("dawn/node_modules/webgpu/index.js"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|error| format!("cannot start Node ({error}); tests/run installs it"))
}
