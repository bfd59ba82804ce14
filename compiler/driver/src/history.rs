//! What checking each module reported.
//!
//! The checker sees a module once, but every shader that imports it must hear of its errors and warnings: which of
//! them came first is an accident, and the first may be gone by the next build.

use slang_base::lists::*;
use slang_base::{Diagnostic, FileId, Severity, SourceMap};

/// What one load reported.
struct Report {
    /// The files that it was the first to read.
    files: Vec<FileId>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Default)]
pub struct History(Vec<Report>);

impl History {
    pub fn record(&mut self, files: Vec<FileId>, diagnostics: &[Diagnostic]) {
        if !diagnostics.is_empty() {
            self.0.push(Report { files, diagnostics: diagnostics.to_vec() });
        }
    }

    /// What earlier loads said of these files. It has errors only if the modules made of them do.
    pub fn about(&self, files: &[FileId], has_errors: bool, sources: &SourceMap) -> Vec<Diagnostic> {
        let mut said = Vec::new();
        for report in self.0.iter().filter(|report| report.files.iter().any(|file| files.contains(file))) {
            // A file that cannot be read is an error at no line.
            let applies = |diagnostic: &&Diagnostic| {
                let is_here = sources.file_of(diagnostic.span).is_none_or(|file| files.contains(&file));
                is_here && (has_errors || diagnostic.severity == Severity::Warning)
            };
            said.push_all(report.diagnostics.iter().filter(applies).cloned());
        }
        said
    }
}
