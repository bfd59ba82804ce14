// Calls all that `bevy.slang` declares for meshes, and records what it gives at the middle of the picture.
import bevy;

struct Recorder { RWStructuredBuffer<float4> seen; }
[MaterialExtension] ParameterBlock<Recorder> recorder;

[shader("vertex")]
VertexOutput vertex(Vertex vertex) { return to_world(vertex); }

static uint count = 0;
void record(float4 value) { recorder.seen[count++] = value; }

[shader("fragment")]
float4 fragment(VertexOutput input) : SV_Target {
    let surface = pbr_input_from_standard_material(input);
    let color = apply_pbr_lighting(surface);
    if (any(int2(input.position.xy) != 64)) return color;

    let point = float4(0.1, 0.2, 0.3, 1);
    record(mul(view.clip_from_world, point));
    record(mul(view.world_from_clip, point));
    record(mul(view.view_from_world, point));
    record(mul(view.world_from_view, point));
    record(mul(view.clip_from_view, point));
    record(mul(view.view_from_clip, point));
    record(position_world_to_clip(point.xyz));
    record(mul(get_world_from_local(input.instance_index), point));
    record(float4(view.world_position, view.mip_bias));
    record(view.viewport);
    record(float4(globals.time, globals.delta_time, globals.frame_count, get_tag(input.instance_index)));
    record(float4(depth_ndc_to_view_z(0.05), prepass_depth(input.position) / input.position.z, 1000 * view.exposure, 0));
    record(float4(surface.material.base_color.rg, surface.material.metallic, surface.material.ior));
    record(float4(mul(float3(1, 1, 1), surface.material.uv_transform).xy, 0, 0));
    record(float4(pbr_input_from_vertex_output(input).N, 0));
    record(float4(apply_normal_mapping(input, float3(1, 0.5, 0.5)), 0));
    record(float4(lights.ambient_color, lights.count(input)));
    for (uint index = 0; index < lights.count(input); index++) {
        let light = lights.at(input, index);
        record(float4(light.color, light.shadow));
        record(float4(light.direction_to_light, 0));
    }
    return color;
}
