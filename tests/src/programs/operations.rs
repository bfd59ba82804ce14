//! The element-wise operations of random programs: how each is spelled, and what it means.

use super::tree::Scalar::{self, Bool, Float, Int, Uint};
use super::values::{Dual, Value};

pub struct Operation {
    /// In terms of `$a` and `$b`.
    pub spelling: &'static str,
    /// Its form as an assignment, if it has one.
    pub assigning: Option<&'static str>,
    /// The elements of both operands.
    pub takes: Scalar,
    pub is_comparison: bool,
    pub takes_matrices: bool,
    meaning: Meaning,
}

enum Meaning {
    Bits(fn(u32, u32) -> u32),
    /// `None` where the derivative is a matter of convention.
    Float(fn(Dual, Dual) -> Option<Dual>),
    FloatTest(fn(f64, f64) -> bool),
}

const fn bits(takes: Scalar, spelling: &'static str, meaning: fn(u32, u32) -> u32) -> Operation {
    let meaning = Meaning::Bits(meaning);
    Operation { spelling, assigning: None, takes, is_comparison: false, takes_matrices: false, meaning }
}

const fn float(spelling: &'static str, meaning: fn(Dual, Dual) -> Option<Dual>) -> Operation {
    Operation { takes_matrices: true, meaning: Meaning::Float(meaning), ..bits(Float, spelling, |_, _| 0) }
}

const fn float_test(spelling: &'static str, meaning: fn(f64, f64) -> bool) -> Operation {
    Operation { meaning: Meaning::FloatTest(meaning), ..bits(Float, spelling, |_, _| 0) }.comparing()
}

impl Operation {
    const fn assigning(self, spelling: &'static str) -> Operation {
        Operation { assigning: Some(spelling), ..self }
    }

    const fn comparing(self) -> Operation {
        Operation { is_comparison: true, ..self }
    }

    pub fn gives(&self) -> Scalar {
        if self.is_comparison { Bool } else { self.takes }
    }

    pub fn apply(&self, left: &Value, right: &Value) -> Option<Value> {
        if let Value::Parts(_, parts) = left {
            let results = parts.iter().zip(right.parts()).map(|(left, right)| self.apply(left, right));
            return Some(Value::Parts(None, results.collect::<Option<_>>()?));
        }
        Some(match self.meaning {
            Meaning::Bits(meaning) => Value::Bits(meaning(left.bits(), right.bits())),
            Meaning::Float(meaning) => Value::Float(meaning(left.float(), right.float())?),
            Meaning::FloatTest(meaning) => Value::Bits(meaning(left.float().value, right.float().value).into()),
        })
    }
}

fn greater(a: Dual, b: Dual) -> Option<Dual> {
    (a.value != b.value || a == b).then_some(if a.value > b.value { a } else { b })
}

pub const LESS: &Operation = &bits(Uint, "($a < $b)", |a, b| (a < b).into()).comparing();
pub const REMAINDER: &Operation = &bits(Uint, "($a % $b)", |a, b| a.checked_rem(b).unwrap_or(0));
pub const PRODUCT: Operation = float("($a * $b)", |a, b| Some(a.times(b)));

pub static OPERATIONS: &[Operation] = &[
    bits(Uint, "($a + $b)", u32::wrapping_add).assigning("+="),
    bits(Uint, "($a - $b)", u32::wrapping_sub).assigning("-="),
    bits(Uint, "($a * $b)", u32::wrapping_mul).assigning("*="),
    bits(Uint, "($a ^ $b)", |a, b| a ^ b).assigning("^="),
    bits(Uint, "($a / ($b | 1u))", |a, b| a / (b | 1)),
    bits(Uint, "($a % ($b | 1u))", |a, b| a % (b | 1)),
    bits(Uint, "($a & ~$b)", |a, b| a & !b),
    bits(Uint, "($a << ($b & 31u))", |a, b| a << (b & 31)),
    bits(Uint, "max($a, countbits($b))", |a, b| a.max(b.count_ones())),
    bits(Uint, "($a < $b)", |a, b| (a < b).into()).comparing(),
    bits(Uint, "(($a & 1u) == ($b & 1u))", |a, b| (a & 1 == b & 1).into()).comparing(),
    // Drivers may take it that a signed sum never wraps, so these cannot overflow.
    bits(Int, "(($a >> 1) - ($b >> 2))", |a, b| ((a as i32 >> 1) - (b as i32 >> 2)) as u32),
    bits(Int, "($a | $b)", |a, b| a | b).assigning("|="),
    bits(Int, "($a >> ($b & 31))", |a, b| (a as i32 >> (b & 31)) as u32),
    bits(Int, "($a / (($b & 7) + 1))", |a, b| (a as i32 / ((b as i32 & 7) + 1)) as u32),
    bits(Int, "($a % (($b & 7) + 1))", |a, b| (a as i32 % ((b as i32 & 7) + 1)) as u32),
    bits(Int, "min($a, $b)", |a, b| (a as i32).min(b as i32) as u32),
    bits(Int, "($a >= $b)", |a, b| (a as i32 >= b as i32).into()).comparing(),
    bits(Bool, "($a == !$b)", |a, b| (a != b).into()),
    float("($a + $b)", |a, b| Some(a.plus(b))).assigning("+="),
    float("($a - $b)", |a, b| Some(a.plus(b.negated()))).assigning("-="),
    PRODUCT.assigning("*="),
    float("(-$a + $b * 0.5)", |a, b| Some(a.negated().plus(b.times(Dual::constant(0.5))))),
    float("max($a, $b)", greater),
    float("(abs($a) - $b)", |a, b| Some(greater(a, a.negated())?.plus(b.negated()))),
    float("(floor($a) + $b)", |a, b| Some(Dual::constant(a.value.floor()).plus(b))),
    float_test("($a < $b)", |a, b| a < b),
    float_test("($a != $b)", |a, b| a != b),
];
