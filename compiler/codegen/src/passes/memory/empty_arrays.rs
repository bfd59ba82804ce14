//! Removes the accesses to arrays of no elements, such as those in a loop up to a generic length that is 0.
//!
//! Leaves: no pointer to such an element, except in device memory, where what follows the array can be meant.

use crate::passes::Context;
use slang_base::Set;
use slang_ir::{AddressSpace, Builder, Edit, Length, Op, TypeKind, Value};

pub fn run(cx: &mut Context) {
    if !cx.module.types.any(is_empty_array) {
        return;
    }
    for function in cx.module.functions_with(|inst| inst.op == Op::ElementPointer) {
        let mut nowhere = Set::default();
        cx.module.rewrite(function, |b, id| {
            let inst = b.inst(id).clone();
            let is_from_nowhere = inst.args.first().is_some_and(|base| nowhere.contains(base));
            match inst.op {
                Op::ElementPointer | Op::FieldPointer(_) if is_from_nowhere || has_no_elements(b, inst.args[0]) => {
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

fn has_no_elements(b: &Builder, pointer: Value) -> bool {
    b.space_of(pointer) != Some(AddressSpace::Device) && is_empty_array(b.module.types.kind(b.pointee_of(pointer)))
}
