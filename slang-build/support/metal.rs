/// Where Metal expects a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MetalSlot {
    /// `[[buffer(n)]]`
    Buffer(u32),
    /// `[[texture(n)]]`
    Texture(u32),
    /// `[[sampler(n)]]`
    Sampler(u32),
}

/// An `MTLResourceID`: a texture, sampler or acceleration structure in an argument buffer.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ResourceId(pub u64);
unsafe impl Bytes for ResourceId {}
