// Vertices as Slang sees them: with the same fields whatever the mesh has, in 2D and in 3D, and in every pass.

@if(SLANG_2D) import bevy_sprite_render::mesh2d::functions;
@else import bevy_pbr::render::{mesh_functions as functions, skinning};
import package::view::position_world_to_clip;

struct Vertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    uv_b: vec2f,
    tangent: vec4f,
    color: vec4f,
    joint_indices: vec4u,
    joint_weights: vec4f,
    instance_index: u32,
}

struct VertexOutput {
    position: vec4f,
    world_position: vec4f,
    world_normal: vec3f,
    uv: vec2f,
    uv_b: vec2f,
    world_tangent: vec4f,
    color: vec4f,
    instance_index: u32,
}

fn get_world_from_local(instance_index: u32) -> mat4x4f {
    return transpose(functions::get_world_from_local(instance_index));
}

fn get_tag(instance_index: u32) -> u32 {
    return functions::get_tag(instance_index);
}

fn to_world(vertex: Vertex) -> VertexOutput {
    let instance = vertex.instance_index;
    @if(SKINNED) let transform = skinning::skin_model(vertex.joint_indices, vertex.joint_weights, instance);
    @else let transform = functions::get_world_from_local(instance);

    @if(SLANG_2D) let normal = functions::mesh2d_normal_local_to_world(vertex.normal, instance);
    @elif(SKINNED) let normal = skinning::skin_normals(transform, vertex.normal);
    @else let normal = functions::mesh_normal_local_to_world(vertex.normal, instance);

    @if(SLANG_2D) let tangent = functions::mesh2d_tangent_local_to_world(transform, vertex.tangent);
    @else let tangent = functions::mesh_tangent_local_to_world(transform, vertex.tangent, instance);

    let world = transform * vec4(vertex.position, 1.0);
    let clip = position_world_to_clip(world.xyz);
    return VertexOutput(clip, world, normal, vertex.uv, vertex.uv_b, tangent, vertex.color, instance);
}
