//! Values whose type is known only at run time, and the calls that are made on them.

mod dispatch;
mod existentials;
mod values;

pub(crate) use dispatch::Dispatchers;
pub(crate) use existentials::Existentials;
