//! Has the entry points give a `static` struct or array its first value, if the shader changes it.
//!
//! Where one is assigned whole in just one place, DXC takes it for what it is assigned from, and loses its initialiser.

use crate::passes::{Context, Pass};
use slang_base::Set;
use slang_base::lists::*;
use slang_ir::{Initializer, Op, TypeKind, Value};

/// It comes before the entry points take over the initialisers.
pub const PASS: Pass = Pass::new("static aggregates", run);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let is_at_risk = |&id: &_| {
        matches!(module.types.kind(module.global_type(id)), TypeKind::Struct(_) | TypeKind::Array(..))
            && matches!(module.globals[id].initializer, Initializer::Constant(_))
    };
    let at_risk = module.globals.handles().filtered(is_at_risk);
    if at_risk.is_empty() {
        return;
    }
    let mut changed = Set::default();
    for (_, function) in module.functions.iter() {
        for inst in function.find(&|inst| matches!(inst.op, Op::Store | Op::Call(_))) {
            changed.extend(inst.args.iter().map(|&arg| function.root(arg)));
        }
    }
    for id in at_risk.into_iter().filter(|&id| changed.contains(&Value::Global(id))) {
        module.defer_initializer(id);
    }
}
