//! Hears from the system which files have changed.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{EventKind, RecursiveMode, Watcher as _};

use super::ReloadError;

pub enum Change {
    Paths(Vec<PathBuf>),
    /// The system has lost track.
    Anything,
}

pub struct Events {
    notifier: notify::RecommendedWatcher,
    queue: Receiver<notify::Result<notify::Event>>,
}

fn cannot_watch(cause: notify::Error) -> ReloadError {
    ReloadError::Watch(cause.to_string())
}

impl Events {
    pub fn new() -> Result<Self, ReloadError> {
        let (sender, queue) = channel();
        Ok(Self { notifier: notify::recommended_watcher(sender).map_err(cannot_watch)?, queue })
    }

    /// Folders are watched, not files, because an editor may save by replacing the file.
    pub fn watch(&mut self, folder: &Path) -> Result<(), ReloadError> {
        self.notifier.watch(folder, RecursiveMode::NonRecursive).map_err(cannot_watch)
    }

    /// `None` if there is none in time.
    pub fn next(&self, timeout: Duration) -> Option<Change> {
        Some(match self.queue.recv_timeout(timeout).ok()? {
            Ok(event) if matches!(event.kind, EventKind::Access(_)) => Change::Paths(Vec::new()),
            Ok(event) if !event.need_rescan() => Change::Paths(event.paths),
            _ => Change::Anything,
        })
    }
}

/// The paths at which the system would report a change to `path`, whether or not it exists. Each is in a folder that
/// does: for a file below a missing folder it is that folder, and a link has its target's too.
pub fn reported_as(path: &Path) -> Vec<PathBuf> {
    let absolute = std::path::absolute(path).unwrap_or_default();
    let in_real_folder = |path: &Path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    absolute.ancestors().find_map(in_real_folder).into_iter().chain(absolute.canonicalize()).collect()
}
