//! Attributes: the table of those that are built in, where each may stand, and what its arguments come to.
//!
//! This is the only place that knows their spellings. The `[__…]` attributes that describe the library's own
//! declarations are not in the table, since no user writes them.

mod evaluate;
mod placement;
pub(crate) mod sites;
mod statements;
mod table;
mod user;

pub use evaluate::{Attribute, Number, Setting};
pub use table::AttributeKind;
pub use user::UserArgument;
