//! A compiler for the [Slang](https://shader-slang.org) shading language, for tools and hot reload.
//!
//! To compile shaders along with a crate, use `slang-build` or `slang-macros`, which also generate Rust types.
//!
//! ```no_run
//! use slang_compiler::{Options, Target, compile};
//!
//! let shader = compile("shaders/blur.slang", Target::Wgsl, &Options::default())?;
//! println!("{}", shader.code().as_text().unwrap_or_default());
//! # Ok::<(), slang_compiler::Error>(())
//! ```

#![warn(missing_docs)]

#[allow(missing_docs, reason = "public only through `internal`")]
mod back;
mod binding;
mod diagnostic;
mod front;
mod options;
#[allow(missing_docs, reason = "public only through `internal`")]
mod reflection;
#[allow(missing_docs, reason = "public only through `internal`")]
mod session;
mod shader;
#[cfg(feature = "watch")]
mod watch;

use slang_base::codes;

pub use diagnostic::{Diagnostic, Error};
pub use options::{BufferLayout, MatrixLayout, Options, Target, WgslDialect};
pub use shader::{Code, Shader, compile};
#[cfg(feature = "watch")]
pub use watch::{ReloadError, Watcher};

/// What `slangc-rs` and `slang-build` need beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use slang_base as base;
    pub use slang_codegen::{DebugLevel, disassemble, renamed_entry_point, usage};
    pub use slang_ir as ir;
    pub use slang_syntax::ast::LanguageVersion;
    pub use slang_syntax::tidy_path;

    pub use crate::back::{BackEnd, Lowered};
    pub use crate::options::{Advanced, RegisterShift};
    pub use crate::reflection::{EntryReflection, Reflection};
    pub use crate::session::{EntryRequest, Job, LINKED_SOURCE, Output, Session, Unit};
}
