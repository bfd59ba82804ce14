//! Scalars, vectors and matrices, seen as an element in a shape.

use crate::{Program, Ty, TyKind};
use slang_base::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Scalar,
    Vector(Ty),
    Matrix(Ty, Ty),
}

#[derive(Clone, Copy, Debug)]
pub struct Numeric {
    /// A scalar, or a generic type that is constrained to be one.
    pub element: Ty,
    pub shape: Shape,
}

impl Program {
    pub fn numeric(&mut self, ty: Ty) -> Option<Numeric> {
        match self.types.kind(ty) {
            TyKind::Scalar(_) => Some(Numeric { element: ty, shape: Shape::Scalar }),
            TyKind::Vector(element, count) => Some(Numeric { element, shape: Shape::Vector(count) }),
            TyKind::Matrix(element, rows, columns) => Some(Numeric { element, shape: Shape::Matrix(rows, columns) }),
            _ if self.is_abstract(ty) && self.conforms_to_named(ty, "__BuiltinType") => {
                Some(Numeric { element: ty, shape: Shape::Scalar })
            }
            _ => None,
        }
    }

    /// Whether making `element`s of a `from` converts to or from a narrow float, which only the library can do.
    pub(crate) fn changes_narrow_floats(&mut self, from: Ty, element: Ty) -> bool {
        let own = self.numeric(from).map_or(from, |numeric| numeric.element);
        own != element && (self.narrow_float(own).is_some() || self.narrow_float(element).is_some())
    }

    pub fn shaped(&mut self, element: Ty, shape: Shape) -> Ty {
        match shape {
            Shape::Scalar => element,
            Shape::Vector(count) => self.types.intern(TyKind::Vector(element, count)),
            Shape::Matrix(rows, columns) => self.types.intern(TyKind::Matrix(element, rows, columns)),
        }
    }

    /// The shape that both fit in, a scalar fitting any.
    pub(crate) fn common_shape(&self, a: Shape, b: Shape) -> Option<Shape> {
        let is_single = |shape| matches!(shape, Shape::Vector(count) if self.types.as_int(count) == Some(1));
        match (a, b) {
            _ if a == b => Some(a),
            (Shape::Scalar, other) | (other, Shape::Scalar) => Some(other),
            _ if is_single(a) => Some(b),
            _ if is_single(b) => Some(a),
            _ => None,
        }
    }

    /// How many scalars a shape holds, if that is known.
    pub(crate) fn scalar_count(&self, shape: Shape) -> Option<i64> {
        match shape {
            Shape::Scalar => Some(1),
            Shape::Vector(count) => self.types.as_int(count),
            Shape::Matrix(rows, columns) => self.types.as_int(rows)?.checked_mul(self.types.as_int(columns)?),
        }
    }

    /// Whether it is an integer or `bool` type, or constrained to be one.
    pub(crate) fn is_integral(&mut self, ty: Ty) -> bool {
        match self.types.as_scalar(ty) {
            Some(scalar) => !scalar.is_float(),
            None => {
                self.is_abstract(ty)
                    && (self.conforms_to_named(ty, "__BuiltinIntegerType")
                        || self.conforms_to_named(ty, "__BuiltinLogicalType"))
            }
        }
    }

    /// The type that `float`, `uint3`, `half2x4` and their kin name.
    pub(crate) fn numeric_type_named(&mut self, name: &str) -> Option<Ty> {
        if let Some(scalar) = scalar_named(name.as_bytes()) {
            return Some(scalar);
        }
        let size = |digit: u8| i64::from(digit - b'0');
        match name.as_bytes() {
            [stem @ .., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
                let element = scalar_named(stem)?;
                let shape = Shape::Matrix(self.types.int(size(*rows)), self.types.int(size(*columns)));
                Some(self.shaped(element, shape))
            }
            [stem @ .., count @ b'1'..=b'4'] => {
                let element = scalar_named(stem)?;
                Some(self.types.vector(element, size(*count)))
            }
            _ => (name == "void").then_some(Ty::VOID),
        }
    }
}

/// Unoptimised, bytes are matched in place, where text is compared with each arm in turn.
fn scalar_named(name: &[u8]) -> Option<Ty> {
    Some(Ty::scalar(match name {
        b"float" | b"float32_t" => Scalar::F32,
        b"int" | b"int32_t" => Scalar::I32,
        b"uint" | b"uint32_t" | b"dword" => Scalar::U32,
        b"bool" => Scalar::Bool,
        b"half" | b"float16_t" | b"min16float" | b"min10float" => Scalar::F16,
        b"double" | b"float64_t" => Scalar::F64,
        b"int8_t" => Scalar::I8,
        b"int16_t" | b"min16int" | b"min12int" => Scalar::I16,
        b"int64_t" => Scalar::I64,
        b"uint8_t" => Scalar::U8,
        b"uint16_t" | b"min16uint" => Scalar::U16,
        b"uint64_t" => Scalar::U64,
        b"intptr_t" | b"ssize_t" => return Some(Ty::INTPTR),
        b"uintptr_t" | b"size_t" | b"usize_t" => return Some(Ty::UINTPTR),
        _ => return None,
    }))
}
