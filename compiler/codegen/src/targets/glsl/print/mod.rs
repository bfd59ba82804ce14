//! The GLSL of a module: its extensions, its variables and its functions.

mod cooperative;
mod dialect;
mod operations;
mod resources;
mod specialized_arrays;
mod stages;
mod textures;

use crate::Code;
use crate::passes::Context;
use crate::print::Printer;
use crate::targets::Written;
use crate::usage::{Preamble, Usage};
use dialect::{Glsl, SYNTAX};
use slang_base::lists::*;
use slang_ir::{AddressSpace, BufferKind, GlobalId, Module};

pub fn write(cx: &mut Context, usage: &Usage) -> Option<Written> {
    let glsl = Glsl::default();
    let mut p = Printer::new(cx, &SYNTAX, &glsl);
    let module = p.module;
    let globals = p.globals_to_declare();
    refuse_second_ones(&mut p, &globals);
    for global in globals {
        declare_global(&mut p, usage, global);
    }
    let entry = module.entry_points.first();
    if let Some(entry) = entry {
        stages::declare_varyings(&mut p, entry.stage, &module.interfaces[0]);
    }
    p.gap();
    p.called_functions();
    let mut layouts = String::new();
    if let Some(entry) = entry {
        p.functions.insert(entry.function, "main".to_owned());
        if module.functions[entry.function].annotations.stage.maximally_reconverges {
            p.require("GL_EXT_maximal_reconvergence");
            p.line("[[maximally_reconverges]]");
        }
        p.function(entry.function);
        layouts = stages::layouts(&mut p, &glsl, entry, &module.interfaces[0]);
    }
    resources::define_pointer_types(&mut p, &glsl);

    let extensions = std::mem::take(&mut p.extensions);
    let directives: String = extensions.iter().mapped(|name| format!("#extension {name} : require\n")).concat();
    let text = p.finish(&format!("#version 460\n{directives}{layouts}"));
    Some(Written { code: Code::Text(text), preamble: Preamble::Glsl { extensions } })
}

/// A file has one entry point, and one block of push constants.
fn refuse_second_ones(p: &mut Printer, globals: &[GlobalId]) {
    let module = p.module;
    if let Some(second) = module.entry_points.get(1) {
        p.blame(module.functions[second.function].span);
        p.lacks("way to hold two entry points in one file: pick one with `-entry`");
    }
    let is_pushed = |&&id: &&GlobalId| {
        module.types.as_buffer(module.global_type(id)).is_some_and(|it| it.kind == BufferKind::PushConstant)
    };
    if let Some(&second) = globals.iter().filter(is_pushed).nth(1) {
        p.blame(module.globals[second].span);
        p.lacks("second block of push constants; an entry point's `uniform` parameters count as one");
    }
}

/// The number by which calls name a ray payload or one of its kin. `None` for any other global.
fn ray_data_location(module: &Module, global: GlobalId) -> Option<u32> {
    let space = module.global_space(global);
    let earlier = module.globals.handles().take(global.index()).filter(|&it| module.global_space(it) == space);
    matches!(space, AddressSpace::RayPayload | AddressSpace::CallableData | AddressSpace::HitObjectAttribute)
        .then(|| earlier.count() as u32)
}

fn declare_global(p: &mut Printer, usage: &Usage, id: GlobalId) {
    let qualifier = match p.module.global_space(id) {
        AddressSpace::Input | AddressSpace::Output => return,
        AddressSpace::Handle => return resources::declare(p, id, usage.resource(id)),
        AddressSpace::Workgroup => "shared ",
        AddressSpace::TaskPayload => "taskPayloadSharedEXT ",
        AddressSpace::RayPayload => "rayPayloadEXT ",
        AddressSpace::CallableData => "callableDataEXT ",
        AddressSpace::HitObjectAttribute => "hitObjectAttributeNV ",
        AddressSpace::IncomingRayPayload => "rayPayloadInEXT ",
        AddressSpace::IncomingCallableData => "callableDataInEXT ",
        AddressSpace::HitAttribute => "hitAttributeEXT ",
        _ => "",
    };
    let layout = ray_data_location(p.module, id).map(|at| format!("layout(location = {at}) ")).unwrap_or_default();
    let name = p.name_global(id);
    let declarator = p.declarator(p.module.global_type(id), &name);
    p.declare_global(id, [&layout, qualifier, &declarator].concat());
}
