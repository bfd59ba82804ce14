//! Compiles a case for each of its targets, and holds the results against its comments and the outside validators.

use rspirv::binary::Disassemble;
use slang_compiler::internal::{EntryRequest, Job, Reflection, Session, Unit};
use slang_compiler::{Code, Diagnostic, Target};

use super::Case;
use crate::{Outcome, tools};

/// A case compiled for one target.
pub(super) struct Compiled {
    pub target: Target,
    pub reflection: Reflection,
    /// One for each entry point in GLSL and HLSL, else one for all.
    pub codes: Vec<Code>,
}

impl Case {
    pub fn check(&self) -> Outcome {
        let results = Session::run(&self.options, |session| {
            let unit = session.load(&[std::slice::from_ref(&self.path), &self.linked].concat());
            let checked = session.take_diagnostics();
            let compile = |&target| {
                let compiled = unit.as_ref().and_then(|unit| self.compile(session, unit, target));
                (compiled, [checked.clone(), session.take_diagnostics()].concat())
            };
            self.targets.iter().map(compile).collect::<Vec<_>>()
        });
        let mut failures: Vec<(Vec<Target>, String)> = Vec::new();
        for (&target, (compiled, diagnostics)) in self.targets.iter().zip(results) {
            let outcome = self.check_diagnostics(target, &diagnostics).and_then(|()| match compiled {
                Some(compiled) => self.check_new_code(&compiled),
                None if diagnostics.iter().any(Diagnostic::is_error) => Ok(()),
                None => Err("no code, and no error".into()),
            });
            let Err(why) = outcome else { continue };
            match failures.iter_mut().find(|(_, same)| *same == why) {
                Some((targets, _)) => targets.push(target),
                None => failures.push((vec![target], why)),
            }
        }
        let report: Vec<_> = failures.iter().map(|(targets, why)| format!("{targets:?}: {why}")).collect();
        if report.is_empty() { Ok(()) } else { Err(report.join("\n")) }
    }

    /// The case's WGSL in the browser's dialect, unless it is not for WGSL or has none in that dialect. With it
    /// come the names of its compute entry points.
    pub fn browser_wgsl(&self) -> Option<(String, Vec<String>)> {
        let mut options = self.options.clone();
        options.wgsl_dialect = slang_compiler::WgslDialect::Browser;
        let compiled = Session::run(&options, |session| {
            let unit = session.load(&[std::slice::from_ref(&self.path), &self.linked].concat())?;
            self.targets.contains(&Target::Wgsl).then(|| self.compile(session, &unit, Target::Wgsl))?
        })?;
        Some((compiled.codes.first()?.as_text()?.to_owned(), tools::kernels(&compiled.reflection.module)))
    }

    fn compile(&self, session: &mut Session, unit: &Unit, target: Target) -> Option<Compiled> {
        let entry_points: Vec<_> = self.options.entry_points.iter().map(|name| EntryRequest::named(name)).collect();
        let job = Job { entry_points: &entry_points, type_arguments: &self.type_arguments, ..Job::new(target) };
        let reflection = session.compile(unit, &Job { generate: false, reflect: true, ..job })?.reflection?;
        let parts: Vec<_> = match (target, reflection.module.entry_points.len()) {
            (_, 0) if self.outputs.is_empty() => Vec::new(),
            (Target::Glsl | Target::Hlsl, count) => (0..count).map(Some).collect(),
            _ => vec![None],
        };
        let codes: Vec<_> = parts
            .into_iter()
            .map(|only_entry_point| session.compile(unit, &Job { only_entry_point, ..job })?.code)
            .collect();
        Some(Compiled { target, reflection, codes: codes.into_iter().collect::<Option<_>>()? })
    }

    /// Errors must be exactly those expected. So must warnings, in a case that expects any.
    fn check_diagnostics(&self, target: Target, found: &[Diagnostic]) -> Outcome {
        let expected: Vec<_> =
            self.diagnostics.iter().filter(|it| it.targets.is_empty() || it.targets.contains(&target)).collect();
        let matches = |expected: &super::Expected, found: &Diagnostic| {
            (expected.is_error, expected.code, Some(expected.line))
                == (found.is_error(), found.code(), found.location().map(|place| place.1))
        };
        let minds_warnings = self.diagnostics.iter().any(|expected| !expected.is_error);
        let missing = expected.iter().filter(|expected| !found.iter().any(|found| matches(expected, found)));
        let extra = found.iter().filter(|found| {
            (found.is_error() || minds_warnings) && !expected.iter().any(|expected| matches(expected, found))
        });
        let problems: Vec<_> = (missing.map(|expected| format!("no E{} at line {}", expected.code, expected.line)))
            .chain(extra.map(|found| format!("unexpected {found}")))
            .collect();
        if problems.is_empty() { Ok(()) } else { Err(problems.join("\n")) }
    }

    /// With `SLANG_TEST_MARKS` naming a folder, code that has passed this very case is not validated or run again.
    fn check_new_code(&self, compiled: &Compiled) -> Outcome {
        let Some(marks) = std::env::var_os("SLANG_TEST_MARKS") else { return self.check_code(compiled) };
        let codes: Vec<_> = compiled.codes.iter().map(Code::to_bytes).collect();
        let key = (compiled.target, codes, std::fs::read(&self.path).ok());
        crate::kit::once(marks.as_ref(), key, || self.check_code(compiled))
    }

    fn check_code(&self, compiled: &Compiled) -> Outcome {
        let mut all_text = String::new();
        for (index, code) in compiled.codes.iter().enumerate() {
            let entry = compiled.reflection.module.entry_points.get(index).ok_or("there is no entry point")?;
            tools::validate(compiled.target, code, entry)?;
            let module = code.as_spirv().and_then(|words| rspirv::dr::load_words(words).ok());
            all_text += &module.map_or_else(|| code.as_text().unwrap_or_default().into(), |it| it.disassemble() + "\n");
        }
        for check in self.texts.iter().filter(|check| check.target == compiled.target) {
            if all_text.contains(&check.text) != check.present {
                return Err(format!("the code {} `{}`", if check.present { "lacks" } else { "contains" }, check.text));
            }
        }
        if self.outputs.is_empty() { Ok(()) } else { self.run(compiled) }
    }
}
