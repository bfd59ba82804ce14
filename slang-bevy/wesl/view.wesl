// The view and the globals, wherever the pipeline has them. Slang's rows are WGSL's columns, hence the transposes.

@if(SLANG_2D) import bevy_sprite_render::mesh2d::view_bindings::{view, globals};
@if(!SLANG_2D) import bevy_pbr::render::mesh_view_bindings::view;
@if(!SLANG_2D && !PREPASS_PIPELINE) import bevy_pbr::render::mesh_view_bindings::globals;
import bevy_render::{globals::Globals, view as transforms};

// A prepass binds them here, though none of Bevy's modules declares that.
@if(PREPASS_PIPELINE) @group(0) @binding(1) var<uniform> globals: Globals;

fn clip_from_world() -> mat4x4f { return transpose(view.clip_from_world); }
fn world_from_clip() -> mat4x4f { return transpose(view.world_from_clip); }
fn view_from_world() -> mat4x4f { return transpose(view.view_from_world); }
fn world_from_view() -> mat4x4f { return transpose(view.world_from_view); }
fn clip_from_view() -> mat4x4f { return transpose(view.clip_from_view); }
fn view_from_clip() -> mat4x4f { return transpose(view.view_from_clip); }
fn world_position() -> vec3f { return view.world_position; }
fn exposure() -> f32 { return view.exposure; }
fn viewport() -> vec4f { return view.viewport; }
fn mip_bias() -> f32 { return view.mip_bias; }

fn time() -> f32 { return globals.time; }
fn delta_time() -> f32 { return globals.delta_time; }
fn frame_count() -> u32 { return globals.frame_count; }

fn position_world_to_clip(position: vec3f) -> vec4f {
    return transforms::position_world_to_clip(position, view.clip_from_world);
}

fn depth_ndc_to_view_z(depth: f32) -> f32 {
    return transforms::depth_ndc_to_view_z(depth, view.clip_from_view, view.view_from_clip);
}
