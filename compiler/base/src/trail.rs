//! What the preprocessor and the loader have followed. Tokens keep no trace of it, but messages and editors need it.

use std::path::PathBuf;

use crate::{Diagnostic, Span, Symbol};

/// The most macros that one diagnostic names.
const SHOWN_MACROS: usize = 8;

/// A `#define`. Its spans are `Span::NONE` if it came from the options.
#[derive(Clone, Copy, Debug)]
pub struct MacroDefinition {
    pub name: Symbol,
    pub name_span: Span,
    /// From its name to the end of its body.
    pub whole: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct MacroUse {
    /// Its place among the definitions.
    pub definition: usize,
    /// The macro's name, which may be within another macro.
    pub span: Span,
    /// How far the file had been read.
    pub position: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Trail {
    pub macros: Vec<MacroDefinition>,
    /// In the order of expansion.
    pub macro_uses: Vec<MacroUse>,
    /// The file that each `import`, `#include`, `__include` and `implementing` names.
    pub files: Vec<(Span, PathBuf)>,
}

impl Trail {
    /// If the diagnostic points into a macro, notes the chain of uses that leads to it from the code in `within`.
    pub fn note_macros(&self, diagnostic: &mut Diagnostic, within: Span) {
        let holds = |used: &MacroUse, span: Span| self.macros[used.definition].whole.contains(span);
        let is_wanted =
            |used: &MacroUse| holds(used, diagnostic.span) && (within.lo..within.hi).contains(&used.position);
        let mut next = self.macro_uses.iter().position(is_wanted);
        let mut manner = if self.macro_uses.iter().filter(|used| is_wanted(used)).count() > 1 { "first " } else { "" };
        for _ in 0..SHOWN_MACROS {
            let Some(index) = next else { return };
            let used = self.macro_uses[index];
            let name = self.macros[used.definition].name;
            diagnostic.notes.push((used.span, format!("in the macro `{name}`, which is {manner}used here")));
            next = self.macro_uses[..index].iter().rposition(|outer| holds(outer, used.span));
            manner = "";
        }
    }
}
