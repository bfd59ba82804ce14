//! GLSL 4.60 for Vulkan, with one entry point, which is `main`.

mod passes;
mod print;

use super::BackEnd;
use crate::Options;
use crate::checks::{bindings, cooperative, group_size, mesh_counts, recursion, varyings};
use crate::passes::control::{exits, nesting};
use crate::passes::memory::{byte_buffers, empty_arrays, matrices};
use crate::passes::operations::idioms;
use crate::passes::resources::{
    counters_and_samplers, heaps, interlock, non_uniform, ray_objects, resource_arrays, specialize, split_resources,
    texture_operands, uniforms,
};
use crate::passes::stage_io::{
    compute_outputs, entry_points, input_references, ray_data, split_varyings, task_payload, workgroup_size,
};
use crate::passes::{Abilities, Pass, simplify};
use crate::usage::{DeclarationRules, named_format, named_or_fitting_format};
use slang_base::ImageFormat;
use slang_ir::{Module, Texture, Types};

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources: |_| Types::holds_resource,
        passes_parts_of_variables: true,
        parameter_blocks: split_resources::Blocks::Split,
        has_counted_buffers: false,
        has_combined_textures: true,
        byte_buffer_pieces: byte_buffers::Pieces::Words,
        has_matrix: super::is_float_matrix,
        has_cooperative_vectors: true,
        fall_through: exits::FallThrough::Keep,
    },
    passes: &[
        varyings::PASS,
        group_size::PASS,
        passes::specialized_arrays::PASS,
        recursion::PASS,
        uniforms::PASS,
        entry_points::PASS,
        workgroup_size::PASS,
        simplify::PASS,
        empty_arrays::PASS,
        mesh_counts::PASS,
        texture_operands::PASS,
        ray_data::PASS,
        ray_objects::holders::PASS,
        ray_objects::PASS,
        heaps::PASS,
        split_resources::PASS,
        specialize::PASS,
        cooperative::PASS,
        passes::INLINE_STAGE_OPERATIONS,
        task_payload::PASS,
        counters_and_samplers::PASS,
        interlock::PASS,
        resource_arrays::PASS,
        non_uniform::PASS,
        split_varyings::PASS,
        compute_outputs::PASS,
        bindings::PASS,
        byte_buffers::PASS,
        input_references::PASS,
        matrices::PASS,
        passes::BASIC_OPERATIONS,
        Pass { run: |cx| nesting::run(cx, nesting::Limits::GLSL), ..nesting::PASS },
        exits::PASS,
        passes::STORAGE,
        idioms::PASS,
    ],
    reads_usage: true,
    declarations: DeclarationRules { storage_format, pushes_data: true, ..DeclarationRules::AS_WRITTEN },
    reserved_entry_names: None,
    write: print::write,
};

fn storage_format(module: &Module, options: &Options, texture: Texture) -> Option<ImageFormat> {
    if options.unknown_image_formats { named_format(texture) } else { named_or_fitting_format(module, texture) }
}
