//! Reads and writes a bit field within its word.

use crate::body::BodyLowerer;
use crate::emit::Emit;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Scalar, Value};
use slang_sema::Ty;

impl BodyLowerer<'_, '_> {
    fn word_of(&mut self, word: Value) -> Scalar {
        let ty = self.b().type_of(word);
        self.cx.module.types.scalar_of(ty).unwrap_or(Scalar::U32)
    }

    pub fn extract_bits(&mut self, word: Value, offset: u32, width: u32, ty: Ty) -> Value {
        let storage = self.word_of(word);
        let lowered = self.cx.lower_type(ty);
        let target = self.cx.module.types.scalar_of(lowered).unwrap_or(storage);
        let signed = Scalar::ALL.into_iter().find(|scalar| scalar.is_signed() && scalar.bits() == storage.bits());
        let scalar = signed.filter(|_| target.is_signed()).unwrap_or(storage);
        let mut b = self.b();
        let up = b.uint(storage.bits() - offset - width);
        let down = b.uint(storage.bits() - width);
        let high = b.binary(BinaryOp::ShiftLeft, word, up);
        let high = b.convert(high, scalar);
        let low = b.binary(BinaryOp::ShiftRight, high, down);
        b.convert(low, target)
    }

    pub fn insert_bits(&mut self, word: Value, value: Value, offset: u32, width: u32) -> Value {
        let storage = self.word_of(word);
        let mask = ((u64::MAX >> (64 - width)) << offset) as i64;
        let mut b = self.b();
        let value = b.convert(value, storage);
        let offset = b.uint(offset);
        let kept = b.int(storage, !mask);
        let mask = b.int(storage, mask);
        let shifted = b.binary(BinaryOp::ShiftLeft, value, offset);
        let new = b.binary(BinaryOp::And, shifted, mask);
        let old = b.binary(BinaryOp::And, word, kept);
        b.binary(BinaryOp::Or, old, new)
    }
}
