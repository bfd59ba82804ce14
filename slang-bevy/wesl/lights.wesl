// The lights that reach a fragment, in one list: the directional ones, then the point and spot lights of its cluster.

import bevy_pbr::render::{
    clustered_forward as clusters,
    mesh_bindings::mesh,
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::{clustered_lights, lights, view},
    mesh_view_types as types,
    pbr_lighting::getDistanceAttenuation,
    shadows,
};
import package::mesh::VertexOutput;

struct Light {
    color: vec3f,
    direction_to_light: vec3f,
    shadow: f32,
}

fn ambient_color() -> vec3f {
    @if(PREPASS_PIPELINE) return vec3(0.0);
    @else return lights.ambient_color.rgb;
}

fn count(input: VertexOutput) -> u32 {
    @if(PREPASS_PIPELINE) return 0u;
    @else {
        let ranges = cluster_of(input);
        return lights.n_directional_lights + ranges.first_rect_light_index_offset - ranges.first_point_light_index_offset;
    }
}

fn at(input: VertexOutput, index: u32) -> Light {
    @if(PREPASS_PIPELINE) return Light();
    @else {
        if index < lights.n_directional_lights {
            return directional(input, index);
        }
        let ranges = cluster_of(input);
        let place = ranges.first_point_light_index_offset + index - lights.n_directional_lights;
        return clustered(input, clusters::get_clusterable_object_id(place), place >= ranges.first_spot_light_index_offset);
    }
}

fn view_z(input: VertexOutput) -> f32 {
    return (view.view_from_world * input.world_position).z;
}

fn cluster_of(input: VertexOutput) -> clusters::ClusterableObjectIndexRanges {
    let is_orthographic = view.clip_from_view[3].w == 1.0;
    let cluster = clusters::view_fragment_cluster_index(input.position.xy, view_z(input), is_orthographic);
    return clusters::unpack_clusterable_object_index_ranges(cluster);
}

fn receives_shadows(input: VertexOutput) -> bool {
    return (mesh[input.instance_index].flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u;
}

fn directional(input: VertexOutput, id: u32) -> Light {
    let source = &lights.directional_lights[id];
    var light = Light((*source).color.rgb, (*source).direction_to_light, 1.0);
    if receives_shadows(input) && ((*source).flags & types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
        let depth = view_z(input);
        light.shadow = shadows::fetch_directional_shadow(id, input.world_position, input.world_normal, depth, input.position.xy);
    }
    return light;
}

fn clustered(input: VertexOutput, id: u32, is_spot: bool) -> Light {
    let source = clustered_lights.data[id];
    let to_light = source.position_radius.xyz - input.world_position.xyz;
    let kept = getDistanceAttenuation(dot(to_light, to_light), source.color_inverse_square_range.w);
    var light = Light(source.color_inverse_square_range.rgb * kept, normalize(to_light), 1.0);
    if is_spot {
        // Its axis is stored without the y, and its cone as a scale and an offset of the cosine.
        let cone = source.light_custom_data;
        let is_down = (source.flags & types::POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE) != 0u;
        let axis = vec3(cone.x, select(1.0, -1.0, is_down) * sqrt(max(1.0 - dot(cone.xy, cone.xy), 0.0)), cone.y);
        let inside = saturate(dot(-axis, light.direction_to_light) * cone.z + cone.w);
        light.color *= inside * inside;
    }
    if receives_shadows(input) && (source.flags & types::POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
        let pixel = input.position.xy;
        if is_spot {
            light.shadow = shadows::fetch_spot_shadow(id, input.world_position, input.world_normal, source.shadow_map_near_z, pixel);
        } else {
            light.shadow = shadows::fetch_point_shadow(id, input.world_position, input.world_normal, pixel);
        }
    }
    return light;
}
