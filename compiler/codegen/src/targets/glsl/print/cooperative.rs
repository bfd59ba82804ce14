//! Cooperative vectors and matrices.

use super::dialect::scalar_names;
use crate::print::{Expr, Printer};
use slang_base::NarrowFloat;
use slang_base::lists::*;
use slang_ir::{Cooperative, CooperativeMatrix, Inst, Op, Type, TypeKind, Value};

/// The type, its extension, and the functions from bits and to them.
fn narrow_names(narrow: NarrowFloat) -> [&'static str; 4] {
    match narrow {
        NarrowFloat::BFloat16 => ["bfloat16_t", "GL_EXT_bfloat16", "uintBitsToBFloat16EXT", "bfloat16BitsToUintEXT"],
        NarrowFloat::E4M3 => ["floate4m3_t", "GL_EXT_float_e4m3", "uintBitsToFloate4m3EXT", "floate4m3BitsToUintEXT"],
        NarrowFloat::E5M2 => ["floate5m2_t", "GL_EXT_float_e5m2", "uintBitsToFloate5m2EXT", "floate5m2BitsToUintEXT"],
    }
}

pub fn type_name(p: &mut Printer, ty: Cooperative) -> String {
    p.require("GL_KHR_memory_scope_semantics");
    match ty {
        Cooperative::Vector(element, count) => {
            p.require("GL_NV_cooperative_vector");
            format!("coopvecNV<{}, {count}>", scalar_names(p, element).0)
        }
        Cooperative::Matrix(CooperativeMatrix { element, narrow, spans_workgroup, rows, columns, usage }) => {
            p.require("GL_KHR_cooperative_matrix");
            let mut name = scalar_names(p, element).0;
            if let Some([narrow, extension, ..]) = narrow.map(narrow_names) {
                p.require(extension);
                name = narrow;
            }
            let scope = if spans_workgroup { "Workgroup" } else { "Subgroup" };
            format!("coopmat<{name}, gl_Scope{scope}, {rows}, {columns}, gl_MatrixUse{usage:?}>")
        }
        Cooperative::TensorLayout { .. } | Cooperative::TensorView { .. } => p.lacks_word("tensor layouts or views"),
    }
}

/// `element` as the constructor of `ty` takes it.
pub fn stored_element(p: &mut Printer, element: Expr, ty: Type) -> Expr {
    match p.module.types.as_cooperative_matrix(ty).and_then(|matrix| matrix.narrow) {
        Some(narrow) => element.pass_to(narrow_names(narrow)[2]),
        None => element,
    }
}

/// The operations on matrices that are not those on any vector.
pub fn operation(p: &mut Printer, inst: &Inst) -> Option<Expr> {
    let types = &p.module.types;
    let matrix_of = |p: &Printer, value: Value| types.as_cooperative_matrix(types.pointee(p.type_of(value)));
    let first = *inst.args.first()?;
    let whole = match inst.op {
        Op::Convert => {
            let (from, to) = (matrix_of(p, first)?, types.as_cooperative_matrix(inst.ty)?);
            if from.usage != to.usage {
                p.require("GL_NV_cooperative_matrix2");
            }
            return None;
        }
        Op::Element => first,
        Op::Load | Op::Store => p.current().inst(first).filter(|step| step.op == Op::ElementPointer)?.args[0],
        _ => return None,
    };
    let [_, _, from_bits, to_bits] = narrow_names(matrix_of(p, whole)?.narrow?);
    Some(match inst.op {
        Op::Store => p.value(first).assign(p.value(inst.args[1]).pass_to(from_bits)),
        _ => p.common_operation(inst).pass_to(to_bits),
    })
}

/// An argument of an intrinsic, where it is not written as any other would be.
pub fn argument(p: &mut Printer, call: &Inst, value: Value) -> Option<Expr> {
    match value {
        // glslang crashes when it folds a call on constant vectors.
        Value::Const(constant) if matches!(p.kind_of(value), TypeKind::Cooperative(Cooperative::Vector(..))) => {
            let vector = p.constant(constant);
            Some(p.temporary(p.type_of(value), Some(vector)))
        }
        _ => matrix_memory(p, call, value),
    }
}

/// GLSL takes the memory of a matrix as an array and an index.
fn matrix_memory(p: &mut Printer, call: &Inst, place: Value) -> Option<Expr> {
    let is_matrix = |&arg: &Value| matches!(p.pointee_kind(arg), TypeKind::Cooperative(Cooperative::Matrix(_)));
    if !call.args.iter().any(is_matrix) || is_matrix(&place) || p.module.types.as_pointer(p.type_of(place)).is_none() {
        return None;
    }
    Some(match p.current().inst(place).filter(|step| step.op == Op::ElementPointer) {
        Some(step) => {
            Expr::atom(format!("{}, {}", p.value(step.args[0]), p.value_as(step.args[1], slang_ir::Scalar::U32)))
        }
        None => {
            p.lacks("way to reach a cooperative matrix here; put it in a buffer of numbers, or a `groupshared` array")
        }
    })
}
