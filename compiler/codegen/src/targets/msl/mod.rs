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
use crate::passes::{Abilities, TypeTest, simplify};
use crate::usage::DeclarationRules;
use slang_ir::{Module, Op, Type, Types};

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources,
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
        passes::buffer_lengths::PASS,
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

/// Resources are ordinary values, but a buffer's counter and its length are found through its global.
fn fixed_resources(module: &Module) -> TypeTest {
    match module.functions_with(&|inst| inst.op == Op::ArrayLength).is_empty() {
        true => super::counted_buffers(module),
        false => has_length,
    }
}

fn has_length(types: &Types, ty: Type) -> bool {
    types.contains(ty, &|part| types.as_buffer(part).is_some_and(|buffer| !buffer.kind.holds_parameters()))
}
