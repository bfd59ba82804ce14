//! Builds `float4(v, 1)` from `v` itself, rather than from each of its elements.

use crate::passes::memory::matrices::ONLY_NATIVE_MATRICES;
use crate::passes::simplify::dead_code;
use crate::passes::{Context, Pass};
use slang_base::lists::*;

use slang_ir::analysis::Effects;
use slang_ir::{Args, Builder, Edit, Function, Inst, InstId, Module, Op, Shorthand, TypeKind, Value};

pub const PASS: Pass =
    Pass::new("vector parts", run).needs(&[ONLY_NATIVE_MATRICES]).introduces(&[Shorthand::JoinedVectors]);

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let mut effects = Effects::default();
    for function in module.functions.handles() {
        if !module.functions[function].may_hold(&|inst| has_neighbours(module, &module.functions[function], inst)) {
            continue;
        }
        module.rewrite(function, |b, id| {
            if has_neighbours(b.module, &b.draft.function, b.inst(id)) {
                join(b, id);
            }
            Edit::Keep
        });
        dead_code::in_function(module, function, &mut effects);
    }
}

/// Whether `inst` makes a vector, and two parts in a row are elements of one value.
fn has_neighbours(module: &Module, function: &Function, inst: &Inst) -> bool {
    let whole = |part| function.inst(part).filter(|it| matches!(it.op, Op::Element)).map(|element| element.args[0]);
    matches!(inst.op, Op::Construct)
        && matches!(module.types.kind(inst.ty), TypeKind::Vector(..))
        && (1..inst.args.len()).any(|at| whole(inst.args[at]).is_some_and(|it| whole(inst.args[at - 1]) == Some(it)))
}

/// Makes one part of the neighbours that come from one vector, in the `Construct` of another.
pub fn join(b: &mut Builder, id: InstId) {
    let source = |b: &Builder, part: Value| {
        let element = b.draft.function.inst(part).filter(|it| it.op == Op::Element && it.name.is_none())?;
        let TypeKind::Vector(_, count) = b.kind_of(element.args[0]) else { return None };
        let index = b.as_int(element.args[1]).filter(|index| (0..i64::from(count)).contains(index))?;
        Some((element.args[0], count, index as u8))
    };
    let elements = b.inst(id).args.clone();
    let (mut rest, mut parts) = (elements.as_slice(), Vec::new());
    while let [first, ..] = *rest {
        let (whole, mut picked, mut length) = (source(b, first), [0; 4], 0);
        while let (Some((vector, ..)), Some((of, _, index))) =
            (whole, rest.get(length).and_then(|&part| source(b, part)))
            && of == vector
        {
            picked[length] = index;
            length += 1;
        }
        parts.push(match whole {
            Some((vector, count, _)) if picked[..length] == [0, 1, 2, 3][..count as usize] => vector,
            Some((vector, ..)) if length > 1 => b.swizzle(vector, &picked[..length]),
            _ => first,
        });
        rest = &rest[length.max(1)..];
    }
    b.inst_mut(id).args = Args::List(parts);
}
