//! Replaces `WorkgroupSize` by a constant, or by a variable that each entry point sets if their sizes differ.

use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Span;
use slang_base::lists::*;
use slang_ir::{AddressSpace, ConstId, Edit, FuncId, GroupSide, Module, Op, Scalar, Type, Value};

pub const PASS: Pass = Pass::new("workgroup size", run).leaves(&[SIZE_IS_KNOWN]);

const SIZE_IS_KNOWN: Fact = Fact {
    claim: "nothing asks for the size of the workgroup",
    test: Test::NoInstruction(|_, _, inst| inst.op == Op::WorkgroupSize),
};

fn run(cx: &mut Context) {
    let module = &mut cx.module;
    let users = module.functions_with(&|inst| inst.op == Op::WorkgroupSize);
    if users.is_empty() {
        return;
    }
    let ty = module.types.vector(Scalar::U32, 3);
    let mut sizes = Vec::new();
    for entry in module.entry_points.clone() {
        let size = of_entry_point(module, entry.function);
        sizes.push((entry.function, Value::Const(module.composite(ty, size.to_vec()))));
    }
    let shared = sizes.first().map(|first| first.1).filter(|&first| sizes.iter().all(|size| size.1 == first));
    let source = shared.unwrap_or_else(|| {
        let global = Value::Global(module.add_global("workgroupSize".into(), ty, AddressSpace::Private, Span::NONE));
        for &(function, size) in &sizes {
            module.prepend(function, |b| b.store(global, size));
        }
        global
    });
    for function in users {
        module.rewrite(function, |b, id| match b.inst(id).op {
            Op::WorkgroupSize => Edit::Replace(if shared.is_some() { source } else { b.load(source) }),
            _ => Edit::Keep,
        });
    }
}

/// `[numthreads]` as three `uint` constants, any of which may be specialized.
pub fn of_entry_point(module: &mut Module, function: FuncId) -> [ConstId; 3] {
    module.functions[function].annotations.workgroup_size().map_each(|side| match side {
        GroupSide::Fixed(size) => module.constants.int(Scalar::U32, size.into()),
        GroupSide::Specialized(size) if module.constants[size].ty == Type::UINT => size,
        GroupSide::Specialized(size) => module.fold(Op::Convert, &[size], Type::UINT).unwrap_or(size),
    })
}
