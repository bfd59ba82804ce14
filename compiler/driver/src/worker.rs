//! Runs work on state that cannot leave its thread, and that needs a deeper stack than callers have.

#[cfg(not(target_family = "wasm"))]
pub use with_thread::Worker;
#[cfg(target_family = "wasm")]
pub use without_thread::Worker;

/// Runs `work` on a stack that is deep enough for any input within the limits.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let (mut work, mut result) = (Some(work), None);
    run_on_deep_stack(&mut || result = work.take().map(|work| work()));
    result.expect("the work has been done")
}

/// Not generic, since starting a thread is much code.
fn run_on_deep_stack(work: &mut (dyn FnMut() + Send)) {
    let on_thread = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().name("slang".into()).stack_size(slang_base::limits::STACK_BYTES);
        let started = thread.spawn_scoped(scope, &mut *work).ok()?;
        started.join().map_err(|panic| std::panic::resume_unwind(panic)).ok()
    });
    // Where there are no threads, the caller's stack will have to do.
    on_thread.unwrap_or_else(work);
}

#[cfg(not(target_family = "wasm"))]
mod with_thread {
    use std::any::Any;
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::sync::mpsc::{SyncSender, sync_channel};

    use slang_base::limits;

    type Answer = Box<dyn Any + Send>;
    type Work<S> = Box<dyn FnOnce(&mut S) + Send>;

    /// The thread ends, and drops the state, once this is dropped.
    pub struct Worker<S> {
        queue: SyncSender<Work<S>>,
        tidy: fn(&mut S),
        /// The child of a `fork` lacks the thread.
        process: u32,
    }

    impl<S: Default + 'static> Worker<S> {
        /// `tidy` follows each piece of work, and nobody waits for it.
        pub fn new(tidy: fn(&mut S)) -> Self {
            let (queue, waiting) = sync_channel::<Work<S>>(1);
            let thread = std::thread::Builder::new().name("slang".into()).stack_size(limits::STACK_BYTES);
            // If it cannot start, the queue closes, which `run` notices.
            _ = thread.spawn(move || {
                let mut state = S::default();
                while let Ok(work) = waiting.recv() {
                    work(&mut state);
                    tidy(&mut state);
                }
            });
            Self { queue, tidy, process: std::process::id() }
        }

        pub fn run<T: Send + 'static>(&mut self, work: impl FnOnce(&mut S) -> T + Send + 'static) -> T {
            *self.run_boxed(Box::new(|state| Box::new(work(state)))).downcast().expect("it is what `work` gave")
        }

        fn run_boxed(&mut self, work: Box<dyn FnOnce(&mut S) -> Answer + Send>) -> Answer {
            if self.process != std::process::id() {
                *self = Self::new(self.tidy);
            }
            let (reply, answer) = sync_channel(1);
            let work = move |state: &mut S| _ = reply.send(catch_unwind(AssertUnwindSafe(|| work(state))));
            if let Err(unsent) = self.queue.send(Box::new(work)) {
                // Without a thread the caller's stack will have to do, and nothing is remembered.
                (unsent.0)(&mut S::default());
            }
            answer.recv().expect("all work is answered").unwrap_or_else(|panic| resume_unwind(panic))
        }
    }
}

#[cfg(target_family = "wasm")]
mod without_thread {
    pub struct Worker<S> {
        state: S,
        tidy: fn(&mut S),
    }

    impl<S: Default> Worker<S> {
        pub fn new(tidy: fn(&mut S)) -> Self {
            Self { state: S::default(), tidy }
        }

        pub fn run<T>(&mut self, work: impl FnOnce(&mut S) -> T) -> T {
            let result = work(&mut self.state);
            (self.tidy)(&mut self.state);
            result
        }
    }
}
