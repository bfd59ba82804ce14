// What the entry points of a 3D material do before and after the Slang functions, in each of Bevy's passes.

@if(PREPASS_PIPELINE) import bevy_pbr::prepass::{io, prepass as default_shader};
@else import bevy_pbr::render::{forward_io as io, mesh as default_shader};
import bevy_pbr::deferred::functions::deferred_output;
import bevy_pbr::render::{
    mesh_bindings::mesh,
    mesh_functions,
    pbr_bindings,
    pbr_functions,
    pbr_prepass_functions,
    pbr_types,
    skinning,
};
import bevy_core_pipeline::oit::draw::oit_draw;
import package::{alpha, mesh::{Vertex, VertexOutput, to_world}};

alias Attributes = io::Vertex;
alias Varyings = io::VertexOutput;
@if(!PREPASS_PIPELINE || PREPASS_FRAGMENT) alias Targets = io::FragmentOutput;

// The fragment in hand, for the functions that Slang calls.
var<private> given: Varyings;
var<private> is_front: bool;
// What a prepass keeps of the surface. The main pass applies the Slang's own changes to this normal.
var<private> base_normal: vec3f;
var<private> lit_surface: pbr_types::PbrInput;
var<private> is_lit: bool;

fn first_vertex(attributes: Attributes) -> u32 {
    return mesh[attributes.instance_index].first_vertex_index;
}

fn read_vertex(attributes: Attributes) -> Vertex {
    var unpacked = io::decompress_vertex(attributes, attributes.instance_index);
    @if(MORPH_TARGETS) unpacked = default_shader::morph_vertex(unpacked, attributes.instance_index);
    var vertex: Vertex;
    vertex.color = vec4(1.0);
    vertex.instance_index = attributes.instance_index;
    @if(VERTEX_POSITIONS) vertex.position = unpacked.position;
    @if(VERTEX_NORMALS) vertex.normal = unpacked.normal;
    @if(VERTEX_UVS_A) vertex.uv = unpacked.uv;
    @if(VERTEX_UVS_B) vertex.uv_b = unpacked.uv_b;
    @if(VERTEX_TANGENTS) vertex.tangent = unpacked.tangent;
    @if(VERTEX_COLORS) vertex.color = unpacked.color;
    @if(SKINNED) vertex.joint_indices = unpacked.joint_indices;
    @if(SKINNED) vertex.joint_weights = unpacked.joint_weights;
    return vertex;
}

// Where the vertex was in the last frame, had no shader moved it.
@if(PREPASS_PIPELINE && MOTION_VECTOR_PREPASS)
fn previous_world_position(attributes: Attributes) -> vec4f {
    let instance = attributes.instance_index;
    var vertex = io::decompress_vertex(attributes, instance);
    @if(MORPH_TARGETS && HAS_PREVIOUS_MORPH) vertex = default_shader::morph_prev_vertex(vertex, instance);
    @if(SKINNED && HAS_PREVIOUS_SKIN)
    let transform = skinning::skin_prev_model(vertex.joint_indices, vertex.joint_weights, instance);
    @else let transform = mesh_functions::get_previous_world_from_local(instance);
    return transform * vec4(vertex.position, 1.0);
}

fn with_output(others: Varyings, output: VertexOutput) -> Varyings {
    var varyings = others;
    varyings.position = output.position;
    varyings.world_position = output.world_position;
    @if(VERTEX_UVS_A) varyings.uv = output.uv;
    @if(VERTEX_UVS_B) varyings.uv_b = output.uv_b;
    @if(VERTEX_COLORS) varyings.color = output.color;
    @if(!PREPASS_PIPELINE || NORMAL_PREPASS_OR_DEFERRED_PREPASS) varyings.world_normal = output.world_normal;
    @if(VERTEX_TANGENTS) varyings.world_tangent = output.world_tangent;
    return varyings;
}

fn write_vertex(attributes: Attributes, output: VertexOutput) -> Varyings {
    let instance = attributes.instance_index;
    var varyings = with_output(Varyings(), output);
    @if(VERTEX_OUTPUT_INSTANCE_INDEX) varyings.instance_index = instance;
    @if(VISIBILITY_RANGE_DITHER) {
        let origin = mesh_functions::get_world_from_local(instance)[3];
        varyings.visibility_range_dither = mesh_functions::get_visibility_range_dither_level(instance, origin);
    }
    @if(UNCLIPPED_DEPTH_ORTHO_EMULATION) {
        varyings.unclipped_depth = output.position.z;
        varyings.position.z = min(output.position.z, 1.0);
    }
    @if(PREPASS_PIPELINE && MOTION_VECTOR_PREPASS) {
        let moved = output.world_position - to_world(read_vertex(attributes)).world_position;
        varyings.previous_world_position = previous_world_position(attributes) + moved;
    }
    return varyings;
}

fn read_fragment(varyings: Varyings, faces_front: bool) -> VertexOutput {
    given = varyings;
    is_front = faces_front;
    @if(VISIBILITY_RANGE_DITHER)
    pbr_functions::visibility_range_dither(varyings.position, varyings.visibility_range_dither);

    var input: VertexOutput;
    input.position = varyings.position;
    input.world_position = varyings.world_position;
    input.color = vec4(1.0);
    @if(VERTEX_UVS_A) input.uv = varyings.uv;
    @if(VERTEX_UVS_B) input.uv_b = varyings.uv_b;
    @if(VERTEX_COLORS) input.color = varyings.color;
    @if(!PREPASS_PIPELINE || NORMAL_PREPASS_OR_DEFERRED_PREPASS) input.world_normal = varyings.world_normal;
    @if(VERTEX_TANGENTS) input.world_tangent = varyings.world_tangent;
    @if(VERTEX_OUTPUT_INSTANCE_INDEX) input.instance_index = varyings.instance_index;
    base_normal = input.world_normal;
    return input;
}

fn material_flags() -> u32 {
    @if(SLANG_EXTENSION) return pbr_bindings::material.flags;
    @else return pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT
        | (alpha::mode() * pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_MASK);
}

fn alpha_cutoff() -> f32 {
    @if(SLANG_EXTENSION) return pbr_bindings::material.alpha_cutoff;
    @else return alpha::cutoff();
}

// A surface of which only the place and the material's flags are known.
fn bare_surface(position: vec4f, world_position: vec4f) -> pbr_types::PbrInput {
    var surface = pbr_types::pbr_input_new();
    surface.frag_coord = position;
    surface.world_position = world_position;
    surface.material.flags = material_flags();
    surface.material.alpha_cutoff = alpha_cutoff();
    return surface;
}

fn cut_out(color: vec4f) {
    @if(MAY_DISCARD) pbr_prepass_functions::prepass_alpha_discard(material_flags(), alpha_cutoff(), color);
}

@if(!PREPASS_PIPELINE)
fn write_fragment(varyings: Varyings, shaded: vec4f) -> Targets {
    let surface = bare_surface(varyings.position, varyings.world_position);
    let kept = pbr_functions::alpha_discard(material_flags(), alpha_cutoff(), shaded);
    let color = pbr_functions::main_pass_post_lighting_processing(surface, kept);
    @if(MATERIAL_OIT_ENABLED) {
        let mode = material_flags() & pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_RESERVED_BITS;
        let coverage = select(1.0, color.a, mode == pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_BLEND);
        oit_draw(varyings.position, vec4(color.rgb * coverage, color.a));
        discard;
    }
    return Targets(color);
}

@if(PREPASS_PIPELINE && DEFERRED_PREPASS)
fn write_fragment(varyings: Varyings, shaded: vec4f) -> Targets {
    let kept = pbr_functions::alpha_discard(material_flags(), alpha_cutoff(), shaded);
    if !is_lit {
        lit_surface = bare_surface(varyings.position, varyings.world_position);
        lit_surface.material.flags |= pbr_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT;
        lit_surface.material.base_color = kept;
    }
    return deferred_output(varyings, lit_surface);
}

@if(PREPASS_PIPELINE && PREPASS_FRAGMENT && !DEFERRED_PREPASS)
fn write_fragment(varyings: Varyings, shaded: vec4f) -> Targets {
    cut_out(shaded);
    var targets: Targets;
    @if(NORMAL_PREPASS) targets.normal = vec4(base_normal * 0.5 + 0.5, 1.0);
    @if(UNCLIPPED_DEPTH_ORTHO_EMULATION) targets.frag_depth = varyings.unclipped_depth;
    @if(MOTION_VECTOR_PREPASS) targets.motion_vector =
        pbr_prepass_functions::calculate_motion_vector(varyings.world_position, varyings.previous_world_position);
    return targets;
}
