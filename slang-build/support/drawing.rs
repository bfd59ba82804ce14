/// What a pipeline's stages amount to, which decides how it is created.
pub mod kind {
    /// One compute entry point.
    #[derive(Clone, Copy, Debug)]
    pub struct Compute;

    /// Stages that draw into this many colour targets.
    #[derive(Clone, Copy, Debug)]
    pub struct Draw<const TARGETS: usize>;

    /// Stages that trace rays, or that need others which their file does not settle. `Build::pipeline` names those.
    #[derive(Clone, Copy, Debug)]
    pub struct Open;
}

/// An element of an index buffer: `u16` or `u32`.
pub trait VertexIndex: Bytes + Copy {}
impl VertexIndex for u16 {}
impl VertexIndex for u32 {}

/// The arguments of an indirect draw: a struct of four 32-bit integers.
pub trait DrawArguments: Bytes + Copy {}
impl DrawArguments for [u32; 4] {}

/// The arguments of an indirect draw with indices: a struct of five 32-bit integers.
pub trait DrawIndexedArguments: Bytes + Copy {}
impl DrawIndexedArguments for [u32; 5] {}

/// The arguments of an indirect dispatch: a struct of three 32-bit integers, or a `uint3`.
pub trait DispatchArguments: Bytes + Copy {}
impl DispatchArguments for [u32; 3] {}

/// The start and the length of `range` among `len` elements.
#[doc(hidden)]
#[track_caller]
pub fn part_of(range: impl core::ops::RangeBounds<u32>, len: u64) -> (u64, u64) {
    use core::ops::Bound::{Excluded, Included, Unbounded};
    let start = match range.start_bound() {
        Included(&first) => u64::from(first),
        Excluded(&before) => u64::from(before) + 1,
        Unbounded => 0,
    };
    let end = match range.end_bound() {
        Included(&last) => u64::from(last) + 1,
        Excluded(&after) => u64::from(after),
        Unbounded => len,
    };
    assert!(start <= end && end <= len, "{}..{} is no part of {} elements", start, end, len);
    (start, end - start)
}
