//! Hot reload: compiles shaders again when their files change, and hands them over only if the host still fits them.

mod built;
mod events;
mod fit;
mod watchers;

use std::fmt;

pub use built::{BindingUse, BuiltShader};
pub use watchers::{BuildWatcher, Reload, Watcher};

use crate::Error;

/// Why there is no new code. The old code stays in use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ReloadError {
    /// The shader has errors.
    Compile(Error),
    /// The running program cannot take the new code, and must be built again. Each line is one reason.
    InterfaceChanged(Vec<String>),
    /// The files cannot be watched.
    Watch(String),
}

impl fmt::Display for ReloadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Compile(error) => error.fmt(formatter),
            Self::InterfaceChanged(changes) => {
                write!(formatter, "the shader's interface has changed:\n{}", changes.join("\n"))
            }
            Self::Watch(cause) => write!(formatter, "cannot watch the shader: {cause}"),
        }
    }
}

impl std::error::Error for ReloadError {}
