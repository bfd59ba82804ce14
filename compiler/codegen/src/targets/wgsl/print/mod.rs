//! The WGSL of a module: its directives, its variables and its functions.

mod cooperative;
mod dialect;
mod entry_points;
mod lanes;
mod operations;
mod resources;
mod textures;
mod wide_integers;

pub use dialect::RESERVED;

use super::SUBGROUPS;
use crate::passes::Context;
use crate::print::Printer;
use crate::targets::Written;
use crate::usage::{Feature, Preamble, Usage};
use crate::{Code, WgslDialect};
use dialect::{SYNTAX, Wgsl};
use slang_ir::{AddressSpace, GlobalId, Scalar, TypeKind};

pub fn write(cx: &mut Context, usage: &Usage) -> Option<Written> {
    let wgsl = Wgsl::new(usage);
    let mut p = Printer::new(cx, &SYNTAX, &wgsl);
    p.name_entry_points();
    for global in p.globals_to_declare() {
        declare_global(&mut p, usage, global);
    }
    p.declare_builtins("var<private> ", |builtin| builtin);
    p.gap();
    p.called_functions();
    for index in 0..p.module.entry_points.len() {
        entry_points::print(&mut p, &wgsl, index);
    }
    // The host may set any constant that the usage lists, and wgpu refuses one that the code lacks.
    for &constant in &usage.constants {
        p.constant(constant);
    }
    let enables = enables(&mut p, usage);
    let header = directives(&p, &enables);
    Some(Written { code: Code::Text(p.finish(&header)), preamble: Preamble::Wgsl { enables } })
}

/// The extension that has a feature, and whether only wgpu knows it.
fn extension_for(feature: Feature) -> Option<(&'static str, bool)> {
    Some(match feature {
        Feature::Scalar(Scalar::F16) => ("f16", false),
        Feature::Waves => (SUBGROUPS, false),
        Feature::ClipDistances => ("clip_distances", false),
        Feature::DualSourceBlending => ("dual_source_blending", false),
        Feature::PrimitiveId => ("primitive_index", false),
        Feature::MeshShading => ("wgpu_mesh_shader", true),
        Feature::RayQueries => ("wgpu_ray_query", true),
        Feature::CooperativeMatrices => ("wgpu_cooperative_matrix", true),
        Feature::ResourceArrays => ("wgpu_binding_array", true),
        // wgpu marks its own extensions by their names.
        Feature::Extension(name) => (name.as_str(), name.as_str().starts_with("wgpu_")),
        _ => return None,
    })
}

/// Before this version naga has the feature without an `enable`, and refuses one.
fn naga_version_that_asks_for(feature: Feature) -> u32 {
    match feature {
        Feature::RayQueries => 28,
        Feature::PrimitiveId => 29,
        Feature::ResourceArrays => 30,
        _ => 0,
    }
}

fn is_before_naga(p: &Printer, version: u32) -> bool {
    p.options.naga_version.is_some_and(|own| own < version)
}

fn enables(p: &mut Printer, usage: &Usage) -> Vec<&'static str> {
    let is_browser = p.options.wgsl_dialect == WgslDialect::Browser;
    let mut enables = Vec::new();
    for &(feature, span) in usage.features.with_places() {
        let Some((name, is_wgpu_only)) = extension_for(feature) else { continue };
        if is_browser && is_wgpu_only {
            p.blame(span);
            p.lacks(&format!("`{name}` in browsers"));
        }
        // naga has waves without asking, and refuses to be asked.
        let is_implied = name == SUBGROUPS || is_before_naga(p, naga_version_that_asks_for(feature));
        if (is_browser || !is_implied) && !enables.contains(&name) {
            enables.push(name);
        }
    }
    enables
}

fn directives(p: &Printer, enables: &[&str]) -> String {
    let mut header: String = enables.iter().map(|name| format!("enable {name};\n")).collect();
    // Slang lets a shader sample, or use its wave, in any control flow, as the other targets do.
    if enables.contains(&SUBGROUPS) {
        header += "diagnostic(off, subgroup_uniformity);\n";
    }
    if p.options.wgsl_dialect == WgslDialect::Browser {
        header += "diagnostic(off, derivative_uniformity);\n";
    }
    header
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
