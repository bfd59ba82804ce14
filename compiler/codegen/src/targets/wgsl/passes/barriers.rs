//! Leaves only the barriers that WGSL has, which all wait for a whole workgroup or, with wgpu, a wave.

use crate::passes::resources::specialize::RESOURCES_ARE_PATHS;
use crate::passes::{Context, Fact, Pass, Test};
use crate::{WgslDialect, codes};
use slang_base::lists::*;
use slang_ir::{
    AddressSpace, Barrier, BarrierScope, Edit, FuncId, Function, GlobalId, Inst, Module, Op, TextureOp, Value,
};

pub const PASS: Pass = Pass::new("barriers", run).needs(&[RESOURCES_ARE_PATHS]).leaves(&[BARRIERS_ARE_NATIVE]);

const BARRIERS_ARE_NATIVE: Fact = Fact {
    claim: "no barrier stands for an atomic's order, and none in a browser waits for a wave",
    test: Test::NoInstruction(|cx, _, inst| orders_atomic(inst) || is_browser(cx) && waits_for_wave(inst)),
};

fn is_browser(cx: &Context) -> bool {
    cx.options.wgsl_dialect == WgslDialect::Browser
}

fn orders_atomic(inst: &Inst) -> bool {
    matches!(inst.op, Op::Barrier(Barrier { orders_atomic: true, .. }))
}

fn waits_for_wave(inst: &Inst) -> bool {
    matches!(inst.op, Op::Barrier(Barrier { wait: Some(BarrierScope::Subgroup), .. }))
}

fn run(cx: &mut Context) {
    let with_barriers = cx.module.functions_with(&|inst| matches!(inst.op, Op::Barrier(_)));
    if with_barriers.is_empty() {
        return;
    }
    refuse_missing_barriers(cx);
    let has_wave_barriers = !is_browser(cx);
    for function in with_barriers {
        cx.module.rewrite(function, |b, id| {
            match &mut b.inst_mut(id).op {
                Op::Barrier(Barrier { orders_atomic: true, .. }) => return Edit::Remove,
                // A workgroup's barrier holds its waves too.
                Op::Barrier(Barrier { wait: Some(scope), .. }) if !has_wave_barriers => {
                    *scope = BarrierScope::Workgroup
                }
                _ => {}
            }
            Edit::Keep
        });
    }
}

fn refuse_missing_barriers(cx: &mut Context) {
    let module = &cx.module;
    for entry in &module.entry_points {
        let reached = module.reachable_from(&[entry.function]);
        let barriers = reached.iter().flat_map(|&id| module.functions[id].find(&|it| matches!(it.op, Op::Barrier(_))));
        let (orders, others): (Vec<&Inst>, Vec<&Inst>) = barriers.partition(|it| orders_atomic(it));
        let fault = match (orders.first(), others.first()) {
            (Some(order), _) if shares_several_places(module, &reached) => (order, "`MemoryOrder` but `Relaxed`"),
            (_, Some(barrier)) if !entry.stage.has_workgroups() => (barrier, "barriers outside workgroups"),
            _ => continue,
        };
        let span = fault.0.span.or(module.functions[entry.function].span);
        cx.diagnostics.error(codes::UNSUPPORTED, span, format!("WGSL has no {}", fault.1));
    }
}

/// Whether `functions` reach more than one place in memory that other invocations can change.
///
/// All see the atomics on any one place in the same order, so only between places is there anything to order.
fn shares_several_places(module: &Module, functions: &[FuncId]) -> bool {
    let mut places = Vec::new();
    for function in functions.iter().map(|&id| &module.functions[id]) {
        function.for_each_inst(&mut |_, inst| {
            let is_shared = |&pointer: &Value| {
                let space = module.types.as_pointer(module.type_of(function, pointer)).map(|it| it.space);
                use AddressSpace::*;
                matches!(space, Some(Storage | Workgroup | TaskPayload | Texel))
            };
            match inst.op {
                Op::Atomic(_) => places.push(fixed_place(function, inst.args[0])),
                Op::Texture(TextureOp::Load | TextureOp::Store, _) => places.push(None),
                Op::Load | Op::Store | Op::Call(_) if inst.args.iter().any(is_shared) => places.push(None),
                _ => {}
            }
        });
    }
    places.len() > 1 && places.iter().any(|place| place.is_none() || *place != places[0])
}

/// An operation on a path, and its indices.
type Step = (Op, Vec<Value>);

/// The global and the steps that lead to a place, if it is the same one wherever they are taken.
fn fixed_place(function: &Function, mut pointer: Value) -> Option<(GlobalId, Vec<Step>)> {
    let mut steps = Vec::new();
    while let Some(step) = function.inst(pointer) {
        let (&base, indices) = step.args.split_first()?;
        if !indices.iter().all(|index| matches!(index, Value::Const(_))) {
            return None;
        }
        steps.push((step.op, indices.to_vec()));
        pointer = base;
    }
    let Value::Global(global) = pointer else { return None };
    Some((global, steps))
}
