//! Prints unary and binary operators, and selection, where each language departs a little from C.

use super::printer::Printer;
use super::syntax::Expr;
use slang_ir::{BinaryOp, Inst, Scalar, Target, TypeKind, UnaryOp};

pub fn binary_symbol(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "+",
        BinaryOp::Subtract => "-",
        BinaryOp::Multiply => "*",
        BinaryOp::Divide => "/",
        BinaryOp::Remainder => "%",
        BinaryOp::And => "&",
        BinaryOp::Or => "|",
        BinaryOp::Xor => "^",
        BinaryOp::ShiftLeft => "<<",
        BinaryOp::ShiftRight => ">>",
        BinaryOp::Equal => "==",
        BinaryOp::NotEqual => "!=",
        BinaryOp::Less => "<",
        BinaryOp::LessEqual => "<=",
        BinaryOp::Greater => ">",
        BinaryOp::GreaterEqual => ">=",
    }
}

impl Printer<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: Expr, (scalar, count): (Scalar, u32)) -> Expr {
        let result = match (op, scalar) {
            (UnaryOp::Not, Scalar::Bool) if self.target == Target::Glsl && count > 1 => operand.pass_to("not"),
            (UnaryOp::Not, Scalar::Bool) => operand.prefixed("!"),
            (UnaryOp::Not, _) => operand.prefixed("~"),
            _ if self.target == Target::Wgsl && scalar.is_unsigned() => Expr::atom("0u").binary("-", operand),
            _ => operand.prefixed("-"),
        };
        self.undo_promotion(result, scalar, count)
    }

    /// C++ computes with `int` at the least.
    fn undo_promotion(&mut self, result: Expr, scalar: Scalar, count: u32) -> Expr {
        let is_promoted = matches!(self.target, Target::Msl | Target::Cpp) && scalar.is_integer() && scalar.bits() < 32;
        if is_promoted && count == 1 { result.pass_to(&self.vector_name(scalar, 1)) } else { result }
    }

    pub fn binary(
        &mut self,
        op: BinaryOp,
        left: Expr,
        right: Expr,
        shape: (Scalar, u32),
        right_scalar: Scalar,
    ) -> Expr {
        use BinaryOp::*;
        let (scalar, count) = shape;
        let symbol = match (op, scalar, self.target) {
            (_, _, Target::Glsl) if count > 1 && (op.is_comparison() || scalar == Scalar::Bool) => {
                return self.glsl_vector_logic(op, left, right, count);
            }
            (Xor, Scalar::Bool, _) => "!=",
            (And | Or, Scalar::Bool, Target::Wgsl) if count > 1 => binary_symbol(op),
            (And, Scalar::Bool, _) => "&&",
            (Or, Scalar::Bool, _) => "||",
            (Remainder, _, Target::Msl) if scalar.is_float() => return Expr::call("fmod", &[left, right]),
            _ => binary_symbol(op),
        };
        let count_scalar = if self.target == Target::Wgsl { Scalar::U32 } else { scalar };
        let right = match op {
            ShiftLeft | ShiftRight if self.target != Target::Glsl => {
                self.convert(right, (right_scalar, count), count_scalar)
            }
            _ => right,
        };
        let result = left.binary(symbol, right);
        if op.is_comparison() { result } else { self.undo_promotion(result, scalar, count) }
    }

    fn glsl_vector_logic(&mut self, op: BinaryOp, left: Expr, right: Expr, count: u32) -> Expr {
        let all = |value: &str| Expr::atom(value).pass_to(&format!("bvec{count}"));
        let function = match op {
            BinaryOp::And => return Expr::call("mix", &[all("false"), right, left]),
            BinaryOp::Or => return Expr::call("mix", &[right, all("true"), left]),
            BinaryOp::Equal => "equal",
            BinaryOp::Less => "lessThan",
            BinaryOp::LessEqual => "lessThanEqual",
            BinaryOp::Greater => "greaterThan",
            BinaryOp::GreaterEqual => "greaterThanEqual",
            _ => "notEqual",
        };
        Expr::call(function, &[left, right])
    }

    /// Picks by a condition of `count` elements.
    pub fn choose(&mut self, condition: Expr, if_true: Expr, if_false: Expr, count: u32) -> Expr {
        match self.target {
            Target::Wgsl => Expr::call("select", &[if_false, if_true, condition]),
            _ if count == 1 => condition.ternary(if_true, if_false),
            Target::Glsl => Expr::call("mix", &[if_false, if_true, condition]),
            _ => Expr::call("select", &[if_false, if_true, condition]),
        }
    }

    pub(super) fn select(&mut self, inst: &Inst) -> Expr {
        let [condition, if_true, if_false] = [0, 1, 2].map(|index| self.value(inst.args[index]));
        let has_operator = match self.module.types.kind(inst.ty) {
            TypeKind::Vector(scalar, _) => !self.is_emulated(scalar),
            TypeKind::Scalar(_) | TypeKind::DescriptorHandle(_) => true,
            // DXC crashes on a choice between matrices.
            TypeKind::Matrix { .. } => !matches!(self.target, Target::Wgsl | Target::Hlsl),
            _ => !matches!(self.target, Target::Wgsl | Target::Hlsl) && self.dialect.assigner(self, inst.ty).is_none(),
        };
        if has_operator {
            return self.choose(condition, if_true, if_false, self.shape_of(inst.args[0]).1);
        }
        let name = self.local_name("picked");
        self.declare_local("var", inst.ty, &name, Some(if_false));
        let assignment = self.assignment(inst.ty, Expr::atom(&name), if_true);
        self.line(&format!("if ({condition}) {{ {assignment}; }}"));
        self.frame().last_temporary.clone_from(&name);
        Expr::atom(name)
    }
}
