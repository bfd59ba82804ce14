//! WGSL's entry points: inputs as parameters, outputs as a struct, and wgpu's mesh shaders.

use super::lanes;
use crate::WgslDialect;
use crate::print::interface::{NO_SHADING_RATE, mesh_corners, mesh_limits};
use crate::print::names::Scope;
use crate::print::printer::{GlobalName, Printer};
use crate::print::spelling::builtins_read;
use crate::print::syntax::Expr;
use slang_base::Map;
use slang_ir::{
    AddressSpace, Binding, GlobalId, Interface, Interpolation, Rate, Sampling, Scalar, Stage, SystemValue, TypeKind,
    Varying,
};

/// The built-in for the indices of a primitive, by its count of corners.
const INDICES: [&str; 3] = ["point_index", "line_indices", "triangle_indices"];

fn builtin(p: &mut Printer, varying: &Varying, value: SystemValue) -> Option<&'static str> {
    use SystemValue::*;
    let (name, feature) = match value {
        Position => ("position", ""),
        VertexId | VulkanVertexId => ("vertex_index", ""),
        InstanceId | VulkanInstanceId => ("instance_index", ""),
        IsFrontFace => ("front_facing", ""),
        SampleIndex => ("sample_index", ""),
        Coverage => ("sample_mask", ""),
        Depth | DepthGreaterEqual | DepthLessEqual => ("frag_depth", ""),
        DispatchThreadId => ("global_invocation_id", ""),
        GroupId => ("workgroup_id", ""),
        GroupThreadId => ("local_invocation_id", ""),
        GroupIndex => ("local_invocation_index", ""),
        WaveLaneIndex => ("subgroup_invocation_id", "subgroups"),
        WaveLaneCount => ("subgroup_size", "subgroups"),
        ClipDistance if varying.output => ("clip_distances", "clip_distances"),
        PrimitiveId => ("primitive_index", "primitive_index"),
        CullPrimitive => ("cull_primitive", ""),
        ViewId if p.options.wgsl_dialect == WgslDialect::Naga => ("view_index", ""),
        Barycentrics if p.options.wgsl_dialect == WgslDialect::Naga => ("barycentric", ""),
        PrimitiveIndices => (INDICES[p.shape(varying.ty).1.min(3) as usize - 1], ""),
        _ => return None,
    };
    if !feature.is_empty() {
        p.require(feature);
    }
    Some(name)
}

/// The attributes of the piece of a varying that lies `distance` locations in.
fn attributes(p: &mut Printer, stage: Stage, interface: &Interface, varying: &Varying, distance: u32) -> String {
    let (location, index) = match varying.binding {
        Binding::Location { location, index } => (location + distance, index),
        Binding::System(value) => {
            let invariant = if varying.invariant && value == SystemValue::Position { "@invariant " } else { "" };
            return match builtin(p, varying, value) {
                Some(name) => format!("{invariant}@builtin({name}) "),
                None => p.lacks_varying(varying),
            };
        }
        Binding::Unknown => return p.lacks_varying(varying),
    };
    let mut text = format!("@location({location}) ");
    if (stage == Stage::Fragment) == varying.output && stage != Stage::Mesh {
        let is_second_source = |other: &Varying| matches!(other.binding, Binding::Location { index: 1, .. });
        if varying.output && interface.varyings.iter().any(is_second_source) {
            p.require("dual_source_blending");
            text += &format!("@blend_src({index}) ");
        }
        return text;
    }
    if varying.rate == Rate::Primitive {
        p.require("wgpu_mesh_shader");
        text += "@per_primitive ";
    }
    let sampling = match varying.sampling {
        Sampling::Center => "",
        Sampling::Centroid => ", centroid",
        Sampling::Sample => ", sample",
    };
    match varying.interpolation {
        Interpolation::Perspective if sampling.is_empty() => text,
        Interpolation::Perspective => format!("{text}@interpolate(perspective{sampling}) "),
        Interpolation::Linear => format!("{text}@interpolate(linear{sampling}) "),
        Interpolation::Flat => text + "@interpolate(flat) ",
        Interpolation::PerVertex => p.lacks("inputs for each vertex").text,
    }
}

/// The parts of an entry point's text that its varyings add to.
#[derive(Default)]
struct Signature {
    params: Vec<String>,
    prologue: Vec<String>,
    epilogue: Vec<String>,
    /// The fields of the output, or of a mesh's vertex.
    fields: String,
    primitive_fields: String,
    field_names: Scope,
}

pub fn print(p: &mut Printer, index: usize) {
    let module = p.module;
    let (entry, interface) = (&module.entry_points[index], &module.interfaces[index]);
    let (function, name) = (&module.functions[entry.function], p.functions[&entry.function].clone());
    let used = module.globals_used_by(&module.reachable_from([entry.function]));
    refuse_shared_bindings(p, &used);
    p.enter(entry.function);
    let mut header = match entry.stage {
        Stage::Task => "@task".to_owned(),
        stage => format!("@{}", stage.name()),
    };
    let output = if entry.stage == Stage::Mesh { p.module_name("mesh_output") } else { p.local_name("output") };
    let mut signature = Signature::default();
    for (varying, global) in &interface.leaves {
        if varying.system_value() == Some(SystemValue::WaveLaneIndex)
            && let Some(lane) = lanes::in_place_of(p, function, "subgroup_invocation_id")
        {
            let name = p.local_name(varying.name.as_str());
            signature.prologue.push(format!("let {name} = {lane};"));
            p.spell_global(*global, Expr::atom(name));
            continue;
        }
        add_varying(p, entry.stage, interface, (varying, *global), &output, &mut signature);
    }
    for (builtin, ty) in builtins_read(module, entry.function) {
        if let Some(value) = lanes::in_place_of(p, function, builtin) {
            signature.prologue.push(format!("{} = {value};", p.builtins[builtin]));
            continue;
        }
        let attribute = format!("@builtin({builtin}) ");
        let known = signature.params.iter().find_map(|param| param.strip_prefix(&attribute)?.split(':').next());
        let param = known.map(str::to_owned).unwrap_or_else(|| {
            let param = p.local_name(builtin);
            signature.params.push(attribute + &p.declare(ty, &param));
            param
        });
        signature.prologue.push(format!("{} = {param};", p.builtins[builtin]));
    }
    let has_position = interface.output(SystemValue::Position).is_some();
    if matches!(entry.stage, Stage::Vertex | Stage::Mesh) && !has_position {
        signature.fields += "    @builtin(position) _position: vec4<f32>,\n";
    }
    let mut result = String::new();
    if entry.stage == Stage::Mesh {
        declare_mesh(p, &name, &output, interface, mesh_corners(function), &signature);
        header = format!("@mesh({output})");
    } else if entry.stage == Stage::Task {
        result = " -> @builtin(mesh_task_size) vec3<u32>".to_owned();
        signature.epilogue.push("return vec3<u32>();".to_owned());
    } else if !signature.fields.is_empty() {
        let type_name = declare_struct(p, &format!("{name}_Output"), &signature.fields);
        result = format!(" -> {type_name}");
        signature.prologue.push(format!("var {output}: {type_name};"));
        signature.epilogue.push(format!("return {output};"));
    }
    if matches!(entry.stage, Stage::Task | Stage::Mesh) {
        p.require("wgpu_mesh_shader");
        if let Some(payload) = used.into_iter().find(|&it| module.global_space(it) == AddressSpace::TaskPayload) {
            header += &format!(" @payload({})", p.globals[&payload].place);
        }
    }
    if entry.stage.has_workgroups() {
        header += &format!(" @workgroup_size({})", p.workgroup_size(function));
    }
    p.line(&header);
    let params = match signature.params.len() {
        0 | 1 => signature.params.concat(),
        _ => format!("\n    {},\n", signature.params.join(",\n    ")),
    };
    p.open(&format!("fn {name}({params}){result}"));
    signature.prologue.iter().for_each(|line| p.line(line));
    p.frame().epilogue = signature.epilogue;
    p.body();
}

fn refuse_shared_bindings(p: &mut Printer, used: &[GlobalId]) {
    let (module, mut owners) = (p.module, Map::default());
    for &global in used {
        if let Some(other) = module.slot_of(global).and_then(|slot| owners.insert(slot, global)) {
            p.blame(module.globals[global].span);
            p.lacks(&format!(
                "way for `{}` to share the binding of `{}`",
                module.globals[global].name, module.globals[other].name
            ));
        }
    }
}

fn add_varying(
    p: &mut Printer,
    stage: Stage,
    interface: &Interface,
    (varying, global): (&Varying, GlobalId),
    output: &str,
    signature: &mut Signature,
) {
    p.blame(varying.span);
    let wanted = varying.name.as_str();
    let is_whole = varying.system_value().is_some()
        || matches!(p.module.types.kind(varying.ty), TypeKind::Scalar(_) | TypeKind::Vector(..));
    let mut field_name =
        |p: &mut Printer, wanted: &str| signature.field_names.claim(wanted, p.dialect.reserved(), &Default::default());
    // Points are always one pixel.
    let is_dropped =
        varying.output && matches!(varying.system_value(), Some(SystemValue::PointSize | SystemValue::ShadingRate));
    if is_dropped && varying.system_value() == Some(SystemValue::ShadingRate) {
        p.ignores(NO_SHADING_RATE);
    }
    if is_whole && !is_dropped {
        let name = if varying.output { field_name(p, wanted) } else { p.local_name(wanted) };
        let declaration = attributes(p, stage, interface, varying, 0) + &p.declare(varying.ty, &name);
        if !varying.output {
            signature.params.push(declaration);
            return p.spell_global(global, Expr::atom(name));
        }
        let of_primitive = varying.is_per_primitive();
        let fields = if of_primitive { &mut signature.primitive_fields } else { &mut signature.fields };
        *fields += &format!("    {declaration},\n");
        if varying.arrayed.is_none() {
            return p.spell_global(global, Expr::atom(output).member(&name));
        }
        let place = Expr::atom(output).member(if of_primitive { "primitives" } else { "vertices" });
        p.globals.insert(global, GlobalName { place, member: Some(name), scalar: None });
        return;
    }

    let whole = p.local_name(wanted);
    signature.prologue.push(format!("var {};", p.declare(p.module.global_type(global), &whole)));
    for piece in p.pieces(varying).into_iter().filter(|_| !is_dropped) {
        let wanted = format!("{wanted}{}", piece.suffix);
        let name = if varying.output { field_name(p, &wanted) } else { p.local_name(&wanted) };
        let declaration =
            format!("{}{name}: {}", attributes(p, stage, interface, varying, piece.distance), piece.type_name);
        if varying.output {
            signature.fields += &format!("    {declaration},\n");
            signature.epilogue.push(format!("{output}.{name} = {whole}{};", piece.path));
        } else {
            signature.params.push(declaration);
            signature.prologue.push(format!("{whole}{} = {name};", piece.path));
        }
    }
    p.spell_global(global, Expr::atom(whole));
}

fn declare_struct(p: &mut Printer, wanted: &str, fields: &str) -> String {
    let name = p.module_name(wanted);
    p.declarations += &format!("struct {name} {{\n{fields}}}\n\n");
    name
}

fn declare_mesh(
    p: &mut Printer,
    entry: &str,
    output: &str,
    interface: &Interface,
    corners: usize,
    signature: &Signature,
) {
    let mut primitive_fields = signature.primitive_fields.clone();
    if interface.output(SystemValue::PrimitiveIndices).is_none() {
        let ty = p.vector_name(Scalar::U32, corners as u32);
        primitive_fields += &format!("    @builtin({}) _indices: {ty},\n", INDICES[corners - 1]);
    }
    let vertex = declare_struct(p, &format!("{entry}_Vertex"), &signature.fields);
    let primitive = declare_struct(p, &format!("{entry}_Primitive"), &primitive_fields);
    let (vertices, primitives) = mesh_limits(interface);
    let fields = format!(
        "    @builtin(vertices) vertices: array<{vertex}, {vertices}>,\n    \
         @builtin(primitives) primitives: array<{primitive}, {primitives}>,\n    \
         @builtin(vertex_count) vertex_count: u32,\n    \
         @builtin(primitive_count) primitive_count: u32,\n"
    );
    let mesh = declare_struct(p, &format!("{entry}_Mesh"), &fields);
    p.line(&format!("var<workgroup> {output}: {mesh};\n"));
    p.builtins.insert("mesh", output.to_owned());
}
