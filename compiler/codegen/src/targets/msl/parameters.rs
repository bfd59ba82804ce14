//! An entry point's buffers, textures, samplers and shared memory.

use super::entry_points::Wrapper;
use super::{shared_space, texture_type};
use crate::print::interface::indices;
use crate::print::printer::Printer;
use slang_ir::layout::default_length;
use slang_ir::{Access, AddressSpace, GlobalId, Length, Placement, Shape, Texture, TypeKind};

/// Far past Metal's own limits, which only get a warning. Each element of an array may be a parameter of its own.
const MAX_INDEX: u32 = 1 << 16;

pub fn add_global(p: &mut Printer, id: GlobalId, wrapper: &mut Wrapper) {
    let (member, ty, global) = (p.member_name(id), p.module.global_type(id), &p.module.globals[id]);
    p.blame(global.span);
    if let Some(space) = shared_space(p, id) {
        let (name, type_name) = (p.local_name(&member), p.type_name(ty));
        match space {
            "threadgroup" => wrapper.prologue.push(format!("threadgroup {type_name} {name};")),
            _ => wrapper.params.push(format!("{space} {type_name}& {name} [[payload]]")),
        }
        return wrapper.assign(&member, &format!("&{name}"));
    }
    if let Some(parameter) = global.parameter.as_ref().filter(|_| p.module.global_space(id) == AddressSpace::Handle) {
        add_resource(p, id, &parameter.placement, wrapper);
    }
}

fn add_resource(p: &mut Printer, id: GlobalId, placement: &Placement, wrapper: &mut Wrapper) {
    let (member, ty) = (p.member_name(id), p.module.global_type(id));
    let [first, second] = [placement.slot, placement.second_slot].map(|slot| slot.unwrap_or_default().index);
    let (resource, lengths) = p.peel_arrays(ty);
    if lengths.contains(&Length::Unbounded) {
        p.lacks("unbounded arrays of resources, except as the last field of a `ParameterBlock`");
    }
    let counts: Vec<u32> = lengths.iter().map(|&length| default_length(p.module, length)).collect();
    let (kind, count) = (p.module.types.kind(resource), counts.iter().fold(1, |all: u32, &it| all.saturating_mul(it)));
    let (class, access) = match kind {
        TypeKind::Texture(texture) if texture.shape == Shape::SubpassInput => {
            let index = p.module.globals[id].annotations.input_attachment.unwrap_or(0);
            let type_name = p.type_name(ty);
            return wrapper.parameter(p, &type_name, &format!("color({index})"), &member);
        }
        TypeKind::Texture(texture) => ("texture", texture.access),
        TypeKind::Buffer(buffer) => ("buffer", buffer.access),
        TypeKind::Sampler { .. } => ("sampler", Access::Read),
        _ => ("buffer", Access::Read),
    };
    if first.max(second).saturating_add(count) > MAX_INDEX {
        p.lacks(&format!("room for {class} indices past {MAX_INDEX}; put the rest in a `ParameterBlock`"));
        return;
    }
    wrapper.claim(p, class, first, count);
    let order = if access == Access::RasterizerOrdered { ", raster_order_group(0)" } else { "" };
    let elements = (0..count).map(|flat| (flat, format!("{member}{}", indices(&counts, flat).0)));
    match kind {
        TypeKind::Texture(texture) if texture.combined => {
            wrapper.claim(p, "sampler", second, count);
            let type_name = texture_type(p, Texture { combined: false, ..texture });
            for (flat, element) in elements {
                wrapper.parameter(p, &type_name, &format!("texture({})", first + flat), &format!("{element}.texture"));
                wrapper.parameter(p, "sampler", &format!("sampler({})", second + flat), &format!("{element}.state"));
            }
        }
        // Only textures and samplers come as arrays, and those of one dimension.
        _ if counts.len() > usize::from(class != "buffer") => {
            let type_name = p.type_name(resource);
            for (flat, element) in elements {
                wrapper.parameter(p, &type_name, &format!("{class}({}){order}", first + flat), &element);
            }
        }
        _ => {
            let type_name = p.type_name(ty);
            wrapper.parameter(p, &type_name, &format!("{class}({first}){order}"), &member);
        }
    }
}
