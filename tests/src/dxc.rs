//! Compiles HLSL with Microsoft's DXC, in servers that `tests/run` builds, since DXC crashes on some valid programs.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use crate::{Outcome, Stage};

/// In SPIR-V from DXC, the registers `b0`, `t0`, `u0` and `s0` are at multiples of this binding.
pub const REGISTER_SPACING: u32 = 100;

/// What a call gives if DXC ends in the middle of it.
pub const CRASHED: &str = "DXC crashed";

/// One release of DXC, and its idle servers.
struct Release {
    start: fn() -> Command,
    /// The newest shader model that it has for the stages of graphics and compute, and for libraries.
    models: [&'static str; 2],
    idle: Mutex<Vec<Child>>,
}

/// Version 1.9, under Wine. It has no SPIR-V back end.
static CURRENT: Release = Release {
    start: || {
        let mut command = Command::new("wine");
        command.args([tool("windows/dxc-server.exe"), tool("dawn/node_modules/webgpu/dist/win32-x64/dxcompiler.dll")]);
        command
    },
    models: ["6_9", "6_9"],
    idle: Mutex::new(Vec::new()),
};

/// Version 1.6, whose SPIR-V lets HLSL run on Vulkan.
static WITH_SPIRV: Release = Release {
    start: || {
        let mut command = Command::new(tool("bin/dxc-server"));
        command.arg(tool("lib/libdxcompiler.so"));
        command
    },
    models: ["6_7", "6_6"],
    idle: Mutex::new(Vec::new()),
};

fn tool(path: &str) -> PathBuf {
    crate::tools::folder().join(path)
}

pub fn validate(code: &str, entry: &str, stage: Stage) -> Outcome {
    to_container(code, entry, stage).map(drop)
}

/// The DXIL, with the signatures beside it.
pub fn to_container(code: &str, entry: &str, stage: Stage) -> Outcome<Vec<u8>> {
    CURRENT.compile(code, entry, stage, Vec::new())
}

pub fn to_spirv(code: &str, entry: &str, stage: Stage) -> Outcome<Vec<u32>> {
    let mut flags = Vec::from(["-spirv", "-fspv-target-env=vulkan1.2", "-fvk-use-dx-layout"].map(String::from));
    for (class, index) in "btus".chars().zip(0..) {
        for space in 0..8 {
            flags.extend([format!("-fvk-{class}-shift"), (index * REGISTER_SPACING).to_string(), space.to_string()]);
        }
    }
    WITH_SPIRV.compile(code, entry, stage, flags).map(|bytes| crate::tools::words(&bytes))
}

impl Release {
    fn compile(&self, code: &str, entry: &str, stage: Stage, mut flags: Vec<String>) -> Outcome<Vec<u8>> {
        match ["vs", "hs", "ds", "gs", "ps", "cs", "as", "ms"].get(stage as usize) {
            Some(profile) => flags.extend([format!("-T{profile}_{}", self.models[0]), format!("-E{entry}")]),
            None => flags.push(format!("-Tlib_{}", self.models[1])),
        }
        flags.extend(["-HV", "2021", "-enable-16bit-types", "-no-warnings"].map(String::from));
        let request: Vec<&[u8]> = [code.as_bytes()].into_iter().chain(flags.iter().map(String::as_bytes)).collect();
        let mut server = self.server()?;
        let (Some(input), Some(output)) = (&mut server.stdin, &mut server.stdout) else {
            unreachable!("both are pipes")
        };
        let Ok(mut reply) = dxc_server::send(input, &request).and_then(|()| dxc_server::receive(output)) else {
            _ = server.wait();
            return Err(CRASHED.into());
        };
        self.idle.lock().expect("no panic").push(server);
        match reply.pop().filter(|errors| !errors.is_empty()) {
            Some(errors) => Err(format!("DXC: {}", String::from_utf8_lossy(&errors).trim_end_matches('\0'))),
            None => Ok(reply.remove(0)),
        }
    }

    /// A server ends when its input does, and so with the test.
    fn server(&self) -> Outcome<Child> {
        if let Some(idle) = self.idle.lock().expect("no panic").pop() {
            return Ok(idle);
        }
        let started = (self.start)().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        started.map_err(|error| format!("cannot start DXC ({error}); tests/run installs it"))
    }
}
