//! Diagnostics at their places, whether the checker or a whole compilation found them.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use slang_base::{Severity, Span};
use slang_compiler::{FileSystem, SourceRange};

use crate::analysis::Analysis;
use crate::files::Files;
use crate::text::{Place, Range, Text};
use crate::workspace::Workspace;

#[derive(Clone)]
pub struct Problem {
    pub place: Place,
    is_error: bool,
    code: u32,
    message: String,
    /// Help, and the notes that have no place.
    remarks: Vec<String>,
    related: Vec<(Place, String)>,
    /// In the same file.
    pub fix: Option<(Range, String)>,
}

impl Problem {
    /// One with no line of its own goes at the top of `shader`.
    pub fn of_compilation(diagnostic: &slang_compiler::Diagnostic, shader: &Path, files: &Files) -> Self {
        let place = |range: &SourceRange| {
            let path = files.canonical(Path::new(&range.file));
            Some(Place { range: Text::new(files.text(&path)?).range(range.start.offset..range.end.offset), path })
        };
        let notes = diagnostic.notes().iter().map(|note| (note.range.as_ref().and_then(place), note.message.clone()));
        let mut problem = Self {
            place: diagnostic.range().and_then(place).unwrap_or(Place { path: shader.into(), range: Range::default() }),
            is_error: diagnostic.is_error(),
            code: diagnostic.code(),
            message: diagnostic.message().to_owned(),
            remarks: diagnostic.help().iter().map(|help| format!("help: {help}")).collect(),
            related: Vec::new(),
            fix: None,
        };
        problem.add(notes, diagnostic.fix().and_then(|fix| Some((place(&fix.range)?, fix.replacement.clone()))));
        problem
    }

    /// `None` if the options silence it, or it has no place.
    fn of_checker(diagnostic: &slang_base::Diagnostic, analysis: &Analysis) -> Option<Self> {
        let (options, code) = (&analysis.options.advanced, diagnostic.code.number());
        let is_warning = diagnostic.severity == Severity::Warning;
        if is_warning && options.disabled_warnings.contains(&code) {
            return None;
        }
        let mut problem = Self {
            place: analysis.place(diagnostic.span)?,
            is_error: !is_warning || options.all_warnings_are_errors || options.warnings_as_errors.contains(&code),
            code,
            message: diagnostic.message.clone(),
            remarks: diagnostic.help.iter().map(|help| format!("help: {help}")).collect(),
            related: Vec::new(),
            fix: None,
        };
        let notes = diagnostic.notes.iter().map(|(span, note)| (analysis.place(*span), note.clone()));
        problem.add(
            notes,
            diagnostic.fix.as_deref().and_then(|(span, text)| Some((analysis.place(*span)?, text.clone()))),
        );
        Some(problem)
    }

    fn add(&mut self, notes: impl Iterator<Item = (Option<Place>, String)>, fix: Option<(Place, String)>) {
        for (place, note) in notes {
            match place {
                Some(place) => self.related.push((place, note)),
                None => self.remarks.push(format!("note: {note}")),
            }
        }
        self.fix = fix.filter(|(place, _)| place.path == self.place.path).map(|(place, text)| (place.range, text));
        // What is missing is shown where it belongs, and not at whatever follows.
        if let Some((range, _)) = self.fix.as_ref().filter(|(range, _)| range.start == range.end) {
            self.place.range = *range;
            self.related.retain(|(place, _)| *place != self.place);
        }
    }

    pub fn remark(&mut self, remark: String) {
        self.remarks.push(remark);
    }

    /// Whether they are one problem, found in two ways.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.place, self.code, &self.message) == (&other.place, other.code, &other.message)
    }

    /// Shows it at `place`, with a link to where it is.
    fn moved_to(mut self, place: Place) -> Self {
        let own = std::mem::replace(&mut self.place, place);
        self.message = format!("in `{}`: {}", own.path.file_name().unwrap_or_default().display(), self.message);
        self.related.retain(|(related, _)| *related != self.place);
        self.related.insert(0, (own, "it is here".into()));
        Self { fix: None, ..self }
    }

    pub fn to_json(&self, workspace: &Workspace) -> Value {
        let related =
            |(place, note): &(Place, String)| json!({ "location": workspace.location(place), "message": note });
        json!({
            "range": self.place.range,
            "severity": if self.is_error { 1 } else { 2 },
            "code": format!("E{:05}", self.code),
            "source": "slang",
            "message": self.remarks.iter().fold(self.message.clone(), |text, remark| format!("{text}\n{remark}")),
            "relatedInformation": self.related.iter().map(related).collect::<Vec<_>>(),
        })
    }
}

/// Those of one file. An error in another is shown at the macro or the import that leads to it.
pub fn in_file(analysis: &Analysis, path: &Path) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    let mut blamed_imports = Vec::new();
    for diagnostic in &analysis.diagnostics {
        let Some(problem) = Problem::of_checker(diagnostic, analysis) else { continue };
        let shown = if problem.place.path == path {
            problem
        } else if !problem.is_error {
            continue;
        } else if let Some((place, _)) = problem.related.iter().rfind(|(place, _)| place.path == path).cloned() {
            problem.moved_to(place)
        } else if let Some(import) =
            way_in(analysis, &problem.place.path, path).filter(|it| !blamed_imports.contains(it))
        {
            blamed_imports.push(import);
            let Some(place) = analysis.place(import) else { continue };
            problem.moved_to(place)
        } else {
            continue;
        };
        if !problems.iter().any(|known| known.is_same(&shown)) {
            problems.push(shown);
        }
    }
    problems
}

/// The import or include in `outer` through which `inner` was first read.
fn way_in(analysis: &Analysis, inner: &Path, outer: &Path) -> Option<Span> {
    let mut inner = PathBuf::from(inner);
    let mut links = &analysis.program.sources.trail.files[..];
    loop {
        let index = links.iter().position(|(_, path)| analysis.canonical(path) == inner)?;
        let span = links[index].0;
        inner = analysis.path(analysis.program.sources.file_of(span)?).to_owned();
        if inner == outer {
            return Some(span);
        }
        links = &links[..index];
    }
}
