//! GLSL's inputs, outputs and the layouts that describe a stage.

use super::dialect::Glsl;
use crate::print::globals::GlobalName;
use crate::print::interface::{mesh_corners, mesh_limits};
use crate::print::{Expr, Printer};
use slang_base::lists::*;
use slang_ir::{
    Binding, ConstKind, DerivativeGroup, Domain, EntryPoint, Function, GroupSide, InputPrimitive, Interface,
    Interpolation, OutputTopology, Partitioning, Rate, Sampling, Scalar, Stage, SystemValue, Topology, TypeKind,
    Varying,
};

pub fn declare_varyings(p: &mut Printer, stage: Stage, interface: &Interface) {
    for &(ref varying, global) in &interface.leaves {
        p.blame(varying.span);
        match varying.binding {
            Binding::Location { location, index } => {
                let name = p.name_global(global);
                let index = if index > 0 { format!(", index = {index}") } else { String::new() };
                let (qualifiers, direction) =
                    (qualifiers(p, stage, varying), if varying.output { "out" } else { "in" });
                let ty = p.module.global_type(global);
                let declaration = match p.module.types.kind(ty) {
                    // The stage itself says how many vertices it gets.
                    TypeKind::Array(element, _) if varying.arrayed.is_some() && !varying.output => {
                        p.declarator(element, &format!("{name}[]"))
                    }
                    _ => p.declarator(ty, &name),
                };
                p.line(format!("layout(location = {location}{index}) {qualifiers}{direction} {declaration};"));
            }
            Binding::System(value) => match builtin(p, stage, varying, value) {
                Some(name) => drop(p.globals.insert(global, name)),
                None => drop(p.lacks_varying(varying)),
            },
            Binding::Unknown => drop(p.lacks_varying(varying)),
        }
    }
}

fn qualifiers(p: &mut Printer, stage: Stage, varying: &Varying) -> String {
    let mut text =
        String::from(if varying.invariant && varying.output && stage != Stage::Fragment { "invariant " } else { "" });
    if stage == if varying.output { Stage::Fragment } else { Stage::Vertex } {
        return text;
    }
    match varying.rate {
        Rate::Patch => return "patch ".to_owned(),
        Rate::Primitive => {
            p.require("GL_EXT_mesh_shader");
            text += "perprimitiveEXT ";
        }
        Rate::Invocation => {}
    }
    text += match varying.interpolation {
        Interpolation::Perspective => "",
        Interpolation::Linear => "noperspective ",
        Interpolation::PerVertex if stage == Stage::Fragment => {
            p.require("GL_EXT_fragment_shader_barycentric");
            return text + "pervertexEXT ";
        }
        _ => "flat ",
    };
    text + match varying.sampling {
        Sampling::Center => "",
        Sampling::Centroid => "centroid ",
        Sampling::Sample => "sample ",
    }
}

fn builtin(p: &mut Printer, stage: Stage, varying: &Varying, value: SystemValue) -> Option<GlobalName> {
    use SystemValue::*;
    let writes_layer = varying.output && matches!(stage, Stage::Vertex | Stage::Domain);
    let layer_extension = if writes_layer { "GL_ARB_shader_viewport_layer_array" } else { "" };
    let (name, extension) = match value {
        Position if stage == Stage::Fragment => ("FragCoord", ""),
        Position => ("Position", ""),
        PointSize => ("PointSize", ""),
        PointCoord => ("PointCoord", ""),
        ClipDistance => ("ClipDistance", ""),
        CullDistance => ("CullDistance", ""),
        InstanceId if stage.is_ray_tracing() => ("InstanceID", ""),
        VertexId | VulkanVertexId => ("VertexIndex", ""),
        InstanceId | VulkanInstanceId => ("InstanceIndex", ""),
        StartVertexLocation => ("BaseVertex", ""),
        StartInstanceLocation => ("BaseInstance", ""),
        DrawIndex => ("DrawID", ""),
        DeviceIndex => ("DeviceIndex", "GL_EXT_device_group"),
        ViewId if stage == Stage::Task || stage.is_ray_tracing() => return None,
        ViewId => ("ViewIndex", "GL_EXT_multiview"),
        PrimitiveId if stage == Stage::Geometry && !varying.output => ("PrimitiveIDIn", ""),
        PrimitiveId => ("PrimitiveID", ""),
        RenderTargetArrayIndex => ("Layer", layer_extension),
        ViewportArrayIndex => ("ViewportIndex", layer_extension),
        IsFrontFace => ("FrontFacing", ""),
        SampleIndex => ("SampleID", ""),
        SamplePosition => ("SamplePosition", ""),
        Coverage => (if varying.output { "SampleMask" } else { "SampleMaskIn" }, ""),
        InnerCoverage => ("FragFullyCoveredNV", "GL_NV_conservative_raster_underestimation"),
        Depth | DepthGreaterEqual | DepthLessEqual => ("FragDepth", ""),
        StencilRef => ("FragStencilRefARB", "GL_ARB_shader_stencil_export"),
        Barycentrics if varying.interpolation == Interpolation::Linear => {
            ("BaryCoordNoPerspEXT", "GL_EXT_fragment_shader_barycentric")
        }
        Barycentrics => ("BaryCoordEXT", "GL_EXT_fragment_shader_barycentric"),
        ShadingRate => {
            (if varying.output { "PrimitiveShadingRateEXT" } else { "ShadingRateEXT" }, "GL_EXT_fragment_shading_rate")
        }
        FragSize => ("FragSizeEXT", "GL_EXT_fragment_invocation_density"),
        FragInvocationCount => ("FragInvocationCountEXT", "GL_EXT_fragment_invocation_density"),
        DispatchThreadId => ("GlobalInvocationID", ""),
        GroupId => ("WorkGroupID", ""),
        GroupThreadId => ("LocalInvocationID", ""),
        GroupIndex => ("LocalInvocationIndex", ""),
        WaveLaneIndex => ("SubgroupInvocationID", "GL_KHR_shader_subgroup_basic"),
        WaveLaneCount => ("SubgroupSize", "GL_KHR_shader_subgroup_basic"),
        GsInstanceId | OutputControlPointId => ("InvocationID", ""),
        DomainLocation => ("TessCoord", ""),
        TessFactor => ("TessLevelOuter", ""),
        InsideTessFactor => ("TessLevelInner", ""),
        CullPrimitive => ("CullPrimitiveEXT", ""),
        PrimitiveIndices => {
            let names = ["PrimitivePointIndicesEXT", "PrimitiveLineIndicesEXT", "PrimitiveTriangleIndicesEXT"];
            (*names.get(p.shape(varying.ty).1 as usize - 1)?, "")
        }
    };
    if !extension.is_empty() {
        p.require(extension);
    }
    let name = format!("gl_{name}");
    let is_unsigned = matches!(
        value,
        DispatchThreadId | GroupId | GroupThreadId | GroupIndex | WaveLaneIndex | WaveLaneCount | PrimitiveIndices
    );
    let scalar = (value.shape().0 == Scalar::U32 && !is_unsigned).then_some(Scalar::I32);
    if varying.arrayed.is_none() || value == PrimitiveIndices {
        redeclare(p, varying, value, &name);
        return Some(GlobalName { scalar, ..GlobalName::at(Expr::atom(name)) });
    }
    let block = match stage {
        Stage::Mesh if value.is_per_vertex() => "gl_MeshVerticesEXT",
        Stage::Mesh => "gl_MeshPrimitivesEXT",
        _ if varying.output => "gl_out",
        _ => "gl_in",
    };
    Some(GlobalName { member: Some(name), scalar, ..GlobalName::at(Expr::atom(block)) })
}

/// Some built-ins take a length or a qualifier from being declared again.
fn redeclare(p: &mut Printer, varying: &Varying, value: SystemValue, name: &str) {
    let line = match value {
        SystemValue::ClipDistance | SystemValue::CullDistance => {
            format!("{} {};", if varying.output { "out" } else { "in" }, p.declarator(varying.ty, name))
        }
        SystemValue::DepthGreaterEqual => format!("layout(depth_greater) out float {name};"),
        SystemValue::DepthLessEqual => format!("layout(depth_less) out float {name};"),
        SystemValue::Position if varying.invariant && varying.output => format!("invariant {name};"),
        _ => return,
    };
    p.line(line);
}

/// The declarations that describe the stage as a whole.
pub fn layouts(p: &mut Printer, glsl: &Glsl, entry: &EntryPoint, interface: &Interface) -> String {
    let function = &p.module.functions[entry.function];
    let settings = function.annotations.stage;
    let (mut inputs, mut outputs): (Vec<String>, Vec<String>) = (Vec::new(), Vec::new());
    p.blame(function.span);
    if entry.stage.has_workgroups() {
        inputs = local_size(p, function);
        if glsl.takes_derivatives.get() {
            p.require("GL_NV_compute_shader_derivatives");
            let is_linear = settings.derivative_group == Some(DerivativeGroup::Linear);
            inputs.push(format!("derivative_group_{}NV", if is_linear { "linear" } else { "quads" }));
        }
    }
    for (is_set, qualifier) in
        [(settings.quad_derivatives, "quad_derivatives"), (settings.requires_full_quads, "full_quads")]
    {
        if is_set && entry.stage == Stage::Fragment {
            p.require("GL_EXT_shader_quad_control");
            inputs.push(qualifier.to_owned());
        }
    }
    match entry.stage {
        Stage::Fragment => {
            inputs.push_all(settings.early_depth_stencil.then(|| "early_fragment_tests".to_owned()));
            inputs.push_all(glsl.has_interlock.get().then(|| "pixel_interlock_ordered".to_owned()));
        }
        Stage::Task => p.require("GL_EXT_mesh_shader"),
        Stage::Mesh => {
            p.require("GL_EXT_mesh_shader");
            let (topology, (vertices, primitives)) =
                (["points", "lines", "triangles"][mesh_corners(function) - 1], mesh_limits(interface));
            outputs.push(format!("{topology}, max_vertices = {vertices}, max_primitives = {primitives}"));
        }
        Stage::Geometry => {
            let shape = match slang_ir::input_primitive(&interface.params) {
                InputPrimitive::Point => "points",
                InputPrimitive::Line => "lines",
                InputPrimitive::Triangle => "triangles",
                InputPrimitive::LineWithAdjacency => "lines_adjacency",
                InputPrimitive::TriangleWithAdjacency => "triangles_adjacency",
            };
            inputs.push(shape.to_owned());
            inputs.push_all(settings.instances.map(|count| format!("invocations = {count}")));
            let topology =
                interface.params.iter().find_map(|param| match p.module.types.kind(p.module.types.pointee(param.ty)) {
                    TypeKind::Stream { topology, .. } => Some(topology),
                    _ => None,
                });
            let strip = ["points", "line_strip", "triangle_strip"][topology.unwrap_or(Topology::Points) as usize];
            outputs.push(format!("{strip}, max_vertices = {}", settings.max_vertex_count.unwrap_or(1)));
        }
        Stage::Hull => outputs.push(format!("vertices = {}", settings.output_control_points.unwrap_or(1))),
        Stage::Domain => {
            let domain = settings.domain.map(|domain| match domain {
                Domain::Triangle => "triangles",
                Domain::Quad => "quads",
                Domain::Isoline => "isolines",
            });
            let spacing = settings.partitioning.and_then(|partitioning| match partitioning {
                Partitioning::FractionalEven => Some("fractional_even_spacing"),
                Partitioning::FractionalOdd => Some("fractional_odd_spacing"),
                Partitioning::Integer | Partitioning::Pow2 => None,
            });
            let topology = settings.output_topology.and_then(|topology| match topology {
                OutputTopology::TriangleClockwise => Some("cw"),
                OutputTopology::TriangleCounterClockwise => Some("ccw"),
                OutputTopology::Point => Some("point_mode"),
                OutputTopology::Line | OutputTopology::Triangle => None,
            });
            inputs.push_all([domain, spacing, topology].into_iter().flatten().map(str::to_owned));
        }
        stage if stage.is_ray_tracing() => p.require("GL_EXT_ray_tracing"),
        _ => {}
    }
    let declared = [(inputs, "in"), (outputs, "out")].into_iter().filter(|(words, _)| !words.is_empty());
    declared.mapped(|(words, direction)| format!("layout({}) {direction};\n", words.join(", "))).concat()
}

fn local_size(p: &mut Printer, function: &Function) -> Vec<String> {
    let constants = &p.module.constants;
    let describe = |(size, axis): (GroupSide, char)| match size {
        GroupSide::Specialized(size) => match constants[size].kind {
            ConstKind::Spec(id) => {
                let constant = &constants.specialization[id];
                let default = constants.as_int(constant.default).unwrap_or(1);
                format!("local_size_{axis} = {default}, local_size_{axis}_id = {}", constant.id)
            }
            _ => p.lacks_word("workgroup size that is computed from specialization constants"),
        },
        GroupSide::Fixed(threads) => format!("local_size_{axis} = {threads}"),
    };
    function.annotations.workgroup_size().into_iter().zip("xyz".chars()).mapped(describe)
}
