//! An entry point's buffers, textures, samplers and shared memory.

use super::SharedMemory;
use super::entry_points::Wrapper;
use crate::print::interface::ElementPath;
use crate::print::{Expr, Printer, Statement};
use slang_base::lists::*;
use slang_ir::layout::default_length;
use slang_ir::{Access, AddressSpace, GlobalId, Length, METAL_BUFFERS, Placement, Shape, Texture, TypeKind};

/// Metal numbers each kind of argument apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ArgumentTable {
    Buffer,
    Texture,
    Sampler,
}

impl ArgumentTable {
    fn name(self) -> &'static str {
        match self {
            ArgumentTable::Buffer => "buffer",
            ArgumentTable::Texture => "texture",
            ArgumentTable::Sampler => "sampler",
        }
    }

    /// On the most capable devices.
    fn length(self) -> u32 {
        match self {
            ArgumentTable::Buffer => METAL_BUFFERS,
            ArgumentTable::Texture => 128,
            ArgumentTable::Sampler => 16,
        }
    }

    fn attribute(self, index: u32) -> String {
        format!("{}({index})", self.name())
    }
}

pub fn add_global(p: &mut Printer, id: GlobalId, wrapper: &mut Wrapper) {
    let global = &p.module.globals[id];
    p.blame(global.span);
    if let Some(memory) = SharedMemory::of(p, id) {
        let member = p.variable_of(id);
        let name = p.local_name(&member);
        let type_name = format!("{} {}", memory.qualifier(), p.type_name(p.module.global_type(id)));
        match memory {
            SharedMemory::Threadgroup => wrapper.prologue.push(Statement::declare(&type_name, &name, None)),
            SharedMemory::SentPayload | SharedMemory::ReceivedPayload => {
                wrapper.params.push(format!("{type_name}& {name} [[payload]]"));
            }
        }
        return wrapper.hand_over(wrapper.member(&member), Expr::atom(name).address());
    }
    if let Some(parameter) = global.parameter.as_ref().filter(|_| p.module.global_space(id) == AddressSpace::Handle) {
        add_resource(p, id, &parameter.placement, wrapper);
    }
}

/// False if the table is too short, which is an error.
fn take_indices(p: &mut Printer, wrapper: &mut Wrapper, table: ArgumentTable, first: u32, count: u32) -> bool {
    let new = first..first.saturating_add(count);
    let (name, length) = (table.name(), table.length());
    if wrapper.taken_indices.iter().any(|(other, old)| *other == table && old.start < new.end && new.start < old.end) {
        p.lacks(&format!("register spaces, so two parameters cannot both have {name} {first}"));
    }
    if new.end > length {
        p.lacks(&format!("more than {length} {name} slots; put the rest in a `ParameterBlock`"));
        return false;
    }
    wrapper.taken_indices.push((table, new));
    true
}

fn add_resource(p: &mut Printer, id: GlobalId, placement: &Placement, wrapper: &mut Wrapper) {
    let name = p.variable_of(id);
    let member = wrapper.member(&name);
    let ty = p.module.global_type(id);
    let [first, second] = [placement.slot, placement.second_slot].map_each(|slot| slot.unwrap_or_default().index);
    let (resource, lengths) = p.peel_arrays(ty);
    if lengths.iter().skip(1).any(|&length| length == Length::Unbounded) {
        p.lacks("arrays of unbounded arrays of resources");
    }
    if let TypeKind::Array(element, Length::Unbounded) = p.module.types.kind(ty) {
        take_indices(p, wrapper, ArgumentTable::Buffer, first, 1);
        let type_name = format!("const device slang_element<{}>*", p.type_name(element));
        let attribute = ArgumentTable::Buffer.attribute(first);
        return wrapper.parameter(p, &type_name, &attribute, &name, member.member("elements"));
    }
    let counts: Vec<u32> = lengths.iter().mapped(|&length| default_length(p.module, length));
    let count = counts.iter().fold(1, |all: u32, &it| all.saturating_mul(it));
    let kind = p.module.types.kind(resource);
    let (table, access) = match kind {
        TypeKind::Texture(texture) if texture.shape == Shape::SubpassInput => {
            let index = p.module.globals[id].annotations.input_attachment.unwrap_or(0);
            let type_name = p.type_name(ty);
            return wrapper.parameter(p, &type_name, &format!("color({index})"), &name, member);
        }
        TypeKind::Texture(texture) => (ArgumentTable::Texture, texture.access),
        TypeKind::Buffer(buffer) => (ArgumentTable::Buffer, buffer.access),
        TypeKind::Sampler { .. } => (ArgumentTable::Sampler, Access::Read),
        _ => (ArgumentTable::Buffer, Access::Read),
    };
    if !take_indices(p, wrapper, table, first, count) {
        return;
    }
    let order = if access == Access::RasterizerOrdered { ", raster_order_group(0)" } else { "" };
    let elements = (0..count).map(|flat| {
        let path = ElementPath::new(&counts, flat);
        (flat, path.name_from(&name), path.within(member.clone()))
    });
    match kind {
        TypeKind::Texture(texture) if texture.combined => {
            take_indices(p, wrapper, ArgumentTable::Sampler, second, count);
            let type_name = p.dialect.type_name(p, TypeKind::Texture(Texture { combined: false, ..texture }));
            for (flat, name, element) in elements {
                let halves = [
                    (&type_name[..], table.attribute(first + flat), "texture"),
                    ("sampler", ArgumentTable::Sampler.attribute(second + flat), "state"),
                ];
                for (type_name, attribute, half) in halves {
                    wrapper.parameter(
                        p,
                        type_name,
                        &attribute,
                        &format!("{name}_{half}"),
                        element.clone().member(half),
                    );
                }
            }
        }
        // Only textures and samplers come as arrays, and those of one dimension.
        _ if counts.len() > usize::from(table != ArgumentTable::Buffer) => {
            let type_name = p.type_name(resource);
            for (flat, name, element) in elements {
                wrapper.parameter(p, &type_name, &(table.attribute(first + flat) + order), &name, element);
            }
        }
        _ => {
            let type_name = p.type_name(ty);
            wrapper.parameter(p, &type_name, &(table.attribute(first) + order), &name, member.clone());
        }
    }
}
