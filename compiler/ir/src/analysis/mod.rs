//! Facts about functions that several passes share. Each is worked out here alone, and changes nothing.

mod clock;
mod effects;
mod memory;

pub use clock::{Clock, Moment};
pub use effects::{Effect, Effects, captured_args, written_args};
pub use memory::Memory;
