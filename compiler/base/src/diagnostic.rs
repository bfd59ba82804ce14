//! Errors and warnings, and the sink that collects them.

use crate::{Code, Span, Symbol, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub span: Span,
    pub notes: Vec<(Span, String)>,
    pub help: Option<String>,
    /// Text that would mend it, in place of what the span holds.
    pub fix: Option<Box<(Span, String)>>,
}

/// Code that the parser could not make sense of.
#[derive(Clone, Debug)]
pub struct Damage {
    pub span: Span,
    /// Those within it, any of which it may have been meant to declare.
    pub names: Vec<Symbol>,
}

impl Diagnostic {
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            span,
            notes: Vec::new(),
            help: None,
            fix: None,
        }
    }

    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    #[must_use]
    pub fn with_note(mut self, span: Span, text: impl Into<String>) -> Self {
        self.notes.push((span, text.into()));
        self
    }

    #[must_use]
    pub fn with_help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    #[must_use]
    pub fn with_fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix = Some(Box::new((span, replacement.into())));
        self
    }
}

/// What `#pragma warning` has asked for one warning over a range of the source.
#[derive(Clone, Debug)]
struct WarningRule {
    /// As the source writes it, which may be the number of a warning that only slangc has.
    number: u32,
    range: Span,
    /// `None` silences the warning.
    severity: Option<Severity>,
}

/// Collects diagnostics in the order they are found, each once.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    errors: usize,
    rules: Vec<WarningRule>,
    /// What the syntax errors have cost. Whoever has the code parsed takes it.
    pub damage: Vec<Damage>,
}

impl Diagnostics {
    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        if diagnostic.severity == Severity::Warning {
            let at = diagnostic.span.lo;
            let applies = |rule: &&WarningRule| {
                rule.number == diagnostic.code.number() && rule.range.lo <= at && at < rule.range.hi
            };
            match self.rules.iter().rev().find(applies) {
                Some(WarningRule { severity: None, .. }) => return,
                Some(WarningRule { severity: Some(severity), .. }) => diagnostic.severity = *severity,
                None => {}
            }
        }
        let is_error = diagnostic.severity == Severity::Error;
        let same_kind = if is_error { self.errors } else { self.list.len() - self.errors };
        let is_repeat = |old: &Diagnostic| old.span.lo == diagnostic.span.lo && *old == diagnostic;
        if same_kind < limits::DIAGNOSTICS && !self.list.iter().any(is_repeat) {
            self.errors += usize::from(is_error);
            self.list.push(diagnostic);
        }
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::error(code, span, message));
    }

    pub fn warning(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::warning(code, span, message));
    }

    /// Gives later warnings with this `number` within `range` this severity, or drops them. The newest rule wins.
    pub fn set_warning_severity(&mut self, number: u32, range: Span, severity: Option<Severity>) {
        self.rules.push(WarningRule { number, range, severity });
    }

    /// An empty list that treats warnings as this one does.
    pub fn with_same_rules(&self) -> Self {
        Self { rules: self.rules.clone(), ..Self::default() }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Forgets all but the first `len`, as after an attempt that was given up.
    pub fn truncate(&mut self, len: usize) {
        if len < self.list.len() {
            self.errors -= self.list.drain(len..).filter(|dropped| dropped.severity == Severity::Error).count();
        }
    }

    /// Of all after the first `len`, keeps only some.
    pub fn retain_from(&mut self, len: usize, keep: impl FnMut(&Diagnostic) -> bool) {
        let mut later = self.list.split_off(len.min(self.list.len()));
        later.retain(keep);
        self.list.append(&mut later);
        self.errors = self.list.iter().filter(|kept| kept.severity == Severity::Error).count();
    }

    /// For adding notes and help.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut Diagnostic> {
        self.list.get_mut(index)
    }

    /// Puts all after the first `len` in the order of the source.
    pub fn sort_from(&mut self, len: usize) {
        if let Some(later) = self.list.get_mut(len..) {
            crate::sort_by_key(later, |diagnostic| diagnostic.span.lo);
        }
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.list.iter()
    }

    /// Removes and returns all that was collected. Rules for warnings stay in force.
    pub fn take(&mut self) -> Vec<Diagnostic> {
        self.errors = 0;
        std::mem::take(&mut self.list)
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        for diagnostic in diagnostics {
            self.push(diagnostic);
        }
    }
}
