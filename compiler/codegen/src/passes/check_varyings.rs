//! Refuses the inputs and outputs that no target could have.
//!
//! Leaves: no unknown system value; counts and locations within [`limits::VARYINGS`], which later passes rely on.

use super::Context;
use crate::codes;
use slang_base::limits;
use slang_ir::{Binding, Varying, varyings};

pub fn run(cx: &mut Context) {
    for entry in &cx.module.entry_points {
        let varyings = varyings(&cx.module, entry);
        for varying in varyings.iter().filter(|varying| varying.binding == Binding::Unknown) {
            let Some(semantic) = varying.semantic else { continue };
            let message = format!("`{}` is not a system value", semantic.name);
            cx.diagnostics.error(codes::UNKNOWN_SYSTEM_VALUE, semantic.span.or(varying.span), message);
        }
        let limit = limits::VARYINGS;
        if let Some(varying) = varyings.get(limit).or(varyings.iter().find(|varying| reach(varying) > limit)) {
            let message =
                format!("an entry point cannot have more than {limit} inputs and outputs, or locations for them");
            cx.diagnostics.error(codes::UNSUPPORTED, varying.span, message);
        }
    }
}

/// The greater of how many vertices a varying has, and how many locations there must be to hold it.
fn reach(varying: &Varying) -> usize {
    let locations = match varying.binding {
        Binding::Location { location, index } => location.saturating_add(index).saturating_add(varying.location_count),
        _ => 0,
    };
    varying.arrayed.unwrap_or(0).max(locations) as usize
}
