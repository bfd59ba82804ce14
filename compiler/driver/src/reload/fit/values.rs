//! Whether the values that the program has compiled in are still the shader's.

use super::data::Place;
use super::{Comparison, predecessor};
use crate::Target;
use crate::reflect::SpecializationConstant;

impl Comparison<'_> {
    pub(super) fn specialization_constants(&mut self) {
        let lists = [&self.old.specialization_constants[..], &self.new.specialization_constants[..]];
        // WebGPU refuses a value for a constant that the code lacks, so the program gives just those that it had.
        let is_strict = self.new.target == Target::Wgsl;
        for old in lists[0].iter().filter(|old| is_strict && old.is_declared) {
            if !lists[1].iter().any(|new| new.id == old.id && new.is_declared) {
                self.refuse(format!("the program sets `{}`, which the code no longer uses", old.name));
            }
        }
        for new in lists[1] {
            let name = &new.name;
            let is_in_place = |old: &SpecializationConstant| old.id == new.id;
            let Some(old) = predecessor(new, lists, |constant| &constant.name, is_in_place) else {
                if let Some(old) = lists[0].iter().find(|old| is_in_place(old)) {
                    self.refuse(format!("`{name}` has taken the id of `{}`", old.name));
                }
                continue;
            };
            if old.id != new.id {
                self.refuse(format!("the id of `{name}` has changed from {} to {}", old.id, new.id));
            } else if is_strict && new.is_declared && !old.is_declared {
                self.refuse(format!("the code uses `{name}`, which the program does not set"));
            } else if self.host.has_constants && old.default != new.default {
                self.refuse(format!("the default of `{name}` has changed, and the program passes the old one"));
            }
            self.types(&Place::named(name), &old.ty, &new.ty);
        }
    }

    /// The `static const`s and enums, which the program may use for anything.
    pub(super) fn named_values(&mut self) {
        if !self.host.has_constants {
            return;
        }
        for new in &self.new.constants {
            let old = self.old.constants.iter().find(|old| (&old.name, &old.module) == (&new.name, &new.module));
            if old.is_some_and(|old| old.value != new.value) {
                self.refuse(format!(
                    "`{}` has changed, and the program has its old value; one that is declared in a function, or \
                     with `#define`, may change",
                    new.name
                ));
            }
        }
        for new in &self.new.enums {
            if let Some(old) = self.old.enums.iter().find(|old| (&old.name, &old.module) == (&new.name, &new.module)) {
                self.enums(&Place::named(&new.name), old, new);
            }
        }
    }
}
