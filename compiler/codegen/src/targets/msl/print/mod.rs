//! The MSL of a module.
//!
//! Metal has no variables outside functions. So the module's variables and functions are the members of one struct,
//! which each entry point fills in from its arguments.

mod cooperative;
mod dialect;
mod entry_points;
mod memory;
mod meshes;
mod operations;
mod parameters;
mod textures;
mod varyings;

pub use dialect::RESERVED;

use crate::Code;
use crate::passes::Context;
use crate::print::Printer;
use crate::targets::Written;
use crate::usage::{MetalVersion, Preamble, Usage};
use dialect::{Msl, SYNTAX};
use slang_base::lists::*;
use slang_ir::{AddressSpace, GlobalId, Interface, Stage};

pub fn write(cx: &mut Context, _: &Usage) -> Option<Written> {
    let msl = Msl::new(&cx.module);
    let mut p = Printer::new(cx, &SYNTAX, &msl);
    p.name_entry_points();
    let shader = p.module_name("Shader");
    p.scope(format!("struct {shader}"), "};", |p| {
        declare_members(p, &msl);
        p.gap();
        p.called_functions();
        for entry in &p.module.entry_points {
            p.function(entry.function);
        }
    });
    p.gap();
    for index in 0..p.module.entry_points.len() {
        entry_points::print(&mut p, &msl, index, &shader);
    }
    p.define_pointees();
    let includes: String = p.extensions.iter().mapped(|header| format!("#include <{header}>\n")).concat();
    let version = msl.version.get();
    let text = p.finish(&format!("{}#include <metal_stdlib>\n{includes}using namespace metal;\n", demand(version)));
    Some(Written { code: Code::Text(text), preamble: Preamble::Msl { version } })
}

/// An older compiler would otherwise complain of some name, or silently skip a pragma.
fn demand(MetalVersion { major, minor }: MetalVersion) -> String {
    format!("#if __METAL_VERSION__ < {major}{minor}0\n#error This needs Metal {major}.{minor}\n#endif\n")
}

fn declare_members(p: &mut Printer, msl: &Msl) {
    let module = p.module;
    let mut globals = p.globals_to_declare();
    // An entry point copies every varying, used or not.
    globals.push_all(module.interfaces.iter().flat_map(|interface| interface.leaves.iter().map(|leaf| leaf.1)));
    for global in globals {
        match SharedMemory::of(p, global) {
            _ if p.globals.contains_key(&global) => {}
            Some(memory) => p.declare_pointer_member(global, &format!("{} ", memory.qualifier())),
            None => p.declare_member(global),
        }
    }
    p.declare_builtins("", |builtin| builtin);
    for entry in &module.entry_points {
        let (member, type_name, wanted) = match entry.stage {
            Stage::Task => (&msl.mesh_groups, "uint3", "mesh_groups"),
            Stage::Mesh => (&msl.mesh_counts, "threadgroup uint2*", "mesh_counts"),
            _ => continue,
        };
        member.get_or_init(|| {
            let name = p.module_name(wanted);
            p.line(format!("{type_name} {name};"));
            name
        });
    }
}

/// Where a global lies that invocations share, so that each one's struct only points to it.
#[derive(Clone, Copy)]
enum SharedMemory {
    Threadgroup,
    SentPayload,
    ReceivedPayload,
}

impl SharedMemory {
    fn of(p: &Printer, id: GlobalId) -> Option<SharedMemory> {
        let is_mesh_output = |interface: &Interface| {
            interface
                .leaves
                .iter()
                .any(|(varying, global)| *global == id && varying.output && varying.arrayed.is_some())
        };
        match p.module.global_space(id) {
            AddressSpace::Workgroup => Some(SharedMemory::Threadgroup),
            AddressSpace::TaskPayload if p.module.is_whole_varying(id) => Some(SharedMemory::ReceivedPayload),
            AddressSpace::TaskPayload => Some(SharedMemory::SentPayload),
            AddressSpace::Output if p.module.interfaces.iter().any(is_mesh_output) => Some(SharedMemory::Threadgroup),
            _ => None,
        }
    }

    fn qualifier(self) -> &'static str {
        match self {
            SharedMemory::Threadgroup => "threadgroup",
            SharedMemory::SentPayload => "object_data",
            SharedMemory::ReceivedPayload => "const object_data",
        }
    }
}
