//! Works out calls of the library's pure intrinsics on constants, by the function's name.

use crate::fold::{Number, widen};
use crate::{BinaryOp, ConstId, Definition, FuncId, Module, Op, Scalar, Type};

impl Module {
    pub(crate) fn fold_intrinsic(&mut self, callee: FuncId, args: &[ConstId], ty: Type) -> Option<ConstId> {
        let function = &self.functions[callee];
        let is_pure = matches!(&function.definition, Definition::Intrinsic(intrinsic) if intrinsic.pure);
        if !is_pure || !function.span.is_none() || args.is_empty() {
            return None;
        }
        let name = function.name.as_str().trim_start_matches('_').split('_').next()?;
        let vector = self.constants[args[0]].ty;
        match (name, args) {
            ("dot", &[left, right]) => self.fold(Op::MatrixMultiply, &[left, right], ty),
            ("length", &[value]) => self.fold_length(value),
            ("normalize", &[value]) => {
                let length = self.fold_length(value).filter(|&length| !self.is_zero(length))?;
                let divisor = self.fold(Op::Splat, &[length], vector)?;
                self.fold(Op::Binary(BinaryOp::Divide), &[value, divisor], vector)
            }
            ("all" | "any", &[value]) => {
                let op = Op::Binary(if name == "all" { BinaryOp::And } else { BinaryOp::Or });
                let first = self.constant_part(value, 0)?;
                (1..self.types.part_count(vector)?).try_fold(first, |result, index| {
                    let next = self.constant_part(value, index)?;
                    self.fold(op, &[result, next], ty)
                })
            }
            _ => self.fold_elements(args, ty, &|module, args, to| module.fold_element(name, args, to)),
        }
    }

    fn fold_length(&mut self, vector: ConstId) -> Option<ConstId> {
        let scalar = self.types.scalar_of(self.constants[vector].ty)?;
        let square = self.fold(Op::MatrixMultiply, &[vector, vector], Type::scalar(scalar))?;
        self.fold_element("sqrt", &[square], scalar)
    }

    fn fold_element(&mut self, name: &str, args: &[ConstId], to: Scalar) -> Option<ConstId> {
        let from = self.types.scalar_of(self.constants[args[0]].ty)?;
        let result = if from.is_float() {
            let args: Option<Vec<_>> = args.iter().map(|&arg| self.constants.as_float(arg)).collect();
            // Outside a function's domain, devices differ.
            Number::Float(on_floats(name, &args?).filter(|result| result.is_finite())?)
        } else {
            let args: Option<Vec<_>> = args.iter().map(|&arg| Some(widen(from, self.constants.as_int(arg)?))).collect();
            Number::Int(on_integers(name, &args?, from.bits())? as i64)
        };
        Some(self.intern_number(to, result))
    }
}

fn on_integers(name: &str, args: &[i128], width: u32) -> Option<i128> {
    let bits = args[0] as u64 & u64::MAX >> (64 - width);
    Some(match (name, args) {
        ("abs", &[x]) => x.abs(),
        ("sign", &[x]) => x.signum(),
        ("min", &[x, y]) => x.min(y),
        ("max", &[x, y]) => x.max(y),
        ("clamp", &[x, low, high]) => x.max(low).min(high),
        ("countbits", [_]) => bits.count_ones().into(),
        ("reversebits", [_]) => (bits.reverse_bits() >> (64 - width)).into(),
        ("firstbitlow", &[x]) if x != 0 => bits.trailing_zeros().into(),
        ("firstbithigh", &[x]) if x > 0 => bits.ilog2().into(),
        _ => return None,
    })
}

fn on_floats(name: &str, args: &[f64]) -> Option<f64> {
    Some(match *args {
        [x] => match name {
            "abs" => x.abs(),
            "floor" => x.floor(),
            "ceil" => x.ceil(),
            "trunc" => x.trunc(),
            "round" | "rint" => x.round_ties_even(),
            "frac" => x - x.floor(),
            "saturate" => x.clamp(0.0, 1.0),
            "sqrt" => x.sqrt(),
            "rsqrt" => x.sqrt().recip(),
            "rcp" => x.recip(),
            "exp" => x.exp(),
            "exp2" => x.exp2(),
            "log" => x.ln(),
            "log2" => x.log2(),
            "log10" => x.log10(),
            "sin" => x.sin(),
            "cos" => x.cos(),
            "tan" => x.tan(),
            "asin" => x.asin(),
            "acos" => x.acos(),
            "atan" => x.atan(),
            "sinh" => x.sinh(),
            "cosh" => x.cosh(),
            "tanh" => x.tanh(),
            "radians" => x.to_radians(),
            "degrees" => x.to_degrees(),
            _ => return None,
        },
        [x, y] => match name {
            "min" => x.min(y),
            "max" => x.max(y),
            "pow" if x > 0.0 => x.powf(y),
            "atan2" => x.atan2(y),
            "fmod" => x % y,
            "step" => f64::from(y >= x),
            _ => return None,
        },
        [x, y, z] => match name {
            "clamp" => x.max(y).min(z),
            "lerp" => x * (1.0 - z) + y * z,
            "fma" | "mad" => x.mul_add(y, z),
            _ => return None,
        },
        _ => return None,
    })
}
