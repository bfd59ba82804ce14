//! How an argument is passed.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// By value. In the IR, the others are pointers.
    In,
    /// A temporary may stand in for the argument, copied out after the call.
    Out,
    /// A temporary may stand in for the argument, copied in before the call and out after it.
    InOut,
    /// The memory itself, as atomics need.
    Ref,
    /// The memory itself, never written.
    ConstRef,
}

impl Direction {
    pub fn writes(self) -> bool {
        matches!(self, Direction::Out | Direction::InOut | Direction::Ref)
    }
}
