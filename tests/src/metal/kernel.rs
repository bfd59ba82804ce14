//! Runs a Metal compute kernel on the CPU.

use std::process::Command;

use super::{adapt, clang, interface};
use crate::tools::call;
use crate::{Outcome, Scratch};

/// Where a buffer's address goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    /// `[[buffer(index)]]`
    Slot(u32),
    /// In an argument buffer: its position among the buffers, and an offset in it.
    Within(usize, u32),
}

#[derive(Debug, Default)]
pub struct Launch {
    pub groups: [u32; 3],
    pub group_size: [u32; 3],
    /// The bytes are replaced by what the kernel leaves.
    pub buffers: Vec<(Argument, Vec<u8>)>,
    pub constants: Vec<(u32, f64)>,
    /// The index of the table of the buffers' lengths.
    pub lengths: Option<u32>,
}

impl Launch {
    /// Runs the first entry point of `source`.
    pub fn run(&mut self, source: &str) -> Outcome {
        let entry = interface::entries(source).into_iter().next().ok_or("there is no entry point")?;
        let (text, swizzles) = adapt(source, &self.constants, "static TYPE NAME;");
        let scratch = Scratch::default();
        let (mut buffers, mut links) = (String::new(), String::new());
        for (index, (argument, bytes)) in self.buffers.iter().enumerate() {
            buffers += &format!("Buffer buffer{index}({:?});\n", scratch.write(&index.to_string(), bytes));
            links += &match argument {
                Argument::Slot(slot) => format!("lengths.add({slot}, buffer{index});\n"),
                Argument::Within(holder, offset) => format!(
                    "*(char**)(buffer{holder}.bytes + {offset}) = buffer{index}.bytes; lengths.add(-1, buffer{index});\n"
                ),
            };
        }
        let args: Vec<String> = entry.params.iter().map(|param| self.argument(param)).collect::<Outcome<_>>()?;
        let ([x, y, z], [width, height, depth]) = (self.groups, self.group_size);
        let main = format!(
            "{text}
            namespace harness {{
            {buffers}
            const uint3 groups({x}, {y}, {z}), size({width}, {height}, {depth});
            uint3 group;
            uint3 unflatten(uint i, uint3 all) {{ return uint3(i % all.x, i / all.x % all.y, i / all.x / all.y); }}
            void run() {{
                {links}
                for (uint i = 0; i < {x} * {y} * {z}; i++) {{
                    group = unflatten(i, groups);
                    run_threadgroup({width} * {height} * {depth}, [] {{ ::{}({}); }});
                }}
            }}
            }}
            int main() {{ harness::run(); }}",
            entry.name,
            args.join(", ")
        );
        let (file, program) = (scratch.write("kernel.cpp", main), scratch.0.join("kernel"));
        let flags = ["-std=c++17", "-fwrapv", "-fsigned-char", "-ffp-contract=off", "-include", "harness.h", "-o"];
        call(clang(source, &swizzles).args(flags).args([&program, &file]))?;
        call(Command::new("timeout").arg("20").arg(program))?;
        for (index, (_, bytes)) in self.buffers.iter_mut().enumerate() {
            *bytes = std::fs::read(scratch.0.join(index.to_string())).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn argument(&self, param: &interface::Declaration) -> Outcome<String> {
        let attribute = param.attributes.first().map_or("", String::as_str);
        if let Some(slot) = attribute.strip_prefix("buffer(").and_then(|rest| rest.trim_end_matches(')').parse().ok()) {
            if self.lengths == Some(slot) {
                return Ok(format!("({})&lengths", param.ty));
            }
            let index = self.buffers.iter().position(|buffer| buffer.0 == Argument::Slot(slot));
            return Ok(format!(
                "({})buffer{}.bytes",
                param.ty,
                index.ok_or(format!("nothing is bound to buffer {slot}"))?
            ));
        }
        let value = match attribute {
            "thread_position_in_grid" => "group * size + unflatten(current, size)",
            "thread_position_in_threadgroup" => "unflatten(current, size)",
            "threadgroup_position_in_grid" => "group",
            "threadgroups_per_grid" => "groups",
            "thread_index_in_threadgroup" | "simdgroup_index_in_threadgroup" => "current",
            "simdgroups_per_threadgroup" => "size.x * size.y * size.z",
            "thread_index_in_simdgroup" => "0",
            "threads_per_simdgroup" => "1",
            _ => return Err(format!("the harness has nothing for [[{attribute}]]")),
        };
        Ok(value.to_owned())
    }
}
