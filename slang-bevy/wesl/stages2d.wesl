// What the entry points of a 2D material do before and after the Slang functions.

import bevy_sprite_render::mesh2d::{vertex_input, vertex_output, view_bindings::view};
import bevy_core_pipeline::tonemapping::tone_mapping;
import bevy_render::color_operations::{linear_rgb_to_oklab, linear_to_srgb};
import package::{alpha, mesh::{Vertex, VertexOutput}};

alias Attributes = vertex_input::Vertex;
alias Varyings = vertex_output::VertexOutput;

struct Targets {
    @location(0) color: vec4f,
}

fn read_vertex(attributes: Attributes) -> Vertex {
    let given = vertex_input::decompress_vertex(attributes, attributes.instance_index);
    var vertex: Vertex;
    vertex.color = vec4(1.0);
    vertex.instance_index = attributes.instance_index;
    @if(VERTEX_POSITIONS) vertex.position = given.position;
    @if(VERTEX_NORMALS) vertex.normal = given.normal;
    @if(VERTEX_UVS) vertex.uv = given.uv;
    @if(VERTEX_TANGENTS) vertex.tangent = given.tangent;
    @if(VERTEX_COLORS) vertex.color = given.color;
    return vertex;
}

fn write_vertex(attributes: Attributes, output: VertexOutput) -> Varyings {
    var varyings: Varyings;
    varyings.position = output.position;
    varyings.world_position = output.world_position;
    varyings.world_normal = output.world_normal;
    varyings.uv = output.uv;
    varyings.instance_index = attributes.instance_index;
    @if(VERTEX_TANGENTS) varyings.world_tangent = output.world_tangent;
    @if(VERTEX_COLORS) varyings.color = output.color;
    return varyings;
}

fn read_fragment(varyings: Varyings, is_front: bool) -> VertexOutput {
    var input: VertexOutput;
    input.position = varyings.position;
    input.world_position = varyings.world_position;
    input.world_normal = varyings.world_normal;
    input.uv = varyings.uv;
    input.color = vec4(1.0);
    input.instance_index = varyings.instance_index;
    @if(VERTEX_TANGENTS) input.world_tangent = varyings.world_tangent;
    @if(VERTEX_COLORS) input.color = varyings.color;
    return input;
}

fn write_fragment(varyings: Varyings, shaded: vec4f) -> Targets {
    var color = shaded;
    @if(MAY_DISCARD) if color.a < alpha::cutoff() {
        discard;
    }
    if alpha::mode() != alpha::BLEND {
        color.a = 1.0;
    }
    @if(TONEMAP_IN_SHADER) color = tone_mapping(color, view.color_grading);
    @if(SRGB_OUTPUT) color = vec4(linear_to_srgb(color.rgb), color.a);
    @if(OKLAB_OUTPUT) color = vec4(linear_rgb_to_oklab(color.rgb), color.a);
    return Targets(color);
}
