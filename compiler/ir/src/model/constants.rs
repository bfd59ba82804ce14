//! Interned constants. Specialization-constant expressions live here too, so they cannot name a run-time value.

use crate::{Annotations, BinaryOp, Op, Scalar, Type, UnaryOp};
use slang_base::lists::*;
use slang_base::{Arena, Map, Span, Symbol, handle};

handle!(
    pub struct ConstId;
);
handle!(
    pub struct SpecId;
);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: Type,
    pub kind: ConstKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstKind {
    /// An integer or `bool`, sign- or zero-extended as its type says.
    Int(i64),
    /// The bits of an `f64` whose value the type holds exactly.
    Float(u64),
    /// Fields, elements or rows.
    Composite(Vec<ConstId>),
    /// All zeros, or a null pointer. Scalars are never spelled this way.
    Zero,
    String(Symbol),
    Spec(SpecId),
    /// Integer and `bool` scalars only, as Vulkan demands.
    SpecOp(SpecOp, Vec<ConstId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpecOp {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Select,
    Convert,
}

#[derive(Clone, Debug)]
pub struct SpecConstant {
    pub name: Symbol,
    pub ty: Type,
    pub default: ConstId,
    /// Set by parameter binding.
    pub id: u32,
    /// The parameter that stands for it, where the target takes it as a uniform.
    pub uniform: Option<crate::GlobalId>,
    /// How many of the module's globals are declared before it.
    pub globals_before: u32,
    pub annotations: Annotations,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Constants {
    values: Arena<ConstId, Constant>,
    interned: Map<Constant, ConstId>,
    pub specialization: Arena<SpecId, SpecConstant>,
}

impl std::ops::Index<ConstId> for Constants {
    type Output = Constant;

    fn index(&self, id: ConstId) -> &Constant {
        &self.values[id]
    }
}

impl ConstKind {
    /// The instruction that would make it from other constants, and those.
    pub fn made_by(&self) -> Option<(Op, &[ConstId])> {
        Some(match self {
            Self::Composite(parts) => (Op::Construct, parts),
            Self::SpecOp(SpecOp::Unary(op), operands) => (Op::Unary(*op), operands),
            Self::SpecOp(SpecOp::Binary(op), operands) => (Op::Binary(*op), operands),
            Self::SpecOp(SpecOp::Select, operands) => (Op::Select, operands),
            Self::SpecOp(SpecOp::Convert, operands) => (Op::Convert, operands),
            _ => return None,
        })
    }
}

impl Constants {
    /// In the order in which they were made.
    pub fn iter(&self) -> impl Iterator<Item = (ConstId, &Constant)> {
        self.values.iter()
    }

    pub fn intern(&mut self, ty: Type, kind: ConstKind) -> ConstId {
        *self.interned.entry(Constant { ty, kind }).or_insert_with_key(|constant| self.values.push(constant.clone()))
    }

    /// Each specialization constant that anything names, with the constant that stands for it.
    pub fn specialization_uses(&self) -> impl Iterator<Item = (ConstId, &SpecConstant)> {
        self.values.iter().filter_map(|(id, constant)| match constant.kind {
            ConstKind::Spec(spec) => Some((id, &self.specialization[spec])),
            _ => None,
        })
    }

    /// `value` converted to any scalar type.
    pub fn int(&mut self, scalar: Scalar, value: i64) -> ConstId {
        if scalar.is_float() {
            return self.float(scalar, value as f64);
        }
        self.intern(Type::scalar(scalar), ConstKind::Int(scalar.wrap(value)))
    }

    /// `value` converted to any scalar type.
    pub fn float(&mut self, scalar: Scalar, value: f64) -> ConstId {
        let rounded = match scalar {
            Scalar::F16 => round_to_half(value),
            Scalar::F32 => f64::from(value as f32),
            Scalar::F64 => value,
            Scalar::Bool => return self.int(scalar, i64::from(value != 0.0)),
            Scalar::U64 if value > 0.0 => return self.int(scalar, value as u64 as i64),
            _ => return self.int(scalar, value as i64),
        };
        self.intern(Type::scalar(scalar), ConstKind::Float(rounded.to_bits()))
    }

    pub fn as_int(&self, id: ConstId) -> Option<i64> {
        match self[id].kind {
            ConstKind::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_float(&self, id: ConstId) -> Option<f64> {
        match self[id].kind {
            ConstKind::Float(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// Whether the value can change when the pipeline is made.
    pub fn is_specialized(&self, id: ConstId) -> bool {
        match &self[id].kind {
            ConstKind::Spec(_) | ConstKind::SpecOp(..) => true,
            ConstKind::Composite(parts) => parts.iter().any(|&part| self.is_specialized(part)),
            _ => false,
        }
    }
}

/// The nearest value that a 16-bit float holds, ties to even.
pub fn round_to_half(value: f64) -> f64 {
    if !value.is_finite() {
        return value;
    }
    let exponent = ((value.to_bits() >> 52) & 0x7ff) as i32 - 1023;
    let step = 2f64.powi(exponent.max(-14) - 10);
    let rounded = (value / step).round_ties_even() * step;
    if rounded.abs() > 65504.0 { f64::INFINITY.copysign(value) } else { rounded }
}
