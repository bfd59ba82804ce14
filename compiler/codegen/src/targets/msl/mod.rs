//! The Metal Shading Language.

mod passes;
mod print;

use super::BackEnd;
use crate::checks::{bindings, cooperative, mesh_counts, recursion, varyings};
use crate::passes::control::{exits, nesting};
use crate::passes::memory::{byte_buffers, empty_arrays, matrices};
use crate::passes::operations::idioms;
use crate::passes::resources::{
    counters_and_samplers, ray_objects, specialize, split_resources, texture_operands, uniforms,
};
use crate::passes::stage_io::{compute_outputs, entry_points, split_varyings, task_payload, workgroup_size};
use crate::passes::{Abilities, simplify};
use crate::usage::DeclarationRules;

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources: super::counted_buffers,
        passes_parts_of_variables: true,
        parameter_blocks: split_resources::Blocks::Keep,
        has_counted_buffers: false,
        has_combined_textures: true,
        byte_buffer_pieces: byte_buffers::Pieces::Words,
        has_matrix: super::is_float_matrix,
        has_cooperative_vectors: false,
        fall_through: exits::FallThrough::Keep,
    },
    passes: &[
        varyings::PASS,
        recursion::PASS,
        uniforms::PASS,
        entry_points::PASS,
        workgroup_size::PASS,
        simplify::PASS,
        empty_arrays::PASS,
        mesh_counts::PASS,
        texture_operands::PASS,
        ray_objects::holders::PASS,
        ray_objects::PASS,
        ray_objects::CHECK_LOCAL,
        passes::block_references::PASS,
        split_resources::PASS,
        specialize::PASS,
        cooperative::PASS,
        passes::INLINE_STAGE_OPERATIONS,
        task_payload::PASS,
        counters_and_samplers::PASS,
        split_varyings::PASS,
        compute_outputs::PASS,
        bindings::PASS,
        byte_buffers::PASS,
        matrices::PASS,
        passes::BASIC_OPERATIONS,
        nesting::PASS,
        exits::PASS,
        passes::STORAGE,
        idioms::PASS,
    ],
    reads_usage: false,
    declarations: DeclarationRules::AS_WRITTEN,
    reserved_entry_names: Some(&print::RESERVED),
    write: print::write,
};
