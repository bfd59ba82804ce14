//! Keeps a driver from fusing or reordering the arithmetic of a `precise` function, which WGSL has no word for.
//!
//! Each result passes through a choice that always takes it, by a condition that no compiler can know to be false.

use crate::passes::operations::basic_operations::OPERATIONS_ARE_BASIC;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_ir::{
    AddressSpace, BinaryOp, Builder, Definition, Edit, Form, Function, Intrinsic, Op, Scalar, Stage, Type, Value,
};

pub const PASS: Pass = Pass::new("precise", run).needs(&[OPERATIONS_ARE_BASIC]).leaves(&[PRECISE_IS_SPELLED_OUT]);

const PRECISE_IS_SPELLED_OUT: Fact = Fact {
    claim: "no function still asks for precise arithmetic",
    test: Test::NoFunction(|_, function| function.annotations.precise.is_some()),
};

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    if module.functions.iter().all(|(_, function)| function.annotations.precise.is_none()) {
        return;
    }
    let never = Value::Global(module.add_global(Symbol::new("never"), Type::BOOL, AddressSpace::Private, Span::NONE));
    for id in module.reachable() {
        if module.functions[id].annotations.precise.take().is_none() {
            continue;
        }
        module.rewrite(id, |b, id| {
            let inst = b.inst(id).clone();
            let is_float = b.module.types.scalar_of(inst.ty).is_some_and(Scalar::is_float);
            if !is_float || !matches!(inst.op, Op::Binary(_) | Op::MatrixMultiply) {
                return Edit::Keep;
            }
            let result = b.emit(inst.op, &inst.args.clone(), inst.ty);
            let (condition, zero) = (b.load(never), b.zero(inst.ty));
            Edit::Replace(b.select(condition, zero, result))
        });
    }
    for entry in module.entry_points.clone() {
        let globals = module.globals_used_by(&module.reachable_from(&[entry.function]));
        if globals.into_iter().any(|global| Value::Global(global) == never) {
            module.prepend(entry.function, |b| {
                let condition = impossible(b, entry.stage);
                b.store(never, condition);
            });
        }
    }
}

/// A test of one of the stage's built-in inputs, which no draw or dispatch makes true.
fn impossible(b: &mut Builder, stage: Stage) -> Value {
    let (builtin, scalar, count, op, bound) = match stage {
        Stage::Vertex => ("vertex_index", Scalar::U32, 1, BinaryOp::Equal, i64::from(u32::MAX)),
        Stage::Fragment => ("position", Scalar::F32, 4, BinaryOp::Less, -1),
        _ => ("num_workgroups", Scalar::U32, 3, BinaryOp::Equal, 0),
    };
    let name = Symbol::new(builtin);
    let mut input = Function::new(name, Vec::new(), b.module.types.vector(scalar, count), Span::NONE);
    input.definition = Definition::Intrinsic(Intrinsic::new(Form::Builtin(name)));
    let input = b.module.functions.push(input);
    let value = b.call(input, &[]);
    let (first, bound) = (b.part(value, 0), b.int(scalar, bound));
    b.binary(op, first, bound)
}
