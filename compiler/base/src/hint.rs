//! What an attribute asks of a branch or a loop.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hint {
    #[default]
    None,
    Flatten,
    Branch,
    Unroll,
    DontUnroll,
    /// `[ForceUnroll]`: the compiler unrolls it, or reports that it cannot.
    ForceUnroll,
}
