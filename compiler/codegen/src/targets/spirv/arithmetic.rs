//! Writes operators and conversions. Most take the element and length of their scalar or vector operands.

use super::Writer;
use super::grammar::{Decoration, Op, Word};
use slang_base::lists::*;
use slang_ir::{AddressSpace, BinaryOp, Inst, Scalar, Type, TypeKind, UnaryOp, Value};

/// The opcodes for floats, signed integers and unsigned integers.
pub fn opcodes(op: BinaryOp) -> [Op; 3] {
    match op {
        BinaryOp::Add => [Op::FAdd, Op::IAdd, Op::IAdd],
        BinaryOp::Subtract => [Op::FSub, Op::ISub, Op::ISub],
        BinaryOp::Multiply => [Op::FMul, Op::IMul, Op::IMul],
        BinaryOp::Divide => [Op::FDiv, Op::SDiv, Op::UDiv],
        BinaryOp::Remainder => [Op::FRem, Op::SRem, Op::UMod],
        BinaryOp::And => [Op::BitwiseAnd; 3],
        BinaryOp::Or => [Op::BitwiseOr; 3],
        BinaryOp::Xor => [Op::BitwiseXor; 3],
        BinaryOp::ShiftLeft => [Op::ShiftLeftLogical; 3],
        BinaryOp::ShiftRight => [Op::ShiftRightLogical, Op::ShiftRightArithmetic, Op::ShiftRightLogical],
        BinaryOp::Equal => [Op::FOrdEqual, Op::IEqual, Op::IEqual],
        BinaryOp::NotEqual => [Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual],
        BinaryOp::Less => [Op::FOrdLessThan, Op::SLessThan, Op::ULessThan],
        BinaryOp::LessEqual => [Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual],
        BinaryOp::Greater => [Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan],
        BinaryOp::GreaterEqual => [Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual],
    }
}

/// The place of a scalar in a list of alternatives: float, signed, unsigned, `bool`.
pub fn family(scalar: Scalar) -> usize {
    match scalar {
        Scalar::F16 | Scalar::F32 | Scalar::F64 => 0,
        Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 => 1,
        Scalar::Bool => 3,
        _ => 2,
    }
}

impl Writer<'_> {
    /// The element and length of a scalar or vector, or of a matrix's row.
    pub(super) fn shape(&self, ty: Type) -> (Scalar, u32) {
        match self.module.types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => (scalar, 1),
            TypeKind::Vector(element, columns) | TypeKind::Matrix { element, columns, .. } => (element, columns),
            TypeKind::DescriptorHandle(_) => (Scalar::U32, 2),
            _ => (Scalar::U64, 1),
        }
    }

    pub(super) fn element_wise(&mut self, inst: &Inst) -> Word {
        if let TypeKind::Cooperative(result) = self.module.types.kind(inst.ty) {
            return self.cooperative_arithmetic(inst, result);
        }
        self.scaled(inst).unwrap_or_else(|| {
            let mut args = [0; 2];
            for (index, &arg) in inst.args.iter().enumerate() {
                args[index] = self.numeric(arg);
            }
            let TypeKind::Matrix { rows, .. } = self.module.types.kind(inst.ty) else { return self.apply(inst, args) };
            let rows: Vec<Word> = (0..rows).mapped(|row| {
                let args = [0, inst.args.len() - 1].map_each(|index| self.row(args[index], inst.args[index], row));
                self.apply(inst, args)
            });
            let ty = self.ty(inst.ty);
            self.op(Op::CompositeConstruct, ty, &rows)
        })
    }

    /// Float arithmetic, which a `precise` function keeps from being fused or reordered.
    fn float_op(&mut self, op: Op, ty: Word, operands: &[Word]) -> Word {
        let word = self.op(op, ty, operands);
        if self.body.is_precise {
            self.out.decorate(word, Decoration::NoContraction, &[]);
        }
        word
    }

    fn row(&mut self, matrix: Word, of: Value, row: u32) -> Word {
        let (scalar, count) = self.shape(self.type_of(of));
        let ty = self.vector_type(scalar, count);
        self.op(Op::CompositeExtract, ty, &[matrix, row])
    }

    /// A pointer takes part in arithmetic as its address.
    fn numeric(&mut self, value: Value) -> Word {
        let word = self.value(value);
        let Some(pointer) = self.module.types.as_pointer(self.type_of(value)) else { return word };
        if pointer.space != AddressSpace::Device {
            return self.unsupported("in SPIR-V only a pointer to device memory has an address to compare or convert");
        }
        let address = self.scalar_type(Scalar::U64);
        self.op(Op::ConvertPtrToU, address, &[word])
    }

    /// A float vector or matrix times a splat.
    fn scaled(&mut self, inst: &Inst) -> Option<Word> {
        let op = match (inst.op, self.module.types.kind(inst.ty)) {
            (slang_ir::Op::Binary(BinaryOp::Multiply), TypeKind::Vector(scalar, _)) if scalar.is_float() => {
                Op::VectorTimesScalar
            }
            (slang_ir::Op::Binary(BinaryOp::Multiply), TypeKind::Matrix { .. }) => Op::MatrixTimesScalar,
            _ => return None,
        };
        let splatted = |at: usize| self.current().inst(inst.args[at]).filter(|it| it.op == slang_ir::Op::Splat);
        let at = [1, 0].into_iter().find(|&at| splatted(at).is_some())?;
        let scalar = splatted(at)?.args[0];
        let (operands, ty) = ([self.value(inst.args[1 - at]), self.value(scalar)], self.ty(inst.ty));
        Some(self.float_op(op, ty, &operands))
    }

    fn apply(&mut self, inst: &Inst, args: [Word; 2]) -> Word {
        let (scalar, count) = self.shape(self.type_of(inst.args[0]));
        match inst.op {
            slang_ir::Op::Unary(op) => self.unary(op, scalar, count, args[0]),
            slang_ir::Op::Binary(op) => self.binary(op, scalar, count, args[0], args[1]),
            _ => self.convert(scalar, self.shape(inst.ty).0, count, args[0]),
        }
    }

    pub(super) fn unary(&mut self, op: UnaryOp, scalar: Scalar, count: u32, value: Word) -> Word {
        let op = match (op, scalar) {
            (UnaryOp::Negate, Scalar::Bool) => return value,
            (UnaryOp::Negate, _) if scalar.is_float() => Op::FNegate,
            (UnaryOp::Negate, _) => Op::SNegate,
            (UnaryOp::Not, Scalar::Bool) => Op::LogicalNot,
            (UnaryOp::Not, _) => Op::Not,
        };
        let ty = self.vector_type(scalar, count);
        self.op(op, ty, &[value])
    }

    pub(super) fn binary(&mut self, op: BinaryOp, scalar: Scalar, count: u32, left: Word, right: Word) -> Word {
        let opcode = match (scalar, op) {
            (Scalar::Bool, BinaryOp::And) => Op::LogicalAnd,
            (Scalar::Bool, BinaryOp::Or) => Op::LogicalOr,
            (Scalar::Bool, BinaryOp::Equal) => Op::LogicalEqual,
            (Scalar::Bool, BinaryOp::NotEqual | BinaryOp::Xor) => Op::LogicalNotEqual,
            (Scalar::Bool, _) => {
                let [left, right] = [left, right].map_each(|operand| self.convert(scalar, Scalar::I32, count, operand));
                let result = self.binary(op, Scalar::I32, count, left, right);
                return if op.is_comparison() { result } else { self.convert(Scalar::I32, scalar, count, result) };
            }
            _ => opcodes(op)[family(scalar)],
        };
        let ty = self.vector_type(if op.is_comparison() { Scalar::Bool } else { scalar }, count);
        if scalar.is_float() && !op.is_comparison() {
            self.float_op(opcode, ty, &[left, right])
        } else {
            self.op(opcode, ty, &[left, right])
        }
    }

    pub(super) fn convert(&mut self, from: Scalar, to: Scalar, count: u32, value: Word) -> Word {
        let ty = self.vector_type(to, count);
        let op = match (from, to) {
            _ if from == to => return value,
            (Scalar::Bool, _) => {
                let operands = [value, self.numbers(to, count, 1), self.numbers(to, count, 0)];
                return self.op(Op::Select, ty, &operands);
            }
            (_, Scalar::Bool) => {
                let zero = self.numbers(from, count, 0);
                return self.binary(BinaryOp::NotEqual, from, count, value, zero);
            }
            _ if from.is_float() => [Op::FConvert, Op::ConvertFToS, Op::ConvertFToU][family(to)],
            _ if to.is_float() => [Op::FConvert, Op::ConvertSToF, Op::ConvertUToF][family(from)],
            // A specialization constant cannot be bit-cast.
            _ if from.bits() == to.bits() && self.constants.is_specializing => {
                let zero = self.numbers(to, count, 0);
                return self.op(Op::IAdd, ty, &[value, zero]);
            }
            _ if from.bits() == to.bits() => Op::Bitcast,
            _ if from.is_signed() || to.bits() < from.bits() && to.is_signed() => Op::SConvert,
            _ if to.is_signed() => {
                let widened = self.convert(from, to.unsigned(), count, value);
                return self.convert(to.unsigned(), to, count, widened);
            }
            _ => Op::UConvert,
        };
        if op == Op::UConvert && self.constants.is_specializing {
            self.out.require_version(4);
        }
        self.op(op, ty, &[value])
    }

    pub(super) fn bitcast(&mut self, value: Value, to: Type) -> Word {
        let from = self.type_of(value);
        let (from_type, to_type) = (self.ty(from), self.ty(to));
        let is_pointer = |ty: Type| self.module.types.as_pointer(ty).is_some();
        let (source, target) = (self.shape(from), self.shape(to));
        if from_type == to_type {
            return self.value(value);
        }
        if is_pointer(from) && is_pointer(to) {
            let word = self.value(value);
            return self.op(Op::Bitcast, to_type, &[word]);
        }
        let bits = |(scalar, count): (Scalar, u32)| (if scalar == Scalar::Bool { Scalar::U32 } else { scalar }, count);
        let mut word = self.numeric(value);
        word = self.convert(source.0, bits(source).0, source.1, word);
        if bits(source) != bits(target) {
            let ty = self.vector_type(bits(target).0, target.1);
            word = self.op(Op::Bitcast, ty, &[word]);
        }
        match is_pointer(to) {
            true => self.op(Op::ConvertUToPtr, to_type, &[word]),
            false => self.convert(bits(target).0, target.0, target.1, word),
        }
    }

    pub(super) fn select(&mut self, inst: &Inst) -> Word {
        if self.type_of(inst.args[0]) != Type::BOOL || self.out.minor_version >= 4 {
            return self.plain(Op::Select, inst);
        }
        let args = self.values(&inst.args);
        self.select_by_parts(args[0], [args[1], args[2]], inst.ty)
    }

    /// Before SPIR-V 1.4, a condition has the shape of what it picks, which must be a scalar or a vector.
    fn select_by_parts(&mut self, condition: Word, options: [Word; 2], ty: Type) -> Word {
        let (word, count) = (self.ty(ty), self.module.types.part_count(ty).unwrap_or(0));
        let pick = |this: &mut Self, [yes, no]: [Word; 2]| {
            let (scalar, count) = this.shape(ty);
            let conditions = this.vector_type(Scalar::Bool, count);
            let conditions = this.op(Op::CompositeConstruct, conditions, &[condition; 4][..count as usize]);
            let ty = this.vector_type(scalar, count);
            this.op(Op::Select, ty, &[conditions, yes, no])
        };
        match self.module.types.kind(ty) {
            TypeKind::Vector(..) | TypeKind::DescriptorHandle(_) => return pick(self, options),
            TypeKind::Array(..) if count == 0 => {
                self.out.require_version(4);
                return self.op(Op::Select, word, &[condition, options[0], options[1]]);
            }
            _ if count == 0 => return self.op(Op::Select, word, &[condition, options[0], options[1]]),
            _ => {}
        }
        let mut parts = Vec::new();
        for index in 0..count {
            let (part, (scalar, length)) = (self.part_type(ty, index), self.shape(ty));
            let part_word = if let Some(part) = part { self.ty(part) } else { self.vector_type(scalar, length) };
            let options = options.map_each(|option| self.op(Op::CompositeExtract, part_word, &[option, index]));
            parts.push(if let Some(part) = part {
                self.select_by_parts(condition, options, part)
            } else {
                pick(self, options)
            });
        }
        self.op(Op::CompositeConstruct, word, &parts)
    }

    /// The operands swap, since each SPIR-V matrix is the transpose of its Slang one.
    pub(super) fn multiply(&mut self, inst: &Inst) -> Word {
        let is_matrix =
            |at: usize| matches!(self.module.types.kind(self.type_of(inst.args[at])), TypeKind::Matrix { .. });
        let op = match (is_matrix(0), is_matrix(1)) {
            (true, true) => Op::MatrixTimesMatrix,
            (true, false) => Op::VectorTimesMatrix,
            _ => Op::MatrixTimesVector,
        };
        let (operands, ty) = ([self.value(inst.args[1]), self.value(inst.args[0])], self.ty(inst.ty));
        self.float_op(op, ty, &operands)
    }
}
