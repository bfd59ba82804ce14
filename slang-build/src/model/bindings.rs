//! One binding of a bind group or descriptor set: what it takes, and how the shaders use it.

use slang_base::lists::*;
use slang_compiler::reflect::{ImageFormat, SampleType, Shape};
use slang_compiler::{Stage, Target};

use super::Stages;
use crate::items::Key;

/// How many descriptors an unbounded array is given, unless `[rust::count(n)]` says.
const UNBOUNDED_COUNT: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Count {
    One,
    Exactly(u32),
    /// With the most that `[rust::count(n)]` allows.
    Unbounded(Option<u32>),
}

impl Count {
    pub fn descriptors(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Exactly(count) => count,
            Self::Unbounded(most) => most.unwrap_or(UNBOUNDED_COUNT),
        }
    }

    pub fn is_unbounded(self) -> bool {
        matches!(self, Self::Unbounded(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub shape: Shape,
    pub is_array: bool,
    pub is_multisampled: bool,
}

/// What a binding is declared as. The strings are Rust types.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Descriptor {
    Uniform {
        mirror: String,
        size: u32,
        is_dynamic: bool,
    },
    Storage {
        element: String,
        stride: u32,
        /// What comes before the elements, and the size of the buffer with one.
        header: Option<(String, u32)>,
        is_writable: bool,
        is_dynamic: bool,
    },
    Texture {
        view: View,
        sample_type: SampleType,
        is_combined: bool,
        is_unfilterable: bool,
    },
    StorageTexture {
        view: View,
        sample_type: SampleType,
        format: Option<ImageFormat>,
        is_write_only: bool,
    },
    Sampler {
        is_comparison: bool,
        is_unfilterable: bool,
    },
    AccelerationStructure,
}

impl Descriptor {
    pub fn is_dynamic(&self) -> bool {
        matches!(self, Self::Uniform { is_dynamic: true, .. } | Self::Storage { is_dynamic: true, .. })
    }

    pub fn is_writable(&self) -> bool {
        matches!(self, Self::Storage { is_writable: true, .. } | Self::StorageTexture { .. })
    }

    pub fn is_declared_for_comparing(&self) -> bool {
        matches!(self, Self::Texture { sample_type: SampleType::Depth, .. } | Self::Sampler { is_comparison: true, .. })
    }

    /// Whether one binding can serve as both. WGSL's layouts say much more than Vulkan's.
    fn can_alias(&self, other: &Self, target: Target) -> bool {
        let class = |view: &View| [Shape::Buffer, Shape::SubpassInput].map_each(|shape| view.shape == shape);
        match (self, other) {
            _ if self.is_dynamic() != other.is_dynamic() => false,
            (Self::Uniform { .. }, Self::Uniform { .. }) => true,
            (Self::Storage { .. }, Self::Storage { .. }) => {
                target != Target::Wgsl || self.is_writable() == other.is_writable()
            }
            _ if target == Target::Wgsl => self == other,
            (Self::Texture { view, is_combined, .. }, Self::Texture { view: theirs, is_combined: also, .. }) => {
                class(view) == class(theirs) && is_combined == also
            }
            (Self::StorageTexture { view, .. }, Self::StorageTexture { view: theirs, .. }) => {
                class(view) == class(theirs)
            }
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// Becomes what serves an alias too.
    fn widen(&mut self, alias: &Self) {
        match (&mut *self, alias) {
            (Self::Uniform { size, .. }, Self::Uniform { size: theirs, .. }) if theirs > size => *self = alias.clone(),
            (Self::Storage { is_writable, .. }, _) => *is_writable |= alias.is_writable(),
            _ => {}
        }
    }
}

/// What some entry points do with a binding, and what the compiler has inferred of it from that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BindingUse {
    pub stages: Stages,
    /// It is a texture that a sampler reads.
    pub is_sampled: bool,
    /// WGSL declares it as a depth texture, or as a comparison sampler.
    pub is_compared: bool,
    /// It is a sampler that gathers from a texture of integers.
    pub gathers_integers: bool,
    /// WGSL declares it as a texture for atomics.
    pub is_atomic: bool,
    /// WGSL declares it as a storage texture that cannot be written.
    pub is_only_read: bool,
    /// WGSL declares it as a texture that cannot be read.
    pub is_only_written: bool,
    /// The format with which the code declares a storage texture.
    pub format: Option<ImageFormat>,
}

impl BindingUse {
    pub fn add(&mut self, other: Self) {
        self.stages = self.stages.union(other.stages);
        self.is_sampled |= other.is_sampled;
        self.is_compared |= other.is_compared;
        self.gathers_integers |= other.gathers_integers;
        self.is_atomic |= other.is_atomic;
        self.is_only_read |= other.is_only_read;
        self.is_only_written |= other.is_only_written;
        self.format = self.format.or(other.format);
    }

    pub fn is_used(self) -> bool {
        !self.stages.is_empty()
    }

    /// Whether one layout can serve both.
    pub fn agrees_with(self, other: Self) -> bool {
        !self.is_used()
            || !other.is_used()
            || (self.is_compared, self.is_atomic, self.is_only_read, self.is_only_written)
                == (other.is_compared, other.is_atomic, other.is_only_read, other.is_only_written)
    }
}

#[derive(Clone, Debug)]
pub struct Member {
    /// In snake case. Two may have the same, as the parameters of two entry points do.
    pub name: String,
    pub doc: Option<String>,
    pub binding: u32,
    pub count: Count,
    pub descriptor: Descriptor,
    /// For an array of the heap, the type that its handles are marked with.
    pub handle: Option<Key>,
    /// The stages that see it whether they use it or not.
    pub shown_to: Stages,
    pub usage: BindingUse,
}

impl Member {
    /// In WGSL, `all` leaves out what would need a feature: mesh stages, and writing from a vertex stage.
    pub fn visibility(&self, target: Target) -> Stages {
        if target != Target::Wgsl || self.shown_to != Stages::ALL {
            return self.shown_to.union(self.usage.stages);
        }
        let vertex = (!self.descriptor.is_writable()).then_some(Stage::Vertex);
        self.usage.stages.union(vertex.into_iter().chain([Stage::Fragment, Stage::Compute]).collect())
    }

    /// That of a storage texture. Unless it is shown to stages that may come to use it, only a use settles that.
    pub fn format(&self) -> Option<ImageFormat> {
        match self.descriptor {
            Descriptor::StorageTexture { format, .. } if !self.shown_to.is_empty() => self.usage.format.or(format),
            _ => self.usage.format,
        }
    }

    /// All that its declaration says.
    pub fn signature(&self) -> String {
        let Self { name, binding, count, descriptor, shown_to, .. } = self;
        format!("{name} {binding} {count:?} {descriptor:?} {shown_to:?};")
    }
}

/// One member for each binding. Of several that are declared at one, the first that is used stands for all.
///
/// The error has the places of two that are used, and that no one resource can be.
pub fn merge_aliases<'a>(
    members: impl IntoIterator<Item = &'a Member>,
    target: Target,
) -> Result<Vec<Member>, [usize; 2]> {
    let mut merged: Vec<(usize, Member)> = Vec::new();
    for (place, member) in members.into_iter().enumerate() {
        match merged.iter_mut().find(|(_, known)| known.binding == member.binding) {
            None => merged.push((place, member.clone())),
            Some(_) if !member.usage.is_used() => {}
            Some(unused) if !unused.1.usage.is_used() => *unused = (place, member.clone()),
            Some((first, known)) => {
                let counts_agree = known.count == member.count || target != Target::Wgsl;
                let kinds_agree = known.descriptor.can_alias(&member.descriptor, target);
                if !(counts_agree && kinds_agree && known.usage.agrees_with(member.usage)) {
                    return Err([*first, place]);
                }
                known.descriptor.widen(&member.descriptor);
                known.count = known.count.max(member.count);
                known.usage.add(member.usage);
            }
        }
    }
    Ok(merged.into_iter().mapped(|(_, member)| member))
}
