// Bevy's lighting. A prepass has no lights, and runs a fragment shader only for its alpha or for its surface.

import bevy_pbr::{
    decal::clustered::apply_decals,
    prepass::utils as prepass_utils,
    render::{pbr_fragment, pbr_functions, pbr_types::{PbrInput, STANDARD_MATERIAL_FLAGS_UNLIT_BIT}},
};
import package::{mesh::VertexOutput, stages3d};

fn pbr_input_from_vertex_output(input: VertexOutput) -> PbrInput {
    @if(!PREPASS_PIPELINE || NORMAL_PREPASS_OR_DEFERRED_PREPASS) {
        // A back face is drawn only where it is not culled, and is then lit from its own side.
        let varyings = stages3d::with_output(stages3d::given, input);
        var surface = pbr_fragment::pbr_input_from_vertex_output(varyings, stages3d::is_front, true);
        surface.material.base_color = input.color;
        surface.material.flags = stages3d::material_flags();
        // The prepass has the normal of the vertices, as if it were the front.
        @if(!SLANG_EXTENSION) surface.N = normalize(surface.world_normal);
        return surface;
    } @else {
        var surface = stages3d::bare_surface(input.position, input.world_position);
        surface.material.base_color = input.color;
        return surface;
    }
}

fn apply_normal_mapping(input: VertexOutput, texel: vec3f) -> vec3f {
    let frame = pbr_functions::calculate_tbn_mikktspace(input.world_normal, input.world_tangent);
    return pbr_functions::apply_normal_mapping(0u, frame, true, stages3d::is_front, texel);
}

fn apply_pbr_lighting(surface: PbrInput) -> vec4f {
    @if(PREPASS_PIPELINE) {
        stages3d::lit_surface = surface;
        stages3d::is_lit = true;
        return surface.material.base_color;
    } @else {
        var decorated = surface;
        // The alpha mode comes before the light as well as after it, since what a surface emits depends on its alpha.
        let color = surface.material.base_color;
        decorated.material.base_color =
            pbr_functions::alpha_discard(stages3d::material_flags(), stages3d::alpha_cutoff(), color);
        apply_decals(&decorated);
        if (decorated.material.flags & STANDARD_MATERIAL_FLAGS_UNLIT_BIT) != 0u {
            return decorated.material.base_color;
        }
        return pbr_functions::apply_pbr_lighting(decorated);
    }
}

fn prepass_depth(position: vec4f) -> f32 {
    @if(DEPTH_PREPASS && !PREPASS_PIPELINE) return prepass_utils::prepass_depth(position, 0u);
    @else return 0.0;
}
