//! Numbers the specialization constants.

use slang_base::{Diagnostic, Diagnostics, Map};
use slang_ir::{Module, Slot, SpecConstant, Target};

use super::Class;
use super::ranges::Taken;
use crate::codes;

/// Those with a `[vk::constant_id]` keep it, and the others take the first numbers that are left.
pub fn number(module: &mut Module, diagnostics: &mut Diagnostics) {
    let mut owners: Map<u32, &SpecConstant> = Map::default();
    let mut taken = Taken::default();
    for (_, constant) in module.constants.specialization.iter() {
        let Some(id) = constant.annotations.constant_id else { continue };
        taken.claim(Class::Specialization, Slot { index: id, space: 0 }, 1);
        if let Some(owner) = owners.insert(id, constant) {
            let message = format!("`{}` and `{}` both have the id {id}", owner.name, constant.name);
            let error = Diagnostic::error(codes::SHARED_CONSTANT_ID, constant.span, message);
            diagnostics.push(error.with_note(owner.span, format!("`{}` is declared here", owner.name)));
        }
    }
    let greatest = greatest_id(module.target);
    for (_, constant) in module.constants.specialization.iter_mut() {
        let first_free = || taken.allocate(Class::Specialization, Slot::default(), 1).index;
        constant.id = constant.annotations.constant_id.unwrap_or_else(first_free);
        if constant.id > greatest {
            let message = format!("on this target a specialization constant's id is at most {greatest}");
            diagnostics.error(codes::NUMBER_PAST_LIMIT, constant.span, message);
        }
    }
}

fn greatest_id(target: Target) -> u32 {
    match target {
        // glslang keeps it in eleven bits, and reserves the last value.
        Target::Glsl => 2046,
        Target::Wgsl | Target::Msl => 65_535,
        Target::SpirV | Target::Hlsl | Target::Cpp => u32::MAX,
    }
}
