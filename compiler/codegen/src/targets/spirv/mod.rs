//! The SPIR-V back end.
//!
//! It writes words straight into the module's sections, and takes opcodes, enumerants and the grammar from rspirv.

mod abort;
mod arithmetic;
mod assembly;
mod constants;
mod control;
mod debug;
mod entry_points;
mod globals;
mod grammar;
mod instructions;
mod memory;
mod reordering;
mod sections;
mod textures;
mod types;

use crate::Options;
use crate::passes::control::exits::FallThrough;
use crate::passes::memory::byte_buffers::Pieces;
use crate::passes::resources::counters_and_samplers::Companions;
use crate::passes::resources::specialize::Policy;
use crate::passes::resources::split_resources::Blocks;
use crate::passes::{self, Context};
use rspirv::binary::Disassemble;
use rspirv::grammar::Instruction;
use rspirv::spirv::{Capability, Word};
use sections::Sections;
use slang_base::{Diagnostics, Map, Span};
use slang_ir::{Definition, Module};

pub fn generate(cx: &mut Context) -> Option<Vec<u32>> {
    let policy = Policy { resources: |_, _| true, whole_variables: true };
    passes::prepare(cx)?;
    cx.run("ray data", passes::stage_io::ray_data::run)?;
    cx.run("ray objects", passes::resources::ray_objects::run)?;
    cx.run("heaps", passes::resources::heaps::run)?;
    cx.run("split resources", |cx| passes::resources::split_resources::run(cx, Blocks::Split))?;
    cx.run("specialize", |cx| passes::resources::specialize::run(cx, policy))?;
    cx.run("companions", |cx| {
        passes::resources::counters_and_samplers::run(cx, Companions { counters: true, samplers: false })
    })?;
    cx.run("interlock", passes::resources::interlock::run)?;
    cx.run("resource arrays", passes::resources::resource_arrays::run)?;
    cx.run("task payload", passes::stage_io::task_payload::run)?;
    cx.run("split varyings", passes::stage_io::split_varyings::run)?;
    cx.run("input references", passes::stage_io::input_references::run)?;
    cx.run("byte buffers", |cx| passes::memory::byte_buffers::run(cx, Pieces::Words))?;
    cx.run("matrices", |cx| {
        passes::memory::matrices::run(cx, |element, rows, columns| element.is_float() && rows > 1 && columns > 1)
    })?;
    cx.run("exits", |cx| passes::control::exits::run(&mut cx.module, FallThrough::Keep))?;
    passes::operations::vector_parts::run(&mut cx.module);

    let functions: Vec<_> = cx.module.entry_points.iter().map(|entry| entry.function).collect();
    let sizes: Vec<_> =
        functions.into_iter().map(|id| passes::stage_io::workgroup_size::of_entry_point(&mut cx.module, id)).collect();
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
        instructions: Map::default(),
        extended_instructions: Map::default(),
        reordering: reordering::Reordering::of(module, cx.options),
        span: Span::NONE,
    };
    for (index, entry) in module.entry_points.iter().enumerate() {
        writer.begin_entry_point(index, sizes[index]);
        let reached = module.reachable_from([entry.function]);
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
    Some(writer.out.finish())
}

/// The text form of a SPIR-V module; `None` if `words` is not one.
pub fn disassemble(words: &[u32]) -> Option<String> {
    Some(rspirv::dr::load_words(words).ok()?.disassemble() + "\n")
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
    /// The names looked up so far, since the grammar's tables can only be searched from the start.
    instructions: Map<&'static str, Option<&'static Instruction<'static>>>,
    extended_instructions: Map<&'static str, Option<(Word, &'static [Capability])>>,
    reordering: reordering::Reordering,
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
