//! SIMD-group matrices, which can be filled, loaded, stored and multiplied.

use crate::print::{Expr, Printer};
use slang_ir::{AddressSpace, BinaryOp, CooperativeMatrix, Inst, Scalar};

// The arguments of a load or a store.
const MATRIX: usize = 0;
const FIRST_ELEMENT: usize = 1;
const STRIDE: usize = 2;

pub fn type_name(p: &mut Printer, matrix: CooperativeMatrix) -> String {
    let CooperativeMatrix { element, rows, columns, spans_workgroup, .. } = matrix;
    if (rows, columns) != (8, 8) || spans_workgroup || !matches!(element, Scalar::F16 | Scalar::F32) {
        return p.lacks_word("cooperative matrices but those of a wave, with 8 by 8 `half`s or `float`s");
    }
    format!("simdgroup_{}8x8", element.name())
}

/// Metal takes a matrix's memory as a pointer to its own elements, and counts the stride in those.
pub fn argument(p: &mut Printer, call: &Inst, position: usize) -> Option<Expr> {
    let types = &p.module.types;
    let matrix = types.as_cooperative_matrix(types.pointee(p.type_of(call.args[MATRIX])))?;
    let memory = types.as_pointer(p.type_of(*call.args.get(FIRST_ELEMENT)?))?;
    if types.as_cooperative_matrix(memory.pointee).is_some() {
        return None;
    }
    match position {
        FIRST_ELEMENT => {
            let space = match memory.space {
                AddressSpace::Workgroup => "threadgroup",
                AddressSpace::ReadOnlyStorage => "const device",
                _ => "device",
            };
            Some(p.address(call.args[position]).cast(&format!("{space} {}*", matrix.element.name())))
        }
        STRIDE => {
            let (stored, own) =
                (p.module.layouts.storage.extent(p.module, memory.pointee).size, matrix.element.bits() / 8);
            let (op, ratio) =
                if stored < own { (BinaryOp::Divide, own / stored) } else { (BinaryOp::Multiply, stored / own) };
            (ratio > 1).then(|| p.value(call.args[position]).binary(op, p.integer(Scalar::U32, ratio.into())))
        }
        _ => None,
    }
}
