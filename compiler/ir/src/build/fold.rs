//! Works out operations whose arguments are all constants, specialization constants included.

use crate::{BinaryOp, ConstId, ConstKind, Module, Op, Scalar, SpecOp, Type, TypeKind, UnaryOp};
use slang_base::Map;
use slang_base::lists::*;

/// The value of a scalar constant.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Int(i64),
    Float(f64),
}

/// Splatting an array longer than this is left to run time, so that a constant stays small.
const MAX_SPLAT: u32 = 4096;

impl Module {
    pub fn zero(&mut self, ty: Type) -> ConstId {
        match self.types.kind(ty) {
            TypeKind::Scalar(scalar) => self.constants.int(scalar, 0),
            _ => self.constants.intern(ty, ConstKind::Zero),
        }
    }

    /// Whether every bit of the constant is clear.
    pub fn is_zero(&self, constant: ConstId) -> bool {
        matches!(self.constants[constant].kind, ConstKind::Zero | ConstKind::Int(0) | ConstKind::Float(0))
    }

    /// A scalar is made of its one part. Each value has one spelling, so equal constants have equal handles.
    pub fn composite(&mut self, ty: Type, parts: Vec<ConstId>) -> ConstId {
        match self.types.kind(ty) {
            TypeKind::Scalar(_) => parts[0],
            _ if parts.iter().all(|&part| self.is_zero(part)) => self.zero(ty),
            _ => self.constants.intern(ty, ConstKind::Composite(parts)),
        }
    }

    /// A field, element or row; a scalar is every part of itself.
    pub fn constant_part(&mut self, constant: ConstId, index: u32) -> Option<ConstId> {
        let ty = self.constants[constant].ty;
        match &self.constants[constant].kind {
            ConstKind::Composite(parts) => parts.get(index as usize).copied(),
            ConstKind::Zero => {
                let is_inside = index < self.types.part_count(ty)?;
                let part = is_inside.then(|| self.types.part(ty, index))?;
                Some(self.zero(part))
            }
            _ => matches!(self.types.kind(ty), TypeKind::Scalar(_)).then_some(constant),
        }
    }

    /// The constant that `op` gives, where that is defined and can be known.
    pub fn fold(&mut self, op: Op, args: &[ConstId], ty: Type) -> Option<ConstId> {
        match op {
            Op::Field(index) => self.constant_part(args[0], index),
            Op::Element => self.constant_part(args[0], u32::try_from(self.constants.as_int(args[1])?).ok()?),
            Op::Swizzle(swizzle) => self.fold_parts(ty, |module, index, _| {
                module.constant_part(args[0], swizzle.elements[index as usize].into())
            }),
            Op::Construct => Some(self.composite(ty, args.to_vec())),
            Op::Splat => self.fold_splat(args[0], ty),
            Op::NonUniform | Op::Detach => Some(args[0]),
            Op::Select if self.constants[args[0]].ty == Type::BOOL && !self.constants.is_specialized(args[0]) => {
                Some(if self.is_zero(args[0]) { args[2] } else { args[1] })
            }
            Op::Select => self.fold_scalars(SpecOp::Select, args, ty),
            Op::Convert => self.fold_scalars(SpecOp::Convert, args, ty),
            Op::Unary(op) => self.fold_scalars(SpecOp::Unary(op), args, ty),
            Op::Binary(op) => self.fold_scalars(SpecOp::Binary(op), args, ty),
            Op::Bitcast => self.fold_bitcast(args[0], ty),
            Op::Transpose => self.fold_parts(ty, |module, row, row_type| {
                module.fold_parts(row_type, |module, column, _| module.matrix_element(args[0], column, row))
            }),
            Op::MatrixMultiply => self.fold_product(args[0], args[1], ty),
            Op::Call(callee) => self.fold_intrinsic(callee, args, ty),
            _ => None,
        }
    }

    fn fold_parts(
        &mut self,
        ty: Type,
        mut part: impl FnMut(&mut Module, u32, Type) -> Option<ConstId>,
    ) -> Option<ConstId> {
        let count = if let TypeKind::Scalar(_) = self.types.kind(ty) { 1 } else { self.types.part_count(ty)? };
        let mut parts = Vec::with_capacity(count as usize);
        for index in 0..count {
            let part_type = self.types.part(ty, index);
            parts.push(part(self, index, part_type)?);
        }
        Some(self.composite(ty, parts))
    }

    fn fold_splat(&mut self, value: ConstId, ty: Type) -> Option<ConstId> {
        if self.constants[value].ty == ty {
            return Some(value);
        }
        if self.is_zero(value) {
            return Some(self.zero(ty));
        }
        self.types.part_count(ty).filter(|&count| count <= MAX_SPLAT)?;
        self.fold_parts(ty, |module, _, part| module.fold_splat(value, part))
    }

    /// Applies `scalar` to the matching elements of scalars, vectors or matrices.
    pub(crate) fn fold_elements(
        &mut self,
        args: &[ConstId],
        ty: Type,
        scalar: &impl Fn(&mut Module, &[ConstId], Scalar) -> Option<ConstId>,
    ) -> Option<ConstId> {
        match self.types.kind(ty) {
            TypeKind::Scalar(to) => scalar(self, args, to),
            TypeKind::Vector(..) | TypeKind::Matrix { .. } | TypeKind::Cooperative(_) => {
                self.fold_parts(ty, |module, index, part| {
                    let parts = args.iter().try_mapped(|&arg| module.constant_part(arg, index));
                    module.fold_elements(&parts?, part, scalar)
                })
            }
            _ => None,
        }
    }

    pub(crate) fn number(&self, constant: ConstId) -> Option<Number> {
        match self.constants[constant].kind {
            ConstKind::Int(value) => Some(Number::Int(value)),
            ConstKind::Float(bits) => Some(Number::Float(f64::from_bits(bits))),
            _ => None,
        }
    }

    pub(crate) fn intern_number(&mut self, scalar: Scalar, number: Number) -> ConstId {
        match number {
            Number::Int(value) => self.constants.int(scalar, value),
            Number::Float(value) => self.constants.float(scalar, value),
        }
    }

    fn fold_scalars(&mut self, op: SpecOp, args: &[ConstId], ty: Type) -> Option<ConstId> {
        self.fold_elements(args, ty, &|module, elements, to| module.fold_scalar(op, elements, to))
    }

    fn fold_scalar(&mut self, op: SpecOp, args: &[ConstId], to: Scalar) -> Option<ConstId> {
        let from = self.types.scalar_of(self.constants[args[0]].ty)?;
        let first = self.number(args[0]);
        if let (SpecOp::Select, Some(Number::Int(condition))) = (op, first) {
            return Some(if condition != 0 { args[1] } else { args[2] });
        }
        if let (SpecOp::Convert, Scalar::U64, Some(Number::Int(value))) = (op, from, first)
            && to.is_float()
        {
            return Some(self.constants.float(to, value as u64 as f64));
        }
        if let (Some(first), Some(last)) = (first, self.number(args[args.len() - 1])) {
            return Some(self.intern_number(to, apply(op, from, first, last)?));
        }
        let is_allowed = !from.is_float() && !to.is_float();
        is_allowed.then(|| self.constants.intern(Type::scalar(to), ConstKind::SpecOp(op, args.to_vec())))
    }

    /// An integer or `bool` with every specialization constant at its default.
    pub fn default_value(&self, constant: ConstId) -> Option<i64> {
        self.default_given(constant, &mut Map::default())
    }

    /// `known` keeps an expression that is used many times from being worked out each time.
    fn default_given(&self, constant: ConstId, known: &mut Map<ConstId, i64>) -> Option<i64> {
        let (op, args) = match &self.constants[constant].kind {
            ConstKind::Int(value) => return Some(*value),
            ConstKind::Spec(id) => return self.default_given(self.constants.specialization[*id].default, known),
            ConstKind::SpecOp(..) if known.contains_key(&constant) => return known.get(&constant).copied(),
            ConstKind::SpecOp(op, args) => (*op, args),
            _ => return None,
        };
        let first = self.default_given(args[0], known)?;
        let value = if op == SpecOp::Select {
            self.default_given(args[if first != 0 { 1 } else { 2 }], known)?
        } else {
            let from = self.types.scalar_of(self.constants[args[0]].ty)?;
            let last = self.default_given(*args.last()?, known)?;
            let Number::Int(value) = apply(op, from, Number::Int(first), Number::Int(last))? else { return None };
            self.types.scalar_of(self.constants[constant].ty)?.wrap(value)
        };
        known.insert(constant, value);
        Some(value)
    }

    fn matrix_element(&mut self, matrix: ConstId, row: u32, column: u32) -> Option<ConstId> {
        let row = self.constant_part(matrix, row)?;
        self.constant_part(row, column)
    }

    fn fold_product(&mut self, left: ConstId, right: ConstId, ty: Type) -> Option<ConstId> {
        let is_matrix = |ty: Type| matches!(self.types.kind(ty), TypeKind::Matrix { .. });
        let (left_type, right_type) = (self.constants[left].ty, self.constants[right].ty);
        if is_matrix(left_type) {
            return self.fold_parts(ty, |module, index, part| {
                let row = module.constant_part(left, index)?;
                module.fold_product(row, right, part)
            });
        }
        // A row times the rows of a matrix, or times the elements of a column.
        let mut sum = self.zero(ty);
        for index in 0..self.types.part_count(right_type).unwrap_or(1) {
            let weight = self.constant_part(left, index)?;
            let factors = [self.fold_splat(weight, ty)?, self.constant_part(right, index)?];
            let term = self.fold(Op::Binary(BinaryOp::Multiply), &factors, ty)?;
            sum = self.fold(Op::Binary(BinaryOp::Add), &[sum, term], ty)?;
        }
        Some(sum)
    }

    fn fold_bitcast(&mut self, value: ConstId, ty: Type) -> Option<ConstId> {
        if self.is_zero(value) {
            return Some(self.zero(ty));
        }
        let source = self.constants[value].ty;
        let (from, to) = (self.types.scalar_of(source)?, self.types.scalar_of(ty)?);
        if from.is_integer() && to.is_integer() && from.bits() == to.bits() {
            return self.fold(Op::Convert, &[value], ty);
        }
        let mut bytes = Vec::new();
        for index in 0..self.types.part_count(source).unwrap_or(1) {
            let part = self.constant_part(value, index)?;
            let bits = match self.number(part)? {
                Number::Int(value) => value as u64,
                Number::Float(value) => float_bits(from, value),
            };
            bytes.extend_from_slice(&bits.to_le_bytes()[..from.bits() as usize / 8]);
        }
        let mut pieces = bytes.chunks(to.bits() as usize / 8);
        self.fold_parts(ty, |module, _, _| {
            let bits = pieces.next()?.iter().rfold(0u64, |bits, &byte| bits << 8 | u64::from(byte));
            let value = match to {
                Scalar::F16 => half_value(bits as u16),
                Scalar::F32 => f64::from(f32::from_bits(bits as u32)),
                Scalar::F64 => f64::from_bits(bits),
                _ => return Some(module.constants.int(to, bits as i64)),
            };
            // A constant cannot hold every NaN's payload.
            (float_bits(to, value) == bits).then(|| module.constants.float(to, value))
        })
    }
}

/// How a float of type `scalar` stores `value`, which it holds exactly.
pub fn float_bits(scalar: Scalar, value: f64) -> u64 {
    match scalar {
        Scalar::F64 => value.to_bits(),
        Scalar::F16 => {
            let sign = (value.to_bits() >> 63) << 15;
            let exponent = ((value.to_bits() >> 52) & 0x7ff) as i64 - 1023;
            sign | match value.abs() {
                _ if value.is_nan() => 0x7e00,
                f64::INFINITY => 0x7c00,
                magnitude if exponent < -14 => (magnitude * f64::from(1 << 24)) as u64,
                _ => ((exponent + 15) as u64) << 10 | (value.to_bits() >> 42) & 0x3ff,
            }
        }
        _ => u64::from((value as f32).to_bits()),
    }
}

fn half_value(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 0x1f), f64::from(bits & 0x3ff));
    let magnitude = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

/// An integer's value, whatever its signedness.
pub(crate) fn widen(scalar: Scalar, value: i64) -> i128 {
    if scalar == Scalar::U64 { i128::from(value as u64) } else { i128::from(value) }
}

/// The result before it is wrapped or rounded to its type.
fn apply(op: SpecOp, from: Scalar, first: Number, last: Number) -> Option<Number> {
    use Number::{Float, Int};
    Some(match (op, first, last) {
        (SpecOp::Convert, _, _) => first,
        (SpecOp::Unary(UnaryOp::Negate), Int(value), _) => Int(value.wrapping_neg()),
        (SpecOp::Unary(UnaryOp::Negate), Float(value), _) => Float(-value),
        (SpecOp::Unary(UnaryOp::Not), Int(value), _) => Int(if from == Scalar::Bool { value ^ 1 } else { !value }),
        (SpecOp::Binary(op), Int(left), Int(right)) if op.is_comparison() => {
            Int(compare(op, widen(from, left), widen(from, right)).into())
        }
        (SpecOp::Binary(op), Float(left), Float(right)) if op.is_comparison() => Int(compare(op, left, right).into()),
        (SpecOp::Binary(op), Int(left), Int(right)) => Int(match op {
            BinaryOp::Add => left.wrapping_add(right),
            BinaryOp::Subtract => left.wrapping_sub(right),
            BinaryOp::Multiply => left.wrapping_mul(right),
            BinaryOp::Divide => widen(from, left).checked_div(widen(from, right))? as i64,
            BinaryOp::Remainder => widen(from, left).checked_rem(widen(from, right))? as i64,
            BinaryOp::And => left & right,
            BinaryOp::Or => left | right,
            BinaryOp::Xor => left ^ right,
            // A count past the width shifts everything out, as it does in slangc's constants.
            BinaryOp::ShiftLeft => (i128::from(left) << (right as u64).min(64)) as i64,
            _ => (widen(from, left) >> (right as u64).min(64)) as i64,
        }),
        (SpecOp::Binary(op), Float(left), Float(right)) => Float(match op {
            BinaryOp::Add => left + right,
            BinaryOp::Subtract => left - right,
            BinaryOp::Multiply => left * right,
            BinaryOp::Divide => left / right,
            BinaryOp::Remainder => left % right,
            _ => return None,
        }),
        _ => return None,
    })
}

fn compare<T: PartialOrd>(op: BinaryOp, left: T, right: T) -> bool {
    match op {
        BinaryOp::Equal => left == right,
        BinaryOp::NotEqual => left != right,
        BinaryOp::Less => left < right,
        BinaryOp::LessEqual => left <= right,
        BinaryOp::Greater => left > right,
        _ => left >= right,
    }
}
