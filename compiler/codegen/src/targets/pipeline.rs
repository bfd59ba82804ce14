//! The runs of passes that the text targets share. Each target's `generate` puts its own between them.

use super::is_float_matrix;
use crate::passes::control::exits::FallThrough;
use crate::passes::memory::byte_buffers::Pieces;
use crate::passes::memory::storage::{self, Storage};
use crate::passes::operations::{basic_operations, idioms};
use crate::passes::resources::counters_and_samplers::Companions;
use crate::passes::resources::specialize::Policy;
use crate::passes::resources::split_resources::Blocks;
use crate::passes::stage_io::{compute_outputs, inline_stage_operations};
use crate::passes::{self, Context};

/// Leaves each resource and pointer in a form that the target can name.
pub fn settle_resources(cx: &mut Context, blocks: Blocks, policy: Policy, companions: Companions) -> Option<()> {
    cx.run("split resources", |cx| passes::resources::split_resources::run(cx, blocks))?;
    cx.run("specialize", |cx| passes::resources::specialize::run(cx, policy))?;
    cx.run("gather into entry points", inline_stage_operations::run)?;
    cx.run("task payload", passes::stage_io::task_payload::run)?;
    cx.run("companions", |cx| passes::resources::counters_and_samplers::run(cx, companions))
}

/// Starts a target that binds resources by set and binding, and has no variables that hold them.
pub fn bind_as_descriptors(cx: &mut Context, policy: Policy, companions: Companions) -> Option<()> {
    passes::prepare(cx)?;
    cx.run("ray data", passes::stage_io::ray_data::run)?;
    cx.run("ray objects", passes::resources::ray_objects::run)?;
    cx.run("heaps", passes::resources::heaps::run)?;
    settle_resources(cx, Blocks::Split, policy, companions)?;
    cx.run("interlock", passes::resources::interlock::run)?;
    cx.run("resource arrays", passes::resources::resource_arrays::run)
}

/// For the targets that have neither structs of varyings nor byte-address buffers.
pub fn flatten_interface(cx: &mut Context) -> Option<()> {
    cx.run("split varyings", passes::stage_io::split_varyings::run)?;
    cx.run("drop compute outputs", compute_outputs::run)?;
    cx.run("byte buffers", |cx| passes::memory::byte_buffers::run(cx, Pieces::Words))
}

/// Leaves only what the printer has syntax for.
pub fn finish(cx: &mut Context, fall_through: FallThrough) -> Option<Storage> {
    cx.run("matrices", |cx| passes::memory::matrices::run(cx, is_float_matrix))?;
    cx.run("basic operations", basic_operations::run)?;
    cx.run("exits", |cx| passes::control::exits::run(&mut cx.module, fall_through))?;
    let storage = storage::run(cx);
    idioms::run(&mut cx.module);
    Some(storage)
}
