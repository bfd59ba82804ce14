//! Finds the constant or earlier value that an operation would give, so that the builder need not emit it.

use crate::{AddressSpace, BinaryOp, Builder, ConstKind, Inst, Op, Scalar, Type, TypeKind, UnaryOp, Value};
use slang_base::lists::*;

impl Builder<'_> {
    pub(crate) fn shortcut(&mut self, op: Op, args: &[Value], ty: Type) -> Option<Value> {
        if matches!(op, Op::Variable | Op::Load | Op::Store | Op::FieldPointer(_) | Op::ElementPointer) {
            return None;
        }
        if let Some(folded) = self.fold(op, args, ty) {
            return Some(folded);
        }
        match op {
            Op::Field(index) => self.known_part(args[0], index),
            Op::Element => self.known_part(args[0], u32::try_from(self.as_int(args[1])?).ok()?),
            Op::Swizzle(swizzle) => self.shortcut_swizzle(args[0], swizzle.picked(), ty),
            Op::Construct => self.shortcut_construct(args, ty),
            Op::Convert | Op::Bitcast if self.type_of(args[0]) == ty => Some(args[0]),
            Op::Bitcast => self.made_by(args[0], Op::Bitcast).filter(|&source| self.type_of(source) == ty),
            Op::Unary(UnaryOp::Not) | Op::Transpose => self.made_by(args[0], op),
            Op::NonUniform => self.made_by(args[0], op).map(|_| args[0]),
            Op::Select if args[1] == args[2] => Some(args[1]),
            Op::Select if self.module.types.holds_cooperative(ty) => Some(self.choose_by_branching(args)),
            Op::Select => self.as_int(args[0]).map(|condition| args[if condition != 0 { 1 } else { 2 }]),
            Op::OffsetPointer if self.as_int(args[1]) == Some(0) => Some(args[0]),
            Op::OffsetPointer => self.offset_within_array(args[0], args[1]),
            Op::Binary(op) => self.shortcut_binary(op, args[0], args[1], ty),
            _ => None,
        }
    }

    fn fold(&mut self, op: Op, args: &[Value], ty: Type) -> Option<Value> {
        let folded = match *args {
            [Value::Const(only)] => self.module.fold(op, &[only], ty),
            [Value::Const(left), Value::Const(right)] => self.module.fold(op, &[left, right], ty),
            [] | [Value::Const(_), Value::Const(_), Value::Const(_), ..] => {
                let constant = |arg: &Value| if let Value::Const(constant) = *arg { Some(constant) } else { None };
                self.module.fold(op, &args.iter().try_mapped(constant)?, ty)
            }
            _ => None,
        };
        Some(Value::Const(folded?))
    }

    /// No target has an instruction that picks between cooperative matrices.
    fn choose_by_branching(&mut self, args: &[Value]) -> Value {
        let chosen = self.variable_holding(args[2]);
        let then = self.nested(|b| b.store(chosen, args[1]));
        self.branch(args[0], then, Vec::new());
        self.load(chosen)
    }

    /// The first argument of `value`, if `op` gives it.
    fn made_by(&self, value: Value, op: Op) -> Option<Value> {
        self.draft.function.inst(value).filter(|inst| inst.op == op).map(|inst| inst.args[0])
    }

    fn known_part(&mut self, whole: Value, index: u32) -> Option<Value> {
        let Inst { op, args, ty, .. } = self.draft.function.inst(whole)?;
        match *op {
            Op::Construct => args.get(index as usize).copied(),
            Op::Splat if !matches!(self.module.types.kind(*ty), TypeKind::Matrix { .. }) => Some(args[0]),
            Op::Swizzle(swizzle) => Some(self.part(args[0], (*swizzle.picked().get(index as usize)?).into())),
            _ => None,
        }
    }

    /// Outside device memory, only a pointer to an element can be offset, and then gives another element.
    fn offset_within_array(&mut self, pointer: Value, count: Value) -> Option<Value> {
        let array = self
            .made_by(pointer, Op::ElementPointer)
            .filter(|_| self.space_of(pointer) != Some(AddressSpace::Device))?;
        let index = self.draft.function.inst(pointer)?.args[1];
        let (index, count) = (self.convert(index, Scalar::I32), self.convert(count, Scalar::I32));
        let index = self.binary(BinaryOp::Add, index, count);
        Some(self.element_pointer(array, index))
    }

    fn shortcut_swizzle(&mut self, vector: Value, picked: &[u8], ty: Type) -> Option<Value> {
        if self.type_of(vector) == ty && picked == &[0, 1, 2, 3][..picked.len()] {
            return Some(vector);
        }
        let inst = self.draft.function.inst(vector)?;
        let source = *inst.args.first()?;
        match inst.op {
            Op::Splat => Some(self.splat(source, ty)),
            Op::Construct => Some(self.construct(ty, &picked.iter().mapped(|&at| inst.args[at as usize]))),
            Op::Swizzle(inner) => {
                let composed: Vec<u8> = picked.iter().mapped(|&at| inner.elements[at as usize]);
                Some(self.swizzle(source, &composed))
            }
            _ => None,
        }
    }

    /// A value put together from the parts of one other value is that value, or a swizzle of it.
    fn shortcut_construct(&mut self, parts: &[Value], ty: Type) -> Option<Value> {
        let source = *self.draft.function.inst(*parts.first()?)?.args.first()?;
        // Most end with something else, as `float4(position, 1)` does.
        self.draft.function.inst(*parts.last()?).filter(|last| last.args.first() == Some(&source))?;
        let mut picked = Vec::new();
        for &part in parts {
            let inst = self.draft.function.inst(part).filter(|inst| inst.args.first() == Some(&source))?;
            picked.push(match inst.op {
                Op::Field(index) => i64::from(index),
                Op::Element => self.as_int(inst.args[1])?,
                _ => return None,
            });
        }
        match (self.kind_of(source), self.module.types.kind(ty)) {
            (TypeKind::Vector(_, count), TypeKind::Vector(..)) => {
                let is_inside = picked.iter().all(|&at| (0..i64::from(count)).contains(&at));
                is_inside.then(|| self.swizzle(source, &picked.iter().mapped(|&at| at as u8)))
            }
            _ => (self.type_of(source) == ty && picked.iter().copied().eq(0..picked.len() as i64)).then_some(source),
        }
    }

    fn shortcut_binary(&mut self, op: BinaryOp, left: Value, right: Value, ty: Type) -> Option<Value> {
        use BinaryOp::*;
        let (constant, other) = match (left, right) {
            (_, Value::Const(constant)) => (constant, left),
            (Value::Const(constant), _) if matches!(op, Add | Multiply | And | Or | Xor) => (constant, right),
            _ => return None,
        };
        match (op, &self.module.constants[constant].kind) {
            (Multiply | Divide, &ConstKind::Float(bits)) if bits == 1f64.to_bits() => Some(other),
            (Multiply | Divide, ConstKind::Int(1)) => Some(other),
            (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, ConstKind::Int(0)) => Some(other),
            (Multiply | And, ConstKind::Int(0)) => Some(Value::Const(constant)),
            (And, ConstKind::Int(1)) if ty == Type::BOOL => Some(other),
            (Or, ConstKind::Int(1)) if ty == Type::BOOL => Some(Value::Const(constant)),
            _ => None,
        }
    }
}
