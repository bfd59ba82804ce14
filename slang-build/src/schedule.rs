//! Shares the shaders of a build among threads, so that each imported module is checked once.
//!
//! The checker's tables belong to one thread. So the first thread checks every shader that may share a module with
//! another, and hands the second half of each to the rest, which also compile the self-contained shaders whole.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{TrySendError, sync_channel};
use std::sync::{Mutex, PoisonError};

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

/// The outcome of each task, in order. `keep` sees each as soon as it is ready, so that an interruption loses little.
pub fn compile_all(
    config: &Config,
    tasks: &[&Task],
    jobs: usize,
    keep: &(dyn Fn(&Task, &Outcome) + Sync),
) -> Vec<Outcome> {
    let (sharing, alone): (Vec<_>, Vec<_>) = (0..tasks.len()).partition(|&index| may_share_modules(tasks[index]));
    let outcomes: Vec<Mutex<Outcome>> = tasks.iter().mapped(|_| Mutex::default());
    let finish = |(index, checked): (usize, Checked)| {
        let outcome = checked.finish(config, tasks[index]);
        keep(tasks[index], &outcome);
        *outcomes[index].lock().unwrap_or_else(PoisonError::into_inner) = outcome;
    };

    let threads = jobs.max(1).min(tasks.len());
    let (sender, receiver) = sync_channel(threads);
    let (receiver, next_alone) = (Mutex::new(receiver), AtomicUsize::new(0));
    let help = |compiler: &mut Compiler| {
        while let Some(&index) = alone.get(next_alone.fetch_add(1, Ordering::Relaxed)) {
            finish((index, compile::check(config, tasks[index], compiler)));
        }
        while let Some(checked) = receiver.lock().ok().and_then(|receiver| receiver.recv().ok()) {
            finish(checked);
        }
    };
    let lead = || {
        let mut compiler = config.compiler(Disk);
        for &index in &sharing {
            let checked = compile::check(config, tasks[index], &mut compiler);
            if let Err(TrySendError::Full(waiting)) = sender.try_send((index, checked)) {
                finish(waiting);
            }
        }
        drop(sender);
        help(&mut compiler);
    };
    std::thread::scope(|scope| {
        // The Rust generator follows types as deep as the compiler does.
        let thread = || std::thread::Builder::new().stack_size(STACK_BYTES);
        if threads > 0 {
            thread().spawn_scoped(scope, lead).expect("the system starts a thread");
        }
        for _ in 1..threads {
            // The first thread does whatever these do not.
            _ = thread().spawn_scoped(scope, || help(&mut config.compiler(Disk)));
        }
    });
    outcomes.into_iter().mapped(|outcome| outcome.into_inner().unwrap_or_else(PoisonError::into_inner))
}
