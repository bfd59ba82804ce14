//! Writes cooperative vectors and matrices, and the functions that their instructions call back.

use super::Writer;
use super::arithmetic::{family, opcodes};
use super::grammar::{Capability, FPEncoding, Op, Scope, Word};
use slang_base::NarrowFloat;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Cooperative, CooperativeMatrix, Inst, Role, Scalar, Type, TypeKind, Value};

impl Writer<'_> {
    pub(super) fn cooperative_type(&mut self, ty: Cooperative) -> Word {
        let (op, capability, operands) = match ty {
            Cooperative::Vector(element, count) => (
                Op::TypeVectorIdEXT,
                Capability::CooperativeVectorNV,
                vec![self.scalar_type(element), self.uint(count)],
            ),
            Cooperative::Matrix(matrix) => {
                let scope = if matrix.spans_workgroup { Scope::Workgroup } else { Scope::Subgroup };
                let numbers = [scope.word, matrix.rows, matrix.columns, matrix.usage as Word];
                let mut operands = vec![self.matrix_element_type(matrix)];
                operands.push_all(numbers.map_each(|number| self.uint(number)));
                (Op::TypeCooperativeMatrixKHR, Capability::CooperativeMatrixKHR, operands)
            }
            Cooperative::TensorLayout { dimensions, clamp_mode } => {
                let operands = [dimensions, clamp_mode].map_each(|number| self.uint(number.into()));
                (Op::TypeTensorLayoutNV, Capability::TensorAddressingNV, operands.into())
            }
            Cooperative::TensorView { dimensions, has_sizes, permutation } => {
                let mut operands = vec![self.uint(dimensions.into()), self.number(Scalar::Bool, has_sizes.into())];
                operands.push_all(permutation[..dimensions.into()].iter().map(|&place| self.uint(place.into())));
                (Op::TypeTensorViewNV, Capability::TensorAddressingNV, operands)
            }
        };
        self.out.require(capability);
        self.out.intern_type(op, &operands)
    }

    fn matrix_element_type(&mut self, matrix: CooperativeMatrix) -> Word {
        use Capability::*;
        let (encoding, capabilities) = match matrix.narrow {
            None => return self.scalar_type(matrix.element),
            Some(NarrowFloat::BFloat16) => (FPEncoding::BFloat16KHR, [BFloat16TypeKHR, BFloat16CooperativeMatrixKHR]),
            Some(NarrowFloat::E4M3) => (FPEncoding::Float8E4M3EXT, [Float8EXT, Float8CooperativeMatrixEXT]),
            Some(NarrowFloat::E5M2) => (FPEncoding::Float8E5M2EXT, [Float8EXT, Float8CooperativeMatrixEXT]),
        };
        capabilities.into_iter().for_each(|capability| self.out.require(capability));
        self.out.intern_type(Op::TypeFloat, &[matrix.element.bits(), encoding.word])
    }

    /// The type of the elements of `whole`, if it is a matrix of narrow floats. The IR has their bits instead.
    pub(super) fn narrow_element_type(&mut self, whole: Type) -> Option<Word> {
        let matrix = self.module.types.as_cooperative_matrix(whole).filter(|matrix| matrix.narrow.is_some())?;
        Some(self.matrix_element_type(matrix))
    }

    /// The zero of a type that has no null constant, or whose null constant drivers do not know.
    pub(super) fn cooperative_zero(&mut self, cooperative: Cooperative) -> Word {
        let ty = self.cooperative_type(cooperative);
        match cooperative {
            Cooperative::Vector(..) => self.out.intern_constant(Op::ConstantNull, ty, &[]),
            Cooperative::Matrix(matrix) => {
                let (element, words) = (self.matrix_element_type(matrix), matrix.element.bits().div_ceil(32));
                let zero = self.out.intern_constant(Op::Constant, element, &[0; 2][..words as usize]);
                self.out.intern_constant(Op::ConstantComposite, ty, &[zero])
            }
            Cooperative::TensorLayout { .. } => self.op(Op::CreateTensorLayoutNV, ty, &[]),
            Cooperative::TensorView { .. } => self.op(Op::CreateTensorViewNV, ty, &[]),
        }
    }

    /// An operator or a conversion whose result is cooperative.
    pub(super) fn cooperative_arithmetic(&mut self, inst: &Inst, result: Cooperative) -> Word {
        let (ty, element) = (self.ty(inst.ty), result.element().unwrap_or(Scalar::U32));
        let op = match inst.op {
            slang_ir::Op::Convert => return self.cooperative_conversion(inst.args[0], result),
            slang_ir::Op::Binary(BinaryOp::Multiply) if let Some(scaled) = self.scaled_cooperative(inst, result) => {
                return scaled;
            }
            slang_ir::Op::Binary(op) => opcodes(op)[family(element)],
            _ if element.is_float() => Op::FNegate,
            _ => Op::SNegate,
        };
        let operands = self.values(&inst.args);
        self.op(op, ty, &operands)
    }

    fn scaled_cooperative(&mut self, inst: &Inst, result: Cooperative) -> Option<Word> {
        let op = match result {
            Cooperative::Vector(element, _) if element.is_float() => Op::VectorTimesScalar,
            Cooperative::Matrix(_) => Op::MatrixTimesScalar,
            _ => return None,
        };
        let factor = self.current().inst(inst.args[1]).filter(|it| it.op == slang_ir::Op::Splat)?.args[0];
        let (operands, ty) = (self.values(&[inst.args[0], factor]), self.ty(inst.ty));
        Some(self.op(op, ty, &operands))
    }

    fn cooperative_conversion(&mut self, value: Value, to: Cooperative) -> Word {
        let TypeKind::Cooperative(from) = self.module.types.kind(self.type_of(value)) else {
            unreachable!("validated")
        };
        let mut word = self.value(value);
        let mut converted = to;
        if let (Cooperative::Matrix(source), Cooperative::Matrix(target)) = (from, to) {
            converted = Cooperative::Matrix(CooperativeMatrix { usage: source.usage, ..target });
            // A device need not have the new element with the old use, so one instruction changes both where it can.
            if source.usage != target.usage {
                self.out.require(Capability::CooperativeMatrixConversionsNV);
                converted = if converted == from || steps(from, to).contains(&Op::Bitcast) { converted } else { to };
            }
        }
        if converted != from {
            let steps = steps(from, converted);
            for (index, &op) in steps.iter().enumerate() {
                let ty = self.cooperative_type(if index + 1 < steps.len() { unsigned(converted) } else { converted });
                word = self.op(op, ty, &[word]);
            }
        }
        if converted == to {
            return word;
        }
        let ty = self.cooperative_type(to);
        self.op(Op::CooperativeMatrixConvertNV, ty, &[word])
    }

    /// Whether `inst` is an argument that an instruction will give its callback, or a call on such arguments.
    pub(super) fn stands_for_callback(&self, inst: &Inst) -> bool {
        let is_argument = |inst: &Inst| matches!(inst.op, slang_ir::Op::Call(id) if self.module.functions[id].role() == Some(Role::CallbackArgument));
        is_argument(inst) || inst.args.first().and_then(|&first| self.current().inst(first)).is_some_and(is_argument)
    }

    /// The function that `call` stands for, and the operands that the instruction is to pass on to it.
    pub(super) fn callback(&mut self, call: Value) -> Vec<Word> {
        let Some(Inst { op: slang_ir::Op::Call(callee), args, .. }) = self.current().inst(call) else {
            return vec![self.unsupported("this function cannot be called for each element")];
        };
        self.body.has_callbacks = true;
        let mut operands = vec![self.functions[callee.index()].id];
        for &arg in args {
            match self.current().inst(arg).filter(|inst| self.stands_for_callback(inst)) {
                Some(given) => operands.extend(self.values(&given.args)),
                None => operands.push(self.value(arg)),
            }
        }
        operands
    }
}

fn is_float(ty: Cooperative) -> bool {
    matches!(ty, Cooperative::Matrix(matrix) if matrix.is_float()) || ty.element().is_some_and(Scalar::is_float)
}

fn unsigned(ty: Cooperative) -> Cooperative {
    match ty {
        Cooperative::Vector(element, count) => Cooperative::Vector(element.unsigned(), count),
        Cooperative::Matrix(it) => Cooperative::Matrix(CooperativeMatrix { element: it.element.unsigned(), ..it }),
        other => other,
    }
}

/// The instructions that convert elements. Between two, the elements are unsigned.
fn steps(from: Cooperative, to: Cooperative) -> &'static [Op] {
    let [source, target] = [from, to].map_each(|ty| ty.element().unwrap_or(Scalar::U32));
    match (is_float(from), is_float(to)) {
        (true, true) => &[Op::FConvert],
        (true, false) if target.is_signed() => &[Op::ConvertFToS],
        (true, false) => &[Op::ConvertFToU],
        (false, true) if source.is_signed() => &[Op::ConvertSToF],
        (false, true) => &[Op::ConvertUToF],
        _ if source.bits() == target.bits() => &[Op::Bitcast],
        _ if source.is_signed() || target.bits() < source.bits() && target.is_signed() => &[Op::SConvert],
        _ if target.is_signed() => &[Op::UConvert, Op::Bitcast],
        _ => &[Op::UConvert],
    }
}
