//! How entry points use a binding. The shaders that share a group add up their uses, so that one layout fits all.

use slang_compiler::internal::base::Stage;

/// A set of stages, with a bit for each in the order of [`Stage`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stages(pub u32);

impl Stages {
    pub fn has(self, stage: Stage) -> bool {
        self.0 >> stage as u32 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Stage> for Stages {
    fn from_iter<I: IntoIterator<Item = Stage>>(stages: I) -> Self {
        Self(stages.into_iter().fold(0, |bits, stage| bits | 1 << stage as u32))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BindingUse {
    pub stages: Stages,
    /// It is a texture that a sampler reads.
    pub is_sampled: bool,
    /// The code declares it as a depth texture, or as a comparison sampler.
    pub is_compared: bool,
}

impl BindingUse {
    pub fn add(&mut self, other: Self) {
        self.stages = self.stages.union(other.stages);
        self.is_sampled |= other.is_sampled;
        self.is_compared |= other.is_compared;
    }

    /// Whether one layout can serve both. WGSL has different types for a texture that is compared and one that is not.
    pub fn agrees_with(self, other: Self) -> bool {
        self.stages.is_empty() || other.stages.is_empty() || self.is_compared == other.is_compared
    }

    pub fn to_bits(self) -> u32 {
        self.stages.0 << 2 | u32::from(self.is_sampled) << 1 | u32::from(self.is_compared)
    }

    pub fn from_bits(bits: u32) -> Self {
        Self { stages: Stages(bits >> 2), is_sampled: bits & 2 != 0, is_compared: bits & 1 != 0 }
    }
}
