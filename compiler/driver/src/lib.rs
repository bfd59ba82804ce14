//! A compiler for the [Slang](https://shader-slang.org) shading language, for engines, tools and hot reload.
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
//!
//! | To | See |
//! | --- | --- |
//! | Compile many shaders, or sources that are not on the disk | [`Compiler`], [`FileSystem`] |
//! | Link modules, and give constants and type arguments | [`Request`] |
//! | Show errors and warnings | [`Diagnostic`] |
//! | Make layouts and pipelines | [`reflect`] |
//! | Compile again after each edit | `Watcher` and `BuildWatcher`, with the feature `watch` |

#![warn(missing_docs)]
#![cfg_attr(not(feature = "reflection-json"), allow(dead_code, reason = "only the JSON tells all of a binding"))]

mod back;
mod binding;
mod compiler;
mod diagnostic;
mod files;
mod front;
mod history;
mod json;
mod options;
mod prepared;
pub mod reflect;
#[allow(missing_docs, reason = "public only through `internal`")]
#[cfg_attr(not(feature = "unstable"), allow(dead_code, reason = "some is only for `internal`"))]
mod reflection;
#[cfg(feature = "watch")]
mod reload;
mod request;
#[allow(missing_docs, reason = "public only through `internal`")]
#[cfg_attr(not(feature = "unstable"), allow(dead_code, reason = "some is only for `internal`"))]
mod session;
mod shader;
mod target;
mod worker;

use slang_base::codes;

pub use compiler::{Compiler, compile};
pub use diagnostic::{Diagnostic, Error, Fix, Note, Position, SourceRange};
pub use files::{Disk, FileSystem, Inputs, NoFiles, SourceFile};
pub use options::{Advanced, BufferLayout, MatrixLayout, Options, RegisterClass, RegisterShift, WgslDialect};
pub use prepared::Prepared;
#[cfg(feature = "watch")]
pub use reload::{BindingUse, BuildWatcher, BuiltShader, Reload, ReloadError, Watcher};
pub use request::{Conformance, Constant, EntryRequest, Request};
pub use shader::{Blame, Code, Shader};
pub use slang_base::{Severity, Stage};
pub use slang_codegen::DebugLevel;
pub use slang_syntax::ast::LanguageVersion;
pub use slang_syntax::tidy_path;
pub use target::Target;

/// What `slangc-rs`, `slangd-rs` and the tests need beyond the public API. It may change in any release.
#[cfg(feature = "unstable")]
pub mod internal {
    pub use slang_base as base;
    pub use slang_codegen::{renamed_entry_point, usage};
    pub use slang_ir as ir;

    pub use crate::diagnostic::resolve_all;
    pub use crate::front::checking_options;
    pub use crate::reflection::{EntryReflection, Reflection};
    pub use crate::session::{Job, Loaded, Output, Session, Unit};
    pub use crate::{EntryRequest, LanguageVersion};
}
