//! Shares the shaders of a build among threads, so that each imported module is checked once.
//!
//! The checker's tables belong to one thread. So the first thread checks every shader that may share a module with
//! another, and hands the second half of each to the rest, which also compile the self-contained shaders whole.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use slang_base::decode_source;
use slang_base::limits::STACK_BYTES;
use slang_base::lists::*;
use slang_compiler::{Compiler, Disk};

use crate::compile::{self, Checked, Outcome};
use crate::config::Config;
use crate::plan::Task;

/// A guess from the file's text, which chooses the thread and nothing else: a wrong one costs only time.
fn may_share_modules(task: &Task) -> bool {
    if task.variant.is_some() || task.pipeline.is_some() || !task.request.links.is_empty() {
        // A macro may change the meaning of every module.
        return task.request.defines.is_empty();
    }
    let text = std::fs::read(&task.path).map(decode_source).unwrap_or_default();
    // A file with no entry points is there to be imported.
    text.contains("import") || text.contains("include") || !text.contains("[shader")
}

/// The checked shaders that wait for a thread, with their places. A channel would add a tenth to this crate's own build.
#[derive(Default)]
struct Handover {
    /// And whether no more will come.
    waiting: Mutex<(Vec<(usize, Checked)>, bool)>,
    changed: Condvar,
}

impl Handover {
    fn lock(&self) -> MutexGuard<'_, (Vec<(usize, Checked)>, bool)> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the shader back if `most` are waiting already.
    fn offer(&self, checked: (usize, Checked), most: usize) -> Option<(usize, Checked)> {
        let (waiting, _) = &mut *self.lock();
        if waiting.len() >= most {
            return Some(checked);
        }
        waiting.push(checked);
        self.changed.notify_one();
        None
    }

    fn take(&self) -> Option<(usize, Checked)> {
        let mut state = self.lock();
        while state.0.is_empty() && !state.1 {
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state.0.pop()
    }
}

/// Lets the other threads end when it is dropped, as it is even by a panic.
struct Offering<'a>(&'a Handover);

impl Drop for Offering<'_> {
    fn drop(&mut self) {
        self.0.lock().1 = true;
        self.0.changed.notify_all();
    }
}

/// The outcome of each task, in order. `keep` sees each as soon as it is ready, so that an interruption loses little.
pub fn compile_all(
    config: &Config,
    tasks: &[&Task],
    jobs: usize,
    keep: &(dyn Fn(&Task, &Outcome) + Sync),
) -> Vec<Outcome> {
    let (mut sharing, mut alone) = (Vec::new(), Vec::new());
    for (index, task) in tasks.iter().enumerate() {
        if may_share_modules(task) { &mut sharing } else { &mut alone }.push(index);
    }
    let outcomes: Vec<Mutex<Outcome>> = tasks.iter().mapped(|_| Mutex::default());
    let finish = |(index, checked): (usize, Checked)| {
        let outcome = checked.finish(config, tasks[index]);
        keep(tasks[index], &outcome);
        *outcomes[index].lock().unwrap_or_else(PoisonError::into_inner) = outcome;
    };

    let threads = jobs.max(1).min(tasks.len());
    let (handover, next_alone) = (Handover::default(), AtomicUsize::new(0));
    let help = |compiler: &mut Compiler| {
        while let Some(&index) = alone.get(next_alone.fetch_add(1, Ordering::Relaxed)) {
            finish((index, compile::check(config, tasks[index], compiler)));
        }
        while let Some(checked) = handover.take() {
            finish(checked);
        }
    };
    let lead = || {
        let offering = Offering(&handover);
        let mut compiler = config.compiler(Disk);
        for &index in &sharing {
            let checked = compile::check(config, tasks[index], &mut compiler);
            if let Some(waiting) = handover.offer((index, checked), threads) {
                finish(waiting);
            }
        }
        drop(offering);
        help(&mut compiler);
    };
    let follow = || help(&mut config.compiler(Disk));
    std::thread::scope(|scope| {
        for index in 0..threads {
            let work: &(dyn Fn() + Sync) = if index == 0 { &lead } else { &follow };
            // The Rust generator follows types as deep as the compiler does.
            let started = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            // The first thread does whatever the others do not.
            assert!(started.is_ok() || index > 0, "the system starts a thread");
        }
    });
    outcomes.into_iter().mapped(|outcome| outcome.into_inner().unwrap_or_else(PoisonError::into_inner))
}
