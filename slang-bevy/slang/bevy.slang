// What Bevy gives a shader. The names are Bevy's own, and the code is in the WESL modules that are imported.
module bevy;

/// On a `ParameterBlock`: its struct is a material of 3D meshes.
[__AttributeUsage(_AttributeTargets.Var)]
public struct MaterialAttribute {}

/// On a `ParameterBlock`: its struct extends `StandardMaterial`.
[__AttributeUsage(_AttributeTargets.Var)]
public struct MaterialExtensionAttribute {}

/// On a `ParameterBlock`: its struct is a material of 2D meshes.
[__AttributeUsage(_AttributeTargets.Var)]
public struct Material2dAttribute {}

/// On a `ParameterBlock`: its struct is a component that gives a camera a post-process.
[__AttributeUsage(_AttributeTargets.Var)]
public struct FullscreenMaterialAttribute {}

/// On a `float3` or `float4` field: it is a `Color` in Rust, and linear RGB here.
[__AttributeUsage(_AttributeTargets.Var)]
public struct ColorAttribute {}

/// A mesh's vertex in its own space, with morph targets applied. What the mesh lacks is zero, or white.
[wesl::import("slang_bevy::mesh::Vertex")]
public struct Vertex
{
    public float3 position : POSITION;
    public float3 normal : NORMAL;
    public float2 uv : TEXCOORD0;
    public float2 uv_b : TEXCOORD1;
    public float4 tangent : TANGENT;
    public float4 color : COLOR;
    public uint4 joint_indices : BLENDINDICES;
    public float4 joint_weights : BLENDWEIGHT;
    public uint instance_index : SV_InstanceID;
}

/// What a vertex shader gives, and a fragment shader takes.
[wesl::import("slang_bevy::mesh::VertexOutput")]
public struct VertexOutput
{
    /// In clip space as an output, and in pixels as an input.
    public float4 position : SV_Position;
    public float4 world_position : WORLD_POSITION;
    public float3 world_normal : NORMAL;
    public float2 uv : TEXCOORD0;
    public float2 uv_b : TEXCOORD1;
    public float4 world_tangent : TANGENT;
    public float4 color : COLOR;
    public nointerpolation uint instance_index : INSTANCE_INDEX;
}

/// What Bevy's own vertex shader does: skins the vertex, and takes it into the world and into clip space.
[wesl::import("slang_bevy::mesh::to_world")]
public VertexOutput to_world(Vertex vertex);

/// The mesh's transform, without skinning.
[wesl::import("slang_bevy::mesh::get_world_from_local")]
public float4x4 get_world_from_local(uint instance_index);

/// The entity's `MeshTag`.
[wesl::import("slang_bevy::mesh::get_tag")]
public uint get_tag(uint instance_index);

/// The camera or, while shadows are drawn, the light. A matrix goes first in `mul`.
namespace view
{
    public property float4x4 clip_from_world { [wesl::import("slang_bevy::view::clip_from_world")] get; }
    public property float4x4 world_from_clip { [wesl::import("slang_bevy::view::world_from_clip")] get; }
    public property float4x4 view_from_world { [wesl::import("slang_bevy::view::view_from_world")] get; }
    public property float4x4 world_from_view { [wesl::import("slang_bevy::view::world_from_view")] get; }
    public property float4x4 clip_from_view { [wesl::import("slang_bevy::view::clip_from_view")] get; }
    public property float4x4 view_from_clip { [wesl::import("slang_bevy::view::view_from_clip")] get; }
    public property float3 world_position { [wesl::import("slang_bevy::view::world_position")] get; }
    /// What a light's colour is multiplied by to give a pixel's.
    public property float exposure { [wesl::import("slang_bevy::view::exposure")] get; }
    /// Its left, top, width and height, in pixels.
    public property float4 viewport { [wesl::import("slang_bevy::view::viewport")] get; }
    public property float mip_bias { [wesl::import("slang_bevy::view::mip_bias")] get; }
}

namespace globals
{
    /// The seconds since the app started. It goes back to zero each hour.
    public property float time { [wesl::import("slang_bevy::view::time")] get; }
    public property float delta_time { [wesl::import("slang_bevy::view::delta_time")] get; }
    public property uint frame_count { [wesl::import("slang_bevy::view::frame_count")] get; }
}

[wesl::import("slang_bevy::view::position_world_to_clip")]
public float4 position_world_to_clip(float3 world_position);

/// The view's z, which is negative in front of the camera, at a depth such as `position.z`.
[wesl::import("slang_bevy::view::depth_ndc_to_view_z")]
public float depth_ndc_to_view_z(float depth);

/// For lighting of your own. A prepass has no lights.
namespace lights
{
    /// A light as it reaches one fragment.
    [wesl::import("slang_bevy::lights::Light")]
    public struct Light
    {
        /// With its intensity, and what it has lost over the distance.
        public float3 color;
        public float3 direction_to_light;
        /// 0 in full shadow, and 1 in none.
        public float shadow;
    }

    public property float3 ambient_color { [wesl::import("slang_bevy::lights::ambient_color")] get; }

    /// How many directional, point and spot lights may reach a fragment.
    [wesl::import("slang_bevy::lights::count")]
    public uint count(VertexOutput input);

    [wesl::import("slang_bevy::lights::at")]
    public Light at(VertexOutput input, uint index);
}

/// The fields of Bevy's `StandardMaterial`, with its textures applied.
[wesl::import("bevy_pbr::render::pbr_types::StandardMaterial")]
public struct StandardMaterial
{
    public float4 base_color;
    public float4 emissive;
    public float4 attenuation_color;
    /// Unlike the other matrices it goes second: `mul(float3(uv, 1), uv_transform)`.
    public float3x3 uv_transform;
    public float3 reflectance;
    public float perceptual_roughness;
    public float metallic;
    public float diffuse_transmission;
    public float specular_transmission;
    public float thickness;
    public float ior;
    public float attenuation_distance;
    public float clearcoat;
    public float clearcoat_perceptual_roughness;
    public float anisotropy_strength;
    public float2 anisotropy_rotation;
    public uint flags;
    public float alpha_cutoff;
    public float parallax_depth_scale;
    public float max_parallax_layer_count;
    public float lightmap_exposure;
    public uint max_relief_mapping_search_steps;
    public uint deferred_lighting_pass_id;
}

/// A point of a surface, as Bevy's lighting takes it.
[wesl::import("bevy_pbr::render::pbr_types::PbrInput")]
public struct PbrInput
{
    public StandardMaterial material;
    public float3 diffuse_occlusion;
    public float specular_occlusion;
    public float4 frag_coord;
    public float4 world_position;
    /// The mesh's normal, which shadows use.
    public float3 world_normal;
    /// The normal that is lit. It has a length of 1.
    public float3 N;
    /// The direction to the camera.
    public float3 V;
    public float3 lightmap_light;
    public float3 clearcoat_N;
    public float anisotropy_strength;
    public float3 anisotropy_T;
    public float3 anisotropy_B;
    public bool is_orthographic;
    public uint flags;
    public float directional_shadow_factor;
}

/// A plain white surface, times the colour of the vertices.
[wesl::import("slang_bevy::pbr::pbr_input_from_vertex_output")]
public PbrInput pbr_input_from_vertex_output(VertexOutput input);

/// The surface of the `StandardMaterial` that a `[MaterialExtension]` extends.
[wesl::import("slang_bevy::standard::pbr_input_from_standard_material")]
public PbrInput pbr_input_from_standard_material(VertexOutput input);

/// The world's normal for a texel of a normal map, on a mesh that has tangents.
[wesl::import("slang_bevy::pbr::apply_normal_mapping")]
public float3 apply_normal_mapping(VertexOutput input, float3 texel);

/// Lights and shadows a surface as Bevy does. Fog, tone mapping and the alpha mode come after the fragment shader.
[wesl::import("slang_bevy::pbr::apply_pbr_lighting")]
public float4 apply_pbr_lighting(PbrInput surface);

/// The depth that the camera's `DepthPrepass` has at a fragment's `position`. With none it is 0, the far plane.
[wesl::import("slang_bevy::pbr::prepass_depth")]
public float prepass_depth(float4 position);

/// What the fragment shader of a `[FullscreenMaterial]` takes.
public struct FullscreenVertexOutput
{
    public float4 position : SV_Position;
    public float2 uv : TEXCOORD0;
}

/// What the camera has drawn, for a `[FullscreenMaterial]`.
namespace screen
{
    public property uint2 size { [wesl::import("slang_bevy::screen::size")] get; }

    /// The nearest pixel.
    [wesl::import("slang_bevy::screen::sample")]
    public float4 Sample(float2 uv);

    /// The nearest pixel, if this one is off the screen.
    [wesl::import("slang_bevy::screen::load")]
    public float4 Load(int2 pixel);
}
