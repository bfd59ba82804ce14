//! Questions about the IR that the printer and the dialects ask often.

use super::Printer;
use super::operators::Shape;
use slang_ir::{Cooperative, Inst, Length, Op, Scalar, Type, TypeKind, Value};

impl Printer<'_> {
    pub fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.current(), value)
    }

    pub fn kind_of(&self, value: Value) -> TypeKind {
        self.module.types.kind(self.type_of(value))
    }

    /// The kind of what a pointer points to, or of any other value itself.
    pub fn pointee_kind(&self, value: Value) -> TypeKind {
        self.module.types.kind(self.module.types.pointee(self.type_of(value)))
    }

    /// A matrix counts as its element, a handle as its two words, and what is no number as one word.
    pub fn shape(&self, ty: Type) -> Shape {
        match self.module.types.kind(ty) {
            TypeKind::Vector(scalar, count) => (scalar, count),
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) | TypeKind::Matrix { element: scalar, .. } => {
                (scalar, 1)
            }
            TypeKind::Cooperative(cooperative) => (cooperative.element().unwrap_or(Scalar::U32), 1),
            TypeKind::DescriptorHandle(_) => (Scalar::U32, 2),
            _ => (Scalar::U32, 1),
        }
    }

    pub fn shape_of(&self, value: Value) -> Shape {
        self.shape(self.type_of(value))
    }

    /// Whether a value of this type is printed as the memory that it points to.
    pub fn is_reference(&self, ty: Type) -> bool {
        self.module.types.is_place(ty)
    }

    /// The type that an atomic operation works on, which for a store is not that of its result.
    pub fn atomic_type(&self, inst: &Inst) -> Type {
        inst.args.get(1).map_or(inst.ty, |&operand| self.type_of(operand))
    }

    /// Whether `inst` makes a pointer of a number, or a number of a pointer.
    pub fn casts_pointer(&self, inst: &Inst) -> bool {
        let is_pointer = |ty| self.module.types.as_pointer(ty).is_some();
        inst.op == Op::Bitcast && (is_pointer(inst.ty) || is_pointer(self.type_of(inst.args[0])))
    }

    /// Whether `inst` indexes, converts or does arithmetic on a cooperative matrix.
    pub fn works_on_matrix_elements(&self, inst: &Inst) -> bool {
        matches!(inst.op, Op::Element | Op::ElementPointer | Op::Convert | Op::Unary(_) | Op::Binary(_))
            && matches!(self.pointee_kind(inst.args[0]), TypeKind::Cooperative(Cooperative::Matrix(_)))
    }

    pub fn as_int(&self, value: Value) -> Option<i64> {
        match value {
            Value::Const(constant) => self.module.constants.as_int(constant),
            _ => None,
        }
    }

    /// A type without its arrays, and their lengths from the outside in.
    pub fn peel_arrays(&self, mut ty: Type) -> (Type, Vec<Length>) {
        let mut lengths = Vec::new();
        while let TypeKind::Array(element, length) = self.module.types.kind(ty) {
            lengths.push(length);
            ty = element;
        }
        (ty, lengths)
    }
}
