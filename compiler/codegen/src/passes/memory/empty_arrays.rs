//! Removes the accesses to arrays of no elements, such as those in a loop up to a generic length that is 0.

use crate::passes::simplify::SIMPLIFIED;
use crate::passes::{Context, Fact, Pass, Test};
use slang_base::Set;
use slang_ir::{AddressSpace, Edit, Length, Module, Op, Type, TypeKind, Value};

pub const PASS: Pass = Pass::new("empty arrays", run).needs(&[SIMPLIFIED]).leaves(&[NO_EMPTY_ELEMENTS]);

const NO_EMPTY_ELEMENTS: Fact = Fact {
    claim: "nothing points into an array of no elements",
    test: Test::NoInstruction(|cx, function, inst| {
        inst.op == Op::ElementPointer && has_no_elements(&cx.module, cx.module.type_of(function, inst.args[0]))
    }),
};

fn run(cx: &mut Context) {
    if !cx.module.types.any(is_empty_array) {
        return;
    }
    for function in cx.module.functions_with(&|inst| inst.op == Op::ElementPointer) {
        let mut nowhere = Set::default();
        cx.module.rewrite(function, |b, id| {
            let inst = b.inst(id).clone();
            let is_from_nowhere = inst.args.first().is_some_and(|base| nowhere.contains(base));
            match inst.op {
                Op::ElementPointer | Op::FieldPointer(_)
                    if is_from_nowhere || has_no_elements(b.module, b.type_of(inst.args[0])) =>
                {
                    nowhere.insert(Value::Inst(id));
                    Edit::Remove
                }
                Op::Load if is_from_nowhere => Edit::Replace(b.zero(inst.ty)),
                Op::Store if is_from_nowhere => Edit::Remove,
                _ => {
                    for (position, &arg) in inst.args.iter().enumerate().filter(|(_, arg)| nowhere.contains(arg)) {
                        b.inst_mut(id).args[position] = b.variable(b.pointee_of(arg));
                    }
                    Edit::Keep
                }
            }
        });
    }
}

fn is_empty_array(kind: TypeKind) -> bool {
    matches!(kind, TypeKind::Array(_, Length::Fixed(0)))
}

/// In device memory, what follows such an array can be meant.
fn has_no_elements(module: &Module, pointer: Type) -> bool {
    let pointer = module.types.as_pointer(pointer);
    pointer.is_some_and(|it| it.space != AddressSpace::Device && is_empty_array(module.types.kind(it.pointee)))
}
