//! The attributes of Metal's inputs and outputs.

use super::entry_points::Wrapper;
use crate::print::interface::NO_SHADING_RATE;
use crate::print::printer::Printer;
use slang_ir::{Binding, GlobalId, Interpolation, Sampling, Stage, SystemValue, Varying};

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
        (Stage::Fragment, _, Interpolation::PerVertex) => p.lacks("inputs for each vertex").text,
        (Stage::Fragment, ..) if varying.sampling != Sampling::Center => {
            format!("user(location{location}), {sampling}_perspective")
        }
        (Stage::Fragment, ..) | (_, true, _) => format!("user(location{location})"),
        _ => p.lacks("inputs to this stage other than system values").text,
    }
}

pub fn add_varying(
    p: &mut Printer,
    stage: Stage,
    varying: &Varying,
    global: GlobalId,
    input: &str,
    wrapper: &mut Wrapper,
) {
    p.blame(varying.span);
    let member = p.member_name(global);
    let source = match varying.arrayed {
        Some(_) => format!("(*{}.{member})[i]", wrapper.shader),
        None => format!("{}.{member}", wrapper.shader),
    };

    match varying.binding {
        Binding::Location { location, index } => {
            for piece in p.pieces(varying) {
                let attribute = location_attribute(p, stage, varying, location + piece.distance, index);
                let field = format!("{member}{}", piece.suffix);
                let declaration = format!("    {} {field} [[{attribute}]];\n", piece.type_name);
                if varying.output {
                    wrapper.output_for(varying).fields += &declaration;
                    wrapper.output_for(varying).values.push((field, format!("{source}{}", piece.path)));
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
                wrapper.output_for(varying).fields += &format!("    {type_name} {member} [[{attribute}]]{length};\n");
                let assignments =
                    pieces.iter().map(|piece| (format!("{member}{}", piece.path), format!("{source}{}", piece.path)));
                return wrapper.output_for(varying).values.extend(assignments);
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
