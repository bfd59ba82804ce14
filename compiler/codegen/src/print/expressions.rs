//! Values and places, for the operations that all targets write much alike.

use super::{Expr, Printer};
use slang_base::lists::*;
use slang_ir::{BinaryOp, Direction, FuncId, Inst, Op, Scalar, Type, TypeKind, Value};

impl Printer<'_> {
    /// A value; or for a pointer, the place that it names.
    pub fn value(&mut self, value: Value) -> Expr {
        match value {
            Value::Const(constant) => self.constant(constant),
            Value::Global(global) => match self.globals.get(&global) {
                Some(name) => name.place.clone(),
                None => self.lacks(&format!("counterpart of `{}`", self.module.globals[global].name)),
            },
            Value::Param(index) => {
                let name = Expr::atom(&self.frame().params[index as usize]);
                let is_pointer = self.syntax.references_are_pointers && self.is_reference(self.type_of(value));
                if is_pointer { name.dereference_without_arrow() } else { name }
            }
            Value::Inst(id) => match &self.frame().names[id.index()] {
                Some(name) => name.clone(),
                None => {
                    let span = self.span;
                    let expr = self.operation(&self.current().insts[id]);
                    self.span = span;
                    expr
                }
            },
        }
    }

    pub fn values(&mut self, values: &[Value]) -> Vec<Expr> {
        values.iter().mapped(|&value| self.value(value))
    }

    /// A value that may be printed more than once.
    pub fn repeatable(&mut self, value: Value) -> Expr {
        let expr = self.value(value);
        let ty = self.type_of(value);
        let cannot_be_copied = self.is_reference(ty) || self.module.types.is_resource(ty);
        if expr.is_repeatable() || matches!(value, Value::Const(_)) || cannot_be_copied {
            return expr;
        }
        let name = self.temporary(ty, Some(expr));
        // Another use could lie outside the block that has the name.
        if let Value::Inst(id) = value
            && self.frame().schedule.uses[id.index()].count == 1
        {
            self.frame().names[id.index()] = Some(name.clone());
        }
        name
    }

    /// A scalar or vector, with another element.
    pub fn value_as(&mut self, value: Value, scalar: Scalar) -> Expr {
        if let Some(number) = self.as_int(value).filter(|&number| (0..=i64::from(i32::MAX)).contains(&number)) {
            return self.integer(scalar, number);
        }
        let expr = self.value(value);
        self.convert(expr, self.shape_of(value), scalar)
    }

    pub fn address(&mut self, pointer: Value) -> Expr {
        self.value(pointer).address()
    }

    pub fn operation(&mut self, inst: &Inst) -> Expr {
        let outer = self.span;
        self.blame(inst.span);
        let operation = match self.dialect.operation(self, inst) {
            Some(operation) => operation,
            None => self.common_operation(inst),
        };
        // An operand may come from another line than the operation that uses it.
        self.blame(outer);
        self.statement_span = inst.span.or(self.statement_span);
        operation
    }

    /// Each arm is one call, so that a long path of fields and elements takes little stack.
    pub fn common_operation(&mut self, inst: &Inst) -> Expr {
        let args = &inst.args[..];
        match inst.op {
            Op::Load => self.load(args[0], inst.ty),
            Op::Store => self.store(args[0], args[1]),
            Op::Field(index) | Op::FieldPointer(index) => self.field(args[0], index),
            Op::Element | Op::ElementPointer => self.element(args[0], args[1]),
            Op::BufferPointer | Op::NonUniform => self.value(args[0]),
            Op::Binary(op) => self.binary_of_values(op, args[0], args[1]),
            Op::Select => self.select(inst),
            Op::Call(callee) => self.call(callee, inst),
            _ => self.rarer_operation(inst),
        }
    }

    fn rarer_operation(&mut self, inst: &Inst) -> Expr {
        let args = &inst.args[..];
        match inst.op {
            Op::Swizzle(swizzle) => {
                let letters: String = swizzle.picked().iter().map(|&index| b"xyzw"[index as usize] as char).collect();
                self.value(args[0]).member(&letters)
            }
            Op::Construct => {
                let parts = self.values(args);
                self.construct(inst.ty, parts)
            }
            Op::Splat => {
                let element = self.value(args[0]);
                self.splat(element, inst.ty)
            }
            Op::Convert => self.value(args[0]).pass_to(&self.type_name(inst.ty)),
            Op::Unary(op) => {
                let operand = self.value(args[0]);
                self.unary(op, operand, self.shape(inst.ty))
            }
            // A row of ours is a column of theirs.
            Op::MatrixMultiply => self.value(args[1]).binary(BinaryOp::Multiply, self.value(args[0])),
            Op::Transpose => self.value(args[0]).pass_to("transpose"),
            Op::BufferStride => match self.kind_of(args[0]) {
                TypeKind::Buffer(buffer) => {
                    self.integer(Scalar::U32, i64::from(buffer.layout.array_stride(self.module, buffer.element)))
                }
                _ => self.lacks("stride for this buffer"),
            },
            Op::Discard => Expr::atom("discard"),
            Op::Assembly(_) => self.lacks("`spirv_asm`"),
            Op::Printf => self.lacks("`printf`"),
            Op::ArrayLength => self.lacks("way to ask the length of a buffer"),
            Op::ResolveHandle => self.lacks("descriptor handles"),
            Op::OffsetPointer => self.lacks("pointer arithmetic"),
            Op::EmitVertex | Op::EndPrimitive => self.lacks("geometry shaders"),
            Op::SetMeshOutputCounts | Op::DispatchMesh => self.lacks("mesh shaders"),
            op => self.lacks(&format!("counterpart of the operation {op:?}")),
        }
    }

    /// The element that the target gives the global behind `pointer`, where that is not ours.
    fn declared_scalar(&self, pointer: Value) -> Option<Scalar> {
        match self.current().root(pointer) {
            Value::Global(global) => self.globals.get(&global)?.scalar,
            _ => None,
        }
    }

    fn load(&mut self, pointer: Value, ty: Type) -> Expr {
        let place = self.value(pointer);
        let Some(declared) = self.declared_scalar(pointer) else { return place };
        let (scalar, count) = self.shape(ty);
        self.convert(place, (declared, count), scalar)
    }

    fn store(&mut self, pointer: Value, value: Value) -> Expr {
        let place = self.value(pointer);
        if let Some((op, operand)) = self.as_update(pointer, value) {
            return place.update(op, self.value(operand));
        }
        let stored = match self.declared_scalar(pointer) {
            Some(scalar) => self.value_as(value, scalar),
            None => self.value(value),
        };
        self.assignment(self.type_of(value), place, stored)
    }

    pub fn assignment(&mut self, ty: Type, place: Expr, value: Expr) -> Expr {
        self.dialect.assignment(self, ty, place, value)
    }

    /// The operator and right side, if storing `value` can be written as with `+=`.
    fn as_update(&mut self, pointer: Value, value: Value) -> Option<(BinaryOp, Value)> {
        use BinaryOp::*;
        let function = self.current();
        let mut unnamed = |value| match value {
            Value::Inst(id) if self.frame().names[id.index()].is_none() => Some(&function.insts[id]),
            _ => None,
        };
        let update = unnamed(value)?;
        let Op::Binary(op @ (Add | Subtract | Multiply | Divide)) = update.op else { return None };
        let old = unnamed(update.args[0]).filter(|old| old.op == Op::Load && old.args[0] == pointer)?;
        // Other widths are promoted or emulated somewhere, and other memory may be declared with another type.
        let is_plain =
            matches!(self.module.types.kind(old.ty), TypeKind::Scalar(it) | TypeKind::Vector(it, _) if it.bits() == 32);
        let is_local = function.inst(function.root(pointer)).is_some_and(|root| root.op == Op::Variable);
        (is_plain && is_local && self.syntax.has_compound_assignment).then_some((op, update.args[1]))
    }

    fn field(&mut self, base: Value, index: u32) -> Expr {
        let whole = self.value(base);
        match self.pointee_kind(base) {
            TypeKind::Struct(id) => whole.member(self.field_name(id, index)),
            _ => whole,
        }
    }

    fn element(&mut self, base: Value, index: Value) -> Expr {
        let whole = self.value(base);
        let is_vector = matches!(self.pointee_kind(base), TypeKind::Vector(..));
        let element = match self.as_int(index) {
            Some(index @ 0..4) if is_vector => whole.slice(index as u32, 1, 4),
            Some(index) => whole.index(&Expr::count(index)),
            None => {
                let scalar = if self.shape_of(index).0.is_unsigned() { Scalar::U32 } else { Scalar::I32 };
                whole.index(&self.value_as(index, scalar))
            }
        };
        match base {
            Value::Global(global) if let Some(name) = self.globals.get(&global) => name.member_of(element),
            _ => element,
        }
    }

    pub fn construct(&mut self, ty: Type, parts: Vec<Expr>) -> Expr {
        match self.module.types.scalar_of(ty) {
            Some(_) => Expr::call(&self.type_name(ty), &parts),
            None => self.dialect.aggregate_operand(self, ty, parts),
        }
    }

    pub fn splat(&mut self, element: Expr, ty: Type) -> Expr {
        self.dialect.splat(self, element, ty)
    }

    fn call(&mut self, id: FuncId, inst: &Inst) -> Expr {
        let callee = &self.module.functions[id];
        if let Some(intrinsic) = callee.intrinsic() {
            return self.intrinsic(intrinsic, inst);
        }
        let mut args = Vec::with_capacity(inst.args.len());
        for (&arg, param) in inst.args.iter().zip(&callee.params) {
            let by_address = self.syntax.references_are_pointers && param.direction != Direction::In;
            args.push(if by_address { self.address(arg) } else { self.value(arg) });
        }
        match self.functions.get(&id) {
            Some(name) => Expr::atom(name).called_with(args),
            None => self.lacks("recursion"),
        }
    }
}
