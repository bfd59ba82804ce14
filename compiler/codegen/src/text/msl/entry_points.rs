//! Metal's entry points: each takes its arguments, hands them to the shader's struct, runs it and returns its outputs.

use std::ops::Range;

use super::{shared_space, texture_type};
use crate::text::interface::{NO_SHADING_RATE, indices, is_per_primitive, mesh_corners, mesh_limits, system_value};
use crate::text::printer::Printer;
use crate::text::spelling::builtins_read;
use slang_ir::layout::default_length;
use slang_ir::{
    Access, AddressSpace, Binding, EntryPoint, GlobalId, Interface, Interpolation, Placement, Sampling, Shape, Stage,
    SystemValue, Texture, Type, TypeKind, Varying,
};

/// Adds a member for each built-in input that the library reads, and for what mesh stages hand back.
pub fn declare_builtins(p: &mut Printer) {
    for entry in &p.module.entry_points {
        let mut members: Vec<(&'static str, String)> =
            builtins_read(p.module, entry.function).into_iter().map(|(name, ty)| (name, p.type_name(ty))).collect();
        match entry.stage {
            Stage::Task => members.push(("mesh_groups", "uint3".to_owned())),
            Stage::Mesh => members.push(("mesh_counts", "threadgroup uint2*".to_owned())),
            _ => {}
        }
        for (builtin, type_name) in members {
            if !p.builtins.contains_key(builtin) {
                let name = p.module_name(builtin);
                p.line(&format!("{type_name} {name};"));
                p.builtins.insert(builtin, name);
            }
        }
    }
}

/// An entry point's text, as it is gathered.
#[derive(Default)]
struct Wrapper {
    shader: String,
    params: Vec<String>,
    /// The built-in attributes among the parameters, and their names.
    builtins: Vec<(String, String)>,
    /// The class and the indices of each resource among the parameters.
    slots: Vec<(&'static str, Range<u32>)>,
    prologue: Vec<String>,
    inputs: String,
    /// The output's, or a mesh's vertex's and then its primitive's: the fields, and what each is assigned.
    outputs: [(String, Vec<(String, String)>); 2],
}

impl Wrapper {
    fn builtin(&mut self, p: &mut Printer, attribute: &str, type_name: &str, wanted: &str) -> String {
        if let Some((_, name)) = self.builtins.iter().find(|known| known.0 == attribute) {
            return name.clone();
        }
        let name = p.local_name(wanted);
        self.params.push(format!("{type_name} {name} [[{attribute}]]"));
        self.builtins.push((attribute.to_owned(), name.clone()));
        name
    }

    /// Adds a parameter, and hands it to a member of the shader's struct.
    fn parameter(&mut self, p: &mut Printer, type_name: &str, attribute: &str, member: &str) {
        let name = p.local_name(member);
        self.params.push(format!("{type_name} {name} [[{attribute}]]"));
        self.assign(member, &name);
    }

    fn claim(&mut self, p: &mut Printer, class: &'static str, first: u32, count: u32) {
        let new = first..first.saturating_add(count);
        if self.slots.iter().any(|(taken, old)| *taken == class && old.start < new.end && new.start < old.end) {
            p.lacks(&format!("register spaces, so two parameters cannot both have {class} {first}"));
        }
        let limit = match class {
            "buffer" => 31,
            "sampler" => 16,
            _ => 128,
        };
        if new.end > limit {
            p.ignores(&format!("more than {limit} {class} slots; put the rest in a `ParameterBlock`"));
        }
        self.slots.push((class, new));
    }

    fn assign(&mut self, member: &str, value: &str) {
        self.prologue.push(format!("{}.{member} = {value};", self.shader));
    }
}

pub fn print(p: &mut Printer, index: usize, shader_type: &str) {
    let module = p.module;
    let (entry, interface) = (&module.entry_points[index], &module.interfaces[index]);
    let (function, name) = (&module.functions[entry.function], p.functions[&entry.function].clone());
    p.blame(function.span);
    // The members' names are not in scope here, so the parameters may have them too.
    let module_scope = std::mem::take(&mut p.module_scope);
    let mut wrapper = Wrapper { shader: p.local_name("shader"), ..Wrapper::default() };
    p.local_scope.reserve("i");
    let (input, output) = (p.local_name("input"), p.local_name("output"));
    p.structs.values().cloned().collect::<Vec<_>>().iter().for_each(|name| p.local_scope.reserve(name));
    let keyword = match entry.stage {
        Stage::Compute => "kernel",
        Stage::Task => "object",
        stage => stage.name(),
    };
    for (varying, global) in &interface.leaves {
        add_varying(p, entry.stage, varying, *global, &input, &mut wrapper);
    }
    for (builtin, ty) in builtins_read(module, entry.function) {
        let type_name = p.type_name(ty);
        let param = wrapper.builtin(p, builtin, &type_name, builtin);
        wrapper.assign(&p.builtins[builtin], &param);
    }
    let mut globals = p.globals_for(&module.reachable_from([entry.function]));
    let unwritten = interface.leaves.iter().map(|leaf| leaf.1).filter(|leaf| !globals.contains(leaf));
    globals.extend(unwritten.collect::<Vec<_>>());
    for global in globals {
        add_global(p, global, &mut wrapper);
    }
    p.module_scope = module_scope;
    if !wrapper.inputs.is_empty() {
        let type_name = declare_struct(p, &format!("{name}_Input"), &wrapper.inputs);
        wrapper.params.insert(0, format!("{type_name} {input} [[stage_in]]"));
    }
    let has_position =
        interface.leaves.iter().any(|(it, _)| it.output && system_value(it) == Some(SystemValue::Position));
    if !has_position && (entry.stage == Stage::Mesh || entry.stage == Stage::Vertex && !wrapper.outputs[0].0.is_empty())
    {
        wrapper.outputs[0].0 += "    float4 _position [[position]];\n";
    }
    let (mut result, mut epilogue) = ("void".to_owned(), Vec::new());
    if entry.stage == Stage::Mesh {
        epilogue = mesh(p, entry, interface, &output, &mut wrapper);
    } else if entry.stage == Stage::Task {
        let grid = p.local_name("grid");
        wrapper.params.push(format!("mesh_grid_properties {grid}"));
        wrapper.assign(&p.builtins["mesh_groups"], "uint3(0u)");
        epilogue.push(format!("{grid}.set_threadgroups_per_grid({}.{});", wrapper.shader, p.builtins["mesh_groups"]));
    } else if !wrapper.outputs[0].0.is_empty() {
        result = declare_struct(p, &format!("{name}_Output"), &wrapper.outputs[0].0);
        epilogue.push(format!("{result} {output};"));
        epilogue.extend(wrapper.outputs[0].1.iter().map(|(field, value)| format!("{output}.{field} = {value};")));
        epilogue.push(format!("return {output};"));
    }
    let early_tests = if function.annotations.has("earlydepthstencil") { "[[early_fragment_tests]] " } else { "" };
    let params =
        if wrapper.params.is_empty() { String::new() } else { format!("\n    {}\n", wrapper.params.join(",\n    ")) };
    p.open(&format!("{early_tests}[[{keyword}]] {result} {name}({params})"));
    p.line(&format!("struct {shader_type} {};", wrapper.shader));
    wrapper.prologue.iter().for_each(|line| p.line(line));
    p.line(&format!("{}.{name}();", wrapper.shader));
    epilogue.iter().for_each(|line| p.line(line));
    p.close("}\n");
    p.local_scope = Default::default();
}

fn declare_struct(p: &mut Printer, wanted: &str, fields: &str) -> String {
    let name = p.module_name(wanted);
    p.line(&format!("struct {name} {{\n{fields}}};\n"));
    name
}

fn add_global(p: &mut Printer, id: GlobalId, wrapper: &mut Wrapper) {
    let (member, ty, global) = (p.member_name(id), p.module.global_type(id), &p.module.globals[id]);
    p.blame(global.span);
    if let Some(space) = shared_space(p, id) {
        let (name, type_name) = (p.local_name(&member), p.type_name(ty));
        match space {
            "threadgroup" => wrapper.prologue.push(format!("threadgroup {type_name} {name};")),
            _ => wrapper.params.push(format!("{space} {type_name}& {name} [[payload]]")),
        }
        return wrapper.assign(&member, &format!("&{name}"));
    }
    if let Some(parameter) = global.parameter.as_ref().filter(|_| p.module.global_space(id) == AddressSpace::Handle) {
        add_resource(p, id, &parameter.placement, wrapper);
    }
}

fn add_resource(p: &mut Printer, id: GlobalId, placement: &Placement, wrapper: &mut Wrapper) {
    let (member, ty) = (p.member_name(id), p.module.global_type(id));
    let [first, second] = [placement.slot, placement.second_slot].map(|slot| slot.unwrap_or_default().index);
    let (resource, lengths) = p.peel_arrays(ty);
    let counts: Vec<u32> = lengths.iter().map(|&length| default_length(p.module, length)).collect();
    let (kind, count) = (p.module.types.kind(resource), counts.iter().fold(1, |all: u32, &it| all.saturating_mul(it)));
    let (class, access) = match kind {
        TypeKind::Texture(texture) if texture.shape == Shape::SubpassInput => {
            let index = p.module.globals[id].annotations.int("vk_input_attachment_index", 0).unwrap_or(0);
            let type_name = p.type_name(ty);
            return wrapper.parameter(p, &type_name, &format!("color({index})"), &member);
        }
        TypeKind::Texture(texture) => ("texture", texture.access),
        TypeKind::Buffer(buffer) => ("buffer", buffer.access),
        TypeKind::Sampler { .. } => ("sampler", Access::Read),
        _ => ("buffer", Access::Read),
    };
    wrapper.claim(p, class, first, count);
    let order = if access == Access::RasterizerOrdered { ", raster_order_group(0)" } else { "" };
    let elements = (0..count).map(|flat| (flat, format!("{member}{}", indices(&counts, flat).0)));
    match kind {
        TypeKind::Texture(texture) if texture.combined => {
            wrapper.claim(p, "sampler", second, count);
            let type_name = texture_type(p, Texture { combined: false, ..texture });
            for (flat, element) in elements {
                wrapper.parameter(p, &type_name, &format!("texture({})", first + flat), &format!("{element}.texture"));
                wrapper.parameter(p, "sampler", &format!("sampler({})", second + flat), &format!("{element}.state"));
            }
        }
        // Only textures and samplers come as arrays, and those of one dimension.
        _ if counts.len() > usize::from(class != "buffer") => {
            let type_name = p.type_name(resource);
            for (flat, element) in elements {
                wrapper.parameter(p, &type_name, &format!("{class}({}){order}", first + flat), &element);
            }
        }
        _ => {
            let type_name = p.type_name(ty);
            wrapper.parameter(p, &type_name, &format!("{class}({first}){order}"), &member);
        }
    }
}

fn builtin(stage: Stage, varying: &Varying, value: SystemValue) -> Option<&'static str> {
    use SystemValue::*;
    Some(match value {
        Position if varying.invariant && varying.output => "position, invariant",
        Position => "position",
        PointSize if varying.output => "point_size",
        PointCoord => "point_coord",
        ClipDistance if varying.output => "clip_distance",
        VertexId | VulkanVertexId => "vertex_id",
        InstanceId | VulkanInstanceId => "instance_id",
        StartVertexLocation => "base_vertex",
        StartInstanceLocation => "base_instance",
        ViewId => "amplification_id",
        PrimitiveId => "primitive_id",
        RenderTargetArrayIndex => "render_target_array_index",
        ViewportArrayIndex => "viewport_array_index",
        IsFrontFace => "front_facing",
        SampleIndex => "sample_id",
        Coverage => "sample_mask",
        Depth => "depth(any)",
        DepthGreaterEqual => "depth(greater)",
        DepthLessEqual => "depth(less)",
        StencilRef => "stencil",
        Barycentrics if varying.interpolation == Interpolation::Linear => "barycentric_coord, center_no_perspective",
        Barycentrics => "barycentric_coord",
        DispatchThreadId => "thread_position_in_grid",
        GroupId => "threadgroup_position_in_grid",
        GroupThreadId => "thread_position_in_threadgroup",
        GroupIndex => "thread_index_in_threadgroup",
        WaveLaneIndex if stage != Stage::Vertex => "thread_index_in_simdgroup",
        WaveLaneCount if stage != Stage::Vertex => "threads_per_simdgroup",
        CullPrimitive => "primitive_culled",
        _ => return None,
    })
}

fn location_attribute(p: &mut Printer, stage: Stage, varying: &Varying, location: u32, index: u32) -> String {
    let sampling = ["center", "centroid", "sample"][varying.sampling as usize];
    match (stage, varying.output, varying.interpolation) {
        (Stage::Vertex, false, _) => format!("attribute({location})"),
        (Stage::Fragment, true, _) if index > 0 => format!("color({location}), index({index})"),
        (Stage::Fragment, true, _) => format!("color({location})"),
        (Stage::Fragment, _, Interpolation::Flat) => format!("user(location{location}), flat"),
        (Stage::Fragment, _, Interpolation::Linear) => format!("user(location{location}), {sampling}_no_perspective"),
        (Stage::Fragment, _, Interpolation::PerVertex) => p.lacks("inputs for each vertex").text,
        (Stage::Fragment, ..) if varying.sampling != Sampling::Center => {
            format!("user(location{location}), {sampling}_perspective")
        }
        (Stage::Fragment, ..) | (_, true, _) => format!("user(location{location})"),
        _ => p.lacks("inputs to this stage other than system values").text,
    }
}

fn add_varying(p: &mut Printer, stage: Stage, varying: &Varying, global: GlobalId, input: &str, wrapper: &mut Wrapper) {
    p.blame(varying.span);
    let member = p.member_name(global);
    let source = match varying.arrayed {
        Some(_) => format!("(*{}.{member})[i]", wrapper.shader),
        None => format!("{}.{member}", wrapper.shader),
    };
    let outputs = usize::from(is_per_primitive(varying));
    match varying.binding {
        Binding::Location { location, index } => {
            for piece in p.pieces(varying) {
                let attribute = location_attribute(p, stage, varying, location + piece.distance, index);
                let field = format!("{member}{}", piece.suffix);
                let declaration = format!("    {} {field} [[{attribute}]];\n", piece.type_name);
                if varying.output {
                    wrapper.outputs[outputs].0 += &declaration;
                    wrapper.outputs[outputs].1.push((field, format!("{source}{}", piece.path)));
                } else {
                    wrapper.inputs += &declaration;
                    wrapper.assign(&format!("{member}{}", piece.path), &format!("{input}.{field}"));
                }
            }
        }
        Binding::System(SystemValue::PrimitiveIndices) => {}
        Binding::System(SystemValue::ShadingRate) if varying.output => p.ignores(NO_SHADING_RATE),
        Binding::System(value) => {
            let Some(attribute) = builtin(stage, varying, value) else { return drop(p.lacks_varying(varying)) };
            let pieces = p.pieces(varying);
            let Some(type_name) = pieces.first().map(|piece| piece.type_name.as_str()) else { return };
            if varying.output {
                let length = if value.is_float_array() { format!(" [{}]", pieces.len()) } else { String::new() };
                wrapper.outputs[outputs].0 += &format!("    {type_name} {member} [[{attribute}]]{length};\n");
                let assignments =
                    pieces.iter().map(|piece| (format!("{member}{}", piece.path), format!("{source}{}", piece.path)));
                return wrapper.outputs[outputs].1.extend(assignments);
            }
            let param = wrapper.builtin(p, attribute, type_name, &member);
            // Metal counts from the start of the buffers, and these two from the start of the draw.
            let base = match value {
                SystemValue::VertexId => "base_vertex",
                SystemValue::InstanceId => "base_instance",
                _ => return wrapper.assign(&member, &param),
            };
            let base = wrapper.builtin(p, base, type_name, base);
            wrapper.assign(&member, &format!("{param} - {base}"));
        }
        Binding::Unknown => drop(p.lacks_varying(varying)),
    }
}

/// Metal takes a vertex or a primitive only whole, so they wait in threadgroup memory until the shader has run.
fn mesh(
    p: &mut Printer,
    entry: &EntryPoint,
    interface: &Interface,
    output: &str,
    wrapper: &mut Wrapper,
) -> Vec<String> {
    let (name, corners) = (p.functions[&entry.function].clone(), mesh_corners(&p.module.functions[entry.function]));
    let vertex = declare_struct(p, &format!("{name}_Vertex"), &wrapper.outputs[0].0);
    let has_primitive = !wrapper.outputs[1].0.is_empty();
    let primitive = if has_primitive {
        declare_struct(p, &format!("{name}_Primitive"), &wrapper.outputs[1].0)
    } else {
        p.type_name(Type::VOID)
    };
    let ((vertices, primitives), topology) = (mesh_limits(interface), ["point", "line", "triangle"][corners - 1]);
    let (mesh, counts) = (p.local_name("mesh"), p.local_name("counts"));
    wrapper.params.push(format!("mesh<{vertex}, {primitive}, {vertices}, {primitives}, topology::{topology}> {mesh}"));
    let lane = wrapper.builtin(p, "thread_index_in_threadgroup", "uint", "lane");
    let size = wrapper.builtin(p, "threads_per_threadgroup", "uint3", "size");
    let barrier = "threadgroup_barrier(mem_flags::mem_threadgroup);".to_owned();
    wrapper.prologue.extend([
        format!("threadgroup uint2 {counts};"),
        format!("if ({lane} == 0u) {counts} = uint2(0u);"),
        barrier.clone(),
    ]);
    wrapper.assign(&p.builtins["mesh_counts"], &format!("&{counts}"));
    let mut lines = vec![barrier, format!("if ({lane} == 0u) {mesh}.set_primitive_count({counts}.y);")];
    for (at, type_name, count, setter) in [(0, vertex, "x", "set_vertex"), (1, primitive, "y", "set_primitive")] {
        lines.push(format!("for (uint i = {lane}; i < {counts}.{count}; i += {size}.x * {size}.y * {size}.z) {{"));
        if at == 0 || has_primitive {
            lines.push(format!("    {type_name} {output};"));
            lines.extend(wrapper.outputs[at].1.iter().map(|(field, value)| format!("    {output}.{field} = {value};")));
            lines.push(format!("    {mesh}.{setter}(i, {output});"));
        }
        let indices = interface
            .leaves
            .iter()
            .find(|leaf| at == 1 && system_value(&leaf.0) == Some(SystemValue::PrimitiveIndices));
        if let Some(&(_, global)) = indices {
            let tuple = format!("(*{}.{})[i]", wrapper.shader, p.member_name(global));
            for corner in 0..corners {
                let index = if corners == 1 { tuple.clone() } else { format!("{tuple}[{corner}]") };
                lines.push(format!("    {mesh}.set_index(i * {corners}u + {corner}u, uchar({index}));"));
            }
        }
        lines.push("}".to_owned());
    }
    lines
}
