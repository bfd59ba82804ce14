//! Moves the `uniform` parameters of each graphics stage past those of the stages before it.
//!
//! A pipeline has one block of push constants. slangc starts every stage's at byte 0, where they overwrite each other.

use slang_base::Stage;
use slang_base::lists::*;
use slang_ir::layout::round_up;
use slang_ir::{BufferKind, Field, GlobalId, Module};

use super::{Bindings, Scope};

/// Those that can be in one pipeline, in its order.
const GRAPHICS_STAGES: [Stage; 7] =
    [Stage::Task, Stage::Mesh, Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry, Stage::Fragment];

/// Vulkan pushes whole words.
const WORD: u32 = 4;

pub fn separate(module: &mut Module, bindings: &Bindings) {
    let mut end = end_of_global_blocks(module, &bindings.globals);
    for stage in GRAPHICS_STAGES {
        // Two entry points of one stage are never in one pipeline, so they may share bytes.
        let start = end;
        for (index, scope) in bindings.entry_points.iter().enumerate() {
            let entry = &module.entry_points[index];
            if entry.stage == stage && entry.uniform_slot.is_none() {
                end = end.max(move_parameters(module, index, scope, start));
            }
        }
    }
}

/// Of the `[vk::push_constant]` parameters that a graphics stage uses.
fn end_of_global_blocks(module: &Module, globals: &Scope) -> u32 {
    let entries = module.entry_points.iter().filter(|entry| GRAPHICS_STAGES.contains(&entry.stage));
    let used = module.globals_used_by(&module.reachable_from(&entries.mapped(|entry| entry.function)));
    let parameters = globals.parameters.iter().filter(|bound| used.contains(&bound.global));
    let buffers = parameters.filter_map(|bound| module.types.as_buffer(bound.ty));
    let blocks = buffers.filter(|buffer| buffer.kind == BufferKind::PushConstant);
    blocks.map(|block| block.layout.extent(module, block.element).size).max().unwrap_or(0)
}

/// Gives the end of the entry point's data. Parameters that the user has placed stay where they are.
fn move_parameters(module: &mut Module, entry: usize, scope: &Scope, start: u32) -> u32 {
    let layout = module.entry_layout(&module.entry_points[entry]);
    let as_field = |id: GlobalId| {
        let global = &module.globals[id];
        Field {
            name: global.name,
            ty: module.global_type(id),
            annotations: global.annotations.clone(),
            span: global.span,
        }
    };
    let parameters = scope.parameters.iter().map(|bound| (bound.global, as_field(bound.global)));
    let (globals, mut fields): (Vec<_>, Vec<_>) =
        parameters.filter(|(_, field)| layout.extent(module, field.ty).size > 0).unzip();
    let is_placed = fields.iter().any(|field| field.annotations.offset.is_some());
    if let (Some(&first), false, 1..) = (globals.first(), is_placed, start) {
        let offset = Some(round_up(start, layout.fields(module, &fields).extent.align.max(WORD)));
        fields[0].annotations.offset = offset;
        module.globals[first].annotations.offset = offset;
    }
    layout.fields(module, &fields).extent.size
}
