//! The back ends that write source text.

use crate::passes::Context;

pub fn generate(cx: &mut Context) -> Option<String> {
    cx.diagnostics.error(crate::codes::INTERNAL_ERROR, slang_base::Span::NONE, "this build cannot write text");
    None
}
