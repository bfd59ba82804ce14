//! The printer that the text targets share.

pub mod constants;
pub mod declarations;
pub mod expressions;
pub mod globals;
pub mod interface;
pub mod lines;
pub mod loops;
pub mod names;
pub mod operators;
pub mod printer;
pub mod schedule;
pub mod spelling;
pub mod statements;
pub mod syntax;
pub mod textures;
