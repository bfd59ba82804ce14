//! Refuses the inputs and outputs that a stage has no place for.

use super::locations;
use crate::codes;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_base::{Diagnostics, limits};
use slang_ir::{
    Binding, EntryPoint, Function, Mark, Module, Op, Origin, Param, Rate, Stage, SystemValue, Target, Type, TypeKind,
    Varying, input_primitive, patch_constant_function, varyings,
};

pub const PASS: Pass = Pass::new("check varyings", run).leaves(&[VARYINGS_FIT]);

pub const VARYINGS_FIT: Fact = Fact {
    claim: "every varying is known and within the limits",
    test: Test::Module(|cx| {
        cx.module
            .interfaces
            .iter()
            .flat_map(|it| &it.varyings)
            .all(|it| it.binding != Binding::Unknown && reach(it) <= limits::VARYINGS)
    }),
};

fn run(cx: &mut Context) {
    if cx.module.entry_points.iter().any(|entry| entry.stage.is_ray_tracing()) {
        check_ray_data(&cx.module, cx.diagnostics);
    }
    for entry in &cx.module.entry_points {
        let varyings = varyings(&cx.module, entry);
        for varying in varyings.iter().filter(|varying| varying.binding == Binding::Unknown) {
            let Some(semantic) = varying.semantic else { continue };
            let message = format!("`{}` is not a system value", semantic.name);
            cx.diagnostics.error(codes::UNKNOWN_SYSTEM_VALUE, semantic.span.or(varying.span), message);
        }
        for varying in &varyings {
            if let Some(problem) = misplacement(&cx.module, entry.stage, varying) {
                cx.diagnostics.error(codes::UNSUPPORTED, varying.span, format!("`{}` {problem}", varying.name));
            }
        }
        if cx.module.target != Target::Hlsl && !entry.stage.is_ray_tracing() {
            check_for_resources(&cx.module, &cx.module.functions[entry.function], cx.diagnostics);
        }
        if entry.stage == Stage::Geometry {
            check_vertex_counts(&cx.module.functions[entry.function], &varyings, cx.diagnostics);
        }
        if entry.stage == Stage::Domain && matches!(cx.module.target, Target::SpirV | Target::Glsl) {
            check_patch_constants(&cx.module, &cx.module.functions[entry.function], &varyings, cx.diagnostics);
        }
        let limit = limits::VARYINGS;
        if let Some(varying) = varyings.get(limit).or(varyings.iter().find(|varying| reach(varying) > limit)) {
            let message =
                format!("an entry point cannot have more than {limit} inputs and outputs, or locations for them");
            cx.diagnostics.error(codes::UNSUPPORTED, varying.span, message);
            continue;
        }
        check_locations(&cx.module, entry, &varyings, cx.diagnostics);
    }
}

fn check_locations(module: &Module, entry: &EntryPoint, varyings: &[Varying], diagnostics: &mut Diagnostics) {
    if !varyings.iter().any(|varying| varying.has_explicit_location) {
        return;
    }
    let errors = diagnostics.error_count();
    for function in [Some(entry.function), patch_constant_function(module, entry)].into_iter().flatten() {
        let function = &module.functions[function];
        let params = function.params.iter().filter(|param| !param.annotations.varying.is_payload);
        for ty in params.map(|param| param.value_type(&module.types)).chain([function.result]) {
            locations::check_fields(module, ty, diagnostics);
        }
    }
    if diagnostics.error_count() == errors {
        locations::check_overlaps(module, varyings, diagnostics);
    }
}

fn holds_bound_resource(module: &Module, param: &Param) -> bool {
    let is_bound =
        |ty| matches!(module.types.kind(ty), TypeKind::Buffer(_) | TypeKind::Texture(_) | TypeKind::Sampler { .. });
    module.types.contains(param.value_type(&module.types), &is_bound)
}

fn check_ray_data(module: &Module, diagnostics: &mut Diagnostics) {
    let sends_resource = |callee: &Function| {
        matches!(callee.mark(), Some(Mark::RayData(_) | Mark::StructArgument))
            && callee.params.last().is_some_and(|data| holds_bound_resource(module, data))
    };
    for function in module.reachable() {
        module.functions[function].for_each_inst(&mut |_, inst| {
            if matches!(inst.op, Op::Call(callee) if sends_resource(&module.functions[callee])) {
                let message = "a payload or a hit's attributes cannot hold a resource; pass a `DescriptorHandle`";
                diagnostics.error(codes::UNSUPPORTED, inst.span, message);
            }
        });
    }
}

fn check_for_resources(module: &Module, entry: &Function, diagnostics: &mut Diagnostics) {
    for param in entry.params.iter().filter(|it| holds_bound_resource(module, it)) {
        let message =
            format!("`{}` comes from another stage, so it cannot hold a resource; pass that as `uniform`", param.name);
        diagnostics.error(codes::UNSUPPORTED, param.span, message);
    }
}

/// Each array that a geometry shader takes has one element for each vertex of its primitive.
fn check_vertex_counts(function: &Function, varyings: &[Varying], diagnostics: &mut Diagnostics) {
    let primitive = input_primitive(&function.params);
    let (primitive, count) = (primitive.name(), primitive.vertex_count());
    let unfit = varyings.iter().find(|varying| !varying.output && varying.arrayed.is_some_and(|it| it != count));
    if let Some(&Varying { origin: Origin::Param(index), .. }) = unfit {
        let param = &function.params[index as usize];
        let message = format!("`{}` must have {count} element(s), one for each vertex of a `{primitive}`", param.name);
        diagnostics.error(codes::UNSUPPORTED, param.span, message);
    }
}

/// A patch's constants are numbered after its control points, which a domain shader must take in order to count them.
fn check_patch_constants(module: &Module, domain: &Function, varyings: &[Varying], diagnostics: &mut Diagnostics) {
    let is_patch = |param: &Param| matches!(module.types.kind(param.value_type(&module.types)), TypeKind::Patch { .. });
    let is_counted = |it: &&Varying| it.rate == Rate::Patch && it.location_count > 0 && !it.has_explicit_location;
    if let Some(constant) = varyings.iter().find(is_counted).filter(|_| !domain.params.iter().any(is_patch)) {
        let message = format!(
            "a hull shader puts `{}` after its control points; take the `OutputPatch` too, or use `[vk::location]`",
            constant.name
        );
        diagnostics.warning(codes::UNKNOWN_LOCATION, constant.span, message);
    }
}

fn misplacement(module: &Module, stage: Stage, varying: &Varying) -> Option<&'static str> {
    let (value, is_single) = (varying.system_value(), varying.arrayed.is_none());
    let is_data = matches!(varying.binding, Binding::Location { .. });
    let is_of_vertex = value.is_some_and(SystemValue::is_per_vertex);
    let is_factor = matches!(value, Some(SystemValue::TessFactor | SystemValue::InsideTessFactor));
    let is_vulkan = matches!(module.target, Target::SpirV | Target::Glsl);
    Some(match (stage, varying.output) {
        _ if value.is_some() && module.types.as_pointer(varying.ty).is_some() => {
            "is a system value, so it cannot be a pointer"
        }
        (Stage::Mesh, true) if varying.arrayed == Some(0) => "must have at least one element",
        // A Metal kernel drops it.
        (Stage::Compute, true) if module.target == Target::Msl => return None,
        (Stage::Compute | Stage::Task, true) => "cannot be an output of this stage, which has none",
        // slangc gives SPIR-V such an input, and shaders written for it leave them in.
        (Stage::Compute | Stage::Task | Stage::Mesh, false) if is_data && module.target != Target::SpirV => {
            "needs `uniform` or a system value's semantic, since no stage comes before this one"
        }
        (Stage::Mesh, true) if is_single => "must be in the mesh's vertices or primitives",
        (Stage::Mesh, true) if is_of_vertex && varying.is_per_primitive() => "belongs in a mesh shader's vertices",
        (Stage::Geometry | Stage::Hull, false) if is_single && (is_data || is_of_vertex) => {
            "must be in the array of vertices, or be `uniform`"
        }
        (Stage::Domain, false) if is_single && is_of_vertex && is_vulkan => "must be in the patch's control points",
        (Stage::Hull, true) if is_single && value.is_some() && !is_factor && is_vulkan => {
            "is a system value that a whole patch cannot have"
        }
        (Stage::Domain, true) if value == Some(SystemValue::ShadingRate) && is_vulkan => {
            "is a shading rate, which a domain shader cannot set in Vulkan"
        }
        (Stage::Fragment, true) if is_data && module.target != Target::SpirV && !is_color(module, varying.ty) => {
            "is a colour, so it must be a scalar or a vector of at most 32 bits an element"
        }
        _ => return None,
    })
}

fn is_color(module: &Module, ty: Type) -> bool {
    let kind = module.types.kind(module.types.innermost(ty));
    matches!(kind, TypeKind::Scalar(scalar) | TypeKind::Vector(scalar, _) if scalar.bits() <= 32)
}

/// The greater of how many vertices a varying has, and how many locations there must be to hold it.
fn reach(varying: &Varying) -> usize {
    let locations = match varying.binding {
        Binding::Location { location, index } => location.saturating_add(index).saturating_add(varying.location_count),
        _ => 0,
    };
    varying.arrayed.unwrap_or(0).max(locations) as usize
}
