//! Loads and stores a `uint`, or a narrower scalar, in an array of words.
//!
//! A store narrower than a word is two atomic operations, so that it does not disturb what other invocations write
//! beside it.

use super::by_constant;
use slang_ir::{AtomicOp, BinaryOp, Builder, Op, Scalar, Type, UnaryOp, Value};

/// The words of a buffer from some byte offset on.
#[derive(Clone, Copy)]
pub struct Words {
    pub array: Value,
    offset: Value,
    first: Value,
}

impl Words {
    pub fn new(b: &mut Builder, array: Value, offset: Value) -> Words {
        Words { array, offset, first: by_constant(b, BinaryOp::ShiftRight, offset, 2) }
    }

    pub fn pointer(self, b: &mut Builder, at: u32) -> Value {
        let index = by_constant(b, BinaryOp::Add, self.first, at / 4);
        b.element_pointer(self.array, index)
    }

    /// The word that holds a narrow value, and the value's first bit there.
    fn narrow(self, b: &mut Builder, at: u32) -> (Value, Value) {
        let offset = by_constant(b, BinaryOp::Add, self.offset, at);
        let index = by_constant(b, BinaryOp::ShiftRight, offset, 2);
        let byte = by_constant(b, BinaryOp::And, offset, 3);
        (b.element_pointer(self.array, index), by_constant(b, BinaryOp::ShiftLeft, byte, 3))
    }

    pub fn load(self, b: &mut Builder, ty: Type, at: u32) -> Value {
        let Some(scalar) = b.module.types.scalar_of(ty).filter(|scalar| scalar.bits() < 32) else {
            let word = self.pointer(b, at);
            return b.load(word);
        };
        let (word, shift) = self.narrow(b, at);
        let word = b.load(word);
        let bits = b.binary(BinaryOp::ShiftRight, word, shift);
        if scalar.is_integer() {
            return b.convert(bits, scalar);
        }
        // Going through a pair of halves needs no 16-bit integers.
        let pair = b.module.types.vector(scalar, 2);
        let pair = b.bitcast(bits, pair);
        b.part(pair, 0)
    }

    pub fn store(self, b: &mut Builder, value: Value, at: u32) {
        match b.module.types.scalar_of(b.type_of(value)).map(Scalar::bits) {
            Some(width @ ..32) => self.store_narrow(b, value, width, at),
            _ => {
                let word = self.pointer(b, at);
                b.store(word, value);
            }
        }
    }

    fn store_narrow(self, b: &mut Builder, value: Value, width: u32, at: u32) {
        let bits = if b.type_of(value) == Type::scalar(Scalar::F16) {
            let (pair, zero) = (b.module.types.vector(Scalar::F16, 2), b.float(Scalar::F16, 0.0));
            let pair = b.construct(pair, &[value, zero]);
            b.bitcast(pair, Type::UINT)
        } else {
            let extended = b.convert(value, Scalar::U32);
            by_constant(b, BinaryOp::And, extended, (1 << width) - 1)
        };
        let (word, shift) = self.narrow(b, at);
        let mask = b.uint((1 << width) - 1);
        let mask = b.binary(BinaryOp::ShiftLeft, mask, shift);
        let (others, bits) = (b.unary(UnaryOp::Not, mask), b.binary(BinaryOp::ShiftLeft, bits, shift));
        b.emit(Op::Atomic(AtomicOp::And), &[word, others], Type::UINT);
        b.emit(Op::Atomic(AtomicOp::Or), &[word, bits], Type::UINT);
    }
}
