//! Builds `float4(v, 1)` from `v` itself, rather than from each of its elements.

use crate::passes::memory::matrices::ONLY_NATIVE_MATRICES;
use crate::passes::simplify::dead_code;
use crate::passes::{Context, Pass};
use slang_base::lists::*;
use slang_ir::analysis::Effects;
use slang_ir::{Builder, Edit, InstId, Op, Shorthand, TypeKind, Value};

pub const PASS: Pass =
    Pass::new("vector parts", run).needs(&[ONLY_NATIVE_MATRICES]).introduces(&[Shorthand::JoinedVectors]);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let mut effects = Effects::default();
    for function in module.functions_with(|inst| inst.op == Op::Construct) {
        module.rewrite(function, |b, id| {
            if b.inst(id).op == Op::Construct && matches!(b.kind_of(Value::Inst(id)), TypeKind::Vector(..)) {
                join(b, id);
            }
            Edit::Keep
        });
        dead_code::in_function(module, function, &mut effects);
    }
}

/// Makes one part of the neighbours that come from one vector, in the `Construct` of another.
pub fn join(b: &mut Builder, id: InstId) {
    let source = |b: &Builder, part: Value| {
        let element = b.draft.function.inst(part).filter(|it| it.op == Op::Element && it.name.is_none())?;
        let TypeKind::Vector(_, count) = b.kind_of(element.args[0]) else { return None };
        let index = b.as_int(element.args[1]).filter(|index| (0..i64::from(count)).contains(index))?;
        Some((element.args[0], count, index as u8))
    };
    let elements = std::mem::take(b.inst_mut(id).args.as_list());
    let mut rest = elements.as_slice();
    while let [first, ..] = *rest {
        let whole = source(b, first);
        let of_whole = |&part| source(b, part).filter(|found| Some(found.0) == whole.map(|it| it.0));
        let picked: Vec<u8> = rest.iter().map_while(of_whole).mapped(|found| found.2);
        let part = match whole {
            Some((vector, count, _)) if picked.iter().copied().eq(0..count as u8) => vector,
            Some((vector, ..)) if picked.len() > 1 => b.swizzle(vector, &picked),
            _ => first,
        };
        b.inst_mut(id).args.as_list().push(part);
        rest = &rest[picked.len().max(1)..];
    }
}
