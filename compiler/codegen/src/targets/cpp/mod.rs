//! C++20, for running compute kernels and exported functions on the CPU.

mod passes;
pub mod print;

use super::BackEnd;
use crate::checks::{bindings, cooperative, mesh_counts, recursion, varyings};
use crate::passes::control::{exits, nesting};
use crate::passes::memory::{byte_buffers, empty_arrays, matrices};
use crate::passes::resources::{
    counters_and_samplers, heaps, resource_arrays, specialize, split_resources, texture_operands, uniforms,
};
use crate::passes::stage_io::{compute_outputs, entry_points, split_varyings, workgroup_size};
use crate::passes::{Abilities, simplify};
use crate::usage::DeclarationRules;

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources: super::counted_buffers,
        passes_parts_of_variables: true,
        parameter_blocks: split_resources::Blocks::Split,
        has_counted_buffers: false,
        has_combined_textures: true,
        byte_buffer_pieces: byte_buffers::Pieces::Words,
        has_matrix: |_, _, _| false,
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
        heaps::PASS,
        split_resources::PASS,
        specialize::PASS,
        cooperative::PASS,
        passes::INLINE_STAGE_OPERATIONS,
        counters_and_samplers::PASS,
        resource_arrays::PASS,
        split_varyings::PASS,
        compute_outputs::PASS,
        bindings::PASS,
        byte_buffers::PASS,
        matrices::PASS,
        passes::BASIC_OPERATIONS,
        nesting::PASS,
        exits::PASS,
        passes::meetings::PASS,
        passes::STORAGE,
        passes::IDIOMS,
    ],
    reads_usage: false,
    declarations: DeclarationRules::AS_WRITTEN,
    reserved_entry_names: None,
    write: print::write,
};
