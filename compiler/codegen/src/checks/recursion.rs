//! Refuses recursion, which the checker cannot see when it goes through an interface.

use crate::codes;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Span;
use slang_base::lists::*;
use slang_ir::{FuncId, Inst, Module, Op};

pub const PASS: Pass = Pass::new("check recursion", run).leaves(&[NO_RECURSION]);

pub const NO_RECURSION: Fact =
    Fact { claim: "no function calls itself", test: Test::Module(|cx| recursive_calls(&cx.module).is_empty()) };

fn run(cx: &mut Context) {
    for (span, callee) in recursive_calls(&cx.module) {
        let callee = &cx.module.functions[callee];
        let message = format!("`{}` calls itself, which no shader can", callee.name.as_str());
        cx.diagnostics.error(codes::RECURSION, span.or(callee.span), message);
    }
}

/// The calls that close a cycle, with what they call.
fn recursive_calls(module: &Module) -> Vec<(Span, FuncId)> {
    let calls_a_body =
        |inst: &Inst| matches!(inst.op, Op::Call(callee) if module.functions[callee].intrinsic().is_none());
    if module.functions_with(&calls_a_body).is_empty() {
        return Vec::new();
    }
    let initializers = module.globals.iter().filter_map(|(_, global)| match global.initializer {
        slang_ir::Initializer::Function(function) => Some(function),
        _ => None,
    });
    let roots = module
        .entry_points
        .iter()
        .flat_map(|entry| [Some(entry.function), slang_ir::patch_constant_function(module, entry)]);
    let mut is_done = vec![false; module.functions.len()];
    let mut calls = Vec::new();
    for id in
        module.reachable_from(&roots.flatten().chain(module.exports.iter().copied()).chain(initializers).into_vec())
    {
        module.functions[id].for_each_inst(&mut |_, inst| match inst.op {
            Op::Call(callee) if !is_done[callee.index()] => calls.push((inst.span, callee)),
            _ => {}
        });
        is_done[id.index()] = true;
    }
    calls
}
