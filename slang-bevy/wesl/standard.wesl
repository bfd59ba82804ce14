// The `StandardMaterial` under an extension.

import bevy_pbr::render::{pbr_bindings, pbr_fragment, pbr_types};
import package::{mesh::VertexOutput, stages3d};

@if(!PREPASS_PIPELINE || NORMAL_PREPASS || DEFERRED_PREPASS)
fn pbr_input_from_standard_material(input: VertexOutput) -> pbr_types::PbrInput {
    let varyings = stages3d::with_output(stages3d::given, input);
    let surface = pbr_fragment::pbr_input_from_standard_material(varyings, stages3d::is_front);
    stages3d::base_normal = surface.N;
    return surface;
}

// Only the alpha counts in a pass that writes no normals.
@if(PREPASS_PIPELINE && !NORMAL_PREPASS && !DEFERRED_PREPASS)
fn pbr_input_from_standard_material(input: VertexOutput) -> pbr_types::PbrInput {
    var surface = stages3d::bare_surface(input.position, input.world_position);
    surface.material = pbr_bindings::material;
    surface.material.base_color *= input.color;
    surface.world_normal = input.world_normal;
    surface.N = normalize(input.world_normal);
    @if(STANDARD_MATERIAL_BASE_COLOR_UV_B) let mesh_uv = input.uv_b;
    @else let mesh_uv = input.uv;
    if (pbr_bindings::material.flags & pbr_types::STANDARD_MATERIAL_FLAGS_BASE_COLOR_TEXTURE_BIT) != 0u {
        let uv = (surface.material.uv_transform * vec3(mesh_uv, 1.0)).xy;
        surface.material.base_color *=
            textureSample(pbr_bindings::base_color_texture, pbr_bindings::base_color_sampler, uv);
    }
    return surface;
}
