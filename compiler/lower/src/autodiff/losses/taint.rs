//! What is known of a value's derivative, and how that merges where paths meet.

use super::Loss;
use slang_base::Map;
use slang_ir::Value;

/// What may be true of a value, or of the contents of a variable.
#[derive(Clone, Default)]
pub(super) struct Taint {
    /// It has a derivative.
    pub is_active: bool,
    /// It should have had one.
    pub losses: Vec<Loss>,
}

impl Taint {
    pub const ACTIVE: Taint = Taint { is_active: true, losses: Vec::new() };

    /// Whether that added anything.
    pub fn join(&mut self, other: &Taint) -> bool {
        let before = (self.is_active, self.losses.len());
        self.is_active |= other.is_active;
        for loss in &other.losses {
            if !self.losses.contains(loss) {
                self.losses.push(*loss);
            }
        }
        before != (self.is_active, self.losses.len())
    }

    /// What is left of it after something that has no derivative.
    pub fn stopped_by(&self, loss: Loss) -> Taint {
        Taint { is_active: false, losses: if self.is_active { vec![loss] } else { self.losses.clone() } }
    }

    pub fn is_clear(&self) -> bool {
        !self.is_active && self.losses.is_empty()
    }
}

/// The variables and pointer parameters that hold something tainted; `None` where control cannot be.
pub(super) type Memory = Option<Map<Value, Taint>>;

/// Whether that added anything.
pub(super) fn join(memory: &mut Memory, other: &Memory) -> bool {
    let Some(other) = other else { return false };
    let mut has_grown = memory.is_none();
    let memory = memory.get_or_insert_default();
    for (root, taint) in other.iter() {
        has_grown |= memory.entry(*root).or_default().join(taint);
    }
    has_grown
}
