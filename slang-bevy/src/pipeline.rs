//! Fits the pipeline that Bevy has made for a mesh and a pass to a material's key.

use bevy::mesh::{MeshAttributeCompressionFlags as Compression, MeshVertexBufferLayoutRef};
use bevy::prelude::*;
use bevy::render::render_resource::{FragmentState, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::{ShaderDefVal, ShaderRef};

use crate::generated::{Block, Key};
use crate::shaders::handle;

pub fn vertex_shader<B: Block>() -> ShaderRef {
    if B::LAYOUT.has_vertex_shader { handle::<B>(0).into() } else { ShaderRef::Default }
}

pub fn fragment_shader<B: Block>() -> ShaderRef {
    if B::LAYOUT.has_fragment_shader { handle::<B>(0).into() } else { ShaderRef::Default }
}

pub fn specialize<B: Block>(
    descriptor: &mut RenderPipelineDescriptor,
    mesh: &MeshVertexBufferLayoutRef,
    key: Key<B::Constants>,
) -> Result<(), SpecializedMeshPipelineError> {
    let (first, chosen) = (handle::<B>(0), handle::<B>(key.program));
    let constants = B::LAYOUT.constant_values(key.constants.as_ref());
    let has = |name: &'static str| descriptor.vertex.shader_defs.contains(&name.into());
    let lacks_normals = has("PREPASS_PIPELINE") && !has("NORMAL_PREPASS_OR_DEFERRED_PREPASS");

    // Naming a fragment shader for every prepass would keep Bevy from batching the shadows of opaque meshes.
    if B::LAYOUT.has_fragment_shader && has("PREPASS_PIPELINE") && (has("MAY_DISCARD") || has("DEFERRED_PREPASS")) {
        let shader_defs = descriptor.vertex.shader_defs.clone();
        descriptor.fragment.get_or_insert(FragmentState { shader_defs, ..default() }).shader = first.clone();
    }
    // An extension of this material may have brought a shader of its own.
    let is_vertex_ours = descriptor.vertex.shader == first;
    let is_fragment_ours = descriptor.fragment.as_ref().is_some_and(|fragment| fragment.shader == first);
    let added = match lacks_normals && (is_vertex_ours || is_fragment_ours) {
        true => add_normals(descriptor, mesh)?,
        false => Vec::new(),
    };
    if let Some(fragment) = descriptor.fragment.as_mut().filter(|_| is_fragment_ours) {
        fragment.shader = chosen.clone();
        fragment.constants.extend(constants.iter().cloned());
        fragment.shader_defs.extend(added);
    }
    if is_vertex_ours {
        descriptor.vertex.shader = chosen;
        descriptor.vertex.constants.extend(constants);
        let own = B::LAYOUT.attributes.iter().map(|(location, attribute)| attribute.at_shader_location(*location));
        descriptor.vertex.buffers[0].attributes.extend(mesh.0.get_layout(&Vec::from_iter(own))?.attributes);
    }

    if let Some(raster) = key.raster {
        descriptor.primitive.cull_mode = raster.cull_mode;
        descriptor.depth_stencil.iter_mut().for_each(|depth| depth.bias.constant = raster.depth_bias);
    }
    Ok(())
}

/// Bevy gives a pass for depth or shadows no normals, but a shader that moves or cuts along them must do so there too.
/// It gives the definitions that it has added to the vertex stage.
fn add_normals(
    descriptor: &mut RenderPipelineDescriptor,
    mesh: &MeshVertexBufferLayoutRef,
) -> Result<Vec<ShaderDefVal>, SpecializedMeshPipelineError> {
    let mut added = vec![ShaderDefVal::from("NORMAL_PREPASS_OR_DEFERRED_PREPASS")];
    for (attribute, location, name, compression) in [
        (Mesh::ATTRIBUTE_NORMAL, 3, "VERTEX_NORMALS", Compression::COMPRESS_NORMAL),
        (Mesh::ATTRIBUTE_TANGENT, 4, "VERTEX_TANGENTS", Compression::COMPRESS_TANGENT),
    ] {
        if mesh.0.contains(attribute) {
            let layout = mesh.0.get_layout(&[attribute.at_shader_location(location)])?;
            descriptor.vertex.buffers[0].attributes.extend(layout.attributes);
            added.push(name.into());
            let is_compressed = mesh.0.get_attribute_compression().contains(compression);
            added.extend(is_compressed.then(|| format!("{name}_COMPRESSED").into()));
        }
    }
    descriptor.vertex.shader_defs.extend(added.iter().cloned());
    Ok(added)
}
