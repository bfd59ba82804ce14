//! The second half of a compilation, which needs nothing of the checker and so may run on any thread.

use std::fmt;
use std::sync::Arc;

use slang_base::lists::*;
use slang_base::{Diagnostics, SourceMap, Span, Symbol};

use crate::back::{self, Lowered};
use crate::diagnostic::{catch_internal_error, resolve_all};
use crate::worker::on_deep_stack;
use crate::{Code, Diagnostic, Error, Inputs, Options, Shader, Target, reflection};

/// What the shaders of one request have in common.
pub(crate) struct Origin {
    pub name: String,
    pub options: Arc<Options>,
    pub inputs: Inputs,
    pub sources: SourceMap,
    /// Empty, but for what `#pragma warning` has said.
    pub warning_rules: Diagnostics,
    pub unmarked_entry_point: Option<(Symbol, Span)>,
}

/// A shader that has been checked and linked, and lacks only its code. It can be sent to another thread.
///
/// One [`Compiler`](crate::Compiler) can prepare shader after shader, while other threads generate their code.
pub struct Prepared {
    pub(crate) origin: Arc<Origin>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) lowered: Vec<(Target, Lowered)>,
}

impl Prepared {
    /// A shader for each target, in the order asked for. The code is in [`Shader::parts`].
    ///
    /// # Errors
    ///
    /// Those of the first target that cannot express the shader.
    pub fn generate(self) -> Result<Vec<Shader>, Error> {
        on_deep_stack(|| self.generate_with(parts))
    }

    /// As [`Self::generate`], with all the code of a target in one piece, and on the caller's stack.
    pub(crate) fn generate_whole(self) -> Result<Vec<Shader>, Error> {
        self.generate_with(|_, _| vec![None])
    }

    /// `split` gives the entry point of each part, where `None` is all of them.
    fn generate_with(self, split: fn(Target, &slang_ir::Module) -> Vec<Option<usize>>) -> Result<Vec<Shader>, Error> {
        let Self { origin, warnings, lowered } = self;
        let generate = |(target, lowered): (Target, Lowered)| {
            let mut reported = origin.warning_rules.with_same_rules();
            let parts = split(target, &lowered.module);
            let generated = catch_internal_error(&origin.name, || origin.generate(lowered, &parts, &mut reported));
            let generated = generated.unwrap_or_else(|error| {
                reported.push(*error);
                None
            });
            let mut said = warnings.clone();
            said.extend(resolve_all(&mut reported, &origin.sources, &origin.options.advanced));
            match generated.filter(|_| !said.iter().any(Diagnostic::is_error)) {
                Some((parts, bound)) => Ok(Shader::new(parts, bound, origin.clone(), said)),
                None => Err(Error::with_inputs(said, origin.inputs.clone()).for_target(target)),
            }
        };
        lowered.into_iter().map(generate).collect()
    }
}

fn parts(target: Target, module: &slang_ir::Module) -> Vec<Option<usize>> {
    if target.is_per_entry() {
        (0..module.entry_points.len()).mapped(Some)
    } else if module.entry_points.is_empty() && (target != Target::Cpu || module.exports.is_empty()) {
        Vec::new()
    } else {
        vec![None]
    }
}

impl Origin {
    fn generate(
        &self,
        Lowered { module, reflection }: Lowered,
        parts: &[Option<usize>],
        reported: &mut Diagnostics,
    ) -> Option<(Vec<Code>, reflection::Reflection)> {
        let mut bound = reflection?;
        let mut codes = Vec::new();
        for (module, &only) in std::iter::repeat_n(module, parts.len()).zip(parts) {
            codes.push(back::generate(module, Some(&mut bound), only, &self.options, &self.sources, reported)?);
        }
        Some((codes, bound))
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Prepared").field(&self.origin.name).finish()
    }
}
