//! Keeps derivatives to fragment shaders, where alone WGSL has them.
//!
//! In any other stage a sample with no level reads the first, and a derivative is an error. A function that samples
//! for both kinds of stage is copied.

use crate::codes;
use crate::passes::simplify::SIMPLIFIED;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::{Edit, FuncId, Inst, Module, Op, Role, Scalar, Stage, TextureOp, TextureOperand};

pub const PASS: Pass = Pass::new("derivatives", run).needs(&[SIMPLIFIED]).leaves(&[ONLY_FRAGMENTS_DIFFERENTIATE]);

const ONLY_FRAGMENTS_DIFFERENTIATE: Fact = Fact {
    claim: "only fragment shaders sample with no level or gradient",
    test: Test::Module(|cx| {
        let module = &cx.module;
        reached_by(module, false).into_iter().all(|id| module.functions[id].find(&picks_own_level).is_empty())
    }),
};

fn picks_own_level(inst: &Inst) -> bool {
    let Op::Texture(TextureOp::Sample, operands) = inst.op else { return false };
    !operands.has(TextureOperand::Level) && !operands.has(TextureOperand::GradientX)
}

/// The functions of the fragment shaders, or of all the other entry points, with callees first.
fn reached_by(module: &Module, fragments: bool) -> Vec<FuncId> {
    let entries = module.entry_points.iter().filter(|entry| (entry.stage == Stage::Fragment) == fragments);
    module.reachable_from(&entries.mapped(|entry| entry.function))
}

fn run(cx: &mut Context) {
    let module = &cx.module;
    let is_derivative =
        |inst: &Inst| matches!(inst.op, Op::Call(it) if module.functions[it].role() == Some(Role::Derivative));
    if !module.functions.iter().any(|(_, it)| it.role() == Some(Role::Derivative) || it.may_hold(&picks_own_level)) {
        return;
    }
    let others = reached_by(module, false);
    // A call within the library has no place of its own, so the search goes from the user's functions inwards.
    let derivatives = others.iter().rev().flat_map(|&id| module.functions[id].find(&is_derivative));
    if let Some(span) = derivatives.map(|call| call.span).reduce(|first, next| first.or(next)) {
        let span = span.or(module.functions[others[others.len() - 1]].span);
        return cx.diagnostics.error(codes::UNSUPPORTED, span, "WGSL has no derivatives outside fragment shaders");
    }

    let module = &mut cx.module;
    let of_fragments = reached_by(module, true);
    let mut copies = Map::<FuncId, FuncId>::default();
    for mut id in others {
        let calls_copy = |inst: &Inst| matches!(inst.op, Op::Call(callee) if copies.contains_key(&callee));
        if !module.functions[id].may_hold(&|inst| picks_own_level(inst) || calls_copy(inst)) {
            continue;
        }
        if of_fragments.contains(&id) {
            let copy = module.functions.push(module.functions[id].clone());
            copies.insert(id, copy);
            id = copy;
        }
        read_first_level(module, id, &copies);
    }
}

fn read_first_level(module: &mut Module, function: FuncId, copies: &Map<FuncId, FuncId>) {
    use TextureOperand::{Bias, Compare, Coordinate, Level, Sampler};
    module.rewrite(function, |b, id| {
        match b.inst(id).op {
            Op::Call(callee) if let Some(&copy) = copies.get(&callee) => b.inst_mut(id).op = Op::Call(copy),
            Op::Texture(op, operands) if picks_own_level(b.inst(id)) => {
                let first = b.float(Scalar::F32, 0.0);
                let inst = b.inst_mut(id);
                // A bias moves a level that derivatives gave, and there is none.
                let operands = operands.without(Bias, inst.args.as_list());
                let earlier = [Sampler, Coordinate, Compare].into_iter().count_where(|&it| operands.has(it));
                inst.args.as_list().insert(1 + earlier, first);
                inst.op = Op::Texture(op, operands.with(Level));
            }
            _ => {}
        }
        Edit::Keep
    });
}
