//! Settles how each vertex buffer is laid out.
//!
//! A struct that some shader of the build keeps in a storage buffer has that layout as a vertex too, and one mirror
//! for both, so that what a kernel writes can be drawn.

use slang_base::lists::*;
use slang_base::{Map, Set};

use super::{Foreign, Unit};
use crate::config::{Config, Target};
use crate::emit::put;
use crate::model::{Attribute, Linkage, VertexBuffer};

/// `foreign` has the items of other crates, which have settled this for themselves.
pub fn settle(config: &Config, units: &mut [Unit], linkages: &mut [Linkage], foreign: &Foreign) {
    let mut defined = Set::default();
    for unit in &*units {
        for item in &unit.items {
            defined.insert(item.key);
        }
    }
    let mut aliases = Map::default();
    for (unit, linkage) in units.iter_mut().zip(linkages) {
        for entry in linkage.entry_points.iter_mut().filter(|entry| !entry.vertex_buffers.is_empty()) {
            for buffer in &mut entry.vertex_buffers {
                let Some((storage, layout)) = buffer.as_storage.take() else { continue };
                let is_foreign = foreign.has(buffer.mirror);
                if if is_foreign { foreign.has(storage) } else { defined.contains(&storage) } {
                    buffer.layout = layout;
                    aliases.insert(buffer.mirror, storage);
                }
            }
            unit.extend_module(entry.module, &constants(&entry.vertex_buffers));
            #[cfg(feature = "hlsl")]
            if config.has(Target::Hlsl) {
                unit.extend_module(entry.module, &crate::emit::direct3d::input_layout(entry));
            }
            #[cfg(feature = "msl")]
            if config.objc2_metal {
                unit.extend_module(entry.module, &crate::emit::metal::vertex_descriptor(&entry.vertex_buffers));
            }
        }
    }
    for item in units.iter_mut().flat_mapped(|unit| &mut unit.items) {
        if let Some(storage) = aliases.get(&item.key) {
            item.text = format!(
                "/// A vertex, which has the bytes that it has as storage.\npub type {} = {storage};",
                item.key
            );
            item.support_impls.clear();
        }
    }
}

fn constants(buffers: &[VertexBuffer]) -> String {
    let strides = buffers.iter().mapped(|buffer| buffer.layout.stride);
    let mut text = String::from("\n/// The stride of each vertex buffer.\n");
    put!(text, "pub const VERTEX_STRIDES: [u32; {}] = {strides:?};", strides.len());
    put!(text, "\n/// The vertex attributes.\npub const VERTEX_INPUTS: &[support::VertexInput] = &[");
    for (index, buffer) in buffers.iter().enumerate() {
        for Attribute { name, location, offset, format } in &buffer.layout.attributes {
            let place = format!("location: {location}, buffer: {index}, offset: {offset}");
            put!(text, "    support::VertexInput {{ name: {name:?}, {place}, format: {:?} }},", format.name());
        }
    }
    text + "];\n"
}
