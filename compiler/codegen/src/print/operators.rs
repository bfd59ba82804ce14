//! Conversions, operators and selection: as the dialect has them, and as C does for the dialects to fall back on.

use super::{Expr, Operator, Printer, Statement};
use slang_base::lists::*;
use slang_ir::{BinaryOp, Inst, Scalar, UnaryOp, Value};

/// The element and the length of a scalar or a vector.
pub type Shape = (Scalar, u32);

impl Printer<'_> {
    /// A scalar or vector of this shape, with another element.
    pub fn convert(&mut self, value: Expr, from: Shape, to: Scalar) -> Expr {
        if from.0 == to { value } else { self.dialect.convert(self, value, from, to) }
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Expr, shape: Shape) -> Expr {
        self.dialect.unary(self, op, operand, shape)
    }

    /// `right_scalar` differs from the element of `shape` only in a shift.
    pub fn binary(&mut self, op: BinaryOp, [left, mut right]: [Expr; 2], shape: Shape, right_scalar: Scalar) -> Expr {
        if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
            && let Some(wanted) = self.dialect.shift_count(shape.0)
        {
            right = self.convert(right, (right_scalar, shape.1), wanted);
        }
        self.dialect.binary(self, op, [left, right], shape)
    }

    pub(super) fn binary_of_values(&mut self, op: BinaryOp, left: Value, right: Value) -> Expr {
        let operands = [self.value(left), self.value(right)];
        self.binary(op, operands, self.shape_of(left), self.shape_of(right).0)
    }

    pub(super) fn select(&mut self, inst: &Inst) -> Expr {
        let [condition, if_true, if_false] = [0, 1, 2].map_each(|index| self.value(inst.args[index]));
        if self.dialect.can_choose(self, inst.ty) {
            let count = self.shape_of(inst.args[0]).1;
            return self.dialect.choose(self, condition, count, [if_true, if_false], inst.ty);
        }
        let picked = self.local("picked", inst.ty, true, Some(if_false));
        let assignment = self.assignment(inst.ty, picked.clone(), if_true);
        self.emit(Statement::Guarded(condition, Box::new(Statement::Evaluate(assignment))));
        self.frame().last_temporary = picked.clone();
        picked
    }
}

pub fn unary_as_c(p: &mut Printer, op: UnaryOp, operand: Expr, shape: Shape) -> Expr {
    let result = match (op, shape.0) {
        (UnaryOp::Not, Scalar::Bool) => operand.logical_not(),
        (UnaryOp::Not, _) => operand.bitwise_not(),
        (UnaryOp::Negate, _) => operand.negative(),
    };
    undo_promotion(p, result, shape)
}

pub fn binary_as_c(p: &mut Printer, op: BinaryOp, [left, right]: [Expr; 2], shape: Shape) -> Expr {
    let operator = match (op, shape.0) {
        (BinaryOp::Xor, Scalar::Bool) => Operator::Plain(BinaryOp::NotEqual),
        (BinaryOp::And, Scalar::Bool) => Operator::LogicalAnd,
        (BinaryOp::Or, Scalar::Bool) => Operator::LogicalOr,
        _ => Operator::Plain(op),
    };
    let result = left.binary(operator, right);
    if op.is_comparison() { result } else { undo_promotion(p, result, shape) }
}

/// A condition of several elements takes `select`, as the languages that grew from C have it.
pub fn choose_as_c(condition: Expr, count: u32, [if_true, if_false]: [Expr; 2]) -> Expr {
    if count == 1 {
        condition.ternary(if_true, if_false)
    } else {
        Expr::call("select", &[if_false, if_true, condition])
    }
}

/// Where a narrow scalar is computed as an `int`, wraps the result as its own type would.
fn undo_promotion(p: &mut Printer, result: Expr, (scalar, count): Shape) -> Expr {
    let is_promoted = p.syntax.promotes_narrow_integers && scalar.is_integer() && scalar.bits() < 32 && count == 1;
    if is_promoted { result.pass_to(&p.vector_name(scalar, 1)) } else { result }
}
