//! Compiles one shader in two halves: what needs the checker's tables, and the rest, which any thread can do.

use std::panic::{AssertUnwindSafe, catch_unwind};

use slang_base::lists::*;
use slang_base::sort;
use slang_compiler::{Blame, Compiler, Diagnostic, Inputs, Prepared, Severity, Shader};

use crate::cache::{Product, hash};
use crate::config::{Config, Target};
use crate::emit;
use crate::model::Artifact;
use crate::plan::Task;
use crate::stored::Stored;

#[derive(Default)]
pub struct Outcome {
    /// After a failure it has only the files.
    pub product: Product,
    pub diagnostics: Vec<Diagnostic>,
    /// A mistake, unless another shader imports this one.
    pub if_unused: Option<Diagnostic>,
    /// The file is no shader, but a part of a module, which only `__include` can read.
    pub is_module_part: bool,
}

/// A shader that the checker is done with; `None` for a part of a module.
pub struct Checked(Option<Result<Prepared, slang_compiler::Error>>);

pub fn check(config: &Config, task: &Task, compiler: &mut Compiler) -> Checked {
    let targets = config.targets.iter().mapped(|target| target.compiled());
    let is_module_part = task.is_found && compiler.is_module_part(&task.path);
    Checked((!is_module_part).then(|| compiler.prepare(task.request.clone(), &targets)))
}

impl Checked {
    /// Generates the code and the Rust.
    pub fn finish(self, config: &Config, task: &Task) -> Outcome {
        let Some(prepared) = self.0 else { return Outcome { is_module_part: true, ..Outcome::default() } };
        let mut outcome = Outcome::default();
        match prepared.and_then(Prepared::generate) {
            Ok(shaders) => {
                outcome.note_inputs(config, shaders[0].inputs());
                outcome.diagnostics.push_all(shaders.iter().flat_map(Shader::warnings).cloned());
                if catch_unwind(AssertUnwindSafe(|| outcome.generate(config, task, &shaders))).is_err() {
                    let message = format!("internal error while generating the Rust of `{}`", task.path.display());
                    outcome.diagnostics.push(Diagnostic::error(message));
                }
            }
            Err(error) => {
                outcome.note_inputs(config, error.inputs());
                outcome.diagnostics = error.diagnostics().to_vec();
                if let Some(target) = error.target() {
                    outcome.suggest_dropping(config, target);
                }
                // Without an error the build would pass, and lack the shader.
                if !outcome.has_errors() {
                    outcome
                        .diagnostics
                        .push(Diagnostic::error(format!("`{}` cannot be compiled", task.path.display())));
                }
            }
        }
        let warnings = outcome.diagnostics.iter().filter(|diagnostic| !diagnostic.is_error());
        outcome.product.warnings = warnings.mapped(Diagnostic::to_string);
        outcome.product.warning_if_unused =
            outcome.if_unused.as_ref().filter(|it| !it.is_error()).map(Diagnostic::to_string);
        outcome.product.outline = outcome.outline();
        outcome
    }
}

impl Outcome {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Whether its product says all that there is to say.
    pub fn can_be_cached(&self) -> bool {
        !self.has_errors() && !self.is_module_part && !self.if_unused.as_ref().is_some_and(Diagnostic::is_error)
    }

    fn outline(&self) -> u64 {
        // What is listed as missing, and the order of the files, depend on the shaders that were checked before.
        let Product { items, linkage, cpp, warnings, warning_if_unused, files, included, missing: _, outline: _ } =
            &self.product;
        let mut text = (self.has_errors(), self.can_be_cached()).to_text();
        for item in items {
            item.put_outline(&mut text);
        }
        for mut paths in [files.iter().mapped(|(path, _)| path.clone()), included.clone()] {
            sort(&mut paths);
            paths.put(&mut text);
        }
        text += &[linkage.to_text(), cpp.to_text(), warnings.to_text(), warning_if_unused.to_text()].concat();
        hash(text.as_bytes())
    }

    fn note_inputs(&mut self, config: &Config, inputs: &Inputs) {
        for file in inputs.files.iter().filter(|file| !config.is_in_memory(&file.path)) {
            self.product.files.push((file.path.clone(), hash(file.text.as_bytes())));
            self.product.included.push_all(file.is_included.then(|| file.path.clone()));
        }
        self.product.missing.clone_from(&inputs.missing);
    }

    /// Says how to do without a target that has failed, if nothing asked for it and those before it did not fail.
    fn suggest_dropping(&mut self, config: &Config, target: Target) {
        if config.unasked_targets.contains(&target) && config.targets[0] != target {
            let wanted = config.targets.iter().filter(|&&other| other != target);
            let list = wanted.mapped(|other| format!("Target::{other:?}")).join(", ");
            let help = format!("{} is generated by default; `.targets([{list}])` turns it off", target.constant());
            self.diagnostics.iter_mut().filter(|it| it.is_error()).for_each(|error| error.add_help(&help));
        }
    }

    /// There is a shader for each of the build's targets.
    fn generate(&mut self, config: &Config, task: &Task, shaders: &[Shader]) {
        let mut artifacts = Vec::new();
        for (&target, shader) in config.targets.iter().zip(shaders) {
            let mut artifact = Artifact::new(target, shader);
            if let Err(refusal) = crate::tools::finish(config, shader, &mut artifact) {
                self.diagnostics.push_all(refusal.report(shader));
                return self.suggest_dropping(config, target);
            }
            artifacts.push(artifact);
        }
        let first = &shaders[0];
        let cpp = artifacts.iter().filter(|it| it.target == Target::Cpu).flat_mapped(|it| it.texts.clone());
        let emit::Generated { items, linkage, diagnostics } = emit::generate(config, task, first, artifacts);
        self.diagnostics.extend(diagnostics);
        if !self.has_errors() {
            self.if_unused = lack_of_entry_points(task, first, items.is_empty());
            (self.product.items, self.product.linkage, self.product.cpp) = (items, linkage, cpp);
        }
    }
}

fn lack_of_entry_points(task: &Task, shader: &Shader, gives_nothing: bool) -> Option<Diagnostic> {
    let (blamed, message) = match shader.unmarked_entry_point() {
        Some(name) => (
            Blame::UnmarkedEntryPoint,
            format!("no code is generated for `{name}`, since nothing makes it an entry point"),
        ),
        None if gives_nothing && !task.is_found => {
            (Blame::Nothing, format!("nothing is generated for `{}`, which has no entry point", task.path.display()))
        }
        None => return None,
    };
    let mut warning = shader.report(Severity::Warning, blamed, message)?;
    warning.add_help("mark one with its stage, as in `[shader(\"compute\")]`, or name it with `Build::entry_point`");
    Some(warning)
}
