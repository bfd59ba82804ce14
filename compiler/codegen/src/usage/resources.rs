//! The resources that code declares, and what it does with them.

use slang_base::ImageFormat;
use slang_ir::layout::default_length;
use slang_ir::{Access, Buffer, BufferKind, GlobalId, Length, Module, Shape, Slot, Texture, TypeKind};

/// Something that the host binds to a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource {
    pub slot: Slot,
    pub kind: ResourceKind,
    pub count: Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    One,
    /// Of all dimensions together, with specialization constants at their defaults.
    Array(u32),
    Unbounded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceKind {
    UniformBuffer {
        bytes: u32,
    },
    StorageBuffer {
        is_writable: bool,
        /// The bytes of one element, or of all that it holds if that is no array.
        min_bytes: u32,
    },
    /// A texture that is only read. [`Shape::Buffer`] is a texel buffer, and [`Shape::SubpassInput`] an attachment.
    SampledTexture {
        shape: Shape,
        arrayed: bool,
        multisampled: bool,
        sample_type: SampleType,
        /// Its sampler is part of the same descriptor.
        combined: bool,
    },
    StorageTexture {
        shape: Shape,
        arrayed: bool,
        /// `None` where the code takes any.
        format: Option<ImageFormat>,
        access: StorageAccess,
    },
    Sampler {
        comparison: bool,
    },
    AccelerationStructure,
}

/// What a texture's texels read as. Whether they must be filterable follows from [`Operations::samples`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SampleType {
    Float,
    /// Declared so, or compared against by any entry point.
    Depth,
    Sint,
    Uint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageAccess {
    Read,
    Write,
    ReadWrite,
    /// Some entry point reaches it with an atomic operation.
    Atomic,
}

/// All false for a resource of which only the size is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operations {
    pub reads: bool,
    pub writes: bool,
    pub atomics: bool,
    /// A texture is read through a sampler, or a sampler reads a texture.
    pub samples: bool,
    /// As `samples`, with a comparison.
    pub compares: bool,
    /// A sampler gathers from a texture of integers, and so cannot be one that filters.
    pub gathers_integers: bool,
}

impl Operations {
    pub(super) const NONE: Self =
        Self { reads: false, writes: false, atomics: false, samples: false, compares: false, gathers_integers: false };
    pub(super) const READ: Self = Self { reads: true, ..Self::NONE };
    pub(super) const WRITE: Self = Self { writes: true, ..Self::NONE };

    /// What must be assumed of a resource that goes where it cannot be followed, such as into a variable.
    pub(super) fn allowed_by(kind: TypeKind) -> Self {
        match kind {
            TypeKind::Buffer(Buffer { access, .. }) => Self { writes: access != Access::Read, ..Self::READ },
            TypeKind::Texture(texture) => Self {
                reads: texture.access != Access::Write,
                writes: texture.access != Access::Read,
                samples: texture.has_levels(),
                ..Self::NONE
            },
            TypeKind::Sampler { comparison } => Self { samples: true, compares: comparison, ..Self::NONE },
            _ => Self::READ,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.reads |= other.reads;
        self.writes |= other.writes;
        self.atomics |= other.atomics;
        self.samples |= other.samples;
        self.compares |= other.compares;
        self.gathers_integers |= other.gathers_integers;
    }
}

impl Resource {
    /// `operations` are those of the whole module.
    pub(super) fn of(
        module: &Module,
        global: GlobalId,
        slot: Slot,
        operations: Operations,
        format_of: impl Fn(Texture) -> Option<ImageFormat>,
    ) -> Option<Resource> {
        let mut ty = module.global_type(global);
        let mut count = Count::One;
        while let TypeKind::Array(element, length) = module.types.kind(ty) {
            count = match (count, length) {
                (Count::Unbounded, _) | (_, Length::Unbounded) => Count::Unbounded,
                (Count::One, _) => Count::Array(default_length(module, length)),
                (Count::Array(outer), _) => Count::Array(outer.saturating_mul(default_length(module, length))),
            };
            ty = element;
        }
        let kind = match module.types.kind(ty) {
            TypeKind::Buffer(buffer) => buffer_kind(module, buffer),
            TypeKind::Texture(texture) if texture.access == Access::Read => sampled_kind(module, texture, operations),
            TypeKind::Texture(texture) => ResourceKind::StorageTexture {
                shape: texture.shape,
                arrayed: texture.arrayed,
                format: format_of(texture),
                access: match texture.access {
                    Access::Write => StorageAccess::Write,
                    _ if operations.atomics => StorageAccess::Atomic,
                    _ => StorageAccess::ReadWrite,
                },
            },
            TypeKind::Sampler { comparison } => ResourceKind::Sampler { comparison },
            TypeKind::AccelerationStructure => ResourceKind::AccelerationStructure,
            _ => return None,
        };
        Some(Resource { slot, kind, count })
    }

    pub fn is_depth_texture(self) -> bool {
        matches!(self.kind, ResourceKind::SampledTexture { sample_type: SampleType::Depth, .. })
    }
}

fn buffer_kind(module: &Module, buffer: Buffer) -> ResourceKind {
    let bytes = match buffer.kind.holds_array() {
        true => buffer.layout.array_stride(module, buffer.element),
        false => buffer.layout.extent(module, buffer.element).size,
    };
    match buffer.kind {
        // Push constants have a slot only where a uniform buffer stands in for them.
        BufferKind::Constant | BufferKind::ParameterBlock | BufferKind::PushConstant | BufferKind::ShaderRecord => {
            ResourceKind::UniformBuffer { bytes }
        }
        _ => ResourceKind::StorageBuffer { is_writable: buffer.access != Access::Read, min_bytes: bytes },
    }
}

fn sampled_kind(module: &Module, texture: Texture, operations: Operations) -> ResourceKind {
    let sample_type = match module.types.scalar_of(texture.texel) {
        _ if texture.depth || operations.compares => SampleType::Depth,
        Some(scalar) if scalar.is_signed() && !scalar.is_float() => SampleType::Sint,
        Some(scalar) if !scalar.is_float() => SampleType::Uint,
        _ => SampleType::Float,
    };
    let Texture { shape, arrayed, multisampled, combined, .. } = texture;
    ResourceKind::SampledTexture { shape, arrayed, multisampled, sample_type, combined }
}
