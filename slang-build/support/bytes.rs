/// Data that the device reads as it is.
///
/// # Safety
///
/// The type has no padding, and every pattern of bits is a value of it.
pub unsafe trait Bytes {}

macro_rules! plain_numbers {
    ($($number:ty)*) => { $(unsafe impl Bytes for $number {})* };
}
plain_numbers!(i8 i16 i32 i64 u8 u16 u32 u64 f32 f64);
unsafe impl<T: Bytes, const N: usize> Bytes for [T; N] {}
unsafe impl<T: Bytes> Bytes for [T] {}

/// The bytes of a mirror, or of a slice of them.
pub fn as_bytes<T: Bytes + ?Sized>(value: &T) -> &[u8] {
    unsafe { core::slice::from_raw_parts(core::ptr::from_ref(value).cast(), core::mem::size_of_val(value)) }
}

/// The mirrors in bytes that came back from the device, however those are aligned.
pub fn from_bytes<T: Bytes + Copy>(bytes: &[u8]) -> impl ExactSizeIterator<Item = T> + '_ {
    let read = |chunk: &[u8]| unsafe { chunk.as_ptr().cast::<T>().read_unaligned() };
    bytes.chunks_exact(core::mem::size_of::<T>()).map(read)
}

/// A mirror whose bytes are all zero.
pub(super) const fn zeroed<T: Bytes>() -> T {
    unsafe { core::mem::zeroed() }
}

/// An element of an array whose stride is more than its size.
#[repr(C, packed)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Padded<T: Copy, const PAD: usize> {
    value: T,
    padding: [u8; PAD],
}
unsafe impl<T: Bytes + Copy, const PAD: usize> Bytes for Padded<T, PAD> {}

impl<T: Copy, const PAD: usize> Padded<T, PAD> {
    /// Pads `value` with zeros.
    pub const fn new(value: T) -> Self {
        Self { value, padding: [0; PAD] }
    }

    /// The element.
    pub const fn get(self) -> T {
        self.value
    }
}

/// An array of `N + 1` whose last element has no padding, because the next field starts there.
#[repr(C, packed)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tight<T: Copy, const PAD: usize, const N: usize> {
    first: [Padded<T, PAD>; N],
    last: T,
}
unsafe impl<T: Bytes + Copy, const PAD: usize, const N: usize> Bytes for Tight<T, PAD, N> {}

impl<T: Copy, const PAD: usize, const N: usize> Tight<T, PAD, N> {
    /// Takes `N + 1` elements.
    pub fn new<const ALL: usize>(elements: [T; ALL]) -> Self {
        Self { first: core::array::from_fn(|index| Padded::new(elements[index])), last: elements[N] }
    }

    /// Gives the `N + 1` elements.
    pub fn get<const ALL: usize>(self) -> [T; ALL] {
        core::array::from_fn(|index| if index < N { self.first[index].value } else { self.last })
    }
}

/// The address of a `T` on the device: a pointer in Slang, and a buffer in a Metal argument buffer.
#[repr(transparent)]
pub struct DeviceAddress<T>(pub u64, core::marker::PhantomData<fn() -> T>);
unsafe impl<T> Bytes for DeviceAddress<T> {}

impl<T> DeviceAddress<T> {
    /// The null pointer.
    pub const NULL: Self = Self::new(0);

    /// Says that there is a `T` at `address`.
    pub const fn new(address: u64) -> Self {
        Self(address, core::marker::PhantomData)
    }

    /// The address of the element `count` further on.
    #[must_use]
    pub const fn add(self, count: u64) -> Self {
        Self::new(self.0 + count * core::mem::size_of::<T>() as u64)
    }
}

impl<T> Copy for DeviceAddress<T> {}

impl<T> Clone for DeviceAddress<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Default for DeviceAddress<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T> PartialEq for DeviceAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> core::fmt::Debug for DeviceAddress<T> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(formatter, "DeviceAddress({:#x})", self.0)
    }
}

/// Slang's `DescriptorHandle<T>`.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DescriptorHandle(pub [u32; 2]);
unsafe impl Bytes for DescriptorHandle {}

impl DescriptorHandle {
    /// The handle of the resource at `index` in the heap for its type.
    pub const fn new(index: u32) -> Self {
        Self([index, 0])
    }
}

/// The bits of the nearest 16-bit float, ties to even.
pub fn to_half(value: f32) -> u16 {
    let (sign, magnitude) = ((value.to_bits() >> 16) as u16 & 0x8000, value.to_bits() & 0x7fff_ffff);
    sign | match magnitude {
        0x7f80_0001.. => 0x7e00,
        0x4780_0000.. => 0x7c00,
        0x3880_0000.. => ((magnitude - 0x3800_0000 + 0xfff + (magnitude >> 13 & 1)) >> 13) as u16,
        // Adding a half leaves the bits of a subnormal at the bottom of the float, rounded by the hardware.
        _ => (f32::from_bits(magnitude) + 0.5).to_bits() as u16,
    }
}

/// The value of a 16-bit float.
pub fn from_half(bits: u16) -> f32 {
    let shifted = u32::from(bits & 0x7fff) << 13;
    let magnitude = match bits & 0x7c00 {
        0x7c00 => f32::from_bits(shifted | 0x7f80_0000),
        _ => f32::from_bits(shifted) * f32::from_bits(0x7780_0000),
    };
    if bits & 0x8000 == 0 { magnitude } else { -magnitude }
}

/// `value * scale`, clamped to `±scale` and ready to be truncated to the nearest integer.
pub(super) fn quantize(value: f32, scale: f32) -> f32 {
    value.clamp(-1.0, 1.0) * scale + if value < 0.0 { -0.5 } else { 0.5 }
}

/// Swaps rows and columns.
pub(super) fn transpose<T: Copy, const A: usize, const B: usize>(matrix: [[T; A]; B]) -> [[T; B]; A] {
    core::array::from_fn(|outer| matrix.map(|vector| vector[outer]))
}

/// Drops elements from the end, or adds zeros.
pub(super) fn resize<T: Copy + Default, const FROM: usize, const TO: usize>(vector: [T; FROM]) -> [T; TO] {
    core::array::from_fn(|index| vector.get(index).copied().unwrap_or_default())
}

/// A vertex attribute, for any API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexInput {
    /// The field's name in the shader.
    pub name: &'static str,
    /// The location, or Metal's attribute index.
    pub location: u32,
    /// Which vertex buffer holds it.
    pub buffer: u32,
    /// Bytes from the start of the vertex.
    pub offset: u32,
    /// As WebGPU spells it, such as `float32x3`.
    pub format: &'static str,
}
