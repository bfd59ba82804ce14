//! Refuses recursion, which the checker cannot see when it goes through an interface.
//!
//! Leaves: a call graph without cycles, which later passes rely on.

use crate::codes;
use crate::passes::Context;
use slang_ir::Op;

pub fn run(cx: &mut Context) {
    let module = &cx.module;
    let initializers = module.globals.iter().filter_map(|(_, global)| match global.initializer {
        slang_ir::Initializer::Function(function) => Some(function),
        _ => None,
    });
    let roots = module
        .entry_points
        .iter()
        .flat_map(|entry| [Some(entry.function), slang_ir::patch_constant_function(module, entry)]);
    let mut is_done = vec![false; module.functions.len()];
    for id in module.reachable_from(roots.flatten().chain(module.exports.iter().copied()).chain(initializers)) {
        for inst in module.functions[id].find(|inst| matches!(inst.op, Op::Call(callee) if !is_done[callee.index()])) {
            let Op::Call(callee) = inst.op else { continue };
            let callee = &module.functions[callee];
            let message = format!("`{}` calls itself, which no shader can", callee.name.as_str());
            cx.diagnostics.error(codes::RECURSION, inst.span.or(callee.span), message);
        }
        is_done[id.index()] = true;
    }
}
