//! Puts what a user wrote in `__intrinsic_asm` or `__target_intrinsic` into the notation of the library's spellings.

use slang_base::Symbol;
use slang_ir::{Function, Target};

/// The extensions that the user asked for on `function`, or within it.
pub fn required_extensions(function: &Function, target: Target) -> Vec<Symbol> {
    if matches!(target, Target::Glsl | Target::Wgsl) { function.annotations.extensions.clone() } else { Vec::new() }
}

/// The opcode of `OpIAdd resultType resultId _0 _1`, the one form of a `__target_intrinsic` that SPIR-V has here.
pub fn plain_instruction(written: &str, count: usize) -> Option<&str> {
    let mut words = written.split_whitespace();
    let opcode = words.next()?;
    let operands =
        ["resultType", "resultId"].map(String::from).into_iter().chain((0..count).map(|it| format!("_{it}")));
    words.eq(operands).then_some(opcode)
}
