//! What the evaluator computes with.

use super::tree::Scalar;

/// A float with its derivative. Both are exact: see [`Dual::is_exact`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dual {
    pub value: f64,
    pub slope: f64,
}

/// Every float is a whole number of these parts.
pub const PARTS_OF_ONE: f64 = 64.0;

impl Dual {
    pub fn constant(value: f64) -> Dual {
        Dual { value, slope: 0.0 }
    }

    pub fn plus(self, other: Dual) -> Dual {
        Dual { value: self.value + other.value, slope: self.slope + other.slope }
    }

    pub fn times(self, other: Dual) -> Dual {
        Dual { value: self.value * other.value, slope: self.slope * other.value + self.value * other.slope }
    }

    pub fn negated(self) -> Dual {
        self.times(Dual::constant(-1.0))
    }

    /// It has so few bits that a driver gets the same sums and products, however it groups or fuses them.
    pub fn is_exact(self) -> bool {
        [self.value, self.slope].iter().all(|number| number.abs() < 2048.0 && (number * PARTS_OF_ONE).fract() == 0.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An `int`, a `uint` or a `bool`.
    Bits(u32),
    Float(Dual),
    /// Fields, elements or rows; with the struct, if it is one.
    Parts(Option<usize>, Vec<Value>),
    /// What has not been written yet.
    Unset,
}

impl Value {
    pub fn number(scalar: Scalar, value: f64) -> Value {
        if scalar == Scalar::Float { Value::Float(Dual::constant(value)) } else { Value::Bits(value as i64 as u32) }
    }

    pub fn bits(&self) -> u32 {
        match *self {
            Value::Bits(bits) => bits,
            _ => panic!("{self:?} is no integer"),
        }
    }

    pub fn float(&self) -> Dual {
        match *self {
            Value::Float(float) => float,
            _ => panic!("{self:?} is no float"),
        }
    }

    pub fn parts(&self) -> &[Value] {
        if let Value::Parts(_, parts) = self { parts } else { &[] }
    }

    pub fn list(parts: impl IntoIterator<Item = Value>) -> Value {
        Value::Parts(None, parts.into_iter().collect())
    }

    pub fn is_defined(&self) -> bool {
        match self {
            Value::Bits(_) => true,
            Value::Float(float) => float.is_exact(),
            Value::Parts(_, parts) => parts.iter().all(Value::is_defined),
            Value::Unset => false,
        }
    }

    pub fn detached(&self) -> Value {
        match self {
            Value::Float(float) => Value::Float(Dual::constant(float.value)),
            Value::Parts(owner, parts) => Value::Parts(*owner, parts.iter().map(Value::detached).collect()),
            Value::Bits(_) | Value::Unset => self.clone(),
        }
    }

    pub fn transposed(&self) -> Value {
        let column = |index: usize| Value::list(self.parts().iter().map(|row| row.parts()[index].clone()));
        Value::list((0..self.parts()[0].parts().len()).map(column))
    }

    /// What the shader's `digest` gives.
    pub fn digest(&self) -> u32 {
        match self {
            Value::Float(float) => (float.value * PARTS_OF_ONE) as i32 as u32,
            Value::Parts(_, parts) => parts.iter().fold(0, |digest, part| mix(digest, part.digest())),
            Value::Bits(_) | Value::Unset => self.bits(),
        }
    }
}

pub const MIXER: u32 = 31;

pub fn mix(digest: u32, next: u32) -> u32 {
    digest.wrapping_mul(MIXER).wrapping_add(next)
}
