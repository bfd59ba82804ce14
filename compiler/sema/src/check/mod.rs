//! Turns the syntax of types, expressions and statements into types and typed trees.

mod assembly;

mod body;
mod call;
mod construct;
mod convert;
mod expr;
mod frame;
mod init_lists;
mod keywords;
mod lambda;
mod locals;
mod member;
mod operators;
mod overloads;
mod places;
mod ranking;
mod stmt;
mod type_syntax;

pub(crate) use body::initializer_body;
pub(crate) use expr::{Overloads, Term};
pub(crate) use frame::Frame;
pub use places::address_space;
