//! HLSL 2021, as DXC takes it.

pub mod passes;
mod print;

use super::BackEnd;
use crate::checks::{bindings, cooperative, group_size, mesh_counts, recursion, varyings};
use crate::passes::TypeTest;
use crate::passes::control::{exits, nesting};
use crate::passes::memory::{byte_buffers, empty_arrays, matrices};
use crate::passes::operations::idioms;
use crate::passes::resources::{
    counters_and_samplers, non_uniform, ray_objects, specialize, split_resources, texture_operands, uniforms,
};
use crate::passes::stage_io::{entry_points, task_payload, workgroup_size};
use crate::passes::{Abilities, simplify};
use crate::usage::DeclarationRules;
use slang_ir::{Module, Op, Type, TypeKind, Types};

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources,
        passes_parts_of_variables: true,
        parameter_blocks: split_resources::Blocks::Split,
        has_counted_buffers: true,
        has_combined_textures: false,
        byte_buffer_pieces: byte_buffers::Pieces::Vectors,
        has_matrix: super::is_float_matrix,
        has_cooperative_vectors: false,
        fall_through: exits::FallThrough::Remove,
    },
    passes: &[
        varyings::PASS,
        group_size::PASS,
        passes::matrix_inputs::PASS,
        passes::semantics::PASS,
        passes::tessellation_factors::PASS,
        passes::uniform_constants::PASS,
        passes::static_aggregates::PASS,
        recursion::PASS,
        uniforms::PASS,
        entry_points::PASS,
        workgroup_size::PASS,
        simplify::PASS,
        empty_arrays::PASS,
        mesh_counts::PASS,
        texture_operands::PASS,
        ray_objects::holders::PASS,
        split_resources::PASS,
        specialize::PASS,
        cooperative::PASS,
        passes::INLINE_STAGE_OPERATIONS,
        task_payload::PASS,
        counters_and_samplers::PASS,
        non_uniform::PASS,
        passes::single_dispatch::PASS,
        passes::payload_access::PASS,
        passes::payload_copies::PASS,
        passes::mesh_outputs::PASS,
        passes::unrolling::PASS,
        bindings::PASS,
        passes::first_values::PASS,
        passes::direct3d_rules::PASS,
        byte_buffers::PASS,
        matrices::PASS,
        passes::BASIC_OPERATIONS,
        nesting::PASS,
        exits::PASS,
        passes::STORAGE,
        passes::buffer_lists::PASS,
        idioms::PASS,
    ],
    reads_usage: false,
    declarations: DeclarationRules::AS_WRITTEN,
    reserved_entry_names: Some(&print::RESERVED),
    write: print::write,
};

/// A resource from a heap is a value like any other, with no global behind it.
fn fixed_resources(module: &Module) -> TypeTest {
    let has_heaps = !module.functions_with(&|inst| inst.op == Op::ResolveHandle).is_empty();
    if has_heaps { is_combined_texture } else { Types::holds_resource }
}

fn is_combined_texture(types: &Types, ty: Type) -> bool {
    types.contains(ty, &|part| matches!(types.kind(part), TypeKind::Texture(texture) if texture.combined))
}
