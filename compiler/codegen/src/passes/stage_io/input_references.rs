//! Gives `EvaluateAttributeAtSample` and its kin the input itself, in place of a value that was loaded from it.

use crate::codes;
use crate::passes::stage_io::split_varyings::VARYINGS_ARE_SPLIT;
use crate::passes::{Context, Pass};
use slang_ir::{AddressSpace, Builder, Direction, Edit, Mark, Op, Scalar, TypeKind, Value};

pub const PASS: Pass = Pass::new("input references", run).needs(&[VARYINGS_ARE_SPLIT]);

fn run(cx: &mut Context) {
    let (module, mut marked) = (&mut cx.module, Vec::new());
    for (id, function) in module.functions.iter_mut() {
        if function.mark() == Some(Mark::InputReference) {
            function.clear_mark();
            let input = &mut function.params[0];
            (input.ty, input.direction) =
                (module.types.pointer(input.ty, AddressSpace::Input, None), Direction::ConstRef);
            marked.push(id);
        }
    }
    if marked.is_empty() {
        return;
    }
    for function in module.reachable() {
        module.rewrite(function, |b, id| {
            if matches!(b.inst(id).op, Op::Call(callee) if marked.contains(&callee)) {
                let is_float = matches!(
                    b.kind_of(Value::Inst(id)),
                    TypeKind::Scalar(Scalar::F32) | TypeKind::Vector(Scalar::F32, _)
                );
                match source(b, b.inst(id).args[0]) {
                    Some(_) if !is_float => cx.diagnostics.error(
                        codes::UNSUPPORTED,
                        b.draft.span,
                        "Vulkan can evaluate an input elsewhere only if it is a `float` or a vector of them",
                    ),
                    Some(pointer) => b.inst_mut(id).args[0] = pointer,
                    None => cx.diagnostics.error(
                        codes::NOT_A_STAGE_INPUT,
                        b.draft.span,
                        "this must be an input of the fragment shader",
                    ),
                }
            }
            Edit::Keep
        });
    }
}

fn source(b: &mut Builder, value: Value) -> Option<Value> {
    let inst = b.draft.function.inst(value)?;
    let (op, base, index) = (inst.op, *inst.args.first()?, inst.args.get(1).copied());
    match op {
        Op::Load => (b.space_of(base) == Some(AddressSpace::Input)).then_some(base),
        Op::Element => {
            let whole = source(b, base)?;
            Some(b.element_pointer(whole, index?))
        }
        _ => None,
    }
}
