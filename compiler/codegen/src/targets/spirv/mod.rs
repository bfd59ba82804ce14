//! The SPIR-V back end.
//!
//! It writes words straight into the module's sections.

mod abort;
mod arithmetic;
mod assembly;
mod constants;
mod control;
mod cooperative;
mod debug;
mod entry_points;
mod globals;
pub mod grammar;
mod instructions;
mod matrix_tails;
mod memory;
mod memory_model;
mod reordering;
mod sections;
mod textures;
mod types;

use super::{BackEnd, Written};
use crate::Code;
use crate::Options;
use crate::checks::{bindings, mesh_counts, recursion, varyings};
use crate::passes::control::{exits, nesting};
use crate::passes::memory::{byte_buffers, empty_arrays, matrices};
use crate::passes::operations::vector_parts;
use crate::passes::resources::{
    counters_and_samplers, heaps, interlock, non_uniform, ray_objects, resource_arrays, specialize, split_resources,
    texture_operands, uniforms,
};
use crate::passes::stage_io::{self, input_references, ray_data, split_varyings, task_payload, workgroup_size};
use crate::passes::{Abilities, Context, Pass, simplify};
use crate::usage::{DeclarationRules, Usage};
use grammar::Word;
use sections::Sections;
use slang_base::lists::*;
use slang_base::{Diagnostics, Span};
use slang_ir::{Definition, Module};

pub const BACK_END: BackEnd = BackEnd {
    abilities: Abilities {
        fixed_resources: |_| |_, _| true,
        passes_parts_of_variables: false,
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
        recursion::PASS,
        uniforms::PASS,
        stage_io::entry_points::PASS,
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
        crate::checks::cooperative::PASS,
        counters_and_samplers::PASS,
        interlock::PASS,
        resource_arrays::PASS,
        non_uniform::PASS,
        task_payload::PASS,
        split_varyings::PASS,
        input_references::PASS,
        byte_buffers::PASS,
        matrices::PASS,
        bindings::PASS,
        Pass { run: |cx| nesting::run(cx, nesting::Limits::SPIRV), ..nesting::PASS },
        exits::PASS,
        vector_parts::PASS,
    ],
    reads_usage: false,
    declarations: DeclarationRules {
        storage_format: textures::storage_format,
        pushes_data: true,
        ..DeclarationRules::AS_WRITTEN
    },
    reserved_entry_names: None,
    write,
};

fn write(cx: &mut Context, _: &Usage) -> Option<Written> {
    let functions = cx.module.entry_points.iter().mapped(|entry| entry.function);
    let sizes = functions.into_iter().mapped(|id| workgroup_size::of_entry_point(&mut cx.module, id));
    let module = &cx.module;
    let mut writer = Writer {
        module,
        options: cx.options,
        diagnostics: cx.diagnostics,
        out: Sections::new(cx.options.spirv_minor_version.unwrap_or(slang_base::Target::DEFAULT_SPIRV_MINOR_VERSION)),
        types: types::Cache::new(module),
        constants: Default::default(),
        globals: globals::Cache::new(module),
        functions: vec![Default::default(); module.functions.len()],
        body: control::Body::default(),
        files: Default::default(),

        reordering: reordering::Reordering::of(module, cx.options),
        has_vulkan_model: cx.options.vulkan_memory_model || crate::checks::cooperative::is_in_use(module),
        span: Span::NONE,
    };
    writer.declare_memory_model();
    for (index, entry) in module.entry_points.iter().enumerate() {
        writer.begin_entry_point(index, sizes[index]);
        let reached = module.reachable_from(&[entry.function]);
        for &id in reached.iter().filter(|&&id| matches!(module.functions[id].definition, Definition::Body)) {
            writer.function(id);
        }
        writer.finish_entry_point(index, sizes[index], &reached);
        let needed = writer.out.minor_version;
        if let Some(asked) =
            cx.options.spirv_minor_version.filter(|&asked| cx.options.spirv_version_is_limit && asked < needed)
        {
            let message = format!("this needs SPIR-V 1.{needed}, but the profile is `spirv_1_{asked}`");
            writer.diagnostics.error(crate::codes::BEYOND_PROFILE, module.functions[entry.function].span, message);
            return None;
        }
    }
    writer.preserve_parameters();
    let preamble = writer.out.preamble();
    Some(Written { code: Code::Words(writer.out.finish()), preamble })
}

struct Writer<'a> {
    module: &'a Module,
    options: &'a Options<'a>,
    diagnostics: &'a mut Diagnostics,
    out: Sections,
    types: types::Cache,
    constants: constants::Cache,
    globals: globals::Cache,
    /// By [`slang_ir::FuncId`].
    functions: Vec<control::Written>,
    body: control::Body<'a>,
    files: debug::Files,

    reordering: reordering::Reordering,
    /// See [`memory_model`].
    has_vulkan_model: bool,
    /// What to blame for an error.
    span: Span,
}

impl Writer<'_> {
    /// Reports what SPIR-V cannot express, and gives an id to go on with.
    fn unsupported(&mut self, message: impl Into<String>) -> Word {
        self.diagnostics.error(crate::codes::UNSUPPORTED, self.span, message);
        self.out.id()
    }
}
