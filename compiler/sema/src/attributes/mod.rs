//! Attributes: the table of those that are built in, where each may stand, and what its arguments come to.
//!
//! This is the only place in the checker that knows their spellings.

mod evaluate;
mod placement;
pub(crate) mod sites;
mod statements;
mod table;
mod user;

pub use evaluate::{Attribute, Number, Setting};
pub use table::AttributeKind;
pub use user::UserArgument;
