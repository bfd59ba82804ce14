//! Prints values and places, for the operations that all targets write much alike.

use super::operators::binary_symbol;
use super::printer::Printer;
use super::syntax::{Expr, Precedence};
use slang_ir::{BinaryOp, Definition, Direction, FuncId, Inst, Op, Scalar, Target, Type, TypeKind, Value};

impl Printer<'_> {
    /// Whether a value of this type is printed as the memory that it points to.
    pub fn is_reference(&self, ty: Type) -> bool {
        self.module.types.is_place(ty)
    }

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
                let is_pointer = self.target == Target::Wgsl && self.is_reference(self.type_of(value));
                if is_pointer { name.prefixed("*") } else { name }
            }
            Value::Inst(id) => match &self.frame().names[id.index()] {
                Some(name) => Expr::atom(name),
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
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// A value that may be printed more than once.
    pub fn stable(&mut self, value: Value) -> Expr {
        let (expr, ty) = (self.value(value), self.type_of(value));
        let is_simple = expr.precedence <= Precedence::Postfix && !expr.text.contains('(');
        if is_simple || matches!(value, Value::Const(_)) || self.is_reference(ty) || self.module.types.is_resource(ty) {
            return expr;
        }
        let name = self.temporary(ty, Some(expr));
        // Another use could lie outside the block that has the name.
        if let Value::Inst(id) = value
            && self.frame().schedule.uses[id.index()].count == 1
        {
            self.frame().names[id.index()] = Some(name.text.clone());
        }
        name
    }

    /// Declares a variable before the statement being printed.
    pub fn temporary(&mut self, ty: Type, value: Option<Expr>) -> Expr {
        let name = self.local_name("tmp");
        self.declare_local(if value.is_some() { "let" } else { "var" }, ty, &name, value);
        self.frame().last_temporary.clone_from(&name);
        Expr::atom(name)
    }

    /// As [`Self::temporary`], for a type that only the target has.
    pub fn scratch(&mut self, type_name: &str, value: Option<Expr>) -> Expr {
        let name = self.local_name("tmp");
        self.line(&format!("{type_name} {name}{};", value.map(|value| format!(" = {value}")).unwrap_or_default()));
        Expr::atom(name)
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
        let place = self.value(pointer);
        match place.text.strip_prefix('*') {
            Some(pointer) if place.precedence <= Precedence::Prefix => Expr::postfix(pointer.to_owned()),
            _ => place.prefixed("&"),
        }
    }

    pub fn operation(&mut self, inst: &Inst) -> Expr {
        let outer = self.span;
        self.blame(inst.span);
        let operation = self.dialect.operation(self, inst).unwrap_or_else(|| self.common_operation(inst));
        // An operand may come from another line than the operation that uses it.
        self.blame(outer);
        self.line_span = inst.span.or(self.line_span);
        operation
    }

    /// Whether `inst` makes a pointer of a number, or a number of a pointer.
    pub fn casts_pointer(&mut self, inst: &Inst) -> bool {
        let types = &self.module.types;
        inst.op == Op::Bitcast && [inst.ty, self.type_of(inst.args[0])].iter().any(|&ty| types.as_pointer(ty).is_some())
    }

    pub fn common_operation(&mut self, inst: &Inst) -> Expr {
        let args = &inst.args;
        match inst.op {
            Op::Load => {
                let place = self.value(args[0]);
                match self.declared_scalar(args[0]) {
                    Some(declared) => self.convert(place, (declared, self.shape(inst.ty).1), self.shape(inst.ty).0),
                    None => place,
                }
            }
            Op::Store => self.store(args[0], args[1]),
            Op::Field(index) | Op::FieldPointer(index) => {
                let base = self.value(args[0]);
                match self.pointee_kind(args[0]) {
                    TypeKind::Struct(id) => base.member(self.field_name(id, index)),
                    _ => base,
                }
            }
            Op::Element | Op::ElementPointer => self.element(args[0], args[1]),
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
            Op::Binary(op) => {
                let (left, right) = (self.value(args[0]), self.value(args[1]));
                self.binary(op, left, right, self.shape_of(args[0]), self.shape_of(args[1]).0)
            }
            Op::Select => self.select(inst),
            // A row of ours is a column of theirs.
            Op::MatrixMultiply => self.value(args[1]).binary("*", self.value(args[0])),
            Op::Transpose => self.value(args[0]).pass_to("transpose"),
            Op::Call(callee) => self.call(callee, inst),
            Op::BufferPointer | Op::NonUniform => self.value(args[0]),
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

    fn store(&mut self, pointer: Value, value: Value) -> Expr {
        let (place, ty) = (self.value(pointer), self.type_of(value));
        if let Some((op, operand)) = self.as_update(pointer, value) {
            return Expr::loose(format!("{place} {}= {}", binary_symbol(op), self.value(operand)));
        }
        let value = match self.declared_scalar(pointer) {
            Some(scalar) => self.value_as(value, scalar),
            None => self.value(value),
        };
        self.assignment(ty, place, value)
    }

    pub fn assignment(&mut self, ty: Type, place: Expr, value: Expr) -> Expr {
        match self.dialect.assigner(self, ty) {
            Some(assigner) => Expr::call(&assigner, &[place, value]),
            None => Expr::loose([&place.text, " = ", &value.text].concat()),
        }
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
        let is_plain =
            matches!(self.module.types.kind(old.ty), TypeKind::Scalar(it) | TypeKind::Vector(it, _) if it.bits() == 32);
        let is_local = function.inst(function.root(pointer)).is_some_and(|root| root.op == Op::Variable);
        (is_plain && is_local && self.target != Target::Cpp).then_some((op, update.args[1]))
    }

    fn element(&mut self, base: Value, index: Value) -> Expr {
        let whole = self.value(base);
        let is_vector = matches!(self.pointee_kind(base), TypeKind::Vector(..));
        let element = match self.as_int(index) {
            Some(index @ 0..4) if is_vector => whole.slice(index as u32, 1, 4),
            Some(index) => whole.index(&Expr::number(index.to_string())),
            None => {
                let scalar = self.shape_of(index).0;
                whole.index(&self.value_as(index, if scalar.is_unsigned() { Scalar::U32 } else { Scalar::I32 }))
            }
        };
        match base {
            Value::Global(global) if let Some(name) = self.globals.get(&global) => name.member_of(element),
            _ => element,
        }
    }

    pub fn construct(&mut self, ty: Type, parts: Vec<Expr>) -> Expr {
        if self.module.types.scalar_of(ty).is_some() {
            return Expr::call(&self.type_name(ty), &parts);
        }
        let aggregate = self.aggregate(ty, parts);
        if self.target == Target::Hlsl && self.frame.is_some() {
            self.temporary(ty, Some(aggregate))
        } else {
            aggregate
        }
    }

    pub fn splat(&mut self, element: Expr, ty: Type) -> Expr {
        let name = self.type_name(ty);
        if self.target == Target::Hlsl { element.prefixed(&format!("({name})")) } else { element.pass_to(&name) }
    }

    fn call(&mut self, id: FuncId, inst: &Inst) -> Expr {
        let callee = &self.module.functions[id];
        if let Definition::Intrinsic(intrinsic) = &callee.definition {
            return self.intrinsic(intrinsic, inst);
        }
        let mut args = Vec::with_capacity(inst.args.len());
        for (&arg, param) in inst.args.iter().zip(&callee.params) {
            let by_address = self.target == Target::Wgsl && param.direction != Direction::In;
            args.push(if by_address { self.address(arg) } else { self.value(arg) });
        }
        match self.functions.get(&id) {
            Some(name) => Expr::call(name, &args),
            None => self.lacks("recursion"),
        }
    }
}
