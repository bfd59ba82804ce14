//! Prints values and places, for the operations that all targets write much alike.

use super::printer::Printer;
use super::syntax::{Expr, Precedence};
use slang_ir::{BinaryOp, Definition, Direction, FuncId, Inst, Op, Scalar, Target, Type, TypeKind, UnaryOp, Value};

pub fn binary_symbol(op: BinaryOp) -> &'static str {
    const SYMBOLS: [&str; 16] = ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">="];
    SYMBOLS[op as usize]
}

impl Printer<'_> {
    /// Whether a value of this type is printed as the memory that it points to.
    pub fn is_reference(&self, ty: Type) -> bool {
        crate::passes::effects::is_place(self.module, ty)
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
                match self.module.types.kind(self.module.types.pointee(self.type_of(args[0]))) {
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
        let is_vector =
            matches!(self.module.types.kind(self.module.types.pointee(self.type_of(base))), TypeKind::Vector(..));
        let element = match self.as_int(index) {
            Some(index @ 0..4) if is_vector => whole.slice(index as u32, 1, 4),
            Some(index) => whole.index(&Expr::number(index.to_string())),
            None => {
                let scalar = self.shape_of(index).0;
                whole.index(&self.value_as(index, if scalar.is_unsigned() { Scalar::U32 } else { Scalar::I32 }))
            }
        };
        match base {
            Value::Global(global) => match self.globals.get(&global).and_then(|name| name.member.as_ref()) {
                Some(member) => element.member(member),
                None => element,
            },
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

    fn select(&mut self, inst: &Inst) -> Expr {
        let [condition, if_true, if_false] = [0, 1, 2].map(|index| self.value(inst.args[index]));
        let has_operator = match self.module.types.kind(inst.ty) {
            TypeKind::Vector(scalar, _) => !self.is_emulated(scalar),
            TypeKind::Scalar(_) | TypeKind::DescriptorHandle(_) => true,
            TypeKind::Matrix { .. } => self.target != Target::Wgsl,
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
