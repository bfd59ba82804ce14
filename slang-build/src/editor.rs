//! A build as the language server repeats it: from its record, a shader at a time, and with the editor's own files.

use std::path::{Path, PathBuf};

use slang_compiler::{Compiler, Diagnostic, FileSystem, Options, Request, Target};

use crate::config::Config;
use crate::names::{Scope, pascal_case, snake_case};
use crate::plan::{self, Task};
use crate::{compile, record};

pub use record::EXTENSION as RECORD_EXTENSION;

/// What `Build` or the macro last did. All its paths are absolute.
pub struct RecordedBuild {
    pub root: PathBuf,
    config: Config,
    tasks: Vec<Task>,
}

impl RecordedBuild {
    /// Its folders are searched anew. `None` if the record or one of them cannot be read.
    pub fn load(path: &Path) -> Option<Self> {
        let (root, mut config) = record::load(path)?;
        // GLSL ES comes from a tool that the server lacks.
        config.targets.iter_mut().for_each(|target| *target = target.compiled());
        config.targets.sort();
        config.targets.dedup();
        let tasks = plan::tasks(&mut config, &root).ok().filter(|_| !config.targets.is_empty())?;
        Some(Self { root, config, tasks })
    }

    pub fn options(&self) -> &Options {
        &self.config.options
    }

    /// The one whose bindings and layouts to show.
    pub fn main_target(&self) -> Target {
        if self.config.wgpu.is_some() { Target::Wgsl } else { self.config.targets[0] }
    }

    /// One for each shader, or for each of its variants.
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.tasks.iter().map(|task| &task.request)
    }

    pub fn variant_name(&self, request: usize) -> Option<&str> {
        self.tasks[request].variant.as_ref().map(|variant| variant.name.as_str())
    }

    /// Whether it is a shader only because it lies in a folder, and so is none if another file includes it.
    pub fn is_found(&self, request: usize) -> bool {
        self.tasks[request].is_found
    }

    pub fn compiler(&self, files: impl FileSystem + 'static) -> Compiler {
        self.config.compiler(files)
    }

    /// All that the build would say of one request, for every target and of its Rust.
    pub fn check(&self, request: usize, compiler: &mut Compiler) -> Vec<Diagnostic> {
        let task = &self.tasks[request];
        compile::check(&self.config, task, compiler).finish(&self.config, task).diagnostics
    }
}

/// What a field or parameter is called in Rust, unless that name is taken.
pub fn rust_field_name(name: &str) -> String {
    Scope::default().claim(&snake_case(name))
}

/// The same for a struct, an enum or one of its cases.
pub fn rust_type_name(name: &str) -> String {
    Scope::default().claim(&pascal_case(name))
}
