//! Hot reload: compiles a shader again when its files change, and hands it over only if the host still fits it.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{EventKind, RecursiveMode, Watcher as _};

use crate::reflection::interface::USE;
use crate::{Error, Options, Shader, Target, compile};

/// Editors save in several steps, so files are read only when they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(30);

/// Why there is no new code. The old code stays in use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ReloadError {
    /// The shader has errors.
    Compile(Error),
    /// The bindings, layouts or entry points have changed, so the program must be built again. Each line is a fact
    /// that no longer holds, after a `-`, or a new one, after a `+`.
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

/// Watches a shader and all that it imports or includes. Needs the `watch` feature.
pub struct Watcher {
    path: PathBuf,
    target: Target,
    options: Options,
    interface: String,
    notifier: notify::RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    files: BTreeSet<PathBuf>,
    /// After an error any file may be the cure, even one that was never read.
    is_broken: bool,
}

impl Watcher {
    /// Starts watching. The shader's interface as it is now is the one that later versions must keep.
    ///
    /// # Errors
    ///
    /// If the shader has errors, or its files cannot be watched.
    pub fn new(path: impl AsRef<Path>, target: Target, options: Options) -> Result<Self, ReloadError> {
        Self::resume(path, target, options, None)
    }

    /// For generated code, which knows the interface that it was built for.
    #[doc(hidden)]
    pub fn resume(
        path: impl AsRef<Path>,
        target: Target,
        options: Options,
        interface: Option<&str>,
    ) -> Result<Self, ReloadError> {
        let compiled = compile(&path, target, &options);
        let interface = match (interface, &compiled) {
            (Some(known), _) => known.to_owned(),
            (None, Ok(shader)) => shader.reflection.interface(),
            (None, Err(error)) => return Err(ReloadError::Compile(error.clone())),
        };
        let (sender, events) = channel();
        let notifier = notify::recommended_watcher(sender).map_err(|cause| ReloadError::Watch(cause.to_string()))?;
        let mut watcher = Self {
            path: path.as_ref().into(),
            target,
            options,
            interface,
            notifier,
            events,
            files: BTreeSet::new(),
            is_broken: false,
        };
        watcher.follow(&compiled)?;
        Ok(watcher)
    }

    /// Returns at once unless a file has changed, and then gives the new shader or why there is none.
    pub fn poll(&mut self) -> Option<Result<Shader, ReloadError>> {
        self.wait(Duration::ZERO)
    }

    /// As [`Self::poll`], but waits up to `timeout` for a change.
    pub fn wait(&mut self, timeout: Duration) -> Option<Result<Shader, ReloadError>> {
        let start = Instant::now();
        while !self.next_event_matters(timeout.saturating_sub(start.elapsed()))? {}
        let mut last_change = Instant::now();
        while let Some(matters) = self.next_event_matters(QUIET.saturating_sub(last_change.elapsed())) {
            if matters {
                last_change = Instant::now();
            }
        }
        let compiled = compile(&self.path, self.target, &self.options);
        Some(self.follow(&compiled).and_then(|()| self.admit(compiled.map_err(ReloadError::Compile)?)))
    }

    /// `None` if there is no event in time.
    fn next_event_matters(&self, timeout: Duration) -> Option<bool> {
        let Ok(event) = self.events.recv_timeout(timeout).ok()? else { return Some(true) };
        let is_source = |path: &PathBuf| {
            self.files.contains(path)
                || (self.is_broken && path.extension().is_some_and(|it| it == "slang" || it == "h"))
        };
        Some(!matches!(event.kind, EventKind::Access(_)) && (event.need_rescan() || event.paths.iter().any(is_source)))
    }

    /// Watches folders, not files, because an editor may save by replacing the file.
    fn follow(&mut self, compiled: &Result<Shader, Error>) -> Result<(), ReloadError> {
        self.is_broken = compiled.is_err();
        let mut read = vec![self.path.clone()];
        match compiled {
            Ok(shader) => read.extend_from_slice(shader.files()),
            Err(error) => {
                read.extend(error.diagnostics().iter().filter_map(|diagnostic| Some(diagnostic.location()?.0.into())))
            }
        }
        for file in read.iter().filter_map(|file| file.canonicalize().ok()) {
            if let (Some(folder), false) = (file.parent(), self.files.contains(&file)) {
                self.notifier
                    .watch(folder, RecursiveMode::NonRecursive)
                    .map_err(|cause| ReloadError::Watch(cause.to_string()))?;
                self.files.insert(file);
            }
        }
        Ok(())
    }

    fn admit(&self, shader: Shader) -> Result<Shader, ReloadError> {
        let interface = shader.reflection.interface();
        let [old, new] = [&self.interface, &interface].map(|facts| facts.lines().collect::<BTreeSet<_>>());
        let removed = old.difference(&new).filter(|fact| !fact.starts_with(USE)).map(|fact| format!("- {fact}"));
        let changes: Vec<_> =
            removed.chain(new.difference(&old).map(|fact| format!("+ {}", fact.trim_start_matches(USE)))).collect();
        if changes.is_empty() { Ok(shader) } else { Err(ReloadError::InterfaceChanged(changes)) }
    }
}
