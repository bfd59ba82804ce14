//! The compiler as a program keeps it: it remembers the modules that it has checked.

use std::cell::Cell;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use slang_base::decode_source;
use slang_base::lists::*;

use crate::files::Overlay;
use crate::session::{Loaded, Session};
use crate::worker::{Worker, on_deep_stack};
use crate::{Diagnostic, Disk, Error, FileSystem, Inputs, Options, Prepared, Request, Shader, Target};

/// How many sets of macros keep their checked modules. Each holds a whole program.
const REMEMBERED_SESSIONS: usize = 8;
/// Each request leaves its instances and constants in the session, so one that has served this many is dropped.
const REQUESTS_IN_A_SESSION: u32 = 1000;

/// Compiles any number of shaders with the same options, and checks a module once however many of them import it.
///
/// It never answers from a stale module: when a file that a shader needs has changed, it starts afresh. The work is
/// done on a thread of its own, so the caller's stack may be small; on WebAssembly it is done in place.
///
/// ```
/// use slang_compiler::{Compiler, NoFiles, Options, Target};
///
/// let mut compiler = Compiler::with_files(Options::default(), NoFiles);
/// compiler.add_source("red.slang", r#"[shader("fragment")] float4 red() : SV_Target { return { 1, 0, 0, 1 }; }"#);
/// let shader = compiler.compile("red.slang", Target::Wgsl)?;
/// assert_eq!(shader.reflection().entry_points[0].name, "red");
/// # Ok::<(), slang_compiler::Error>(())
/// ```
pub struct Compiler {
    options: Arc<Options>,
    files: Arc<Overlay>,
    /// Each with how many requests it has served. The most recently used comes last.
    sessions: Worker<Vec<(Session, u32)>>,
}

impl Compiler {
    /// A compiler that reads the disk.
    pub fn new(options: Options) -> Self {
        Self::with_files(options, Disk)
    }

    /// A compiler that reads `files`, and never the disk.
    pub fn with_files(options: Options, files: impl FileSystem + 'static) -> Self {
        Self { options: Arc::new(options), files: Overlay::new(files), sessions: Worker::new(|_| {}) }
    }

    /// The options of every compilation.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Has `text` stand for the file at `path`, which need not exist. Imports and includes find it there.
    pub fn add_source(&mut self, path: impl AsRef<Path>, text: impl Into<Arc<str>>) {
        self.files.insert(path.as_ref(), text.into());
    }

    /// Undoes [`Self::add_source`].
    pub fn remove_source(&mut self, path: impl AsRef<Path>) {
        self.files.remove(path.as_ref());
    }

    /// Compiles a path or a [`Request`].
    ///
    /// # Errors
    ///
    /// Every independent error in the file and its imports. A fault of the compiler's is an error too, never a panic.
    pub fn compile(&mut self, request: impl Into<Request>, target: Target) -> Result<Shader, Error> {
        self.with_loaded(request.into(), move |session, request, loaded| {
            Ok(session.prepare(request, loaded, &[target])?.generate_whole()?.remove(0))
        })
    }

    /// Does the part of a compilation that needs the checked modules, for several targets at once.
    ///
    /// Only the reflection of the first lists the `static const`s, and the enums that nothing uses.
    ///
    /// # Errors
    ///
    /// As [`Self::compile`], without those that only generating the code shows.
    pub fn prepare(&mut self, request: impl Into<Request>, targets: &[Target]) -> Result<Prepared, Error> {
        let targets = targets.to_vec();
        self.with_loaded(request.into(), move |session, request, loaded| session.prepare(request, loaded, &targets))
    }

    /// Whether a file starts with `implementing`, and so is no module but a part that only `__include` can read.
    pub fn is_module_part(&self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        // Most files lack the word, and need not be parsed twice.
        let has_word = self.files.read(path).is_ok_and(|bytes| decode_source(bytes).contains("implementing"));
        let (options, files) = (self.options.clone(), self.files.clone());
        has_word && on_deep_stack(|| Session::new(options, files).is_module_part(path))
    }

    /// Checks a path or a [`Request`] for no target in particular, and gives the warnings.
    ///
    /// # Errors
    ///
    /// As [`Self::compile`], without those that only linking or a target shows.
    pub fn check(&mut self, request: impl Into<Request>) -> Result<Vec<Diagnostic>, Error> {
        self.with_loaded(request.into(), |session, request, Loaded { unit, inputs, .. }| {
            if let Some(unit) = unit {
                session.check_entry_points(&unit, &request.entry_points);
            }
            let diagnostics = session.take_diagnostics();
            if diagnostics.iter().any(Diagnostic::is_error) {
                return Err(Error::with_inputs(diagnostics, inputs));
            }
            Ok(diagnostics)
        })
    }

    fn with_loaded<T: Send + 'static>(
        &mut self,
        mut request: Request,
        work: impl FnOnce(&mut Session, &Request, Loaded) -> T + Send + 'static,
    ) -> T {
        if request.entry_points.is_empty() {
            request = self.options.entry_points.iter().fold(request, |request, name| request.entry_point(name, None));
        }
        let options = match request.defines.is_empty() {
            true => self.options.clone(),
            false => Arc::new(self.options.with_defines(&request.defines)),
        };
        let files = self.files.clone();
        self.sessions.run(move |sessions| {
            let known = sessions.iter_mut().position(|(session, _)| session.adopt(&options));
            let reused = known.map(|index| sessions.remove(index)).and_then(|(mut session, served)| {
                let loaded = session.load_request(&request);
                let is_current = if loaded.is_fresh { Inputs::are_still_missing } else { Inputs::are_current };
                is_current(&loaded.inputs, &*files).then_some((session, served, loaded))
            });
            let (mut session, served, loaded) = reused.unwrap_or_else(|| {
                let mut session = Session::new(options, files);
                let loaded = session.load_request(&request);
                (session, 0, loaded)
            });
            let result = work(&mut session, &request, loaded);
            if sessions.len() == REMEMBERED_SESSIONS {
                sessions.remove(0);
            }
            if served < REQUESTS_IN_A_SESSION {
                sessions.push((session, served + 1));
            }
            result
        })
    }
}

impl fmt::Debug for Compiler {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Compiler").field("options", &self.options).finish_non_exhaustive()
    }
}

/// Compiles one file. A [`Compiler`] is quicker for several that import the same modules, and can do more.
///
/// Each call reads and checks its files anew. Until the calling thread ends, the thread that did the work waits for its
/// next call, with as much of the standard library as it has parsed.
///
/// # Errors
///
/// As [`Compiler::compile`].
pub fn compile(path: impl AsRef<Path>, target: Target, options: &Options) -> Result<Shader, Error> {
    thread_local!(static IDLE: Cell<Option<Compiler>> = const { Cell::new(None) });
    let options = Arc::new(options.clone());
    let mut compiler = match IDLE.try_with(Cell::take) {
        Ok(Some(idle)) => Compiler { options, ..idle },
        _ => {
            let sessions = Worker::new(|sessions: &mut Vec<(Session, u32)>| {
                sessions.retain_mut(|(session, _)| session.unload_modules());
            });
            Compiler { options, files: Overlay::new(Disk), sessions }
        }
    };
    let shader = compiler.compile(path, target);
    _ = IDLE.try_with(|idle| idle.set(Some(compiler)));
    shader
}
