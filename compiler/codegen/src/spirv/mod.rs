//! The SPIR-V back end.

use crate::passes::Context;
use rspirv::binary::Disassemble;

pub fn generate(cx: &mut Context) -> Option<Vec<u32>> {
    cx.diagnostics.error(crate::codes::INTERNAL_ERROR, slang_base::Span::NONE, "this build cannot write SPIR-V");
    None
}

/// The text form of a SPIR-V module; `None` if `words` is not one.
pub fn disassemble(words: &[u32]) -> Option<String> {
    Some(rspirv::dr::load_words(words).ok()?.disassemble() + "\n")
}
