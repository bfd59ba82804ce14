//! Puts what a user wrote in `__intrinsic_asm` or `__target_intrinsic` into the notation of the library's spellings.

use crate::intrinsics::text_arg;
use slang_base::Symbol;
use slang_ir::{Annotations, AttributeValue, Function, Target};
use slang_syntax::ast;

/// On a function: a GLSL extension or a WGSL `enable` that its spellings need.
const EXTENSION: &str = "target_extension";

pub fn require_extension(annotations: &mut Annotations, name: Symbol) {
    annotations.add(EXTENSION, vec![AttributeValue::Text(name)]);
}

/// `__glsl_extension` and `__wgsl_extension`.
pub fn require_declared_extensions(annotations: &mut Annotations, syntax: &ast::Decl, target: Target) {
    for attribute in &syntax.attributes {
        let language = attribute.name.symbol.as_str().strip_prefix("__").and_then(|it| it.strip_suffix("_extension"));
        if let Some(name) = text_arg(attribute, 0).filter(|_| language == Some(target.name())) {
            require_extension(annotations, Symbol::new(name));
        }
    }
}

/// The extensions that the user asked for on `function`, or within it.
pub fn required_extensions(function: &Function, target: Target) -> Vec<Symbol> {
    let attributes = function.annotations.attributes.iter().filter(|it| it.name.as_str() == EXTENSION);
    let names = attributes.filter_map(|attribute| match (&attribute.args[..], target) {
        (&[AttributeValue::Text(name)], Target::Glsl | Target::Wgsl) => Some(name),
        _ => None,
    });
    names.collect()
}

/// The opcode of `OpIAdd resultType resultId _0 _1`, the one form of a `__target_intrinsic` that SPIR-V has here.
pub fn plain_instruction(written: &str, count: usize) -> Option<&str> {
    let mut words = written.split_whitespace();
    let opcode = words.next()?;
    let operands =
        ["resultType", "resultId"].map(String::from).into_iter().chain((0..count).map(|it| format!("_{it}")));
    words.eq(operands).then_some(opcode)
}
