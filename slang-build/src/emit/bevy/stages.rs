//! The entry points that Bevy runs, in WESL. They call the shader's own, and leave the rest to `slang-bevy`'s modules.
//!
//! Bevy's inputs and outputs depend on the mesh and on the pass, so only WESL's conditions can follow them. Each name
//! here has two underscores in a row, which keeps it apart from the compiler's.

use slang_base::lists::*;
use slang_compiler::reflect::{EntryPoint, Interpolation, Sampling};

use super::Role;
use super::varyings::{Own, Wire, Wiring};
use crate::emit::put;

/// The first locations that Bevy uses in no pass.
pub const FIRST_OWN_ATTRIBUTE: usize = 8;
const FIRST_OWN_VARYING: usize = 10;

/// What Bevy's vertex shaders give, by location: each field's condition, name and type. WGSL cannot extend a struct.
type Outputs = &'static [(&'static str, &'static str, &'static str)];

const FORWARD: Outputs = &[
    ("true", "world_position", "vec4f"),
    ("true", "world_normal", "vec3f"),
    ("VERTEX_UVS_A", "uv", "vec2f"),
    ("VERTEX_UVS_B", "uv_b", "vec2f"),
    ("VERTEX_TANGENTS", "world_tangent", "vec4f"),
    ("VERTEX_COLORS", "color", "vec4f"),
    ("VERTEX_OUTPUT_INSTANCE_INDEX", "instance_index", "u32"),
    ("VISIBILITY_RANGE_DITHER", "visibility_range_dither", "i32"),
];

const PREPASS: Outputs = &[
    ("VERTEX_UVS_A", "uv", "vec2f"),
    ("VERTEX_UVS_B", "uv_b", "vec2f"),
    ("NORMAL_PREPASS_OR_DEFERRED_PREPASS", "world_normal", "vec3f"),
    ("NORMAL_PREPASS_OR_DEFERRED_PREPASS && VERTEX_TANGENTS", "world_tangent", "vec4f"),
    ("true", "world_position", "vec4f"),
    ("MOTION_VECTOR_PREPASS", "previous_world_position", "vec4f"),
    ("UNCLIPPED_DEPTH_ORTHO_EMULATION", "unclipped_depth", "f32"),
    ("VERTEX_OUTPUT_INSTANCE_INDEX", "instance_index", "u32"),
    ("VERTEX_COLORS", "color", "vec4f"),
    ("VISIBILITY_RANGE_DITHER", "visibility_range_dither", "i32"),
];

const FLAT: Outputs = &[
    ("true", "world_position", "vec4f"),
    ("true", "world_normal", "vec3f"),
    ("true", "uv", "vec2f"),
    ("VERTEX_TANGENTS", "world_tangent", "vec4f"),
    ("VERTEX_COLORS", "color", "vec4f"),
    ("true", "instance_index", "u32"),
];

pub fn imports(role: Role) -> &'static str {
    match role {
        Role::Material | Role::MaterialExtension => {
            "import slang_bevy::{mesh as bevy__mesh, stages3d as bevy__stages};\n"
        }
        Role::Material2d => "import slang_bevy::{mesh as bevy__mesh, stages2d as bevy__stages};\n",
        Role::FullscreenMaterial => "import bevy_core_pipeline::fullscreen_vertex_shader as bevy__stages;\n",
        Role::Compute => "",
    }
}

pub fn entry_points(role: Role, wiring: &Wiring) -> String {
    let mut text = String::new();
    if let Some((entry, inputs, outputs)) = &wiring.vertex {
        text += &vertex(role, wiring, &call(entry, inputs), inputs.contains(&Wire::VertexIndex), outputs);
    }
    if let Some((entry, inputs)) = &wiring.fragment {
        text += &fragment(role, wiring, &format!("{}.output0", call(entry, inputs)));
    }
    text
}

fn call(entry: &EntryPoint, inputs: &[Wire]) -> String {
    let argument = |wire: &Wire| match wire {
        Wire::Bevy(field) => format!("given__input.{field}"),
        Wire::Own(index) => format!("own__{index}"),
        Wire::VertexIndex => "index__in_mesh".into(),
        Wire::IsFront => "is__front".into(),
    };
    format!("{}({})", entry.name_in_code, inputs.iter().mapped(argument).join(", "))
}

/// As parameters, or as fields.
fn own_varyings(varyings: &[Own]) -> String {
    let mut text = String::new();
    for (index, varying) in varyings.iter().enumerate() {
        let sampling = match varying.sampling {
            Sampling::Center => "center",
            Sampling::Centroid => "centroid",
            Sampling::Sample => "sample",
        };
        let interpolation = match varying.interpolation {
            Interpolation::Perspective => format!("perspective, {sampling}"),
            Interpolation::Linear => format!("linear, {sampling}"),
            Interpolation::Flat | Interpolation::PerVertex => "flat".into(),
        };
        let (location, ty) = (FIRST_OWN_VARYING + index, varying.numbers.in_wgsl());
        put!(text, "    @location({location}) @interpolate({interpolation}) own__{index}: {ty},");
    }
    text
}

fn vertex(role: Role, wiring: &Wiring, call: &str, reads_index: bool, outputs: &[Wire]) -> String {
    let mut parameters = String::new();
    let mut index_in_mesh = "";
    for (index, attribute) in wiring.attributes.iter().enumerate() {
        put!(
            parameters,
            "    @location({}) own__{index}: {},",
            FIRST_OWN_ATTRIBUTE + index,
            attribute.numbers.in_wgsl()
        );
    }
    if reads_index {
        // An entry point may take a built-in only once, and with morph targets Bevy's struct has this one.
        put!(parameters, "    @if(!MORPH_TARGETS) @builtin(vertex_index) vertex__index: u32,");
        index_in_mesh = "    @if(MORPH_TARGETS) let vertex__index = bevy__input.index;
    let index__in_mesh = vertex__index - bevy__stages::first_vertex(bevy__input);\n";
    }

    let mut to_bevy = String::new();
    let mut fields = own_varyings(&wiring.varyings);
    let mut to_fields = String::new();
    for (index, wire) in outputs.iter().enumerate() {
        match wire {
            Wire::Bevy(field) => put!(to_bevy, "    given__output.{field} = own__output.output{index};"),
            Wire::Own(own) => put!(to_fields, "    all__outputs.own__{own} = own__output.output{index};"),
            Wire::VertexIndex | Wire::IsFront => {}
        }
    }
    let passes: &[_] =
        if role.is_3d() { &[("!PREPASS_PIPELINE", FORWARD), ("PREPASS_PIPELINE", PREPASS)] } else { &[("true", FLAT)] };
    for (pass, outputs) in passes {
        for (location, (condition, name, ty)) in outputs.iter().enumerate() {
            let flat = if matches!(*ty, "u32" | "i32") { "@interpolate(flat) " } else { "" };
            put!(fields, "    @if({pass} && {condition}) @location({location}) {flat}{name}: {ty},");
            put!(to_fields, "    @if({pass} && {condition}) all__outputs.{name} = bevy__output.{name};");
        }
    }
    format!(
        "
struct all__Outputs {{
    @builtin(position) position: vec4f,
{fields}}}

@vertex
fn bevy__vertex(
    bevy__input: bevy__stages::Attributes,
{parameters}) -> all__Outputs {{
{index_in_mesh}    let given__input = bevy__stages::read_vertex(bevy__input);
    let own__output = {call};
    var given__output = bevy__mesh::to_world(given__input);
{to_bevy}    let bevy__output = bevy__stages::write_vertex(bevy__input, given__output);
    var all__outputs: all__Outputs;
    all__outputs.position = bevy__output.position;
{to_fields}    return all__outputs;
}}
"
    )
}

fn fragment(role: Role, wiring: &Wiring, color: &str) -> String {
    if role == Role::FullscreenMaterial {
        return format!(
            "
@fragment
fn bevy__fragment(given__input: bevy__stages::FullscreenVertexOutput) -> @location(0) vec4f {{
    return {color};
}}
"
        );
    }
    let head = format!(
        "@fragment
fn bevy__fragment(
    bevy__input: bevy__stages::Varyings,
    @builtin(front_facing) is__front: bool,
{})",
        own_varyings(&wiring.varyings)
    );
    let read = "let given__input = bevy__stages::read_fragment(bevy__input, is__front);";
    let with_targets = format!(
        "{head} -> bevy__stages::Targets {{\n    {read}\n    return bevy__stages::write_fragment(bevy__input, {color});\n}}\n"
    );
    if !role.is_3d() {
        return format!("\n{with_targets}");
    }
    format!(
        "
@if(PREPASS_PIPELINE && !PREPASS_FRAGMENT)
{head} {{
    {read}
    bevy__stages::cut_out({color});
}}

@if(!PREPASS_PIPELINE || PREPASS_FRAGMENT)
{with_targets}"
    )
}
