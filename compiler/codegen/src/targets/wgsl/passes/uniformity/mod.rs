//! Refuses the barriers that some of a workgroup's invocations may miss, as WGSL's rules judge that.
//!
//! A browser refuses any such barrier. wgpu takes the shader's word for it, but there too a fence becomes a barrier,
//! which the shader never promised that all would reach.

mod graph;

use crate::passes::{Context, Pass};
use crate::{WgslDialect, codes};
use graph::{Summaries, Unmet};
use slang_base::Diagnostic;
use slang_base::lists::*;
use slang_ir::{Barrier, Edit, GroupSide, Module, Op};

/// It comes last, so that it sees the flags and the variables that a browser will.
pub const PASS: Pass = Pass::new("uniformity", run);

fn run(cx: &mut Context) {
    let is_browser = cx.options.wgsl_dialect == WgslDialect::Browser;
    let must_be_uniform = |barrier: Barrier| is_browser || barrier.wait.is_none();
    let module = &mut cx.module;
    let with_barriers = module.functions_with(&|inst| matches!(inst.op, Op::Barrier(it) if must_be_uniform(it)));
    if with_barriers.is_empty() {
        return;
    }
    let Err(unmet) = Summaries::check(module, &must_be_uniform) else { return };
    if !runs_alone(module) {
        return cx.diagnostics.push(explain(unmet));
    }
    // A barrier orders memory only within its workgroup.
    for function in with_barriers {
        module.rewrite(function, |b, id| if let Op::Barrier(_) = b.inst(id).op { Edit::Remove } else { Edit::Keep });
    }
}

fn runs_alone(module: &Module) -> bool {
    let functions = module.entry_points.iter().map(|entry| &module.functions[entry.function]);
    functions.all(|function| function.annotations.workgroup_size() == [GroupSide::Fixed(1); 3])
}

fn explain(Unmet { barrier, cause }: Unmet) -> Diagnostic {
    let message = match barrier.kind.wait {
        None => "WGSL has no fence that does not wait, and not all threads of the workgroup may reach this one",
        Some(_) => "in a browser all threads of a workgroup must reach a barrier, and some may miss this one",
    };
    Diagnostic::error(codes::UNSUPPORTED, barrier.span, message)
        .with_note(cause, "WGSL takes this to differ between threads")
        .with_help("let only constants, uniforms, read-only buffers and the group's id decide whether it is reached")
}
