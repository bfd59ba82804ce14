//! A shader as the running program knows it.

use std::io;
use std::path::{Path, PathBuf};

use slang_base::Map;
use slang_syntax::tidy_path;

use super::{ReloadError, fit};
use crate::reflect::{Reflection, Slot};
use crate::{Compiler, Disk, FileSystem, Options, Request, Stage, Target};

/// What a program was built from. `slang-build` generates one for each shader, as its function `built`.
///
/// It holds the sources themselves, so new code is compared with the very reflection that the program was made for.
#[derive(Clone, Debug)]
pub struct BuiltShader {
    pub(super) request: Request,
    pub(super) options: Options,
    pub(super) sources: Vec<(PathBuf, &'static [u8])>,
    pub(super) host: Host,
}

/// What the program has beyond what the shader's reflection shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Host {
    pub layouts: Vec<(Target, Slot, BindingUse)>,
    /// What an entry point with a layout of its own may use.
    pub shown: Vec<(String, Target, Slot, BindingUse)>,
    pub has_constants: bool,
    pub has_layout_for_each_entry_point: bool,
}

/// What a host's layout allows of one binding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BindingUse {
    /// Those that it is visible to.
    pub stages: Vec<Stage>,
    /// It is a texture that a sampler may filter.
    pub is_sampled: bool,
    /// It is a depth texture, or a sampler for comparisons.
    pub is_compared: bool,
}

impl BuiltShader {
    /// A shader whose sources are yet to be added.
    pub fn new(request: impl Into<Request>, options: Options) -> Self {
        Self { request: request.into(), options, sources: Vec::new(), host: Host::default() }
    }

    /// Adds a file that the shader read, as it was then.
    #[must_use]
    pub fn source(mut self, path: impl AsRef<Path>, contents: &'static [u8]) -> Self {
        self.sources.push((path.as_ref().into(), contents));
        self
    }

    /// Says that the program's layout allows more of a binding than this shader made use of, since others share it.
    #[must_use]
    pub fn allow(mut self, target: Target, slot: Slot, allowed: BindingUse) -> Self {
        self.host.layouts.push((target, slot, allowed));
        self
    }

    /// Says that the program has the values of the shader's `static const`s and enums, which may then not change.
    #[must_use]
    pub fn with_constants(mut self) -> Self {
        self.host.has_constants = true;
        self
    }

    /// Says that the program makes pipelines whose layouts hold only what their entry points use. Each entry point
    /// may then use only what it did, and what [`Self::allow_in`] adds.
    #[must_use]
    pub fn with_layout_for_each_entry_point(mut self) -> Self {
        self.host.has_layout_for_each_entry_point = true;
        self
    }

    /// Says that every layout which an entry point has shows it this binding, for sampling and for comparing or not.
    #[must_use]
    pub fn allow_in(
        mut self,
        entry_point: &str,
        target: Target,
        slot: Slot,
        is_sampled: bool,
        is_compared: bool,
    ) -> Self {
        self.host.shown.push((
            entry_point.into(),
            target,
            slot,
            BindingUse { stages: Vec::new(), is_sampled, is_compared },
        ));
        self
    }

    /// Those that new code must be compiled with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What new code must be compiled from.
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// Compiles the sources as they were.
    ///
    /// # Errors
    ///
    /// If they do not compile for this target, or some are missing.
    pub fn reflection(&self, target: Target) -> Result<Reflection, ReloadError> {
        let mut compiler = Compiler::with_files(self.options.clone(), Snapshot::of(&self.sources));
        let shader = compiler.compile(self.request.clone(), target).map_err(ReloadError::Compile)?;
        Ok(shader.reflection().clone())
    }

    /// Whether a program that was made for `built` can take code with the reflection `new`. The watchers ask this;
    /// so may a program that learns of edits in another way.
    ///
    /// # Errors
    ///
    /// [`ReloadError::InterfaceChanged`], with each reason that it cannot.
    pub fn admits(&self, built: &Reflection, new: &Reflection) -> Result<(), ReloadError> {
        let reasons = fit::misfits(built, new, &self.host);
        if reasons.is_empty() { Ok(()) } else { Err(ReloadError::InterfaceChanged(reasons)) }
    }

    /// Whether a file has been edited since the build.
    pub(super) fn is_outdated(&self) -> bool {
        self.sources.iter().any(|(path, contents)| Disk.read(path).ok().as_deref() != Some(contents))
    }
}

/// The files as they were. The disk is asked only which paths lead to the same file.
struct Snapshot(Map<PathBuf, &'static [u8]>);

impl Snapshot {
    fn of(sources: &[(PathBuf, &'static [u8])]) -> Self {
        let mut files = Map::default();
        for (path, contents) in sources {
            files.insert(tidy_path(path), *contents);
            files.insert(Disk.canonical(path), *contents);
        }
        Self(files)
    }
}

impl FileSystem for Snapshot {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let contents = self.0.get(&tidy_path(path)).or_else(|| self.0.get(&Disk.canonical(path)));
        contents.map(|contents| contents.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        Disk.canonical(path)
    }
}
