//! Which numbers of each class are taken.

use std::ops::Range;

use slang_base::Map;
use slang_base::lists::*;
use slang_ir::Slot;

use super::Class;

/// Sorted ranges that neither touch nor overlap, by class and space.
#[derive(Default)]
pub struct Taken(Map<(Class, u32), Vec<Range<u32>>>);

impl Taken {
    /// Takes `count` numbers from `start`. False if any was taken already.
    pub fn claim(&mut self, class: Class, start: Slot, count: u32) -> bool {
        if class.lives_in_space() {
            self.claim(Class::Space, Slot { index: start.space, space: 0 }, 1);
        }
        let ranges = self.0.entry((class, start.space)).or_default();
        let mut new = start.index..start.index.saturating_add(count);
        let was_free = !ranges.iter().any(|old| old.start < new.end && new.start < old.end);
        ranges.retain(|old| {
            let is_apart = old.end < new.start || new.end < old.start;
            if !is_apart {
                new = new.start.min(old.start)..new.end.max(old.end);
            }
            is_apart
        });
        ranges.insert(ranges.partition_point(|old| old.start < new.start), new);
        was_free
    }

    /// The first gap of `count` numbers at or after `from`.
    pub fn find(&self, class: Class, from: Slot, count: u32) -> Slot {
        let mut index = from.index;
        for range in self.0.get(&(class, from.space)).into_iter().flatten() {
            if index.saturating_add(count) <= range.start {
                break;
            }
            index = index.max(range.end);
        }
        Slot { index, space: from.space }
    }

    pub fn allocate(&mut self, class: Class, from: Slot, count: u32) -> Slot {
        let start = self.find(class, from, count);
        self.claim(class, start, count);
        start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn allocation_takes_the_first_gap_that_fits() {
        let (mut taken, at) = (Taken::default(), |index| Slot { index, space: 0 });
        assert!(taken.claim(Class::Resource, at(1), 2));
        assert!(!taken.claim(Class::Resource, at(2), 1));
        assert_eq!(taken.allocate(Class::Resource, at(0), 2), at(3));
        assert_eq!(taken.allocate(Class::Resource, at(0), 1), at(0));
        assert_eq!(taken.allocate(Class::Resource, at(0), 1), at(5));
        assert_eq!(taken.allocate(Class::Space, at(0), 1), at(1));
    }
}
