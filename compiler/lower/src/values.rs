//! Compile-time values: generic arguments, array lengths and `sizeof`, as IR constants.

use crate::lowerer::scratch_draft;
use crate::places::Val;
use crate::{Lowerer, codes};
use slang_ir::layout::{Layout, Rules};
use slang_ir::{ConstId, Length, Scalar, Type, TypeKind, Value};
use slang_sema::{Operation, Ty, TyKind};
use slang_syntax::ast::{BinaryOp, UnaryOp};

impl Lowerer<'_> {
    /// An integer, or an expression of specialization constants.
    pub fn compile_time_value(&mut self, value: Ty) -> ConstId {
        if let Some(known) = self.program.types.as_int(value) {
            return self.int_constant(known);
        }
        let scratch = scratch_draft(self.blame());
        let outer = std::mem::replace(&mut self.draft, scratch);
        let lowered = self.evaluate(value, Scalar::I32);
        self.draft = outer;
        match lowered {
            Value::Const(constant) => constant,
            _ => {
                let message = format!(
                    "`{}` is not known at compile time; only integer and `bool` specialization constants are",
                    self.program.show(value)
                );
                self.error(codes::NON_INTEGER_SPECIALIZATION, message);
                self.int_constant(1)
            }
        }
    }

    fn int_constant(&mut self, value: i64) -> ConstId {
        self.module.constants.int(if i32::try_from(value).is_ok() { Scalar::I32 } else { Scalar::I64 }, value)
    }

    /// An integer that no specialization may change.
    pub fn fixed_int(&mut self, value: Ty) -> i64 {
        if let Some(known) = self.program.types.as_int(value) {
            return known;
        }
        let constant = self.compile_time_value(value);
        self.module.constants.as_int(constant).unwrap_or_else(|| {
            self.error(
                codes::NOT_CONSTANT,
                format!("`{}` cannot be a specialization constant here", self.program.show(value)),
            );
            1
        })
    }

    /// A compile-time value, or a pack of them, as a value of type `ty`.
    pub fn value_of(&mut self, value: Ty, ty: Ty) -> Val {
        let lowered = self.lower_type(ty);
        if let (Some(values), Some(types)) = (self.program.pack_items(value), self.program.pack_items(ty)) {
            let parts = values.iter().zip(types.iter()).map(|(&value, &ty)| self.value_of(value, ty).value).collect();
            return Val { value: self.b().construct(lowered, parts), ty };
        }
        let value = self.evaluate(value, Scalar::I32);
        Val { value: self.convert_value(value, lowered), ty }
    }

    /// The checker leaves no types in a value but its casts, so `within` is that of the nearest cast around it.
    fn evaluate(&mut self, value: Ty, within: Scalar) -> Value {
        match self.program.types.kind(value) {
            TyKind::Int(known) => Value::Const(self.int_constant(known)),
            TyKind::Constant(decl, args) => {
                let place = self.global(decl, args);
                self.load(&place).value
            }
            TyKind::Operation(operation, operands) => {
                self.evaluate_operation(operation, &self.program.types.items(operands), within)
            }
            _ => self.b().int(Scalar::I32, 1),
        }
    }

    fn evaluate_operation(&mut self, operation: Operation, operands: &[Ty], within: Scalar) -> Value {
        let within = match operation {
            Operation::SizeOf | Operation::AlignOf => return self.measure(operation, operands),
            Operation::Cast(scalar) => scalar,
            _ => within,
        };
        let values: Vec<Value> = operands.iter().map(|&operand| self.evaluate(operand, within)).collect();
        let scalar = self.working_scalar(operation, &values, within);
        let mut b = self.b();
        match operation {
            Operation::Cast(to) => b.convert(values[0], to),
            Operation::Unary(op) => {
                let operand = b.convert(values[0], scalar);
                b.unary(crate::exprs::unary_op(op), operand)
            }
            Operation::Binary(op) => {
                let (left, right) = (b.convert(values[0], scalar), b.convert(values[1], scalar));
                b.binary(crate::exprs::binary_op(op), left, right)
            }
            Operation::Select => {
                let condition = b.convert(values[0], Scalar::Bool);
                let (if_true, if_false) = (b.convert(values[1], scalar), b.convert(values[2], scalar));
                b.select(condition, if_true, if_false)
            }
            _ => self.fail(codes::NOT_CONSTANT, "this asks for an element of an empty pack", Ty::INT).value,
        }
    }

    fn working_scalar(&mut self, operation: Operation, operands: &[Value], within: Scalar) -> Scalar {
        use BinaryOp::*;
        let b = self.b();
        // A number takes the type of what it meets, unless it is shifted.
        let scalar_of = |&value: &Value| match b.as_int(value) {
            Some(known) if operation == Operation::Binary(Shr) && i32::try_from(known).is_err() => {
                if u32::try_from(known).is_ok() { Scalar::U32 } else { Scalar::I64 }
            }
            Some(_) => Scalar::I32,
            None => b.module.types.scalar_of(b.type_of(value)).filter(|it| it.bits() >= 32).unwrap_or(Scalar::I32),
        };
        let widest = |values: &[Value]| values.iter().map(scalar_of).fold(Scalar::I32, Scalar::max);
        match operation {
            Operation::Unary(UnaryOp::Not) | Operation::Binary(And | Or) => Scalar::Bool,
            Operation::Binary(Shr) => widest(&operands[..1]),
            Operation::Binary(Div | Rem | Eq | Ne | Lt | Le | Gt | Ge) => widest(operands),
            _ if within.bits() == 64 => within,
            _ => widest(operands),
        }
    }

    /// The checker measures plain types itself; those that get here name a layout or depend on linking.
    fn measure(&mut self, operation: Operation, operands: &[Ty]) -> Value {
        let ty = self.lower_type(operands[0]);
        if self.module.types.holds_resource(ty) || !self.settle_existentials_in(ty) {
            let message = format!("`{}` has no size that is known here", self.program.show(operands[0]));
            return self.fail(codes::INVALID_SIZEOF, message, Ty::INT).value;
        }
        let layout = self.data_layout(operands.get(1).copied(), self.packed_layout());
        let bytes = if operation == Operation::SizeOf {
            self.unpadded_size(ty, layout)
        } else {
            layout.extent(&self.module, ty).align
        };
        self.b().int(Scalar::I32, i64::from(bytes))
    }

    /// Up to the last byte that is used, under the rules that let something else follow there.
    fn unpadded_size(&self, ty: Type, layout: Layout) -> u32 {
        if matches!(layout.rules, Rules::Std140 | Rules::C) {
            return layout.extent(&self.module, ty).size;
        }
        let fields = self.module.types.fields(ty);
        if let Some((last, offset)) = fields.last().zip(layout.fields(&self.module, fields).offsets.pop()) {
            return offset.saturating_add(self.unpadded_size(last.ty, layout.within(last)));
        }
        match self.module.types.kind(ty) {
            TypeKind::Array(element, Length::Fixed(count @ 1..)) => layout
                .array_stride(&self.module, element)
                .saturating_mul(count - 1)
                .saturating_add(self.unpadded_size(element, layout)),
            TypeKind::Matrix { element, rows, columns } => {
                let (count, length) = layout.stored_vectors(rows, columns);
                layout.matrix_stride(element, rows, columns) * (count - 1) + length * element.bits() / 8
            }
            _ => layout.extent(&self.module, ty).size,
        }
    }

    pub fn check_assertions(&mut self) {
        for (condition, error) in self.program.open_assertions() {
            self.draft.span = error.span;
            let condition = self.program.substitute(condition, &[]);
            if self.fixed_int(condition) == 0 {
                self.program.diagnostics.push(error);
            }
        }
    }
}
