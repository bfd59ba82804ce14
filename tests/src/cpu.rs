//! Runs a kernel's C++ under the address and undefined-behaviour sanitizers.

use std::process::Command;

use crate::dispatch::Dispatch;
use crate::tools::call;
use crate::{Outcome, Scratch};

impl Dispatch {
    /// A fault is an error that reads `FILE:LINE: MESSAGE`.
    pub fn run_cpp(&mut self, source: &str) -> Outcome {
        let scratch = Scratch::default();
        let mut bindings = String::new();
        for (index, buffer) in self.buffers.iter().enumerate() {
            let path = scratch.write(&index.to_string(), &buffer.bytes);
            bindings += &format!("mapped({}, {}, {path:?}, {}),", buffer.set, buffer.binding, buffer.bytes.len());
        }
        let [x, y, z] = self.groups;
        let main = format!(
            r#"{source}
            #include <fcntl.h>
            #include <sys/mman.h>
            static slang::Binding mapped(uint32_t space, uint32_t index, const char* path, size_t size) {{
                return {{space, index, 0, 0, mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED, open(path, O_RDWR), 0), size}};
            }}
            int main() {{
                std::vector<slang::Binding> all = {{{bindings}}};
                slang::Fault fault;
                const uint32_t groups[] = {{{x}, {y}, {z}}};
                if (slang_{}(all.data(), all.size(), groups, 0, {x} * {y} * {z}, &fault)) return 0;
                std::printf("%s:%u: %s", fault.file, fault.line, fault.message);
                return 1;
            }}"#,
            self.entry_point
        );
        let (file, program) = (scratch.write("kernel.cpp", main), scratch.0.join("kernel"));
        let mut compile = Command::new("c++");
        compile.args(["-std=c++20", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]);
        compile.args(self.constants.iter().map(|(id, _, value)| format!("-DSLANG_CONSTANT_{id}={value}")));
        call(compile.arg("-o").args([&program, &file]))?;
        call(Command::new(program).env("ASAN_OPTIONS", "detect_leaks=0"))?;
        for (index, buffer) in self.buffers.iter_mut().enumerate() {
            buffer.bytes = std::fs::read(scratch.0.join(index.to_string())).map_err(|error| error.to_string())?;
        }
        Ok(())
    }
}
