//! Name resolution, type checking and the standard library. Part of `slang-compiler`, with no stable API.
//!
//! Everything is a lazy query on [`Program`], so that declarations may come in any order and the library costs only
//! what is used of it. Loading a module asks all there is to ask of it. Each generic body is checked once.
//!
//! | Folder | Holds | May touch |
//! | --- | --- | --- |
//! | `db`, `types` | Queries about declarations and types, as methods of [`Program`] | What is remembered |
//! | `names` | Declaring and finding names; a `Loader` for files | The same, and the file system |
//! | `attributes` | The table of attributes, and their arguments | The database |
//! | `body` | A `BodyChecker`, which lasts for one body | Its locals, and the database |
//! | `lints` | Functions that only report | The database, and finished bodies |
//! | `editor` | With that feature: an index of what each name means, and what else an editor asks | The database |
//! | `link.rs` | What `extern`s stand for | The database |

mod attributes;
mod body;
mod db;
#[cfg(feature = "editor")]
pub mod editor;
mod link;
mod lints;
mod names;
mod tree;
mod types;

use slang_base::codes;

pub use attributes::{Attribute, AttributeKind, Number, Setting, UserArgument};
pub use body::address_space;
pub use db::decl::{Builtin, Decl, DeclId, DeclKind, Visibility};
pub use names::ModuleId;

pub use db::{CooperativeKind, EntryPoint, EntryRequest, Field, LibraryType, Options, Program, Witness};
pub use tree::*;
pub use types::{List, Numeric, Operation, Shape, Ty, TyKind, Types};
