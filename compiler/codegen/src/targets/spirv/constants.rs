//! Declares constants, and specialization constants with their expressions.

use super::Writer;
use super::grammar::{Decoration, Op, StorageClass, Word};
use super::sections::{MAX_OPERANDS, push, with_string};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::layout::default_length;
use slang_ir::{ConstId, ConstKind, Scalar, SpecId, SpecOp, Type, TypeKind, float_bits};

#[derive(Default)]
pub struct Cache {
    /// By constant; 0 until it is declared.
    ids: Vec<Word>,
    /// The small `uint`s, which index fields.
    uints: [Word; 32],
    /// The variables that hold the constants which are indexed at run time.
    tables: Map<ConstId, Word>,
    /// Whether operations become `OpSpecConstantOp`.
    pub is_specializing: bool,
}

/// The words of a literal.
pub fn literal(scalar: Scalar, bits: u64) -> Vec<Word> {
    if scalar.bits() == 64 { vec![bits as Word, (bits >> 32) as Word] } else { vec![bits as Word] }
}

impl Writer<'_> {
    pub(super) fn uint(&mut self, value: u32) -> Word {
        match self.constants.uints.get(value as usize) {
            Some(0) => {
                self.constants.uints[value as usize] = self.number(Scalar::U32, value.into());
                self.constants.uints[value as usize]
            }
            Some(&known) => known,
            None => self.number(Scalar::U32, value.into()),
        }
    }

    /// `value` in any scalar type.
    pub(super) fn number(&mut self, scalar: Scalar, value: i64) -> Word {
        let bits = if scalar.is_float() { float_bits(scalar, value as f64) } else { value as u64 };
        self.scalar_constant(scalar, bits)
    }

    /// `value` in every element of a scalar or vector.
    pub(super) fn numbers(&mut self, scalar: Scalar, count: u32, value: i64) -> Word {
        let element = self.number(scalar, value);
        if count == 1 {
            return element;
        }
        let ty = self.vector_type(scalar, count);
        self.out.intern_constant(Op::ConstantComposite, ty, &[element; 4][..count as usize])
    }

    fn scalar_constant(&mut self, scalar: Scalar, bits: u64) -> Word {
        let ty = self.scalar_type(scalar);
        match scalar {
            Scalar::Bool => {
                self.out.intern_constant(if bits != 0 { Op::ConstantTrue } else { Op::ConstantFalse }, ty, &[])
            }
            _ if scalar.bits() <= 32 => self.out.intern_constant(Op::Constant, ty, &[bits as Word]),
            _ => self.out.intern_constant(Op::Constant, ty, &literal(scalar, bits)),
        }
    }

    fn bits_of(&self, constant: ConstId, scalar: Scalar) -> u64 {
        match self.module.constants.as_float(constant) {
            Some(value) => float_bits(scalar, value),
            None => self.module.default_value(constant).unwrap_or(0) as u64,
        }
    }

    /// Whether constants of this type have no declaration, and are built in the current block.
    pub(super) fn must_be_built(&self, ty: Type) -> bool {
        self.holds_pointer(ty) || self.has_vulkan_model && self.module.types.holds_cooperative(ty)
    }

    pub(super) fn constant(&mut self, id: ConstId) -> Word {
        if let Some(&known @ 1..) = self.constants.ids.get(id.index()) {
            return known;
        }
        let constant = &self.module.constants[id];
        let scalar = self.module.types.scalar_of(constant.ty);
        if scalar.is_none() && self.must_be_built(constant.ty) {
            return self.build_constant(Some(id), constant.ty);
        }
        let scalar = scalar.unwrap_or(Scalar::U32);
        let word = match &constant.kind {
            ConstKind::Int(_) | ConstKind::Float(_) => self.scalar_constant(scalar, self.bits_of(id, scalar)),
            ConstKind::Zero => {
                let ty = self.ty(constant.ty);
                self.out.intern_constant(Op::ConstantNull, ty, &[])
            }
            ConstKind::Composite(parts) if parts.len() > MAX_OPERANDS => {
                self.unsupported(format!("a constant cannot have more than {MAX_OPERANDS} elements in SPIR-V"))
            }
            ConstKind::Composite(parts) => {
                let op = if self.module.constants.is_specialized(id) {
                    Op::SpecConstantComposite
                } else {
                    Op::ConstantComposite
                };
                let parts: Vec<Word> = parts.iter().mapped(|&part| self.constant(part));
                let ty = self.ty(constant.ty);
                self.out.intern_constant(op, ty, &parts)
            }
            ConstKind::String(text) => self.string(text.as_str()),
            ConstKind::Spec(spec) => self.specialization_constant(*spec, scalar),
            ConstKind::SpecOp(op, args) => self.specialization_op(*op, args, scalar),
        };
        if self.constants.ids.len() <= id.index() {
            self.constants.ids.append(&mut vec![0; id.index() + 32]);
        }
        self.constants.ids[id.index()] = word;
        word
    }

    pub(super) fn string(&mut self, text: &str) -> Word {
        let id = self.out.id();
        push(&mut self.out.sources, Op::String, &with_string(&[id], text));
        id
    }

    /// `None` is all zeros.
    fn build_constant(&mut self, constant: Option<ConstId>, ty: Type) -> Word {
        let word = self.ty(ty);
        if let Some(ConstKind::Composite(parts)) = constant.map(|constant| &self.module.constants[constant].kind) {
            let parts: Vec<Word> = parts.iter().mapped(|&part| self.constant(part));
            return self.op(Op::CompositeConstruct, word, &parts);
        }
        let parts: Vec<Word> = match self.module.types.kind(ty) {
            TypeKind::Cooperative(cooperative) => return self.cooperative_zero(cooperative),
            _ if !self.must_be_built(ty) => return self.out.intern_constant(Op::ConstantNull, word, &[]),
            TypeKind::Array(element, length) => {
                vec![
                    self.build_constant(None, element);
                    (default_length(self.module, length) as usize).min(MAX_OPERANDS + 1)
                ]
            }
            TypeKind::Struct(_) => {
                self.module.types.fields(ty).iter().mapped(|field| self.build_constant(None, field.ty))
            }
            _ => {
                let zero = self.number(Scalar::U64, 0);
                return self.op(Op::ConvertUToPtr, word, &[zero]);
            }
        };
        self.composite_op(Op::CompositeConstruct, word, &parts)
    }

    fn specialization_constant(&mut self, id: SpecId, scalar: Scalar) -> Word {
        let spec = &self.module.constants.specialization[id];
        let (ty, bits) = (self.scalar_type(scalar), self.bits_of(spec.default, scalar));
        let word = match scalar {
            Scalar::Bool => {
                self.out.declare(if bits != 0 { Op::SpecConstantTrue } else { Op::SpecConstantFalse }, ty, &[])
            }
            _ => self.out.declare(Op::SpecConstant, ty, &literal(scalar, bits)),
        };
        self.out.name(word, spec.name.as_str());
        self.out.decorate(word, Decoration::SpecId, &[spec.id]);
        word
    }

    fn specialization_op(&mut self, op: SpecOp, args: &[ConstId], to: Scalar) -> Word {
        let from = self.module.types.scalar_of(self.module.constants[args[0]].ty).unwrap_or(to);
        let args: Vec<Word> = args.iter().mapped(|&arg| self.constant(arg));
        let outer = std::mem::replace(&mut self.constants.is_specializing, true);
        let word = match op {
            SpecOp::Unary(op) => self.unary(op, from, 1, args[0]),
            SpecOp::Binary(op) => self.binary(op, from, 1, args[0], args[1]),
            SpecOp::Convert => self.convert(from, to, 1, args[0]),
            SpecOp::Select => {
                let ty = self.scalar_type(to);
                self.op(Op::Select, ty, &args)
            }
        };
        self.constants.is_specializing = outer;
        word
    }

    /// A private variable that holds the constant, and that nothing writes.
    pub(super) fn table(&mut self, constant: ConstId) -> Word {
        let table = self.constants.tables.get(&constant).copied().unwrap_or_else(|| {
            let (ty, value) = (self.ty(self.module.constants[constant].ty), self.constant(constant));
            let pointer = self.pointer_type(StorageClass::Private, ty);
            let table = self.out.declare(Op::Variable, pointer, &[StorageClass::Private.word, value]);
            if self.out.minor_version >= 4 {
                self.out.decorate(table, Decoration::NonWritable, &[]);
            }
            table
        });
        self.constants.tables.insert(constant, table);
        self.note_use(table, StorageClass::Private);
        table
    }
}
