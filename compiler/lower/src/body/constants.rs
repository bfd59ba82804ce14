//! Compile-time values: generic arguments, array lengths and `sizeof`, as IR constants.

use crate::body::{BodyLowerer, Frame, Val};
use crate::emit::Emit;
use crate::types::identifier;
use crate::{Lowerer, codes};
use slang_base::Symbol;
use slang_base::lists::*;
use slang_ir::{ConstId, FuncId, Scalar, Value};
use slang_sema::{Expr, Operation, Ty, TyKind};
use slang_syntax::ast::{BinaryOp, UnaryOp};

impl Lowerer<'_> {
    /// An integer, or an expression of specialization constants.
    pub fn compile_time_value(&mut self, value: Ty) -> ConstId {
        if let Some(known) = self.program.types.as_int(value) {
            return self.int_constant(known);
        }
        let (lowered, _) = self.in_scratch(Frame::default(), |lowerer| lowerer.evaluate(value, Scalar::I32));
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

    pub fn check_assertions(&mut self) {
        for (condition, error) in self.program.open_assertions() {
            self.span = error.span;
            let condition = self.program.substitute(condition, &[]);
            if self.fixed_int(condition) == 0 {
                self.program.diagnostics.push(error);
            }
        }
    }

    /// The constant that `value` folds to, or else a function that works it out.
    pub fn constant_or_function(&mut self, name: Symbol, value: &Expr, frame: Frame) -> Result<ConstId, FuncId> {
        let ((result, is_folded), mut function) = self.in_scratch(frame, |lowerer| {
            let result = lowerer.expr(value).value;
            let is_folded = lowerer.draft.block.is_empty();
            lowerer.draft.function.result = lowerer.b().type_of(result);
            lowerer.return_value(result);
            (result, is_folded)
        });
        if let (Value::Const(constant), true) = (result, is_folded) {
            return Ok(constant);
        }
        function.name = identifier(&format!("initial_{name}"));
        function.span = value.span.or(function.span);
        let function = self.module.functions.push(function);
        let can_run = self.complete(function, false);
        can_run.then(|| slang_ir::evaluate_call(&mut self.module, function, &[])).flatten().ok_or(function)
    }
}

impl BodyLowerer<'_, '_> {
    /// A compile-time value, or a pack of them, as a value of type `ty`.
    pub fn value_of(&mut self, value: Ty, ty: Ty) -> Val {
        let lowered = self.cx.lower_type(ty);
        if let (Some(values), Some(types)) = (self.cx.program.pack_items(value), self.cx.program.pack_items(ty)) {
            let parts = values.iter().zip(types.iter()).mapped(|(&value, &ty)| self.value_of(value, ty).value);
            return Val { value: self.b().construct(lowered, &parts), ty };
        }
        let value = self.evaluate(value, Scalar::I32);
        Val { value: self.convert_value(value, lowered), ty }
    }

    /// The checker leaves no types in a value but its casts, so `within` is that of the nearest cast around it.
    pub fn evaluate(&mut self, value: Ty, within: Scalar) -> Value {
        match self.cx.program.types.kind(value) {
            TyKind::Int(known) => Value::Const(self.cx.int_constant(known)),
            TyKind::Constant(decl, args) => {
                let place = self.global(decl, args);
                self.load(&place).value
            }
            TyKind::Operation(operation, operands) => {
                self.evaluate_operation(operation, &self.cx.program.types.items(operands), within)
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
        let values: Vec<Value> = operands.iter().mapped(|&operand| self.evaluate(operand, within));
        let scalar = self.working_scalar(operation, &values, within);
        let mut b = self.b();
        match operation {
            Operation::Cast(to) => b.convert(values[0], to),
            Operation::Unary(op) => {
                let operand = b.convert(values[0], scalar);
                b.unary(super::exprs::unary_op(op), operand)
            }
            Operation::Binary(op) => {
                let left = b.convert(values[0], scalar);
                let right = b.convert(values[1], scalar);
                b.binary(super::exprs::binary_op(op), left, right)
            }
            Operation::Select => {
                let condition = b.convert(values[0], Scalar::Bool);
                let if_true = b.convert(values[1], scalar);
                let if_false = b.convert(values[2], scalar);
                b.select(condition, if_true, if_false)
            }
            _ => self.cx.fail(codes::NOT_CONSTANT, "this asks for an element of an empty pack", Ty::INT).value,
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
        let ty = self.cx.lower_type(operands[0]);
        if self.cx.module.types.holds_resource(ty) || !self.cx.settle_existentials_in(ty) {
            let message = format!("`{}` has no size that is known here", self.cx.program.show(operands[0]));
            return self.cx.fail(codes::INVALID_SIZEOF, message, Ty::INT).value;
        }
        let layout = self.cx.data_layout(operands.get(1).copied(), self.cx.packed_layout());
        let bytes = if operation == Operation::SizeOf {
            self.cx.unpadded_size(ty, layout)
        } else {
            layout.extent(&self.cx.module, ty).align
        };
        self.b().int(Scalar::I32, i64::from(bytes))
    }

    /// The value of an expression that reads no variable: a constant, if running its calls gives one.
    pub fn evaluated(&mut self, value: &Expr) -> Val {
        let folded = {
            let frame = Frame {
                each: self.frame.each,
                locals: self.frame.locals.clone(),
                ..Frame::new(self.frame.args.clone(), self.frame.body.clone())
            };
            self.cx.constant_or_function(Symbol::new("value"), value, frame)
        };
        Val {
            value: folded.map_or_else(|function| self.b().call(function, &[]), Value::Const),
            ty: self.concrete(value.ty),
        }
    }
}
