//! Rules that need concrete types or whole bodies. Each only looks at the IR, and gives back what is wrong with it.

mod recursion;
mod returns;
mod stages;

pub(crate) use recursion::find_recursion;
pub(crate) use returns::runs_off_end;
pub(crate) use stages::{entry_point_errors, what_belongs_to_a_stage};
