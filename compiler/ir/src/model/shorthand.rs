//! The forms of the IR that only a writer reads.

/// A form that the last passes bring in for a writer, and that is wrong before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shorthand {
    /// `EmitVertex` has no vertex, since the outputs have been stored already.
    BareEmit,
    /// A vector may be constructed from vectors, as in `float4(v, 1)`.
    JoinedVectors,
    /// Arithmetic may have a scalar on one side and a vector or matrix on the other.
    ScalarOperands,
    /// An atomic operation may work on a float's bits, as the unsigned integer of its width.
    AtomicsOnBits,
    /// A buffer's contents have a type made for their layout, and `BufferPointer` follows device pointers too.
    StoredTypes,
}
