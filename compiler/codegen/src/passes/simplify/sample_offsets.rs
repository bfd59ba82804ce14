//! Finds the loops that must be unrolled because a sample's offset, which must be a constant, depends on them.

use slang_base::Set;
use slang_base::lists::*;
use slang_ir::{Function, Hint, Op, Stmt, TextureOp, TextureOperand, walk_mut};

/// Makes those loops `[ForceUnroll]`, and tells whether there were any.
pub fn mark_loops(function: &mut Function) -> bool {
    if function.label_count == 0 {
        return false;
    }
    let (mut pending, mut variables) = (Vec::new(), Vec::new());
    for inst in function.insts.as_slice() {
        if let Op::Texture(TextureOp::Sample, operands) = inst.op {
            pending.push_all(operands.get(TextureOperand::Offset, &inst.args));
        }
    }
    let mut seen = Set::default();
    while let Some(value) = pending.pop() {
        if let Some(inst) = function.inst(value).filter(|_| seen.insert(value)) {
            variables.push_all((inst.op == Op::Variable).then_some(value));
            pending.extend_from_slice(&inst.args);
        }
    }
    if variables.is_empty() {
        return false;
    }
    let (mut body, mut has_marked) = (std::mem::take(&mut function.body), false);
    walk_mut(&mut body, &mut |stmt| {
        let Stmt::Loop { continuing, hint, .. } = stmt else { return };
        let counts = |stmt: &Stmt| match *stmt {
            Stmt::Eval(id) => function.insts[id].op == Op::Store && variables.contains(&function.insts[id].args[0]),
            _ => false,
        };
        if continuing.iter().any(counts) {
            (*hint, has_marked) = (Hint::ForceUnroll, true);
        }
    });
    function.body = body;
    has_marked
}
