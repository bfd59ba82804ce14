//! A type as it lies in memory, and what that memory is for.

use slang_compiler::MatrixLayout;
use slang_compiler::reflect::{BufferKind, LayoutRules, Reflection, Scalar, Type};

/// What a mirror is for, which ends its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Uniform,
    Storage,
    Push,
    Pointee,
    Arguments,
    Vertex,
    /// An argument or result of a function on the CPU, whose matrices are always rows.
    Call,
}

/// What a buffer holds, or holds an array of.
#[derive(Clone, Copy)]
pub struct Contents<'a> {
    pub ty: &'a Type,
    pub stride: u32,
    pub rules: LayoutRules,
    pub usage: Use,
}

impl<'a> Contents<'a> {
    /// `None` if it is no buffer.
    pub fn of(buffer: &'a Type) -> Option<Self> {
        let &Type::Buffer { kind, ref element, stride, rules, .. } = buffer else { return None };
        let usage = match kind {
            // On Metal a block of nothing but plain data keeps the portable layout.
            _ if rules == LayoutRules::MetalArgument => Use::Arguments,
            BufferKind::Constant | BufferKind::ParameterBlock => Use::Uniform,
            BufferKind::PushConstant | BufferKind::ShaderRecord => Use::Push,
            _ => Use::Storage,
        };
        Some(Self { ty: element, stride, rules, usage })
    }

    /// The array without a length that ends it.
    pub fn tail(self, reflection: &'a Reflection) -> Option<Tail<'a>> {
        let Type::Struct(id) = self.ty else { return None };
        let last = reflection[*id].fields.last()?;
        let (offset, items) = match last.ty {
            Type::Array { ref element, length: None, stride: stride @ 1.. } => {
                (0, Self { ty: element, stride, ..self })
            }
            _ => Self { ty: &last.ty, ..self }.tail(reflection).map(|inner| (inner.offset, inner.items))?,
        };
        let offset = last.offset + offset;
        Some(Tail { offset, items, least_bytes: (offset + items.stride).next_multiple_of(reflection[*id].alignment) })
    }
}

/// The array without a length that ends a struct.
pub struct Tail<'a> {
    pub offset: u32,
    pub items: Contents<'a>,
    /// The size of the struct with one item.
    pub least_bytes: u32,
}

pub fn scalar_bytes(scalar: Scalar, rules: LayoutRules) -> u32 {
    match (scalar, rules) {
        (Scalar::Bool, LayoutRules::C | LayoutRules::Metal | LayoutRules::MetalArgument) => 1,
        _ => scalar.bits() / 8,
    }
}

/// How many vectors a matrix is stored as, and their length.
pub fn stored_vectors(layout: MatrixLayout, rows: u32, columns: u32) -> (u32, u32) {
    if layout == MatrixLayout::RowMajor { (rows, columns) } else { (columns, rows) }
}

/// Whether the type, or one of its fields or elements however deep, passes the test.
pub fn holds(reflection: &Reflection, ty: &Type, test: &dyn Fn(&Type) -> bool) -> bool {
    test(ty)
        || match ty {
            Type::Array { element, .. } => holds(reflection, element, test),
            Type::Struct(id) => reflection[*id].fields.iter().any(|field| holds(reflection, &field.ty, test)),
            _ => false,
        }
}
