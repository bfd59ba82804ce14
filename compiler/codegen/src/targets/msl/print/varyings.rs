//! The attributes of Metal's inputs and outputs.

use super::entry_points::{MESH_INDEX, Wrapper};
use crate::print::{Expr, Printer, Statement};
use crate::targets::NO_SHADING_RATE;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Binding, GlobalId, Interpolation, Sampling, Stage, SystemValue, Varying};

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
    let sampling = match varying.sampling {
        Sampling::Center => "center",
        Sampling::Centroid => "centroid",
        Sampling::Sample => "sample",
    };
    match (stage, varying.output, varying.interpolation) {
        (Stage::Vertex, false, _) => format!("attribute({location})"),
        (Stage::Fragment, true, _) if index > 0 => format!("color({location}), index({index})"),
        (Stage::Fragment, true, _) => format!("color({location})"),
        (Stage::Fragment, _, Interpolation::Flat) => format!("user(location{location}), flat"),
        (Stage::Fragment, _, Interpolation::Linear) => format!("user(location{location}), {sampling}_no_perspective"),
        (Stage::Fragment, _, Interpolation::PerVertex) => p.lacks_word("inputs for each vertex"),
        (Stage::Fragment, ..) if varying.sampling != Sampling::Center => {
            format!("user(location{location}), {sampling}_perspective")
        }
        (Stage::Fragment, ..) | (_, true, _) => format!("user(location{location})"),
        _ => p.lacks_word("inputs to this stage other than system values"),
    }
}

/// `output` is the local that an output is copied to.
pub fn add_varying(
    p: &mut Printer,
    stage: Stage,
    varying: &Varying,
    global: GlobalId,
    output: &str,
    wrapper: &mut Wrapper,
) {
    p.blame(varying.span);
    let name = p.variable_of(global);
    // A mesh's outputs are shared, and are copied one element at a time.
    let member = match varying.arrayed {
        Some(_) => wrapper.member(&name).dereference().index(&Expr::atom(MESH_INDEX)),
        None => wrapper.member(&name),
    };
    let output = Expr::atom(output);
    match varying.binding {
        Binding::Location { location, index } => {
            for piece in p.pieces(varying) {
                let attribute = location_attribute(p, stage, varying, location + piece.distance, index);
                let field = piece.path.name_from(&name);
                let declaration = p.field_line(format!("{} {field} [[{attribute}]]", piece.type_name), varying.span);
                let part = piece.path.within(member.clone());
                if varying.output {
                    let filled = wrapper.output_for(varying);
                    filled.fields.push(declaration);
                    filled.assignments.push(Statement::assign(output.clone().member(&field), part));
                } else {
                    wrapper.input_fields.push(declaration);
                    wrapper.hand_over(part, wrapper.input.clone().member(&field));
                }
            }
        }
        // The mesh takes these one by one, and not in a struct.
        Binding::System(SystemValue::PrimitiveIndices) => {}
        Binding::System(SystemValue::ShadingRate) if varying.output => p.ignores(NO_SHADING_RATE),
        Binding::System(value) if let Some(attribute) = builtin(stage, varying, value) => {
            let pieces = p.pieces(varying);
            let Some(type_name) = pieces.first().map(|piece| piece.type_name.as_str()) else { return };
            if !varying.output {
                let given = system_input(p, wrapper, value, attribute, type_name, &name);
                return wrapper.hand_over(member, given);
            }
            let length = if value.is_float_array() { format!(" [{}]", pieces.len()) } else { String::new() };
            let filled = wrapper.output_for(varying);
            filled.fields.push(p.field_line(format!("{type_name} {name} [[{attribute}]]{length}"), varying.span));
            for piece in &pieces {
                let [to, from] =
                    [output.clone().member(&name), member.clone()].map_each(|whole| piece.path.within(whole));
                filled.assignments.push(Statement::assign(to, from));
            }
        }
        Binding::System(_) | Binding::Unknown => _ = p.lacks_varying(varying),
    }
}

fn system_input(
    p: &mut Printer,
    wrapper: &mut Wrapper,
    value: SystemValue,
    attribute: &'static str,
    type_name: &str,
    wanted: &str,
) -> Expr {
    let param = wrapper.builtin(p, attribute, type_name, wanted);
    // Metal counts from the start of the buffers, and these two from the start of the draw.
    let base = match value {
        SystemValue::VertexId => "base_vertex",
        SystemValue::InstanceId => "base_instance",
        _ => return param,
    };
    param.binary(BinaryOp::Subtract, wrapper.builtin(p, base, type_name, base))
}
