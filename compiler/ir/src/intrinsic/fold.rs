//! Works out calls of the library's pure intrinsics on constants.

use super::MathFunction::{self, *};
use super::Role;
use crate::build::fold::{Number, widen};
use crate::{BinaryOp, ConstId, FuncId, Module, Op, Scalar, Type};
use slang_base::lists::*;

impl Module {
    pub(crate) fn fold_intrinsic(&mut self, callee: FuncId, args: &[ConstId], ty: Type) -> Option<ConstId> {
        let Some(Role::Math(function)) = self.functions[callee].role() else { return None };
        let vector = self.constants[*args.first()?].ty;
        match (function, args) {
            (Dot, &[left, right]) => self.fold(Op::MatrixMultiply, &[left, right], ty),
            (Length, &[value]) => self.fold_length(value),
            (Normalize, &[value]) => {
                let length = self.fold_length(value).filter(|&length| !self.is_zero(length))?;
                let divisor = self.fold(Op::Splat, &[length], vector)?;
                self.fold(Op::Binary(BinaryOp::Divide), &[value, divisor], vector)
            }
            (All | Any, &[value]) => {
                let op = Op::Binary(if function == All { BinaryOp::And } else { BinaryOp::Or });
                let first = self.constant_part(value, 0)?;
                (1..self.types.part_count(vector)?).try_fold(first, |result, index| {
                    let next = self.constant_part(value, index)?;
                    self.fold(op, &[result, next], ty)
                })
            }
            _ => self.fold_elements(args, ty, &|module, args, to| module.fold_element(function, args, to)),
        }
    }

    fn fold_length(&mut self, vector: ConstId) -> Option<ConstId> {
        let scalar = self.types.scalar_of(self.constants[vector].ty)?;
        let square = self.fold(Op::MatrixMultiply, &[vector, vector], Type::scalar(scalar))?;
        self.fold_element(Sqrt, &[square], scalar)
    }

    fn fold_element(&mut self, function: MathFunction, args: &[ConstId], to: Scalar) -> Option<ConstId> {
        let from = self.types.scalar_of(self.constants[args[0]].ty)?;
        let result = if from.is_float() {
            let args = args.iter().try_mapped(|&arg| self.constants.as_float(arg));
            // Outside a function's domain, devices differ.
            Number::Float(on_floats(function, &args?).filter(|result| result.is_finite())?)
        } else {
            let args = args.iter().try_mapped(|&arg| Some(widen(from, self.constants.as_int(arg)?)));
            Number::Int(on_integers(function, &args?, from.bits())? as i64)
        };
        Some(self.intern_number(to, result))
    }
}

fn on_integers(function: MathFunction, args: &[i128], width: u32) -> Option<i128> {
    let bits = args[0] as u64 & u64::MAX >> (64 - width);
    Some(match (function, args) {
        (Abs, &[x]) => x.abs(),
        (Sign, &[x]) => x.signum(),
        (Min, &[x, y]) => x.min(y),
        (Max, &[x, y]) => x.max(y),
        (Clamp, &[x, low, high]) => x.max(low).min(high),
        (CountBits, [_]) => bits.count_ones().into(),
        (ReverseBits, [_]) => (bits.reverse_bits() >> (64 - width)).into(),
        (FirstBitLow, &[x]) if x != 0 => bits.trailing_zeros().into(),
        (FirstBitHigh, &[x]) if x > 0 => bits.ilog2().into(),
        _ => return None,
    })
}

fn on_floats(function: MathFunction, args: &[f64]) -> Option<f64> {
    Some(match *args {
        [x] => match function {
            Abs => x.abs(),
            Floor => x.floor(),
            Ceil => x.ceil(),
            Trunc => x.trunc(),
            Round => x.round_ties_even(),
            Frac => x - x.floor(),
            Saturate => x.clamp(0.0, 1.0),
            Sqrt => x.sqrt(),
            Rsqrt => x.sqrt().recip(),
            Rcp => x.recip(),
            Exp => x.exp(),
            Exp2 => x.exp2(),
            Log => x.ln(),
            Log2 => x.log2(),
            Log10 => x.log10(),
            Sin => x.sin(),
            Cos => x.cos(),
            Tan => x.tan(),
            Asin => x.asin(),
            Acos => x.acos(),
            Atan => x.atan(),
            Sinh => x.sinh(),
            Cosh => x.cosh(),
            Tanh => x.tanh(),
            Radians => x.to_radians(),
            Degrees => x.to_degrees(),
            _ => return None,
        },
        [x, y] => match function {
            Min => x.min(y),
            Max => x.max(y),
            Pow if x > 0.0 => x.powf(y),
            Atan2 => x.atan2(y),
            Fmod => x % y,
            Step => f64::from(y >= x),
            _ => return None,
        },
        [x, y, z] => match function {
            Clamp => x.max(y).min(z),
            Lerp => x * (1.0 - z) + y * z,
            Fma => x.mul_add(y, z),
            _ => return None,
        },
        _ => return None,
    })
}
