//! WGSL, in naga's dialect or the browser's.

mod passes;
mod print;

use super::BackEnd;
use crate::checks::{bindings, cooperative, group_size, mesh_counts, recursion, varyings};
use crate::passes::control::exits;
use crate::passes::memory::{byte_buffers, empty_arrays, matrices};
use crate::passes::resources::{
    counters_and_samplers, heaps, interlock, ray_objects, resource_arrays, specialize, split_resources,
    texture_operands, uniforms,
};
use crate::passes::stage_io::{compute_outputs, entry_points, ray_data, split_varyings, task_payload, workgroup_size};
use crate::passes::{Abilities, simplify};
use crate::usage::{DeclarationRules, named_or_fitting_format};
use crate::{Options, WgslDialect};
use slang_base::ImageFormat;
use slang_ir::{GlobalId, Module, Scalar, TypeKind, Types};

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources: |_| Types::holds_resource,
        passes_parts_of_variables: false,
        parameter_blocks: split_resources::Blocks::Split,
        has_counted_buffers: false,
        has_combined_textures: false,
        byte_buffer_pieces: byte_buffers::Pieces::Words,
        has_matrix: super::is_float_matrix,
        has_cooperative_vectors: false,
        fall_through: exits::FallThrough::Remove,
    },
    passes: &[
        varyings::PASS,
        group_size::PASS,
        passes::refused_constants::INITIALIZERS,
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
        ray_objects::CHECK_LOCAL,
        passes::kept_rays::PASS,
        heaps::PASS,
        split_resources::PASS,
        specialize::PASS,
        cooperative::PASS,
        passes::INLINE_STAGE_OPERATIONS,
        task_payload::PASS,
        counters_and_samplers::PASS,
        interlock::PASS,
        resource_arrays::PASS,
        passes::uniform_arrays::PASS,
        passes::mesh_outputs::PASS,
        split_varyings::PASS,
        compute_outputs::PASS,
        passes::missing_outputs::PASS,
        bindings::PASS,
        passes::device_pointers::PASS,
        byte_buffers::PASS,
        passes::barriers::PASS,
        passes::derivatives::PASS,
        matrices::PASS,
        passes::BASIC_OPERATIONS,
        passes::precise::PASS,
        passes::NESTING,
        exits::PASS,
        passes::STORAGE,
        passes::wide_constants::PASS,
        passes::refused_constants::PASS,
        passes::builtin_parameters::PASS,
        passes::IDIOMS,
        passes::uniformity::PASS,
    ],
    reads_usage: true,
    declarations: DeclarationRules {
        storage_format: |module, _, texture| named_or_fitting_format(module, texture),
        pushes_data: false,
        narrows_access,
    },
    reserved_entry_names: Some(&print::RESERVED),
    write: print::write,
};

/// Core WebGPU can both read and write only three formats. With wgpu a block or an array keeps its declared access, so
/// that shaders which use it in different ways can share one bind group.
fn narrows_access(module: &Module, options: &Options, global: GlobalId, format: ImageFormat) -> bool {
    let may_be_shared = module.globals[global].annotations.was_in_block
        || matches!(module.types.kind(module.global_type(global)), TypeKind::Array(..));
    !matches!(format, ImageFormat::R32Float | ImageFormat::R32Sint | ImageFormat::R32Uint)
        && (options.wgsl_dialect == WgslDialect::Browser || !may_be_shared)
}

/// The extension for waves, as the library's spellings and a browser's `enable` name it.
pub const SUBGROUPS: &str = "subgroups";

/// How deep WGSL lets blocks nest.
const NESTING_LIMIT: usize = 127;

/// Whether WGSL has this scalar only as a pair of words.
fn is_wide(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::I64 | Scalar::U64)
}
