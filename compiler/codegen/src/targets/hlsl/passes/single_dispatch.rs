//! Leaves a task shader one `DispatchMesh`, as its last statement, which is all that Direct3D allows.

use crate::codes;
use crate::passes::stage_io::inline_stage_operations::MESH_CALLS_ARE_IN_ENTRY_POINTS;
use crate::passes::stage_io::task_payload::PAYLOAD_IS_GLOBAL;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_ir::{Args, Block, Builder, Label, Op, Scalar, Stmt, Type, Value};

pub const PASS: Pass = Pass::new("single dispatch", run)
    .needs(&[PAYLOAD_IS_GLOBAL, MESH_CALLS_ARE_IN_ENTRY_POINTS])
    .leaves(&[ONE_DISPATCH]);

const ONE_DISPATCH: Fact = Fact {
    claim: "no function has a second `DispatchMesh`",
    test: Test::NoFunction(|_, function| function.find(&|inst| inst.op == Op::DispatchMesh).len() > 1),
};

fn run(cx: &mut Context) {
    for id in cx.module.functions_with(&|inst| inst.op == Op::DispatchMesh) {
        let (function, mut calls) = (&cx.module.functions[id], Vec::new());
        function.for_each_inst(&mut |id, inst| calls.push_all((inst.op == Op::DispatchMesh).then_some(id)));
        let payload = function.insts[calls[0]].args.get(3).copied();
        if let Some(&other) = calls.iter().find(|&&call| function.insts[call].args.get(3) != payload.as_ref()) {
            let message = "in HLSL every `DispatchMesh` of a shader must be given the same payload";
            return cx.diagnostics.error(codes::UNSUPPORTED, function.insts[other].span, message);
        }
        let last = function.body.iter().rfind(|stmt| !stmt.is_exit());
        if function.returns_only_at_end() && matches!(last, Some(&Stmt::Eval(last)) if calls == [last]) {
            continue;
        }
        cx.module.rebuild(id, |b, body| {
            let ty = b.module.types.vector(Scalar::U32, 3);
            let none = b.zero(ty);
            let (groups, label) = (b.variable_holding(none), b.draft.function.new_label());
            b.name(groups, "groups".into());
            let body = leave_instead(b, body, groups, label);
            b.push(Stmt::Labelled { label, body });
            let groups = b.load(groups);
            let args = b.parts(groups).into_iter().chain(payload).into_vec();
            b.emit(Op::DispatchMesh, &args, Type::VOID);
        });
    }
}

/// Has each dispatch note its counts in `groups`, and go with each return to the end of `label`.
fn leave_instead(b: &mut Builder, block: Block, groups: Value, label: Label) -> Block {
    b.nested(|b| {
        for mut stmt in block {
            match stmt {
                Stmt::Eval(id) if b.inst(id).op == Op::DispatchMesh => {
                    let counts = b.construct(b.pointee_of(groups), &Args::of(&b.inst(id).args[..3]));
                    b.store(groups, counts);
                    return b.push(Stmt::Break(label));
                }
                Stmt::Return(_) => return b.push(Stmt::Break(label)),
                _ => stmt
                    .for_each_block_mut(&mut |inner| *inner = leave_instead(b, std::mem::take(inner), groups, label)),
            }
            b.push(stmt);
        }
    })
}
