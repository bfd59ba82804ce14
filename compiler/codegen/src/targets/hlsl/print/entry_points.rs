//! HLSL's entry points, which keep the signatures that the user wrote.

use super::operations::{WRAPPED_FIELD, wrapping_struct};
use crate::print::interface::mesh_corners;
use crate::print::intrinsics::builtins_read;
use crate::print::{Expr, Printer, Statement};
use slang_base::lists::*;
use slang_ir::{
    AddressSpace, Annotations, Binding, Function, GlobalId, Interface, Interpolation, Length, MeshOutputKind, Module,
    Origin, Rate, Sampling, Scalar, Semantic, Stage, SystemValue, Type, TypeKind, Varying, input_primitive,
};

/// ` : SEMANTIC`, if there is one.
pub fn semantic(annotations: &Annotations) -> String {
    use SystemValue::*;
    let Some(semantic @ Semantic { name, index, .. }) = annotations.semantic else { return String::new() };
    let name = match semantic.system_value() {
        Some(VulkanVertexId) => "SV_VertexID",
        Some(VulkanInstanceId) => "SV_InstanceID",
        Some(PointSize) => "PSIZE",
        _ => name.as_str(),
    };
    // Direct3D ignores the case of a semantic, and no keyword is in capitals.
    let name = if super::RESERVED.allows(name) { name.to_owned() } else { name.to_ascii_uppercase() };
    if index == 0 { format!(" : {name}") } else { format!(" : {name}{index}") }
}

/// What a varying, or a field that may be one, starts with.
pub fn qualifiers(annotations: &Annotations) -> String {
    let interpolation = match annotations.varying.interpolation {
        Some(Interpolation::Flat | Interpolation::PerVertex) => "nointerpolation ",
        Some(Interpolation::Linear) => "noperspective ",
        Some(Interpolation::Perspective) | None => "",
    };
    let sampling = match annotations.varying.sampling {
        Some(Sampling::Centroid) => "centroid ",
        Some(Sampling::Sample) => "sample ",
        Some(Sampling::Center) | None => "",
    };
    let order = if annotations.varying.is_by_rows { "row_major " } else { "" };
    [if annotations.precise.is_some() { "precise " } else { "" }, interpolation, sampling, order].concat()
}

/// `ty`, unless the user declared an `int` for a system value that Direct3D takes only as a `uint`.
///
/// HLSL converts what is assigned to it, so only reads need a conversion.
pub fn declared_type(annotations: &Annotations, ty: Type) -> Type {
    let value = annotations.semantic.and_then(Semantic::system_value);
    if ty == Type::INT && value.is_some_and(|value| value.shape() == (Scalar::U32, 1)) { Type::UINT } else { ty }
}

pub fn print(p: &mut Printer, index: usize) {
    let module = p.module;
    let (entry, interface) = (&module.entry_points[index], &module.interfaces[index]);
    let function = &module.functions[entry.function];
    p.enter(entry.function);
    refuse_what_is_missing(p, entry.stage, function, interface);
    print_attributes(p, entry.stage, function);
    // Stages must also agree in their order, where DXC puts a result first and locations put it last.
    let result_comes_last = matches!(entry.stage, Stage::Vertex | Stage::Domain)
        && interface.varyings.iter().any(|varying| varying.output && varying.origin != Origin::Result);
    let mut params = Vec::new();
    let mut prologue = Vec::new();
    let mut result = Type::VOID;
    for &(origin, global) in &interface.wholes {
        let name = p.local_name(module.globals[global].name.as_str());
        p.keep_in_variable(global, &name, Expr::atom(&name));
        let is_data = matches!(module.global_space(global), AddressSpace::Input | AddressSpace::Output);
        let is_empty = is_data
            && matches!(module.types.kind(module.global_type(global)), TypeKind::Struct(_))
            && !interface.varyings.iter().any(|varying| varying.origin == origin);
        if is_empty {
            prologue.push(Statement::Line(p.declarator(module.global_type(global), &name) + ";"));
        } else if let Origin::Param(at) = origin {
            let mut param = parameter(p, &interface.params[at as usize].annotations, global, &name);
            if entry.stage == Stage::Geometry
                && matches!(module.types.kind(module.global_type(global)), TypeKind::Array(..))
            {
                param = format!("{} {param}", input_primitive(&interface.params).name());
            }
            // DXC takes a hit shader's payload before its attributes.
            let is_first = module.global_space(global) == AddressSpace::IncomingRayPayload;
            params.insert(if is_first { 0 } else { params.len() }, param);
        } else if result_comes_last {
            params.push(parameter(p, &function.annotations, global, &name));
        } else {
            result = module.global_type(global);
            prologue.push(Statement::Line(p.declarator(result, &name) + ";"));
            p.frame().epilogue.push(Statement::Return(Some(Expr::atom(name))));
        }
    }
    // DXC wants a hit shader that takes a payload to take attributes too.
    let has = |space| interface.wholes.iter().any(|whole| module.global_space(whole.1) == space);
    if matches!(entry.stage, Stage::AnyHit | Stage::ClosestHit)
        && has(AddressSpace::IncomingRayPayload)
        && !has(AddressSpace::HitAttribute)
    {
        params.push(format!("BuiltInTriangleIntersectionAttributes {}", p.local_name("attributes")));
    }
    for (builtin, ty) in builtins_read(module, entry.function) {
        let source = find_input(p, interface, builtin).unwrap_or_else(|| {
            let name = p.local_name("index");
            params.push(format!("{} : {builtin}", p.declarator(ty, &name)));
            Expr::atom(name)
        });
        prologue.push(Statement::assign(p.builtin_variable(builtin), source));
    }
    let semantic = if result == Type::VOID { String::new() } else { semantic(&function.annotations) };
    let result = p.type_name(result);
    p.define_function(format!("{result} {}({}){semantic}", p.functions[&entry.function], params.join(", ")), prologue);
}

fn refuse_what_is_missing(p: &mut Printer, stage: Stage, function: &Function, interface: &Interface) {
    let module = p.module;
    if stage == Stage::Mesh && mesh_corners(function) == 1 {
        p.lacks("meshes of points");
    }
    for (position, varying) in interface.varyings.iter().enumerate() {
        if varying.system_value().is_some_and(is_missing) || is_missing_here(stage, varying) {
            p.lacks_varying(varying);
        } else if interface.varyings[..position].iter().any(|earlier| is_same_system_value(earlier, varying)) {
            p.blame(varying.span);
            p.lacks("second parameter or field for one system value");
        }
    }
    if interface.varyings.iter().any(|varying| is_long_distance_array(module, varying)) {
        p.lacks("arrays of more than two clip or cull distances; use a `float4`");
    }
    p.refuse_wide_varyings(interface);
}

fn is_missing(value: SystemValue) -> bool {
    use SystemValue::*;
    matches!(value, PointCoord | DrawIndex | DeviceIndex | SamplePosition | FragSize | FragInvocationCount)
        || matches!(value, WaveLaneIndex | WaveLaneCount)
}

/// Vulkan has these, or takes them as plain data, in places where Direct3D does neither.
fn is_missing_here(stage: Stage, varying: &Varying) -> bool {
    use SystemValue::*;
    let Some(value) = varying.semantic.and_then(Semantic::system_value) else { return false };
    let is_in_patch = varying.arrayed.is_some() && (!varying.output || stage == Stage::Hull);
    match value {
        _ if stage.is_ray_tracing() => true,
        ViewId if stage == Stage::Task => true,
        InstanceId | ShadingRate if varying.rate == Rate::Patch => true,
        InstanceId => stage == Stage::Mesh,
        PrimitiveId | IsFrontFace | ViewId | GsInstanceId | OutputControlPointId | DomainLocation => is_in_patch,
        _ => is_in_patch && is_missing(value),
    }
}

fn is_same_system_value(a: &Varying, b: &Varying) -> bool {
    let key = |it: &Varying| {
        let in_patch_function = matches!(it.origin, Origin::PatchParam(_) | Origin::PatchResult);
        (it.binding, it.output, it.rate, in_patch_function, it.semantic.map(|semantic| semantic.index))
    };
    a.system_value().is_some() && key(a) == key(b)
}

/// Each element takes a register, and Direct3D has two for them.
fn is_long_distance_array(module: &Module, varying: &Varying) -> bool {
    matches!(varying.system_value(), Some(SystemValue::ClipDistance | SystemValue::CullDistance))
        && matches!(module.types.kind(varying.ty), TypeKind::Array(_, Length::Fixed(3..)))
}

fn print_attributes(p: &mut Printer, stage: Stage, function: &Function) {
    p.line(format!("[shader(\"{}\")]", if stage == Stage::Fragment { "pixel" } else { stage.name() }));
    if stage.has_workgroups() {
        let line = format!("[numthreads({})]", p.workgroup_size(function));
        p.line(line);
    }
    let settings = function.annotations.stage;
    let quoted = |word: &str| format!("\"{word}\"");
    let wave_sizes: Vec<String> = settings.wave_size.iter().flatten().mapped(u32::to_string);
    let attributes = [
        ("maxvertexcount", settings.max_vertex_count.map(|count| count.to_string())),
        ("instance", settings.instances.map(|count| count.to_string())),
        ("domain", settings.domain.map(|domain| quoted(domain.name()))),
        ("partitioning", settings.partitioning.map(|partitioning| quoted(partitioning.name()))),
        ("outputtopology", settings.output_topology.map(|topology| quoted(topology.name()))),
        ("outputcontrolpoints", settings.output_control_points.map(|count| count.to_string())),
        ("patchconstantfunc", settings.patch_constant_function.and_then(|id| Some(quoted(p.functions.get(&id)?)))),
        ("maxtessfactor", settings.max_tessellation_factor.map(|factor| format!("{factor:?}"))),
        ("WaveSize", (!wave_sizes.is_empty()).then(|| wave_sizes.join(", "))),
    ];
    for (name, arguments) in attributes {
        if let Some(arguments) = arguments {
            p.line(format!("[{name}({arguments})]"));
        }
    }
    if settings.early_depth_stencil {
        p.line("[earlydepthstencil]");
    }
}

fn parameter(p: &mut Printer, annotations: &Annotations, global: GlobalId, name: &str) -> String {
    let (mut ty, mut annotations) = (p.module.global_type(global), annotations.clone());
    if declared_type(&annotations, ty) != ty {
        ty = Type::UINT;
        if p.module.global_space(global) == AddressSpace::Input {
            p.spell_global(global, Expr::atom(name).pass_to("int"));
        }
    }
    if p.module.global_space(global) == AddressSpace::Output {
        annotations.semantic = annotations.output_semantic.or(annotations.semantic);
    }
    let annotations = &annotations;
    let direction = match (p.module.types.kind(ty), p.module.global_space(global)) {
        (TypeKind::MeshOutput { kind, element, count }, _) => {
            let role = match kind {
                MeshOutputKind::Vertices => "vertices",
                MeshOutputKind::Indices => "indices",
                MeshOutputKind::Primitives => "primitives",
            };
            return format!(
                "out {role} {}{}",
                p.declarator(element, &format!("{name}[{count}]")),
                semantic(annotations)
            );
        }
        (TypeKind::Stream { .. }, _) | (_, AddressSpace::IncomingRayPayload | AddressSpace::IncomingCallableData) => {
            "inout "
        }
        (_, AddressSpace::Output) => "out ",
        (_, AddressSpace::TaskPayload) => "in payload ",
        _ => "",
    };
    let is_varying = matches!(p.module.global_space(global), AddressSpace::Input | AddressSpace::Output);
    let is_ray_payload = p.module.global_space(global) == AddressSpace::IncomingRayPayload;
    if !is_varying && let Some(wrapper) = wrapping_struct(p, ty, is_ray_payload) {
        p.keep_in_variable(global, name, Expr::atom(name).member(WRAPPED_FIELD));
        return format!("{direction}{wrapper} {name}");
    }
    format!("{direction}{}{}{}", qualifiers(annotations), p.declarator(ty, name), semantic(annotations))
}

/// The parameter, or the field of one, that has this semantic.
fn find_input(p: &mut Printer, interface: &Interface, semantic: &str) -> Option<Expr> {
    let wanted = Binding::System(SystemValue::from_semantic(semantic)?);
    let varying = interface.varyings.iter().find(|varying| varying.binding == wanted)?;
    let global = interface.wholes.iter().find(|whole| whole.0 == varying.origin)?.1;
    let (mut place, mut ty) = (p.globals[&global].place.clone(), p.module.global_type(global));
    for &step in &varying.path {
        let TypeKind::Struct(id) = p.module.types.kind(ty) else { return None };
        place = place.member(p.field_name(id, step));
        ty = p.module.types.fields(ty)[step as usize].ty;
    }
    Some(place)
}
