//! Whether a running program can take new code.
//!
//! The program goes on making the same layouts, writing the same bytes and asking for the same entry points. So the
//! new code may use less than the old, and may call things by other names, but must find all that it uses in place.

mod bindings;
mod data;
mod device;
mod stages;
mod values;

use slang_base::Set;

use super::built::Host;
use crate::reflect::{Reflection, StructId};

struct Comparison<'a> {
    old: &'a Reflection,
    new: &'a Reflection,
    host: &'a Host,
    reasons: Set<String>,
    /// The structs that must have the same layout, which wait here since they may nest deeply or point to themselves.
    pending_structs: Vec<(data::Place, StructId, StructId)>,
    compared_structs: Set<(StructId, StructId, bool)>,
}

/// Each reason that a program made for `old` cannot take `new`.
pub(super) fn misfits(old: &Reflection, new: &Reflection, host: &Host) -> Vec<String> {
    let mut comparison = Comparison {
        old,
        new,
        host,
        reasons: Set::default(),
        pending_structs: Vec::new(),
        compared_structs: Set::default(),
    };
    comparison.bindings();
    comparison.entry_points();
    comparison.specialization_constants();
    comparison.named_values();
    comparison.pending_structs();
    comparison.requirements();
    comparison.reasons.iter().cloned().collect()
}

impl Comparison<'_> {
    fn refuse(&mut self, reason: String) {
        self.reasons.insert(reason);
    }
}

/// What `item` was: the old one of its name; or one in its place whose name is gone, which has then been renamed.
fn predecessor<'a, T>(
    item: &T,
    [old, new]: [&'a [T]; 2],
    name: fn(&T) -> &str,
    is_in_place: impl Fn(&T) -> bool,
) -> Option<&'a T> {
    let is_gone = |candidate: &T| new.iter().all(|other| name(other) != name(candidate));
    let same_name = old.iter().find(|candidate| name(candidate) == name(item));
    same_name.or_else(|| old.iter().find(|candidate| is_in_place(candidate) && is_gone(candidate)))
}
