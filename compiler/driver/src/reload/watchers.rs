//! Follows the files of shaders, and compiles those that an edit touches.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::events::{Change, Events, reported_as};
use super::{BuiltShader, ReloadError};
use crate::files::import_name;
use crate::reflect::Reflection;
use crate::{Compiler, Error, Inputs, Options, Shader, Target, compile};

/// Editors save in several steps, so files are read only when they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(30);

/// What came of an edit, for one shader of a [`BuildWatcher`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Reload {
    /// The shader's name. With `slang-build` it is the path of its module, such as `mesh::painted`.
    pub name: String,
    /// The new shader, or why there is none.
    pub result: Result<Shader, ReloadError>,
}

struct Watched {
    name: String,
    built: BuiltShader,
    /// Worked out at the first edit, so that starting to watch costs little.
    built_reflection: Option<Reflection>,
    /// Its place among the watcher's.
    compiler: usize,
    /// Where a change may bear on it.
    paths: BTreeSet<PathBuf>,
    /// Until it is compiled, nothing says where its imports were searched. So any file with one of these names counts.
    import_names: BTreeSet<String>,
    is_touched: bool,
}

impl Watched {
    fn is_touched_by(&self, change: &Change) -> bool {
        let is_own = |path: &PathBuf| self.paths.contains(path) || self.import_names.contains(&import_name(path));
        match change {
            Change::Paths(paths) => paths.iter().any(is_own),
            Change::Anything => true,
        }
    }

    fn admit(&mut self, shader: Shader, target: Target) -> Result<Shader, ReloadError> {
        let built = match &mut self.built_reflection {
            Some(known) => known,
            unknown => unknown.insert(self.built.reflection(target)?),
        };
        self.built.admits(built, shader.reflection()).map(|()| shader)
    }
}

/// Watches any number of shaders, and all that they import or include. Needs the `watch` feature.
///
/// `slang-build` generates a function `watch` that makes one for the whole build.
pub struct BuildWatcher {
    target: Target,
    shaders: Vec<Watched>,
    /// One for each set of options, so that a module is checked once for all the shaders that an edit touches.
    compilers: Vec<Compiler>,
    events: Events,
}

impl BuildWatcher {
    /// Starts watching shaders, each under a name. Any that has been edited since the build is the first news.
    ///
    /// # Errors
    ///
    /// If their files cannot be watched.
    pub fn new(
        target: Target,
        shaders: impl IntoIterator<Item = (impl Into<String>, BuiltShader)>,
    ) -> Result<Self, ReloadError> {
        let mut watcher = Self { target, shaders: Vec::new(), compilers: Vec::new(), events: Events::new()? };
        for (name, built) in shaders {
            watcher.add(name.into(), built)?;
        }
        Ok(watcher)
    }

    fn add(&mut self, name: String, built: BuiltShader) -> Result<(), ReloadError> {
        let known = self.compilers.iter().position(|compiler| *compiler.options() == built.options);
        let compiler = known.unwrap_or_else(|| {
            self.compilers.push(Compiler::new(built.options.clone()));
            self.compilers.len() - 1
        });
        let files: Vec<PathBuf> = built.sources.iter().map(|(path, _)| path.clone()).collect();
        for folder in built.options.include_dirs.iter().filter_map(|folder| folder.canonicalize().ok()) {
            self.events.watch(&folder)?;
        }
        self.shaders.push(Watched {
            name,
            built_reflection: None,
            compiler,
            paths: BTreeSet::new(),
            import_names: files.iter().skip(1).map(|file| import_name(file)).collect(),
            is_touched: built.is_outdated(),
            built,
        });
        self.follow(self.shaders.len() - 1, files.iter())
    }

    /// Returns at once, with nothing unless a file has changed.
    pub fn poll(&mut self) -> Vec<Reload> {
        self.wait(Duration::ZERO)
    }

    /// Waits up to `timeout` for a change, and gives what came of it for each shader that it touches.
    pub fn wait(&mut self, timeout: Duration) -> Vec<Reload> {
        let start = Instant::now();
        while !self.shaders.iter().any(|shader| shader.is_touched) {
            if self.take_event(timeout.saturating_sub(start.elapsed())).is_none() {
                return Vec::new();
            }
        }
        let mut last_change = Instant::now();
        while let Some(matters) = self.take_event(QUIET.saturating_sub(last_change.elapsed())) {
            if matters {
                last_change = Instant::now();
            }
        }
        let touched: Vec<_> = (0..self.shaders.len()).filter(|&index| self.shaders[index].is_touched).collect();
        let reload = |index: usize| Reload { name: self.shaders[index].name.clone(), result: self.reload(index) };
        touched.into_iter().map(reload).collect()
    }

    /// Whether the next event touches any shader. `None` if there is none in time.
    fn take_event(&mut self, timeout: Duration) -> Option<bool> {
        let change = self.events.next(timeout)?;
        let mut matters = false;
        for shader in self.shaders.iter_mut().filter(|shader| shader.is_touched_by(&change)) {
            shader.is_touched = true;
            matters = true;
        }
        Some(matters)
    }

    fn reload(&mut self, index: usize) -> Result<Shader, ReloadError> {
        let watched = &mut self.shaders[index];
        watched.is_touched = false;
        watched.import_names.clear();
        let compiled = self.compilers[watched.compiler].compile(watched.built.request.clone(), self.target);
        self.follow_inputs(index, compiled.as_ref().map_or_else(Error::inputs, Shader::inputs))?;
        self.shaders[index].admit(compiled.map_err(ReloadError::Compile)?, self.target)
    }

    fn follow_inputs(&mut self, index: usize, inputs: &Inputs) -> Result<(), ReloadError> {
        self.follow(index, inputs.files.iter().map(|file| &file.path).chain(&inputs.missing))
    }

    fn follow<'p>(&mut self, index: usize, files: impl Iterator<Item = &'p PathBuf>) -> Result<(), ReloadError> {
        let paths: BTreeSet<PathBuf> = files.flat_map(|file| reported_as(file)).collect();
        // Each is watched again, since a folder that has been replaced is no longer watched.
        for folder in paths.iter().filter_map(|path| path.parent()).collect::<BTreeSet<&Path>>() {
            self.events.watch(folder)?;
        }
        self.shaders[index].paths = paths;
        Ok(())
    }
}

/// Watches one shader, and all that it imports or includes. Needs the `watch` feature.
pub struct Watcher(BuildWatcher);

impl Watcher {
    /// Starts watching. The shader's interface as it is now is the one that later versions must keep.
    ///
    /// # Errors
    ///
    /// If the shader has errors, or its files cannot be watched.
    pub fn new(path: impl AsRef<Path>, target: Target, options: Options) -> Result<Self, ReloadError> {
        let shader = compile(&path, target, &options).map_err(ReloadError::Compile)?;
        let Self(mut watcher) = Self::of(BuiltShader::new(path, options), target)?;
        watcher.shaders[0].built_reflection = Some(shader.reflection().clone());
        watcher.follow_inputs(0, shader.inputs())?;
        Ok(Self(watcher))
    }

    /// Starts watching a shader that the program was built with.
    ///
    /// # Errors
    ///
    /// If its files cannot be watched.
    pub fn of(built: BuiltShader, target: Target) -> Result<Self, ReloadError> {
        BuildWatcher::new(target, [("", built)]).map(Self)
    }

    /// Returns at once unless a file has changed, and then gives the new shader or why there is none.
    pub fn poll(&mut self) -> Option<Result<Shader, ReloadError>> {
        self.wait(Duration::ZERO)
    }

    /// As [`Self::poll`], but waits up to `timeout` for a change.
    pub fn wait(&mut self, timeout: Duration) -> Option<Result<Shader, ReloadError>> {
        self.0.wait(timeout).pop().map(|reload| reload.result)
    }
}
