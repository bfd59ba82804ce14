//! What a target has and lacks, as far as the shared passes need to know.

use super::control::exits::FallThrough;
use super::memory::byte_buffers::Pieces;
use super::resources::split_resources::Blocks;
use slang_ir::{Module, Scalar, Type, Types};

pub type TypeTest = fn(&Types, Type) -> bool;

pub struct Abilities {
    /// The resources of this module that the target can neither pass nor keep in a variable.
    pub fixed_resources: fn(&Module) -> TypeTest,
    /// Whether a function can be given a pointer to a field or an element of a local, and not only to a whole one.
    pub passes_parts_of_variables: bool,
    pub parameter_blocks: Blocks,
    /// Whether a buffer brings its own counter along, which otherwise is a binding of its own.
    pub has_counted_buffers: bool,
    /// Whether a texture can bring its own sampler along.
    pub has_combined_textures: bool,
    pub byte_buffer_pieces: Pieces,
    /// Tells, from the element, the rows and the columns, whether the target has the matrix.
    pub has_matrix: fn(Scalar, u32, u32) -> bool,
    pub has_cooperative_vectors: bool,
    pub fall_through: FallThrough,
}
