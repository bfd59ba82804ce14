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
#[doc(hidden)]
pub const fn zeroed<T: Bytes>() -> T {
    unsafe { core::mem::zeroed() }
}

/// The words that are given as their bytes, the lowest first. rustc reads a string far faster than a list of numbers.
#[doc(hidden)]
pub const fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    assert!(bytes.len() == 4 * N);
    let mut words = unsafe { bytes.as_ptr().cast::<[u32; N]>().read_unaligned() };
    let mut at = 0;
    while cfg!(target_endian = "big") && at < N {
        words[at] = words[at].swap_bytes();
        at += 1;
    }
    words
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
