//! Compile-time values: generic arguments, array lengths and `sizeof`, as IR constants.

use crate::lowerer::scratch_draft;
use crate::places::Val;
use crate::{Lowerer, codes};
use slang_ir::layout::Layout;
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
        let lowered = self.evaluate(value);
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
        let value = self.evaluate(value);
        Val { value: self.convert_value(value, lowered), ty }
    }

    fn evaluate(&mut self, value: Ty) -> Value {
        match self.program.types.kind(value) {
            TyKind::Int(known) => Value::Const(self.int_constant(known)),
            TyKind::Constant(decl, args) => {
                let place = self.global(decl, args);
                self.load(&place).value
            }
            TyKind::Operation(operation, operands) => {
                self.evaluate_operation(operation, &self.program.types.items(operands))
            }
            _ => self.b().int(Scalar::I32, 1),
        }
    }

    fn evaluate_operation(&mut self, operation: Operation, operands: &[Ty]) -> Value {
        let scalar_of = |lowerer: &mut Self, value| {
            let ty = lowerer.b().type_of(value);
            lowerer.module.types.scalar_of(ty).unwrap_or(Scalar::I32)
        };
        let values: Vec<Value> = match operation {
            Operation::SizeOf | Operation::AlignOf => return self.measure(operation, operands),
            _ => operands.iter().map(|&operand| self.evaluate(operand)).collect(),
        };
        let widest = values.iter().map(|&value| scalar_of(self, value)).max().unwrap_or(Scalar::I32);
        match operation {
            Operation::Cast(scalar) => self.b().convert(values[0], scalar),
            Operation::Unary(op) => {
                let operand = self.b().convert(values[0], if op == UnaryOp::Not { Scalar::Bool } else { widest });
                self.b().unary(crate::exprs::unary_op(op), operand)
            }
            Operation::Binary(op) => {
                let scalar = match op {
                    BinaryOp::And | BinaryOp::Or => Scalar::Bool,
                    BinaryOp::Shr => scalar_of(self, values[0]).max(Scalar::I32),
                    _ => widest.max(Scalar::I32),
                };
                let (left, right) = (self.b().convert(values[0], scalar), self.b().convert(values[1], scalar));
                self.b().binary(crate::exprs::binary_op(op), left, right)
            }
            Operation::Select => {
                let condition = self.b().convert(values[0], Scalar::Bool);
                let (if_true, if_false) = (self.b().convert(values[1], widest), self.b().convert(values[2], widest));
                self.b().select(condition, if_true, if_false)
            }
            _ => self.fail(codes::NOT_CONSTANT, "this asks for an element of an empty pack", Ty::INT).value,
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

    /// Up to the last byte that is used, whatever padding would follow in an array.
    fn unpadded_size(&self, ty: Type, layout: Layout) -> u32 {
        let fields = self.module.types.fields(ty);
        if let Some((last, offset)) = fields.last().zip(layout.fields(&self.module, fields).offsets.pop()) {
            return offset.saturating_add(self.unpadded_size(last.ty, layout.within(last)));
        }
        match self.module.types.kind(ty) {
            TypeKind::Array(element, Length::Fixed(count @ 1..)) => layout
                .array_stride(&self.module, element)
                .saturating_mul(count - 1)
                .saturating_add(self.unpadded_size(element, layout)),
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
