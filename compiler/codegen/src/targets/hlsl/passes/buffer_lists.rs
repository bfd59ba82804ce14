//! Builds a struct or an array a part at a time where a part comes from a buffer. DXC's SPIR-V gives a whole
//! initializer list the layout of the buffer that any of its parts is read from.

use crate::passes::{Context, Pass};
use slang_base::lists::*;
use slang_ir::{Builder, Edit, Op, Scalar, Type, TypeKind, Value};

pub const PASS: Pass = Pass::new("buffer lists", run);

/// Deeper operands have names of their own by the time that they are printed, or are too rare to matter.
const DEPTH: u32 = 8;

fn run(cx: &mut Context) {
    for function in cx.module.functions_with(&|inst| inst.op == Op::Construct) {
        cx.module.rewrite(function, |b, id| {
            let (op, ty) = (b.inst(id).op, b.inst(id).ty);
            if op != Op::Construct || !differs_in_buffers(b, ty) || !reads_buffer(b, Value::Inst(id), DEPTH) {
                return Edit::Keep;
            }
            let whole = b.variable(ty);
            for (part, index) in b.inst(id).args.clone().iter().copied().zip(0..) {
                let place = b.part_pointer(whole, index);
                b.store(place, part);
            }
            Edit::Replace(b.load(whole))
        });
    }
}

/// Whether `ty` is an aggregate with parts that have other types in a buffer: `bool`s, or aggregates.
fn differs_in_buffers(b: &Builder, ty: Type) -> bool {
    let types = &b.module.types;
    let is_aggregate = |ty| matches!(types.kind(ty), TypeKind::Struct(_) | TypeKind::Array(..));
    let differs = |part| part != ty && is_aggregate(part) || types.scalar_of(part) == Some(Scalar::Bool);
    is_aggregate(ty) && types.contains(ty, &differs)
}

fn reads_buffer(b: &Builder, value: Value, depth: u32) -> bool {
    use slang_ir::AddressSpace::{PushConstant, ReadOnlyStorage, Storage, Uniform};
    b.draft.function.inst(value).is_some_and(|inst| match inst.op {
        Op::Load => matches!(b.space_of(inst.args[0]), Some(Uniform | PushConstant | Storage | ReadOnlyStorage)),
        Op::Call(_) => false,
        _ => depth > 0 && inst.args.iter().any(|&arg| reads_buffer(b, arg, depth - 1)),
    })
}
