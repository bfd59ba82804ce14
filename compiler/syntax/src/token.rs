//! Tokens, and the unparsed runs of them that stand for function bodies.

use slang_base::Span;

/// A function body that has not been parsed yet.
#[derive(Clone, Debug)]
pub struct Body {
    /// The opening brace.
    pub span: Span,
}
