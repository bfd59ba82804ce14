//! Compiles one shader in two halves: what needs the checker's tables, and the rest, which any thread can do.

use std::path::PathBuf;

use slang_compiler::internal::{BackEnd, Job, LINKED_SOURCE, Lowered, Session, Unit};
use slang_compiler::{Diagnostic, Target as Compiled};

use crate::cache::{Product, hash};
use crate::config::{Config, Target};
use crate::items::Item;
use crate::plan::Task;
use crate::rust::{self, Artifact};
use crate::tools;

#[derive(Default)]
pub struct Outcome {
    /// After a failure it has only the warnings and the files.
    pub product: Product,
    pub errors: Vec<Diagnostic>,
    /// A shader can fail with no errors of its own, since those of an imported module are reported once.
    pub has_failed: bool,
}

/// A shader that the checker is done with.
pub struct Checked<'a> {
    outcome: Outcome,
    /// One for each target; none after an error.
    lowered: Vec<Lowered>,
    back_end: BackEnd<'a>,
}

impl Outcome {
    fn report(&mut self, diagnostics: Vec<Diagnostic>) {
        let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.into_iter().partition(Diagnostic::is_error);
        self.product.warnings.extend(warnings.iter().map(Diagnostic::to_string));
        self.errors.extend(errors);
    }
}

pub fn check<'a>(config: &Config, task: &Task, session: &mut Session<'a>) -> Checked<'a> {
    let known_files = session.sources().files().len();
    let unit = session.load_with(&task.path, task.variant.as_ref().map_or("", |variant| &variant.exports));
    let lowered = unit.as_ref().and_then(|unit| lower(config, task, session, unit));
    let mut outcome = Outcome::default();
    outcome.report(session.take_diagnostics());

    let files = unit.as_ref().map(|unit| session.file_ids(unit));
    let (sources, product) = (session.sources(), &mut outcome.product);
    for file in files.unwrap_or_else(|| sources.files().skip(known_files).collect()) {
        let path = PathBuf::from(sources.name(file));
        if sources.is_included(file) {
            product.included.push(path.clone());
        }
        if !sources.name(file).starts_with(LINKED_SOURCE) {
            product.files.push((path, hash(sources.text(file).as_bytes())));
        }
    }
    product.absent = session.shadowing_paths(product.files.iter().map(|(path, _)| path.as_path()));
    let lowered = lowered.filter(|_| outcome.errors.is_empty()).unwrap_or_default();
    Checked { outcome, lowered, back_end: session.back_end() }
}

/// The first failure ends it, as the other targets would mostly say the same.
fn lower(config: &Config, task: &Task, session: &mut Session, unit: &Unit) -> Option<Vec<Lowered>> {
    let type_arguments = task.variant.as_ref().map_or(&[][..], |variant| &variant.type_arguments);
    let job = |(index, target): (usize, &Target)| Job {
        type_arguments,
        reflect: true,
        named_constants: index == 0,
        ..Job::new(target.compiled())
    };
    config.targets.iter().enumerate().map(|target| session.lower(unit, &job(target))).collect()
}

impl Checked<'_> {
    /// Generates the code and the Rust.
    pub fn finish(self, config: &Config, task: &Task) -> Outcome {
        let Self { mut outcome, lowered, back_end } = self;
        let (generated, diagnostics) =
            back_end.run(&task.path.to_string_lossy(), |back_end| generate(config, task, lowered, back_end));
        outcome.report(diagnostics);
        match generated.filter(|_| outcome.errors.is_empty()) {
            Some(generated) => (outcome.product.items, outcome.product.cpp) = generated,
            None => outcome.has_failed = true,
        }
        outcome
    }
}

/// The items, and any C++ that they need.
fn generate(
    config: &Config,
    task: &Task,
    lowered: Vec<Lowered>,
    back_end: &mut BackEnd,
) -> Option<(Vec<Item>, Vec<String>)> {
    let artifacts = config.targets.iter().zip(lowered).map(|(&target, it)| artifact(config, target, it, back_end));
    let artifacts = artifacts.collect::<Option<Vec<_>>>().filter(|artifacts| !artifacts.is_empty())?;
    let cpp = artifacts.iter().filter(|it| it.target == Target::Cpu).flat_map(|it| it.texts.clone()).collect();
    Some((rust::generate(config, task, artifacts, &back_end.sources, &mut back_end.diagnostics), cpp))
}

fn artifact(config: &Config, target: Target, lowered: Lowered, back_end: &mut BackEnd) -> Option<Artifact> {
    let (module, mut reflection) = (lowered.module, lowered.reflection?);
    let has_exports = target.compiled() == Compiled::Cpp && !module.exports.is_empty();
    let codes = if matches!(target.compiled(), Compiled::Hlsl | Compiled::Glsl) {
        let alone = |index| back_end.generate(module.clone(), None, Some(index));
        (0..module.entry_points.len()).map(alone).collect::<Option<_>>()?
    } else if has_exports || !module.entry_points.is_empty() {
        vec![back_end.generate(module, Some(&mut reflection), None)?]
    } else {
        Vec::new()
    };
    let mut artifact = Artifact::new(target, reflection, &codes);
    tools::finish(config, &mut artifact).map_err(|refusal| refusal.report(&mut back_end.diagnostics)).ok()?;
    Some(artifact)
}
