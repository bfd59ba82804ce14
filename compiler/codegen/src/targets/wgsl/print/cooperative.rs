//! wgpu's cooperative matrices, which can be loaded, stored, added, scaled and multiplied.

use crate::print::{Expr, Printer};
use slang_base::lists::*;
use slang_ir::{BinaryOp, CooperativeMatrix, Direction, Inst, Op, Role, Scalar, Type};

pub fn type_name(p: &mut Printer, matrix: CooperativeMatrix) -> String {
    let CooperativeMatrix { element, rows, columns, spans_workgroup, usage, .. } = matrix;
    if rows != columns || !matches!(rows, 8 | 16) || spans_workgroup || !matches!(element, Scalar::F16 | Scalar::F32) {
        return p.lacks_word("cooperative matrices but those of a wave, with 8 by 8 or 16 by 16 `half`s or `float`s");
    }
    format!("coop_mat{rows}x{columns}<{}, {}>", p.vector_name(element, 1), ["A", "B", "C"][usage as usize])
}

pub fn operation(p: &mut Printer, inst: &Inst) -> Option<Expr> {
    let is_matrix = |p: &Printer, ty| p.module.types.as_cooperative_matrix(ty).is_some();
    match inst.op {
        Op::Binary(BinaryOp::Add | BinaryOp::Subtract) => None,
        Op::Binary(BinaryOp::Multiply)
            if is_matrix(p, inst.ty)
                && let Some(factor) = p.current().inst(inst.args[1]).filter(|it| it.op == Op::Splat) =>
        {
            Some(p.value(inst.args[0]).binary(BinaryOp::Multiply, p.value(factor.args[0])))
        }
        Op::Splat if is_matrix(p, inst.ty) => Some(p.lacks("way to fill a cooperative matrix with anything but zero")),
        Op::Call(callee) if !memory_fits(p, callee, inst) => {
            Some(p.lacks("way to keep a cooperative matrix in memory of another type than its elements"))
        }
        _ if p.works_on_matrix_elements(inst) => Some(p.lacks("such operation on a cooperative matrix")),
        _ => None,
    }
}

fn memory_fits(p: &Printer, callee: slang_ir::FuncId, call: &Inst) -> bool {
    let (types, callee) = (&p.module.types, &p.module.functions[callee]);
    if callee.role() != Some(Role::CooperativeMemory) {
        return true;
    }
    let matrix = types.as_cooperative_matrix(call.ty).or_else(|| types.as_cooperative_matrix(p.type_of(call.args[0])));
    let memory = callee.params.iter().zip(&call.args).filter(|(param, _)| param.direction == Direction::Ref);
    memory.all(|(_, &place)| Some(types.pointee(p.type_of(place))) == matrix.map(|it| Type::scalar(it.element)))
}
