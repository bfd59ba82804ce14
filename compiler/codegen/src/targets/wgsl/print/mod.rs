//! The WGSL of a module: its directives, its variables and its functions.

mod cooperative;
mod dialect;
mod entry_points;
mod extensions;
mod lanes;
mod linking;
mod operations;
mod printf;
mod rays;
mod resources;
mod textures;
mod wide_integers;

pub use dialect::RESERVED;

use crate::Code;
use crate::passes::Context;
use crate::print::Printer;
use crate::targets::Written;
use crate::usage::{Preamble, Usage};
use dialect::{SYNTAX, Wgsl};
use slang_base::lists::*;
use slang_ir::{AddressSpace, GlobalId, TypeKind};

pub fn write(cx: &mut Context, usage: &Usage) -> Option<Written> {
    let wgsl = Wgsl::new(usage);
    let mut p = Printer::new(cx, &SYNTAX, &wgsl);
    p.name_entry_points();
    let mut globals = p.globals_to_declare();
    // A shader names its ray's payload, used or not.
    let wholes = p.module.interfaces.iter().flat_map(|interface| &interface.wholes).map(|whole| whole.1);
    let payloads = wholes.filter(|&id| p.module.global_space(id) == AddressSpace::IncomingRayPayload);
    globals.extend(payloads.filtered(|id| !globals.contains(id)));
    for global in globals {
        declare_global(&mut p, usage, global);
    }
    p.gap();
    p.called_functions();
    for index in 0..p.module.entry_points.len() {
        match linking::is_called(&p, index) {
            true => linking::print_called(&mut p, index),
            false => entry_points::print(&mut p, &wgsl, index),
        }
    }
    // The host may set any constant that the usage lists, and wgpu refuses one that the code lacks.
    for &constant in &usage.constants {
        p.constant(constant);
    }
    let enables = extensions::enables(&mut p, usage);
    let header = linking::imports(&p) + &extensions::directives(&p, &enables);
    Some(Written { code: Code::Text(p.finish(&header)), preamble: Preamble::Wgsl { enables } })
}

fn declare_global(p: &mut Printer, usage: &Usage, id: GlobalId) {
    let module = p.module;
    let ty = p.storage.with_atomics.get(&id).copied().unwrap_or(module.global_type(id));
    let space = module.global_space(id);
    let space_name = match space {
        AddressSpace::Input | AddressSpace::Output => return,
        AddressSpace::Handle => return resources::declare(p, id, usage.resource(id)),
        AddressSpace::Workgroup => "workgroup",
        AddressSpace::TaskPayload => "task_payload",
        AddressSpace::RayPayload => "ray_payload",
        AddressSpace::IncomingRayPayload => "incoming_ray_payload",
        _ => "private",
    };
    let name = p.name_global(id);
    let declarator = match module.types.kind(ty) {
        // Only here may an `override` be an array's length.
        TypeKind::Array(element, length) if space == AddressSpace::Workgroup => {
            format!("{name}: array<{}, {}>", p.type_name(element), p.length(length))
        }
        _ => p.declarator(ty, &name),
    };
    p.declare_global(id, format!("var<{space_name}> {declarator}"));
}
