//! The places where invocations wait for each other: barriers and wave operations.
//!
//! The pass ends each turn of a loop that has one with another. That keeps some of a wave from starting the next turn
//! while the rest are still in this one.

use crate::passes::control::exits::EXITS_ARE_INNERMOST;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_ir::{Barrier, BarrierScope, Function, Inst, Mark, Module, Op, Stmt, Type, walk, walk_mut};

/// It follows the pass that may make loops of labelled blocks.
pub const PASS: Pass =
    Pass::new("meet after each turn", run).needs(&[EXITS_ARE_INNERMOST]).leaves(&[TURNS_END_TOGETHER]);

const TURNS_END_TOGETHER: Fact = Fact {
    claim: "a kernel's loop in which invocations meet has them meet at the end of each turn",
    test: Test::Module(|cx| cx.module.entry_points.iter().all(|it| ends_turns_together(&cx.module, it.function))),
};

pub fn is_meeting(module: &Module, inst: &Inst) -> bool {
    match inst.op {
        Op::Barrier(barrier) => barrier.wait.is_some(),
        Op::Call(callee) => module.functions[callee].mark() == Some(Mark::Meet),
        _ => false,
    }
}

pub fn has_meeting(module: &Module, function: &Function, block: &[Stmt]) -> bool {
    let mut found = false;
    walk(block, &mut |stmt| found |= matches!(*stmt, Stmt::Eval(id) if is_meeting(module, &function.insts[id])));
    found
}

fn run(cx: &mut Context) {
    for entry in cx.module.entry_points.clone() {
        cx.module.rebuild(entry.function, |b, mut body| {
            walk_mut(&mut body, &mut |stmt| {
                if let Stmt::Loop { body, continuing, .. } = stmt
                    && has_meeting(b.module, &b.draft.function, body)
                {
                    let barrier = Barrier { wait: Some(BarrierScope::Subgroup), ..Barrier::default() };
                    continuing.splice(0..0, b.nested(|b| _ = b.emit(Op::Barrier(barrier), &[], Type::VOID)));
                }
            });
            b.draft.block = body;
        });
    }
}

fn ends_turns_together(module: &Module, id: slang_ir::FuncId) -> bool {
    let function = &module.functions[id];
    let mut holds = true;
    walk(&function.body, &mut |stmt| {
        if let Stmt::Loop { body, continuing, .. } = stmt {
            holds &= !has_meeting(module, function, body) || has_meeting(module, function, continuing);
        }
    });
    holds
}
