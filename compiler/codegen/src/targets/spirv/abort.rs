//! Writes `abort(format, values…)` as `SPV_KHR_abort`, which is newer than the table of the grammar.

use super::Writer;
use super::grammar::{Decoration, Op, Word};
use super::sections::with_string;
use slang_base::lists::*;
use slang_ir::layout::round_up;
use slang_ir::{ConstKind, Length, Scalar, Type, TypeKind, Value};

const CAPABILITY: Word = 5120;
const OPCODE: Word = 5121;

/// A member of the message.
struct Member {
    value: Word,
    ty: Word,
    size: u32,
    align: u32,
}

impl Writer<'_> {
    /// The message is a struct in scalar layout: the format as words, then the values. Gives 0.
    pub(super) fn abort(&mut self, args: &[Value]) -> Word {
        let format = match args[0] {
            Value::Const(format) => &self.module.constants[format].kind,
            _ => &ConstKind::Zero,
        };
        let ConstKind::String(format) = format else { return self.unsupported("the format must be a string literal") };
        let text: Vec<Word> = with_string(&[], format.as_str()).into_iter().mapped(|word| self.uint(word));
        let (uint, length) = (self.scalar_type(Scalar::U32), text.len() as u32);
        let ty = self.array_type(uint, Length::Fixed(length), Some(4));
        let value = self.out.intern_constant(Op::ConstantComposite, ty, &text);
        let mut members = vec![Member { value, ty, size: 4 * length, align: 4 }];
        for &arg in &args[1..] {
            let value = self.value(arg);
            self.add_members(value, self.type_of(arg), &mut members);
        }

        let message = self.out.unique_type(Op::TypeStruct, &members.iter().mapped(|member| member.ty));
        let mut end = 0;
        for (index, member) in members.iter().enumerate() {
            let offset = round_up(end, member.align);
            self.out.decorate_member(message, index, Decoration::Offset, &[offset]);
            end = offset + member.size;
        }
        let value = self.op(Op::CompositeConstruct, message, &members.iter().mapped(|member| member.value));
        self.out.newer_capabilities.push(CAPABILITY);
        self.out.require_any_extension(&["SPV_KHR_abort"]);
        self.body.code.push_all([3 << 16 | OPCODE, message, value]);
        let unreachable = self.out.id();
        self.begin_block(unreachable);
        0
    }

    fn add_members(&mut self, value: Word, ty: Type, members: &mut Vec<Member>) {
        match self.module.types.kind(ty) {
            TypeKind::Scalar(_) | TypeKind::Vector(..) => {
                let (scalar, count) = self.shape(ty);
                let stored = if scalar == Scalar::Bool { Scalar::U32 } else { scalar };
                let (value, align) = (self.convert(scalar, stored, count, value), stored.bits() / 8);
                members.push(Member { value, ty: self.vector_type(stored, count), size: align * count, align });
            }
            // The pack of values. If it was empty, it has only the field that passes give an empty struct.
            TypeKind::Struct(_) => {
                for (field, index) in
                    self.module.types.fields(ty).iter().zip(0..).filter(|it| !it.0.annotations.is_filler)
                {
                    let part = self.ty(field.ty);
                    let part = self.op(Op::CompositeExtract, part, &[value, index]);
                    self.add_members(part, field.ty, members);
                }
            }
            _ => _ = self.unsupported("`abort` takes only scalars and vectors"),
        }
    }
}
