//! Name resolution, type checking and the standard library. Part of `slang-compiler`, with no stable API.
//!
//! Everything is a lazy query on [`Program`], so that declarations may come in any order and the library costs only
//! what is used of it. Loading a module asks all there is to ask of it. Each generic body is checked once.

mod attributes;
mod check;
mod decl;
mod names;
mod program;
mod rules;
mod tree;
mod types;
mod validate;

use slang_base::codes;

pub use attributes::{Attribute, AttributeKind, Number, Setting, UserArgument};
pub use check::address_space;
pub use decl::{Builtin, Decl, DeclId, DeclKind, Visibility};
pub use names::ModuleId;
pub use program::{Options, Program};
pub use rules::{Field, Witness};
pub use tree::*;
pub use types::{List, Numeric, Operation, Shape, Ty, TyKind, Types};
pub use validate::{EntryPoint, EntryRequest};
