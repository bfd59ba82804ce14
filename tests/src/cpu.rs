//! Runs a kernel's C++ under the address and undefined-behaviour sanitizers.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use slang_compiler::internal::ir::Slot;

use crate::dispatch::Dispatch;
use crate::kit::Resource;
use crate::tools::call;
use crate::{Outcome, Scratch};

const FLAGS: [&str; 4] =
    ["-std=c++20", "-pipe", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"];

const COMPARE_LESS: u32 = 1;
const CONSTANT_SPACE: u32 = u32::MAX - 1;

/// Each resource gets a heap block of exactly its size, so that the sanitizer sees any step outside it.
const HARNESS: &str = r#"
static void* load(const char* path, size_t size) {
    void* bytes = std::malloc(size);
    if (std::fread(bytes, 1, size, std::fopen(path, "rb")) != size) std::abort();
    return bytes;
}
static void save(const char* path, const slang::Binding& binding) {
    std::fwrite(binding.data, 1, binding.size, std::fopen(path, "wb"));
}"#;

/// Replaces the bytes of each resource by what the kernel leaves. A fault is an error that reads `FILE:LINE: MESSAGE`.
pub fn run(source: &str, entry_point: &str, [x, y, z]: [u32; 3], resources: &mut [Resource]) -> Outcome {
    let scratch = Scratch::default();
    let (mut bindings, mut saves) = (String::new(), String::new());
    for (number, resource) in resources.iter().enumerate() {
        let (path, size) = (scratch.write(&number.to_string(), &resource.bytes), resource.bytes.len());
        let Slot { space, index } = resource.slot.unwrap_or(Slot { space: u32::MAX, index: u32::MAX });
        let (element, image) = (resource.element, resource.image.unwrap_or_default());
        let ([width, height, depth], layers, channels) = (image.size, image.layers, image.channels);
        bindings += &format!(
            "{{{space}, {index}, {element}, {channels}, load({path:?}, {size}), {size}, \
             {width}, {height}, {depth}, {layers}, 1, 0, 0, {COMPARE_LESS}}},\n"
        );
        saves += &format!("save({path:?}, all[{number}]);\n");
    }
    let count = resources.len();
    let main = format!(
        r#"{source}{HARNESS}
        int main() {{
            const slang::Binding all[] = {{{bindings} {{}}}};
            slang::Fault fault;
            const uint32_t groups[] = {{{x}, {y}, {z}}};
            if (!slang_{entry_point}(all, {count}, groups, 0, {x} * {y} * {z}, &fault)) {{
                std::printf("%s:%u: %s", fault.file, fault.line, fault.message);
                return 1;
            }}
            {saves}
        }}"#
    );
    let (file, program) = (scratch.write("kernel.cpp", main), scratch.0.join("kernel"));
    let header = standard_headers(source)?;
    call(Command::new("c++").args(FLAGS).arg("-include").arg(header).arg("-o").args([&program, &file]))?;
    call(Command::new("timeout").arg("120").arg(program).env("ASAN_OPTIONS", "detect_leaks=0"))?;
    for (number, resource) in resources.iter_mut().enumerate() {
        resource.bytes = std::fs::read(scratch.0.join(number.to_string())).map_err(|error| error.to_string())?;
    }
    Ok(())
}

/// The standard headers that every kernel includes, precompiled: they are most of the time that it takes to compile.
fn standard_headers(source: &str) -> Outcome<PathBuf> {
    static HEADER: OnceLock<Outcome<PathBuf>> = OnceLock::new();
    let precompile = || {
        let includes: String = source.split_inclusive('\n').filter(|line| line.starts_with("#include")).collect();
        let mut hasher = DefaultHasher::new();
        (&includes, FLAGS, call(Command::new("c++").arg("--version"))?).hash(&mut hasher);
        let folder = std::env::temp_dir().join(format!("slang-test-headers-{:x}", hasher.finish()));
        if !folder.exists() {
            let draft = Scratch::default();
            call(Command::new("c++").args(FLAGS).arg(draft.write("standard.hpp", includes)))?;
            // This fails only if another process was first.
            _ = std::fs::rename(&draft.0, &folder);
        }
        Ok(folder.join("standard.hpp"))
    };
    HEADER.get_or_init(precompile).clone()
}

impl Dispatch {
    pub fn run_cpp(&mut self, source: &str) -> Outcome {
        let resource = |slot, bytes: &Vec<u8>| Resource {
            name: String::new(),
            slot,
            element: 0,
            image: None,
            bytes: bytes.clone(),
        };
        let mut resources = Vec::from_iter(
            self.buffers.iter().map(|it| resource(Some(Slot { space: it.set, index: it.binding }), &it.bytes)),
        );
        resources.push(resource(None, &self.push_constants));
        for (id, bytes, _) in &self.constants {
            resources.push(resource(Some(Slot { space: CONSTANT_SPACE, index: *id }), bytes));
        }
        run(source, &self.entry_point, self.groups, &mut resources)?;
        self.buffers.iter_mut().zip(resources).for_each(|(buffer, resource)| buffer.bytes = resource.bytes);
        Ok(())
    }
}
