//! Says of each field of a ray payload who reads and writes it, as shader model 6.7 demands.

use crate::passes::stage_io::entry_points::INTERFACES_ARE_GLOBALS;
use crate::passes::{Context, Pass};
use slang_base::lists::*;
use slang_ir::{AddressSpace, Direction, Mark, Module, PayloadAccess, Type, TypeKind};

pub const PASS: Pass = Pass::new("payload access", run).needs(&[INTERFACES_ARE_GLOBALS]);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    if !module.entry_points.iter().any(|entry| entry.stage.is_ray_tracing()) {
        // DXC takes the qualifiers only in a library.
        return module.types.structs.iter_mut().for_each(|(_, it)| it.annotations.is_ray_payload = false);
    }
    for ty in payloads(module) {
        if let TypeKind::Struct(id) = module.types.kind(ty) {
            module.types.structs[id].annotations.is_ray_payload = true;
        }
    }
    let types = &mut module.types;
    for id in types.structs.handles() {
        for index in 0..types.structs[id].fields.len() {
            let field = &types.structs[id].fields[index];
            // A payload within a payload has said it for itself.
            let is_payload = |id| types.structs[id].annotations.is_ray_payload;
            let speaks = is_payload(id) && !matches!(types.kind(field.ty), TypeKind::Struct(it) if is_payload(it));
            let access = speaks.then(|| field.annotations.payload_access.map_or(PayloadAccess::ALL, paired));
            types.structs[id].fields[index].annotations.payload_access = access;
        }
    }
}

/// DXC wants a writer before each reader and a reader after each writer. The caller comes both first and last.
fn paired(PayloadAccess { mut reads, mut writes }: PayloadAccess) -> PayloadAccess {
    let [_, any_hit_reads, closest_hit_reads, miss_reads] = reads;
    let [_, any_hit_writes, closest_hit_writes, miss_writes] = writes;
    let is_read_on_the_way = any_hit_reads || closest_hit_reads || miss_reads;
    writes[0] |= is_read_on_the_way && !any_hit_writes || reads[0] && writes == [false; 4];
    reads[0] |= closest_hit_writes || miss_writes || writes != [false; 4] && reads == [false; 4];
    PayloadAccess { reads, writes }
}

/// The types that shaders are given, and those that they send with a ray.
fn payloads(module: &Module) -> Vec<Type> {
    let given = module.globals.handles().filter(|&id| module.global_space(id) == AddressSpace::IncomingRayPayload);
    let senders = module.functions.iter().filter(|(_, function)| function.mark() == Some(Mark::StructArgument));
    let sent = senders.filter_map(|(_, it)| it.params.last()).filter(|param| param.direction == Direction::InOut);
    given.map(|id| module.global_type(id)).chain(sent.map(|param| param.value_type(&module.types))).into_vec()
}
