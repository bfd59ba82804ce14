//! Compiles in full, on a thread of its own and once the typing has paused.
//!
//! That finds what only a target or the glue can, and the errors of the shaders that import an edited file. It also gives
//! the layouts that a hover shows.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, unbounded};
use slang_compiler::reflect::Reflection;
use slang_compiler::{Compiler, Diagnostic, Error, FileSystem, Options, Request, Shader, Target};

use crate::builds::{self, Build, Records};
use crate::files::Files;
use crate::problems::Problem;

const PAUSE: Duration = Duration::from_millis(150);
/// Cargo does not say when it has built, so its folder is looked at this often.
const RECORD_INTERVAL: Duration = Duration::from_secs(2);

pub enum Subject {
    /// One of the requests of a build.
    Built(Arc<Build>, usize),
    /// A file that no build compiles, and whose target is therefore unknown.
    Loose(PathBuf, Box<Options>),
}

impl Subject {
    /// Differs whenever the result may, apart from the contents of files.
    pub fn key(&self) -> String {
        match self {
            Self::Built(build, request) => format!("{} {request} {:?}", build.id, build.shaders[*request]),
            Self::Loose(path, options) => format!("{path:?} {options:?}"),
        }
    }
}

/// All that is left to do. It replaces the order before it.
pub struct Order {
    /// Its reports bear this.
    pub revision: u64,
    pub files: Files,
    pub subjects: Vec<Subject>,
    pub target_folders: BTreeSet<PathBuf>,
    pub records: Records,
}

pub struct Report {
    pub key: String,
    pub revision: u64,
    /// The shader, if it is one only for as long as no other includes it.
    pub if_not_included: Option<PathBuf>,
    /// The files that were read, each with whether it was included.
    pub files: BTreeMap<PathBuf, bool>,
    pub problems: Vec<Problem>,
    pub reflection: Option<Reflection>,
}

pub enum News {
    Report(Box<Report>),
    /// Cargo has built since the order.
    RecordsChanged,
}

/// The thread ends once the sender is dropped.
pub fn start() -> (Sender<Order>, Receiver<News>) {
    let ((order_sender, orders), (news, news_receiver)) = (unbounded(), unbounded());
    crate::deep_thread().spawn(move || work(&orders, &news)).expect("the system starts a thread");
    (order_sender, news_receiver)
}

fn work(orders: &Receiver<Order>, news: &Sender<News>) -> Option<()> {
    let mut order = orders.recv().ok()?;
    loop {
        while let Ok(newer) = orders.recv_timeout(PAUSE) {
            order = newer;
        }
        let mut compilers = BTreeMap::new();
        for subject in order.subjects.iter().take_while(|_| orders.is_empty()) {
            if let Ok(report) = catch_unwind(AssertUnwindSafe(|| compile(subject, &order, &mut compilers))) {
                news.send(News::Report(Box::new(report))).ok()?;
            }
        }
        drop(compilers);
        order = loop {
            match orders.recv_timeout(RECORD_INTERVAL) {
                Ok(next) => break next,
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) if builds::find_records(&order.target_folders) == order.records => {}
                Err(RecvTimeoutError::Timeout) => news.send(News::RecordsChanged).ok()?,
            }
        };
    }
}

/// The shaders of one build share a compiler, and so their checked modules.
fn compile(subject: &Subject, order: &Order, compilers: &mut BTreeMap<String, Compiler>) -> Report {
    let files = &order.files;
    let (path, diagnostics, compiled, variant, is_found): (_, Vec<Diagnostic>, _, _, _) = match subject {
        Subject::Built(build, index) => {
            let recorded = &build.recorded;
            let compiler = compilers.entry(build.id.clone()).or_insert_with(|| recorded.compiler(files.clone()));
            let request: Request = recorded.requests().nth(*index).cloned().unwrap_or_default();
            let diagnostics = recorded.check(*index, compiler);
            let compiled = compiler.compile(request, recorded.main_target());
            (&build.shaders[*index], diagnostics, compiled, recorded.variant_name(*index), recorded.is_found(*index))
        }
        Subject::Loose(path, options) => {
            let mut compiler = Compiler::with_files(Options::clone(options), files.clone());
            let diagnostics = compiler.check(path).unwrap_or_else(|error| error.diagnostics().to_vec());
            (path, diagnostics, compiler.compile(path, Target::SpirV), None, false)
        }
    };
    let mut problems: Vec<_> = diagnostics.iter().map(|it| Problem::of_compilation(it, path, files)).collect();
    if let Some(variant) = variant {
        problems.iter_mut().for_each(|problem| problem.remark(format!("note: in the variant `{variant}`")));
    }
    let inputs = compiled.as_ref().map_or_else(Error::inputs, Shader::inputs);
    let read = inputs.files.iter().map(|file| (files.canonical(&file.path), file.is_included));
    Report {
        key: subject.key(),
        revision: order.revision,
        if_not_included: is_found.then(|| path.clone()),
        files: read.chain([(path.clone(), false)]).collect(),
        problems,
        reflection: compiled.ok().map(|shader| shader.reflection().clone()),
    }
}
